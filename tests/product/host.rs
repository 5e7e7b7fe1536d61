//! A host for an `App`, which has one thread, scripted time and storage in memory.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dacapo::media::{Event, Key, Pad, PadId};
use dacapo::picture::Shape;
use dacapo::replay::{Playback, Report, VerifyOptions, verify};
use dacapo::shell::{App, MemoryStorage, Notice, Platform, ScreenKind, Storage};
use dacapo::{AnyGame, Vec2, fx};

use crate::twin::Twin;

/// Its first rules never change, so the tests of the screens do not change with the game.
pub const PULSE: AnyGame = AnyGame::of::<dacapo_pulse::Pulse>();
pub const TWIN: AnyGame = AnyGame::of::<Twin>();

const FRAME: Duration = Duration::from_micros(16_667);

pub struct Host {
    pub app: App,
    pub storage: MemoryStorage,
    pub notices: Arc<Mutex<Vec<Notice>>>,
    pub now: Duration,
}

impl Host {
    pub fn new() -> Self {
        Self::with(|platform| platform)
    }

    pub fn with(lend: impl FnOnce(Platform) -> Platform) -> Self {
        Self::on(MemoryStorage::new(), lend)
    }

    /// Starts the program again, with the files that it has written.
    pub fn restarted(self) -> Self {
        Self::on(self.storage, |platform| platform)
    }

    pub fn on(storage: MemoryStorage, lend: impl FnOnce(Platform) -> Platform) -> Self {
        let notices = Arc::new(Mutex::new(Vec::new()));
        let inbox = notices.clone();
        let platform =
            Platform::new(storage.clone()).with_notices(move |it| inbox.lock().unwrap().push(it));
        Self { app: App::new(lend(platform)).unwrap(), storage, notices, now: Duration::ZERO }
    }

    /// One update a frame, as a browser would call it.
    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.now += FRAME;
            self.app.update(self.now).unwrap();
        }
    }

    /// Goes on until there is a new picture. A screen's first update takes no tick, and so gives none.
    pub fn redraw(&mut self) {
        for _ in 0..2 {
            self.now += FRAME;
            if self.app.update(self.now).unwrap() {
                return;
            }
        }
    }

    /// Returns how many frames it took.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> u32 {
        let frames = (0..5000).find(|_| {
            holds(self) || {
                self.frames(1);
                false
            }
        });
        frames.unwrap_or_else(|| panic!("{:?} shows {}", self.app.screen(), self.words()))
    }

    #[track_caller]
    pub fn until_screen(&mut self, kind: ScreenKind) -> u32 {
        self.until(|host| host.app.screen() == Some(kind))
    }

    pub fn tap(&mut self, key: Key) {
        self.app.event(Event::Down(key));
        self.app.event(Event::Up(key));
        self.redraw();
    }

    pub fn taps(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.tap(key));
    }

    pub fn tilt(&mut self, pad: u32, control: Pad, level: u8) {
        self.app.event(Event::Pad(PadId(pad), control, level));
    }

    /// Presses and releases some controls of a gamepad, one after another.
    pub fn press(&mut self, pad: u32, controls: &[Pad]) {
        for &control in controls {
            self.tilt(pad, control, u8::MAX);
            self.tilt(pad, control, 0);
            self.redraw();
        }
    }

    /// Clicks on the last text that has these words.
    #[track_caller]
    pub fn click(&mut self, words: &str) {
        let found = self.texts().into_iter().rfind(|(text, _)| text == words);
        let (_, at) = found.unwrap_or_else(|| panic!("no {words} in {}", self.words()));
        let size = self.app.picture().size();
        self.app.resize(size.width, size.height);
        self.app.event(Event::Pointer((at.x + fx(2)).round(), at.y.round()));
        self.tap(Key::Click);
    }

    pub fn close(&mut self) {
        self.app.event(Event::Closed);
        self.until(|host| host.app.is_finished());
    }

    /// All the text on the screen.
    pub fn words(&self) -> String {
        self.texts().into_iter().map(|(text, _)| text).collect::<Vec<_>>().join("|")
    }

    pub fn text_of(&self, path: &str) -> String {
        dacapo::text::decode(&self.storage.read(Path::new(path)).unwrap())
    }

    pub fn report(&self, path: &str) -> Report {
        let bytes = self.storage.read(Path::new(path)).unwrap();
        verify(&bytes[..], &[PULSE, TWIN], &VerifyOptions::default())
    }

    /// The state at the end of a replay of `twin`.
    pub fn last_state(&self, path: &str) -> Twin {
        let mut playback =
            Playback::open(self.storage.open(Path::new(path)).unwrap(), &[TWIN]).unwrap();
        playback.seek(playback.end()).unwrap();
        playback.run().downcast::<Twin>().unwrap().state().clone()
    }

    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        self.storage.list(Path::new(folder)).unwrap()
    }

    fn texts(&self) -> Vec<(String, Vec2)> {
        let picture = self.app.picture();
        let texts = picture.in_drawing_order().filter_map(|item| match &item.shape {
            Shape::Text { text, at, .. } => Some((picture.text_of(text).into(), *at)),
            _ => None,
        });
        texts.collect()
    }
}
