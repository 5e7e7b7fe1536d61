//! `App`, from screen to screen, and its work in slices.

use std::path::Path;
use std::sync::{Arc, Mutex};

use dacapo::media::{Event, Key};
use dacapo::replay::Verdict;
use dacapo::shell::{Notice, PlayRequest, ScreenKind, Storage};
use dacapo::{Status, Tick};

use crate::host::{Host, PULSE};
use crate::sandbox::{Sandbox, checkout};

impl Host {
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
    host.taps(&[Key::Down, Key::Down, Key::Left, Key::Escape]);
    assert_eq!(host.until_screen(ScreenKind::Play), 89);
    host.until_screen(ScreenKind::Results);
    let played = host.report("replays/pulse.replay");
    let end = played.verified.unwrap();
    assert_eq!((played.verdict(), end.outcome.status), (Verdict::Verified, Status::Lost));
    assert_eq!(
        host.storage.read(Path::new("settings.toml")).unwrap(),
        b"version = 1\nvolume = 90\n"
    );
    assert_eq!(host.files("best").len(), 1);

    host.tap(Key::Escape);
    assert!(host.words().contains("Game over") && !host.words().contains("Paused"));
    host.taps(&[Key::PageDown, Key::Enter]);
    host.until(|host| host.words().contains(&format!("Best score {}", end.outcome.score())));
    host.taps(&[Key::Tab, Key::Tab]);
    assert!(
        host.words().contains("lost at 0:") && host.words().contains("pulse: "),
        "{}",
        host.words()
    );
    host.tap(Key::Enter);
    host.until_screen(ScreenKind::Watch);
    host.until(|host| host.words().contains("verifying: tick"));
    host.until(|host| host.words().contains("|verified|"));

    host.taps(&[Key::Space, Key::Home, Key::PageDown, Key::Char('t')]);
    host.until_screen(ScreenKind::Pause);
    assert!(host.words().contains("Your turn"));
    host.tap(Key::Enter);
    host.until_screen(ScreenKind::Play);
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
    assert_eq!(sandbox.json("check pulse song.aac --rules 1")["content_hash"], hash.to_string());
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
    host.taps(&[Key::Tab, Key::PageDown, Key::Enter]);
    assert!(host.words().contains("|folder|zoo|A.MID|b.mid"), "{}", host.words());
    host.taps(&[Key::Down, Key::Enter]);
    host.until_screen(ScreenKind::Launcher);
    assert!(host.words().contains("A.MID: the file is empty"), "{}", host.words());
    host.tap(Key::Escape);
    assert!(!host.app.is_finished() && !host.words().contains("the file is empty"));
}

#[test]
fn a_far_seek_takes_several_frames_and_each_is_drawn() {
    let sandbox = Sandbox::new();
    let mut host = Host::new();
    sandbox.ok("run pulse --rules 1 --bot --ticks 590 --record a.replay");
    host.storage.write(Path::new("a.replay"), &sandbox.read("a.replay")).unwrap();
    host.app.watch(Path::new("a.replay"), &[PULSE]).unwrap();
    host.until_screen(ScreenKind::Watch);
    host.taps(&[Key::Space, Key::Home, Key::PageDown]);
    assert!(host.app.is_busy() && host.words().contains("|32 / 590|"), "{}", host.words());
    assert_eq!(host.until(|host| host.words().contains("|300 / 590|")), 9);
}

#[test]
fn a_dropped_song_is_played_and_can_then_be_searched_for() {
    let mut host = Host::new();
    host.storage
        .write(Path::new("music/Night Drive.chart"), crate::sandbox::CALM.as_bytes())
        .unwrap();
    host.app.open_launcher("arcade", &[PULSE]);
    host.frames(1);
    host.app.drop_file(Path::new("music/Night Drive.chart"));
    host.until_screen(ScreenKind::Play);
    host.close();

    let mut host = host.restarted();
    host.app.open_launcher("arcade", &[PULSE]);
    host.frames(1);
    host.tap(Key::Tab);
    assert!(host.words().contains("built in"));
    "night dr".chars().for_each(|letter| host.app.event(Event::Typed(letter)));
    host.frames(1);
    assert!(
        host.words().contains("|Night Drive|") && !host.words().contains("built in"),
        "{}",
        host.words()
    );
}
