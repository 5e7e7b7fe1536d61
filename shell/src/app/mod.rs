//! `App`: a stack of screens, which its host drives a frame at a time.

mod page;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use dacapo_media::task::Task;
use dacapo_media::{Atlas, Canvas, Event, Key, Mixer, PadId, Rumble, mixer};
use dacapo_net::internal::{Pacer, TICK_S};
use dacapo_sim::{AnyGame, Picture, Soundscape, Tick};

use crate::content::{AssetPaths, Loaded, read_soundfont};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::fallback_fonts::FallbackFonts;
use crate::frame_clock::FrameClock;
use crate::input::{Command, RowAct, Signal};
use crate::look::Look;
use crate::platform::Platform;
use crate::profile::Settings;
use crate::screen::{Next, Screen, ScreenKind};
#[cfg(feature = "online")]
use crate::screens::PartyRequest;
use crate::screens::{Backstop, Calibration, LAUNCHER_SIZE, Launcher, Opening, PlayRequest, Watch};
use crate::stack::Stack;
use crate::widgets::{Toast, Ui};

/// All of Dacapo's screens, with no loop of their own. Open a first screen; then on each frame pass on
/// any [`event`](Self::event)s, call [`update`](Self::update), and show the [`picture`](Self::picture)
/// or its [`pixels`](Self::pixels), until it [`is_finished`](Self::is_finished).
///
/// ```
/// use std::time::Duration;
///
/// use dacapo_shell::{App, Error, MemoryStorage, Platform};
/// use dacapo_sim::AnyGame;
///
/// fn run(games: &[AnyGame], mut now: impl FnMut() -> Duration, mut show: impl FnMut(&[u32])) -> Result<(), Error> {
///     let mut app = App::new(Platform::new(MemoryStorage::new()))?;
///     app.open_launcher("arcade", games);
///     while !app.is_finished() {
///         if app.update(now())? {
///             show(app.pixels().pixels());
///         }
///     }
///     Ok(())
/// }
/// ```
pub struct App {
    stack: Stack,
    context: Context,
    mixer: Option<Mixer>,
    fallback_fonts: FallbackFonts,
    pacer: Pacer,
    /// Whether the top screen's time begins at the next update. Its first frame loads glyphs, which
    /// is no part of a game's time.
    is_starting: bool,
    frame_clock: FrameClock,
    ui: Ui,
    toast: Toast,
    /// What one screen leaves unread is the next one's.
    events: VecDeque<Event>,
    is_asked_to_quit: bool,
    /// What the lowest screen is to open, once the others have closed.
    opening: Option<Opening>,
}

impl App {
    /// An app with no screen yet. It fails if the player's settings cannot be read.
    pub fn new(platform: Platform) -> Result<Self, Error> {
        Self::with_settings(Settings::load(&platform)?, platform)
    }

    #[doc(hidden)]
    pub fn with_settings(settings: Settings, platform: Platform) -> Result<Self> {
        let (mut desk, mixer) = mixer();
        let soundfont = settings.soundfont.as_deref().map(|path| read_soundfont(path, &platform));
        desk.set_soundfont(soundfont.transpose()?);
        Ok(Self {
            stack: Stack::default(),
            context: Context::new(platform, settings, desk, LAUNCHER_SIZE),
            mixer: Some(mixer),
            fallback_fonts: FallbackFonts::default(),
            pacer: Pacer::default(),
            is_starting: true,
            frame_clock: FrameClock::default(),
            ui: Ui::new(),
            toast: Toast::default(),
            events: VecDeque::new(),
            is_asked_to_quit: false,
            opening: None,
        })
    }

    /// Changes the colours of the screens, and how the pause menu and the hints are drawn.
    pub fn set_look(&mut self, look: Look) {
        self.context.look = look;
    }

    /// Lets it paint its [pixels](Self::pixels) on up to this many threads, which it starts.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.context.renderer.set_threads(threads);
    }

    /// Opens the launcher, which lists `games` and the player's replays under a `title`.
    pub fn open_launcher(&mut self, title: &'static str, games: &[AnyGame]) {
        self.open(Box::new(Launcher::new(title, games, &self.context)));
    }

    /// Loads a game, plays it and records it.
    pub fn play(&mut self, request: PlayRequest) {
        self.open(request.open(&self.context));
    }

    /// The same for a player who has no terminal: if the game fails, the window says why.
    pub fn play_showing_errors(&mut self, request: PlayRequest) {
        self.open(Box::new(Backstop::default()));
        self.play(request);
    }

    /// The same, where the caller has begun to load it.
    #[doc(hidden)]
    pub fn play_loaded(&mut self, loading: Task<Result<Loaded>>, request: PlayRequest) {
        self.open(request.screen(loading, &self.context));
    }

    /// Hosts or joins a party: its lobby, and then its matches. The platform must [have a network](Platform::with_network).
    #[cfg(feature = "online")]
    pub fn play_online(&mut self, request: PartyRequest) {
        self.open(request.open(&self.context));
    }

    /// Plays back the replay at `path` in storage, which is of one of `games`.
    pub fn watch(&mut self, path: &Path, games: &[AnyGame]) -> Result<(), Error> {
        let paths = AssetPaths::new(Some(path), None, &self.context.platform);
        self.watch_from(path, games, Tick::ZERO, paths, false).map(drop)
    }

    /// The same from a tick, with assets from more folders. Returns the replay's last tick.
    #[doc(hidden)]
    pub fn watch_from(
        &mut self,
        path: &Path,
        games: &[AnyGame],
        tick: Tick,
        paths: AssetPaths,
        must_record: bool,
    ) -> Result<Tick> {
        let watch = Watch::open(path, games, tick, &self.context.platform)?;
        let last_tick = watch.last_tick();
        self.open(watch.must_record(must_record).after_loading(paths, &self.context));
        Ok(last_tick)
    }

    /// Lets the player tap along to a click, to find how late their sound is.
    pub fn calibrate(&mut self) {
        self.open(Box::new(Calibration::new()));
    }

    /// The app's sound, the first time that this is asked. Give it to a sound device.
    pub fn take_mixer(&mut self) -> Option<Mixer> {
        self.mixer.take()
    }

    /// Sets the size of the [`pixels`](Self::pixels), in which the pointer's events count too.
    pub fn resize(&mut self, width: u16, height: u16) {
        self.context.canvas.resize(width, height);
    }

    /// Notes something that the player has done, for the next update. After [`Event::Closed`], go on
    /// updating until the app is finished, so that it can end its replay and say goodbye to its peers.
    pub fn event(&mut self, event: Event) {
        match event {
            Event::Closed => self.is_asked_to_quit = true,
            Event::SpeakerLost => {
                let warning = "the sound device has gone, so the game is silent until one is back";
                self.context.platform.warn(warning);
            }
            _ => self.events.push_back(event),
        }
    }

    /// Opens a file that has been dropped on the window: a song, a level or a replay.
    pub fn drop_file(&mut self, path: &Path) {
        if !self.offer_files(&[path.into()]) {
            self.call(|screen, context| screen.open(&Opening::File(path.into()), context));
        }
    }

    /// Says how long the display shows each frame, so that a fast one gets frames between the ticks.
    pub fn set_frame_interval(&mut self, interval: Option<Duration>) {
        self.frame_clock.display_interval = interval;
    }

    /// Lets the player choose to fill the screen. The host then follows [`wants_fullscreen`](Self::wants_fullscreen).
    pub fn offer_fullscreen(&mut self) {
        self.context.can_fill_screen = true;
    }

    /// Whether the player has chosen to fill the screen.
    pub fn wants_fullscreen(&self) -> bool {
        self.context.can_fill_screen && self.context.settings.fullscreen
    }

    /// How hard each gamepad is to shake, if a tick has said so since the last call.
    pub fn take_rumbles(&mut self) -> impl Iterator<Item = (PadId, Rumble)> + use<> {
        std::mem::take(&mut self.context.rumbles).into_iter()
    }

    /// Handles the events, does a slice of any work, and takes the ticks that have fallen due by `now`,
    /// which is the time since any fixed moment. Returns whether there is a new picture.
    ///
    /// A screen that fails is closed. The launcher shows why; with none below, the app finishes and the
    /// error is returned.
    pub fn update(&mut self, now: Duration) -> Result<bool, Error> {
        self.context.now = now;
        if std::mem::take(&mut self.is_starting) {
            self.pacer.restart(now.as_secs_f64());
        }
        let due = self.pacer.advance(now.as_secs_f64(), self.context.desk.heard_s(now));
        self.context.since_tick_s = self.pacer.since_tick_s() + due as f64 * TICK_S;
        let frame_rate = self.context.settings.frame_rate;
        self.context.fraction = self.frame_clock.fraction(frame_rate, self.pacer.since_tick_s());

        self.fallback_fonts.update(&mut self.context.renderer, &self.context.platform);
        self.handle_opening();
        self.handle_events();
        self.call(|screen, context| screen.work(context));
        for _ in 0..due {
            self.call(|screen, context| screen.tick(context));
        }
        if std::mem::take(&mut self.is_asked_to_quit) {
            self.stack.quit();
        }
        self.stack.settle(&mut self.context)?;

        if std::mem::take(&mut self.stack.has_changed) {
            self.context.desk.declare(&Soundscape::default(), 0.0);
            self.is_starting = true;
            return Ok(self.draw());
        }
        if due > 0 {
            self.sound();
        }
        Ok(self.frame_clock.is_due(frame_rate, now).unwrap_or(due > 0) && self.draw())
    }

    /// Whether it has work that has no thread. That goes faster the more often the app is updated, so
    /// do not sleep.
    pub fn is_busy(&self) -> bool {
        self.stack.top().is_some_and(Screen::is_busy)
    }

    /// How long after the last update the next tick falls due, or a frame between ticks.
    pub fn until_next_tick(&self) -> Duration {
        let until_tick = Duration::from_secs_f64(self.pacer.until_tick_s());
        let until_frame =
            self.context.fraction.map(|_| self.frame_clock.until_frame(self.context.now));
        until_frame.map_or(until_tick, |it| it.min(until_tick))
    }

    /// The last frame as a list of shapes, for a host that draws them itself.
    pub fn picture(&self) -> &Picture {
        &self.ui.picture
    }

    /// The sprites that the picture may show.
    pub fn atlas(&self) -> &Atlas {
        self.context.renderer.atlas()
    }

    /// Paints the last frame, as large as fits.
    pub fn pixels(&mut self) -> &Canvas {
        self.context.renderer.render(&self.ui.picture, &mut self.context.canvas);
        &self.context.canvas
    }

    /// What it is showing, unless it has no screen.
    pub fn screen(&self) -> Option<ScreenKind> {
        self.stack.top().map(Screen::kind)
    }

    /// The name of the game that is being played or watched, for the window's title.
    pub fn game(&self) -> Option<&'static str> {
        self.stack.game()
    }

    /// Whether its last screen has closed.
    pub fn is_finished(&self) -> bool {
        self.stack.is_empty()
    }

    fn open(&mut self, screen: Box<dyn Screen>) {
        self.stack.follow(Ok(Next::Push(screen)));
    }

    /// A screen is not called before it has been drawn once, nor after it has asked to go.
    fn call(&mut self, call: impl FnOnce(&mut dyn Screen, &mut Context) -> Result<Next>) {
        if !self.stack.has_changed
            && let Some(screen) = self.stack.active()
        {
            let next = call(&mut **screen, &mut self.context);
            self.stack.follow(next);
        }
    }

    fn handle_events(&mut self) {
        while !self.stack.has_changed
            && self.stack.top().is_some_and(Screen::takes_input)
            && let Some(event) = self.events.pop_front()
        {
            for signal in self.context.devices.signals_of(event, self.context.now) {
                self.send(signal);
            }
        }
        if let Some(signal) = self.context.devices.repeat(self.context.now) {
            self.send(signal);
        }
    }

    /// Gives a signal to the top screen, or what it means at that place of the picture.
    fn send(&mut self, signal: Signal) {
        let devices = &self.context.devices;
        let pointer = self.context.pointer(self.ui.picture.size()).position();
        let signal = match (signal, devices.pointer.and_then(|_| self.ui.signal_at(pointer))) {
            (Signal::Press(Key::Function(11)), _) => return self.context.toggle_fullscreen(),
            (Signal::Press(Key::Enter), _) if devices.holds(Key::Alt) => {
                return self.context.toggle_fullscreen();
            }
            (Signal::Press(Key::Tab), _)
                if devices.holds(Key::Shift) && self.screen() == Some(ScreenKind::Launcher) =>
            {
                Signal::Command(Command::PreviousTab)
            }
            (Signal::Press(Key::Click), Some(meaning)) => meaning,
            (Signal::Move, Some(slide @ Signal::Row { act: RowAct::Slide(_), .. }))
                if devices.holds(Key::Click) =>
            {
                slide
            }
            (Signal::Move, Some(Signal::Row { list, row, .. })) => {
                Signal::Row { list, row, act: RowAct::Choose }
            }
            _ => signal,
        };
        self.call(|screen, context| screen.handle(signal, context));
    }

    fn sound(&mut self) {
        let Some(tick_s) = self.pacer.tick_on_device_s() else { return };
        self.call(|screen, context| {
            let soundscape = screen.soundscape(context)?;
            let at_s = tick_s - context.settings.latency_ms as f64 / 1000.0;
            context.declare(&soundscape, at_s);
            Ok(Next::Stay)
        });
    }

    /// Returns whether there was a screen to draw, and it could be drawn.
    fn draw(&mut self) -> bool {
        let Some(screen) = self.stack.active().filter(|it| it.is_visible()) else { return false };
        self.ui.begin_frame(&self.context);
        let drawn = screen.draw(&self.context, &mut self.ui);
        self.toast.draw(&self.context, &mut self.ui);
        self.context.scaling = self.ui.picture.scaling();
        let is_drawn = drawn.is_ok();
        self.stack.follow(drawn.map(|()| Next::Stay));
        is_drawn
    }
}
