//! The blocking loop: an `App` shown by a `Frontend`.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::time::Duration;

use dacapo_media::{Event, Frontend, PadId, Rumble};
use dacapo_shell::App;
use dacapo_shell::internal::{Error, Result};

use crate::interrupt;
use crate::terminal::warn;

/// The pointer's button can only be polled, so the loop looks this often between frames.
const SLEEP_MAX: Duration = Duration::from_millis(2);
const SLEEP_MIN: Duration = Duration::from_micros(100);
/// A picture has only a few dozen bands to share out.
const PAINTING_THREADS_MAX: NonZeroUsize = NonZeroUsize::new(8).unwrap();

pub struct Window {
    pub frontend: Box<dyn Frontend>,
    pub title: Title,
}

pub struct Title {
    pub program: &'static str,
    pub fixed: Option<&'static str>,
}

/// What the frontend has been told of the app's wishes.
#[derive(Default)]
struct Told {
    game: Option<Option<&'static str>>,
    is_fullscreen: bool,
    shaking: BTreeSet<PadId>,
}

/// How many threads paint a picture.
pub fn painting_threads() -> NonZeroUsize {
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    cores.min(PAINTING_THREADS_MAX)
}

impl Title {
    pub fn of(&self, game: Option<&str>) -> String {
        match (self.fixed, game) {
            (Some(fixed), _) => fixed.into(),
            (None, Some(game)) if game != self.program => format!("{game} - {}", self.program),
            (None, _) => self.program.into(),
        }
    }
}

impl Window {
    /// Runs the app until it has finished.
    pub fn show(mut self, mut app: App) -> Result<()> {
        interrupt::listen();
        app.set_threads(painting_threads());
        if let Some(Err(cause)) = app.take_mixer().map(|mixer| self.frontend.open_speaker(mixer)) {
            warn(format!("there is no sound device, so the game is silent ({cause})"));
        }
        if self.frontend.can_fill_screen() {
            app.offer_fullscreen();
        }
        let mut events = Vec::new();
        let mut told = Told::default();
        let mut shown = Ok(());
        while !app.is_finished() {
            let frontend = &mut self.frontend;
            frontend.poll(&mut events);
            events.extend((interrupt::is_requested() || shown.is_err()).then_some(Event::Closed));
            events.drain(..).for_each(|event| app.event(event));
            frontend.take_dropped_file().iter().for_each(|path| app.drop_file(path));
            let (width, height) = frontend.size();
            app.resize(width, height);
            app.set_frame_interval(frontend.frame_interval());
            if app.update(frontend.now())? {
                shown = frontend.present(app.pixels());
                self.follow(&mut app, &mut told);
            } else if !app.is_busy() {
                frontend.sleep(app.until_next_tick().clamp(SLEEP_MIN, SLEEP_MAX));
            }
        }
        shown.map_err(|cause| Error::new(format!("the window has failed: {cause}")))
    }

    fn follow(&mut self, app: &mut App, told: &mut Told) {
        if told.game.replace(app.game()) != Some(app.game()) {
            self.frontend.set_title(&self.title.of(app.game()));
        }
        if told.is_fullscreen != app.wants_fullscreen() {
            told.is_fullscreen = app.wants_fullscreen();
            self.frontend.set_fullscreen(told.is_fullscreen);
        }
        for (pad, rumble) in app.take_rumbles() {
            let is_still = rumble == Rumble::default();
            if !is_still {
                told.shaking.insert(pad);
            }
            if !is_still || told.shaking.remove(&pad) {
                self.frontend.rumble(pad, rumble);
            }
        }
    }
}
