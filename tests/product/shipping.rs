//! What a program needs to make the screens its own: its look, a save file, and a fast display.

use std::path::Path;
use std::time::Duration;

use dacapo::AnyGame;
use dacapo::media::{Event, Key};
use dacapo::picture::Shape;
use dacapo::prelude::*;
use dacapo::shell::{Look, PlayRequest, SaveFile, ScreenKind, Storage};

use crate::host::{Host, TWIN};
use crate::sandbox::Sandbox;
use crate::twin::{LEVEL, Twin};

#[derive(State, Default)]
pub struct Progress {
    levels_won: i32,
}

impl SaveFile for Progress {
    type Game = Twin;

    fn prepare(&self, setup: Setup) -> Setup {
        setup.with_option(&Twin::ABOUT, LEVEL.name, &(self.levels_won + 1).to_string()).unwrap()
    }

    fn note(&mut self, run: &Simulation<Twin>) {
        if run.outcome().status == Status::Won {
            self.levels_won = run.state().level.round();
        }
    }
}

/// The same in a later version of the game.
#[derive(State, Default)]
struct LaterProgress {
    earlier: Progress,
    #[state(since = 2)]
    ticks_played: u32,
}

impl SaveFile for LaterProgress {
    type Game = Twin;
    const VERSION: u16 = 2;

    fn prepare(&self, setup: Setup) -> Setup {
        self.earlier.prepare(setup)
    }

    fn note(&mut self, run: &Simulation<Twin>) {
        self.earlier.note(run);
        self.ticks_played += 1;
    }
}

fn win_a_level<S: SaveFile>(host: Host) -> Host {
    let mut host = host.restarted();
    host.app.play_showing_errors(PlayRequest::new(TWIN).save_file::<S>());
    host.until_screen(ScreenKind::Play);
    host.taps(&[Key::Space; 3]);
    host.until_screen(ScreenKind::Results);
    host.close();
    host
}

#[test]
fn a_save_file_leads_from_run_to_run_and_a_damaged_one_is_never_written_over() {
    let host = win_a_level::<Progress>(win_a_level::<Progress>(Host::new()));
    assert_eq!(host.last_state("replays/twin-2.replay").level, fx(2));

    let path = Path::new("twin.save");
    let mut bytes = host.storage.read(path).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    host.storage.write(path, &bytes).unwrap();
    let mut host = host.restarted();
    host.app.play_showing_errors(PlayRequest::new(TWIN).save_file::<Progress>());
    host.until_screen(ScreenKind::Error);
    assert!(host.words().contains("this save file is damaged"), "{}", host.words());
    host.app.event(Event::Down(Key::Escape));
    assert!(host.app.update(host.now).is_err() && host.storage.read(path).unwrap() == bytes);
}

#[test]
fn a_later_version_of_a_game_reads_its_save_file_and_an_earlier_one_refuses_it() {
    let host = win_a_level::<LaterProgress>(win_a_level::<Progress>(Host::new()));
    assert_eq!(host.last_state("replays/twin-2.replay").level, fx(2));

    let mut host = host.restarted();
    host.app.play_showing_errors(PlayRequest::new(TWIN).save_file::<Progress>());
    host.until_screen(ScreenKind::Error);
    assert!(host.words().contains("from a newer version of the game"), "{}", host.words());
}

#[test]
fn a_program_draws_its_own_hints_and_menu_and_the_menu_can_be_clicked() {
    let write = |row: i32, words: &str, picture: &mut Picture| {
        picture.text(
            vec2(10, 20 * row + 10),
            TextStyle::left(16),
            Color::WHITE,
            words.to_uppercase(),
        );
        Rect::new(0, 20 * row, 200, 20)
    };
    let look = Look::new()
        .hints(move |hints, picture| {
            _ = write(0, &format!("{}: {}", hints[1].keys, hints[1].action), picture);
        })
        .menu(move |menu, picture| {
            (0..).zip(menu.rows).map(|(row, words)| write(row, words, picture)).collect()
        });
    let mut host = Host::new();
    host.app.set_look(look);
    host.app.play(PlayRequest::new(TWIN));
    host.until_screen(ScreenKind::Play);
    assert_eq!(host.words(), "SPACE / Z: JUMP");
    host.tap(Key::Escape);
    assert_eq!(host.words(), "GO ON|START AGAIN|VOLUME 100%|SETTINGS|LEAVE");
    ["LEAVE", "YES"].into_iter().for_each(|words| host.click(words));
    assert!(host.app.is_finished());
}

/// Where the disc is in each frame of a second, and the replay.
fn one_second_at(frames_a_second: u32) -> (Vec<Fx>, Vec<u8>) {
    let mut host = Host::new();
    let interval = Duration::from_secs(1) / frames_a_second;
    host.app.set_frame_interval(Some(interval));
    host.app.play(PlayRequest::new(TWIN).seed(1));
    host.until_screen(ScreenKind::Play);
    host.app.event(Event::Down(Key::Right));
    let mut places = Vec::new();
    for frame in 0..=frames_a_second {
        let now =
            host.now + interval * frame + Duration::from_micros(100 * u64::from(frame.min(1)));
        if host.app.update(now).unwrap()
            && let Shape::Disc(circle) = host.app.picture().items()[0].shape
        {
            places.push(circle.center.x);
        }
    }
    host.app.event(Event::Closed);
    host.app.update(host.now + Duration::from_millis(1001)).unwrap();
    (places, host.storage.read(Path::new("replays/twin.replay")).unwrap())
}

#[test]
fn at_144_frames_a_second_each_frame_moves_as_far_and_the_replay_is_the_same() {
    let (places, replay) = one_second_at(144);
    let is_even = |pair: &[Fx]| (pair[1] - pair[0] - fx(5)).abs() < Fx::lit("0.05");
    assert!(places.len() > 140 && places[4..].windows(2).all(is_even), "{places:?}");
    assert!(replay == one_second_at(60).1);
}

/// How many frames of one second of a replay differ from the one before, on a display of 144 Hz.
fn frames_that_move(replay: &[u8], game: AnyGame) -> usize {
    let mut host = Host::new();
    let interval = Duration::from_secs(1) / 144;
    host.storage.write(Path::new("a.replay"), replay).unwrap();
    host.app.watch(Path::new("a.replay"), &[game]).unwrap();
    host.until(|host| host.words().contains("|verified|"));
    host.taps(&[Key::Home, Key::PageDown]);
    host.until(|host| !host.app.is_busy());
    host.app.set_frame_interval(Some(interval));
    let frame = |_| {
        host.now += interval;
        host.app.update(host.now).unwrap();
        host.app.picture().items().to_vec()
    };
    let frames: Vec<_> = (0..144).map(frame).collect();
    frames.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn each_game_moves_between_its_ticks() {
    let sandbox = Sandbox::new();
    for (game, flags) in [
        (dacapo_pulse::GAME, "--bot"),
        (dacapo_tanks::GAME, "--bot"),
        (dacapo_orbit::GAME, "--bot --set level=5"),
        (dacapo_airspace::GAME, ""),
        (dacapo_fountain::GAME, ""),
        (dacapo_tumble::GAME, "--bot"),
    ] {
        let name = game.about().name;
        sandbox.ok(&format!("run {name} {flags} --ticks 500 --record a.replay --force"));
        let count = frames_that_move(&sandbox.read("a.replay"), game);
        assert!(count > 120, "{name}: {count}");
    }
}
