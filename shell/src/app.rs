//! `App`: a stack of screens, which its host drives a frame at a time.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::time::Duration;

use dacapo_media::task::Task;
use dacapo_media::{Atlas, Canvas, Event, Key, Mixer, mixer};
use dacapo_net::internal::{Pacer, TICK_S};
use dacapo_sim::{AnyGame, Picture, Soundscape, Tick};

use crate::content::{AssetPaths, Loaded, read_soundfont};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::fallback_fonts::FallbackFonts;
use crate::platform::Platform;
use crate::profile::Settings;
use crate::screen::{Next, Screen, ScreenKind, Signal};
use crate::screens::{Calibration, LAUNCHER_SIZE, Launcher, PlayRequest, Watch};
use crate::stack::Stack;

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
    picture: Picture,
    /// What one screen leaves unread is the next one's.
    events: VecDeque<Event>,
    keys_down: BTreeSet<Key>,
    is_asked_to_quit: bool,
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
            picture: Picture::new(LAUNCHER_SIZE),
            events: VecDeque::new(),
            keys_down: BTreeSet::new(),
            is_asked_to_quit: false,
        })
    }

    /// Opens the launcher, which lists `games` and the player's replays under a `title`.
    pub fn open_launcher(&mut self, title: &'static str, games: &[AnyGame]) {
        self.open(Box::new(Launcher::new(title, games, &self.context)));
    }

    /// Loads a game, plays it and records it.
    pub fn play(&mut self, request: PlayRequest) {
        self.play_loaded(request.load(&self.context.platform), request);
    }

    /// The same, where the caller has begun to load it.
    #[doc(hidden)]
    pub fn play_loaded(&mut self, loading: Task<Result<Loaded>>, request: PlayRequest) {
        self.open(request.screen(loading, &self.context));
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

        self.fallback_fonts.update(&mut self.context.renderer, &self.context.platform);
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
        } else if due > 0 {
            self.sound();
        } else {
            return Ok(false);
        }
        Ok(self.draw())
    }

    /// Whether it has work that has no thread. That goes faster the more often the app is updated, so
    /// do not sleep.
    pub fn is_busy(&self) -> bool {
        self.stack.top().is_some_and(Screen::is_busy)
    }

    /// How long after the last update the next tick falls due.
    pub fn until_next_tick(&self) -> Duration {
        Duration::from_secs_f64(self.pacer.until_tick_s())
    }

    /// The last frame as a list of shapes, for a host that draws them itself.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The sprites that the picture may show.
    pub fn atlas(&self) -> &Atlas {
        self.context.renderer.atlas()
    }

    /// Paints the last frame, as large as fits.
    pub fn pixels(&mut self) -> &Canvas {
        self.context.renderer.render(&self.picture, &mut self.context.canvas);
        &self.context.canvas
    }

    /// What it is showing, unless it has no screen.
    pub fn screen(&self) -> Option<ScreenKind> {
        self.stack.top().map(Screen::kind)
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
            for signal in self.signals_of(event) {
                self.call(|screen, context| screen.handle(signal, context));
            }
        }
    }

    fn signals_of(&mut self, event: Event) -> Vec<Signal> {
        match event {
            Event::Down(key) if self.keys_down.insert(key) => vec![Signal::Press(key)],
            Event::Down(key) => vec![Signal::Repeat(key)],
            Event::Up(key) if self.keys_down.remove(&key) => vec![Signal::Release(key)],
            // The first only says where the pointer was lying.
            Event::Pointer(x, y) => {
                self.context.pointer.replace((x, y)).map(|_| Signal::Move).into_iter().collect()
            }
            Event::Scroll(steps) => vec![Signal::Scroll(steps)],
            Event::FocusLost => {
                let releases = std::mem::take(&mut self.keys_down).into_iter().map(Signal::Release);
                releases.chain([Signal::Blur]).collect()
            }
            _ => Vec::new(),
        }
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
        self.picture.set_metrics(self.context.renderer.metrics());
        let drawn = screen.draw(&self.context, &mut self.picture);
        self.context.scaling = self.picture.scaling();
        let is_drawn = drawn.is_ok();
        self.stack.follow(drawn.map(|()| Next::Stay));
        is_drawn
    }
}
