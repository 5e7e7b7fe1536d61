//! `Shell`: the loop that every screen runs in.

use std::collections::BTreeSet;
use std::time::Duration;

use dacapo_media::{Canvas, Desk, Event, Frontend, Key, Letterbox, Renderer, SoundFont, mixer};
use dacapo_sim::picture::{Size, Sprite};
use dacapo_sim::{Picture, Pointer, Run, Soundscape, View};

use super::pacer::{Pacer, TICK_S};
use crate::error::{Error, Result};
use crate::machine::terminal::warn;
use crate::machine::{Settings, Shelves, interrupt};

/// The pointer's button can only be polled, so the loop looks this often between frames.
const POLL_S: f64 = 0.002;

/// One thing that a window can show.
pub trait Screen {
    /// What it ends with.
    type Exit;

    /// Returns an exit to end the screen.
    fn handle(&mut self, signal: Signal, stage: &mut Stage) -> Result<Option<Self::Exit>>;

    /// Called 60 times a second, whatever the frame rate.
    fn tick(&mut self, stage: &mut Stage) -> Result<()>;

    /// Returns an exit if a tick has ended the screen.
    fn exit(&self) -> Option<Self::Exit> {
        None
    }

    /// Called every few milliseconds between ticks.
    fn idle(&mut self) {}

    fn draw(&mut self, stage: &Stage, picture: &mut Picture) -> Result<()>;

    fn soundscape(&self, _: &Stage) -> Result<Soundscape> {
        Ok(Soundscape::default())
    }
}

/// What the user does, as a screen sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Press(Key),
    /// The keyboard repeats a key that is held.
    Repeat(Key),
    Release(Key),
    Move,
    Scroll(i32),
    /// The focus is lost. Every key has been released by then.
    Blur,
}

/// What a screen can use.
pub struct Stage {
    pub desk: Desk,
    pub settings: Settings,
    /// While a signal is handled: how long after the screen's last tick it came.
    pub since_tick_s: f64,
    renderer: Renderer,
    /// Those in the renderer's atlas.
    sprites: Vec<Sprite>,
    canvas: Canvas,
    pointer: Option<(i32, i32)>,
}

pub struct Shell {
    frontend: Box<dyn Frontend>,
    pub stage: Stage,
    pacer: Pacer,
    picture: Picture,
    /// What one screen leaves unread is the next one's.
    events: Vec<Event>,
    keys_down: BTreeSet<Key>,
    is_closed: bool,
}

impl Stage {
    /// Where the pointer is, in a picture of this size that fills the window.
    pub fn pointer(&self, size: Size) -> Pointer {
        let letterbox = Letterbox::fit(size, self.canvas.size());
        self.pointer.map(|(x, y)| letterbox.pointer(x, y)).unwrap_or_default()
    }

    pub fn view(&self, ticks_since_end: u32) -> View {
        let mut view = View::default();
        view.ticks_since_end = ticks_since_end;
        view.reduce_flashing = self.settings.reduce_flashing;
        view
    }

    /// Loads what a run shows and plays.
    pub fn dress(&mut self, run: &dyn Run, shelves: &Shelves) {
        self.desk.set_sound_files(shelves.sound_files(run));
        self.dress_silently(run, shelves);
    }

    /// Loads what a run shows, unless that is loaded already.
    pub fn dress_silently(&mut self, run: &dyn Run, shelves: &Shelves) {
        let sprites = run.sprites();
        if !sprites.is_empty() && sprites != self.sprites {
            self.renderer.set_atlas(shelves.atlas(run));
            self.sprites = sprites;
        }
    }

    /// Those that are loaded.
    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    pub fn apply_volume(&mut self) {
        // The ear hears the square as even steps.
        self.desk.set_volume((self.settings.volume as f32 / 100.0).powi(2));
    }

    /// Writes a setting to its file. If that fails, it still holds until the window closes.
    pub fn store(&self, key: &str, value: impl Into<toml_edit::Value>) {
        if let Err(error) = self.settings.store(key, value) {
            warn(format!("the setting is not kept: {}", error.message));
        }
    }
}

impl Shell {
    pub fn new(
        mut frontend: Box<dyn Frontend>,
        settings: Settings,
        font: Option<SoundFont>,
    ) -> Self {
        interrupt::listen();
        let (mut desk, mixer) = mixer();
        desk.set_soundfont(font);
        if let Err(cause) = frontend.open_speaker(mixer) {
            warn(format!("there is no sound device, so the game is silent ({cause})"));
        }
        let (width, height) = frontend.size();
        let canvas = Canvas::new(width, height);
        let (since_tick_s, renderer, sprites, pointer) = Default::default();
        let mut stage = Stage { desk, settings, since_tick_s, renderer, sprites, canvas, pointer };
        stage.apply_volume();
        let (picture, (pacer, events, keys_down)) =
            (Picture::new(Size::new(width, height)), Default::default());
        Self { frontend, stage, pacer, picture, events, keys_down, is_closed: false }
    }

    /// Runs a screen until it ends. `None` if the window is closed first, or was already.
    pub fn show<S: Screen>(&mut self, screen: &mut S) -> Result<Option<S::Exit>> {
        let exit = self.run(screen);
        self.stage.desk.declare(&Soundscape::default(), 0.0);
        exit
    }

    fn run<S: Screen>(&mut self, screen: &mut S) -> Result<Option<S::Exit>> {
        let mut signals = Vec::new();
        // The first frame loads glyphs, which is no part of the game's time.
        if !self.is_closed {
            self.present(screen)?;
        }
        self.pacer.restart(self.frontend.now().as_secs_f64());
        while !self.is_closed && !interrupt::is_requested() {
            self.frontend.poll(&mut self.events);
            let now = self.frontend.now();
            let due = self.pacer.advance(now.as_secs_f64(), self.stage.desk.heard_s(now));
            self.stage.since_tick_s = self.pacer.since_tick_s() + due as f64 * TICK_S;
            while !self.events.is_empty() {
                let event = self.events.remove(0);
                self.translate(event, &mut signals);
                for signal in signals.drain(..) {
                    if let Some(exit) = screen.handle(signal, &mut self.stage)? {
                        return Ok(Some(exit));
                    }
                }
            }
            (0..due).try_for_each(|_| screen.tick(&mut self.stage))?;
            if let Some(exit) = screen.exit() {
                return Ok(Some(exit));
            }
            if due > 0 && !self.is_closed {
                self.sound(screen)?;
                self.present(screen)?;
            } else {
                screen.idle();
                let wait_s = self.pacer.until_tick_s().clamp(POLL_S / 20.0, POLL_S);
                self.frontend.sleep(Duration::from_secs_f64(wait_s));
            }
        }
        Ok(None)
    }

    fn translate(&mut self, event: Event, signals: &mut Vec<Signal>) {
        match event {
            Event::Down(key) if self.keys_down.insert(key) => signals.push(Signal::Press(key)),
            Event::Down(key) => signals.push(Signal::Repeat(key)),
            Event::Up(key) if self.keys_down.remove(&key) => signals.push(Signal::Release(key)),
            Event::Pointer(x, y) => {
                // The first only says where it was lying.
                signals.extend(self.stage.pointer.replace((x, y)).map(|_| Signal::Move));
            }
            Event::Scroll(steps) => signals.push(Signal::Scroll(steps)),
            Event::FocusLost => {
                signals
                    .extend(std::mem::take(&mut self.keys_down).into_iter().map(Signal::Release));
                signals.push(Signal::Blur);
            }
            Event::Closed => self.is_closed = true,
            Event::SpeakerLost => {
                warn("the sound device has gone, so the game is silent until one is back");
            }
            _ => {}
        }
    }

    fn sound(&mut self, screen: &impl Screen) -> Result<()> {
        let Some(tick_s) = self.pacer.tick_on_device_s() else { return Ok(()) };
        let at_s = tick_s - self.stage.settings.latency_ms as f64 / 1000.0;
        let soundscape = screen.soundscape(&self.stage)?;
        self.stage.desk.declare(&soundscape, at_s);
        Ok(())
    }

    fn present(&mut self, screen: &mut impl Screen) -> Result<()> {
        let stage = &mut self.stage;
        screen.draw(stage, &mut self.picture)?;
        let (width, height) = self.frontend.size();
        stage.canvas.resize(width, height);
        stage.renderer.render(&self.picture, &mut stage.canvas);
        let shown = self.frontend.present(&stage.canvas);
        shown.map_err(|cause| Error::new(format!("the window has failed: {cause}")))
    }
}
