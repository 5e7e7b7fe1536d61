//! `App`, driven by a host that has one thread, scripted time and storage in memory.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dacapo::media::{Event, Key};
use dacapo::picture::Shape;
use dacapo::replay::{Report, Verdict, VerifyOptions, verify};
use dacapo::shell::{App, MemoryStorage, Notice, Platform, PlayRequest, ScreenKind, Storage};
use dacapo::{AnyGame, Status, Tick};

use crate::sandbox::{Sandbox, checkout};

const PULSE: AnyGame = AnyGame::of::<dacapo_pulse::Pulse>();

struct Host {
    app: App,
    storage: MemoryStorage,
    notices: Arc<Mutex<Vec<Notice>>>,
    now: Duration,
}

impl Host {
    fn new() -> Self {
        Self::with(|platform| platform)
    }

    fn with(lend: impl FnOnce(Platform) -> Platform) -> Self {
        let storage = MemoryStorage::new();
        let notices = Arc::new(Mutex::new(Vec::new()));
        let inbox = notices.clone();
        let platform =
            Platform::new(storage.clone()).with_notices(move |it| inbox.lock().unwrap().push(it));
        Self { app: App::new(lend(platform)).unwrap(), storage, notices, now: Duration::ZERO }
    }

    /// One update a frame, as a browser would call it.
    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.now += Duration::from_micros(16_667);
            self.app.update(self.now).unwrap();
        }
    }

    /// Returns how many frames it took.
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) -> u32 {
        let frames = (0..5000).find(|_| {
            holds(self) || {
                self.frames(1);
                false
            }
        });
        frames.unwrap_or_else(|| panic!("{:?} shows {}", self.app.screen(), self.words()))
    }

    #[track_caller]
    fn until_screen(&mut self, kind: ScreenKind) -> u32 {
        self.until(|host| host.app.screen() == Some(kind))
    }

    fn tap(&mut self, key: Key) {
        self.app.event(Event::Down(key));
        self.app.event(Event::Up(key));
        self.frames(1);
    }

    fn words(&self) -> String {
        let picture = self.app.picture();
        let texts = picture.in_drawing_order().filter_map(|item| match &item.shape {
            Shape::Text { text, .. } => Some(picture.text_of(text)),
            _ => None,
        });
        texts.collect::<Vec<_>>().join("|")
    }

    fn report(&self, path: &str) -> Report {
        let bytes = self.storage.read(Path::new(path)).unwrap();
        verify(&bytes[..], &[PULSE], &VerifyOptions::default())
    }

    fn files(&self, folder: &str) -> Vec<PathBuf> {
        self.storage.list(Path::new(folder)).unwrap()
    }

    /// A minute and a half of sound.
    fn add_song(&self) -> Vec<u8> {
        let song = std::fs::read(checkout("media/tests/files/notes.aac")).unwrap().repeat(45);
        self.storage.write(Path::new("song.aac"), &song).unwrap();
        song
    }
}

#[test]
fn it_goes_from_the_launcher_to_play_pause_results_watch_and_a_branch() {
    let mut host = Host::new();
    host.app.open_launcher("arcade", &[PULSE]);
    host.until(|host| host.words().contains("No best score yet"));
    host.tap(Key::Enter);
    host.until_screen(ScreenKind::Play);
    host.frames(60);
    host.tap(Key::Escape);
    assert!(host.app.screen() == Some(ScreenKind::Pause) && host.words().contains("Paused"));
    host.tap(Key::Char('-'));
    host.tap(Key::Enter);
    host.until_screen(ScreenKind::Results);
    let played = host.report("replays/pulse.replay");
    let end = played.verified.unwrap();
    assert_eq!((played.verdict(), end.outcome.status), (Verdict::Verified, Status::Lost));
    assert_eq!(
        host.storage.read(Path::new("settings.toml")).unwrap(),
        b"version = 1\nvolume = 90\n"
    );
    assert_eq!(host.files("best").len(), 1);

    [Key::Escape, Key::Char('q')].into_iter().for_each(|key| host.tap(key));
    host.until(|host| host.words().contains(&format!("Best score {}", end.outcome.score())));
    [Key::PageDown, Key::Enter].into_iter().for_each(|key| host.tap(key));
    host.until_screen(ScreenKind::Watch);
    host.until(|host| host.words().contains("verifying: tick"));
    host.until(|host| host.words().contains("|verified|"));

    [Key::Space, Key::Home, Key::PageDown, Key::Char('t')]
        .into_iter()
        .for_each(|key| host.tap(key));
    host.until_screen(ScreenKind::Pause);
    assert!(host.words().contains("Your turn"));
    host.tap(Key::Enter);
    host.app.event(Event::Down(Key::Left));
    host.frames(29);
    host.app.event(Event::Closed);
    host.until(|host| host.app.is_finished());

    let branch = host.report("replays/pulse-2.replay");
    assert_eq!((branch.verdict(), branch.verified.unwrap().tick), (Verdict::Verified, Tick(330)));
    let notices = host.notices.lock().unwrap();
    assert!(matches!(&notices[..], [Notice::Saved(_), Notice::Saved(_)]), "{notices:?}");
}

#[test]
fn a_song_is_listened_to_in_slices_behind_a_bar_and_gives_the_level_that_it_gives_at_once() {
    let mut host = Host::new();
    let song = host.add_song();
    host.app.play(PlayRequest::new(PULSE).file("song.aac"));
    for doing in ["Reading the song", "Listening", "Finding the beat"] {
        host.until(|host| host.words().contains(doing) && !host.words().contains("|0%"));
    }
    host.until_screen(ScreenKind::Play);
    host.app.event(Event::Closed);
    host.frames(1);

    let sandbox = Sandbox::new();
    sandbox.write("song.aac", song);
    let hash = host.report("replays/pulse.replay").header.unwrap().content_hash;
    assert_eq!(sandbox.json("check pulse song.aac")["content_hash"], hash.to_string());
}

#[test]
fn work_goes_to_a_thread_that_is_lent_and_stops_when_it_is_cancelled() {
    let lent = Arc::new(Mutex::new(Vec::new()));
    let queue = lent.clone();
    let mut host = Host::with(|it| it.with_threads(move |work| queue.lock().unwrap().push(work)));
    let do_work =
        || lent.lock().unwrap().drain(..).for_each(|work| std::thread::spawn(work).join().unwrap());
    host.add_song();

    host.app.play(PlayRequest::new(PULSE).file("song.aac"));
    host.frames(30);
    assert!(host.words().contains("song.aac") && !host.app.is_busy());
    host.tap(Key::Escape);
    do_work();
    assert!(host.app.is_finished() && host.files("played").is_empty());

    host.app.play(PlayRequest::new(PULSE).file("song.aac"));
    do_work();
    assert!(host.until_screen(ScreenKind::Play) <= 2 && host.files("played").len() == 1);
}

#[test]
fn the_browser_lists_what_the_game_reads_and_a_bad_file_leads_back_to_the_launcher() {
    let mut host = Host::new();
    for name in ["b.mid", "A.MID", "notes.txt", ".hidden.mid", "zoo/c.mid"] {
        host.storage.write(Path::new(name), b"").unwrap();
    }
    host.app.open_launcher("arcade", &[PULSE]);
    host.frames(1);
    [Key::PageDown, Key::Up, Key::Enter].into_iter().for_each(|key| host.tap(key));
    assert!(host.words().contains("|zoo|folder|A.MID||b.mid||Enter"), "{}", host.words());
    [Key::Down, Key::Enter].into_iter().for_each(|key| host.tap(key));
    host.until_screen(ScreenKind::Launcher);
    assert!(host.words().contains("A.MID: the file is empty"), "{}", host.words());
}

#[test]
fn a_far_seek_takes_several_frames_and_each_is_drawn() {
    let sandbox = Sandbox::new();
    let mut host = Host::new();
    sandbox.ok("run pulse --bot --ticks 590 --record a.replay");
    host.storage.write(Path::new("a.replay"), &sandbox.read("a.replay")).unwrap();
    host.app.watch(Path::new("a.replay"), &[PULSE]).unwrap();
    host.until_screen(ScreenKind::Watch);
    [Key::Space, Key::Home, Key::PageDown].into_iter().for_each(|key| host.tap(key));
    assert!(host.app.is_busy() && host.words().contains("|32 / 590|"), "{}", host.words());
    assert_eq!(host.until(|host| host.words().contains("|300 / 590|")), 9);
}
