//! The files of the release that brought rules 2, gamepads, named actions and save files.

use std::path::Path;

use dacapo::media::{Key, Pad};
use dacapo::replay::{Rerun, Trace};
use dacapo::shell::internal::Settings;
use dacapo::shell::{MemoryStorage, Platform, PlayRequest, ScreenKind, Storage};
use dacapo::tuning::Tuning;
use dacapo::{AnyGame, Fx, Setup, Tick, fx, state, vec2};
use walkdir::WalkDir;

use super::{check_runs, sandbox_of};
use crate::host::{Host, TWIN};
use crate::sandbox::checkout;
use crate::shipping::Progress;

const FOLDER: &str = "tests/released/second";
const GHOST: &str = "best/orbit-b1dbb68e3c5b5dc6/level-1-ticks-907.ghost";
const ORBIT: AnyGame = dacapo_orbit::GAME;

fn kept_file(name: &str) -> Vec<u8> {
    std::fs::read(checkout(FOLDER).join(name)).unwrap()
}

fn kept_home() -> MemoryStorage {
    let home = checkout(FOLDER).join("home");
    let storage = MemoryStorage::new();
    let entries = WalkDir::new(&home).into_iter().map(Result::unwrap);
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let bytes = std::fs::read(file.path()).unwrap();
        storage.write(file.path().strip_prefix(&home).unwrap(), &bytes).unwrap();
    }
    storage
}

fn at_home() -> Host {
    Host::on(kept_home(), |platform| platform)
}

/// Links and best scores name a built-in song or level by its hash, so those are here too.
#[test]
fn logs_charts_levels_tunings_and_built_in_files_give_the_hashes_that_they_gave() {
    assert_eq!(check_runs(&sandbox_of(FOLDER)), 19);
}

#[test]
fn a_tuning_with_decimals_is_stored_as_it_was() {
    dacapo::tuning! {
        struct Handling {
            /// Units a second.
            speed: 3 in 1..=9,
            /// How much of the speed is lost in a tick.
            drag: Fx = 0.25 in -0.5..=0.9,
            /// It is left at its default.
            bounce: Fx = 0.3 in 0..=1,
        }
    }
    let handling = Handling::read(&kept_file("decimals.txt")).unwrap();
    // These are -0.1 and 0.3 times 2^32, each to the nearest whole number.
    let [drag, bounce] = [-429_496_730, 1_288_490_189].map(i64::to_le_bytes);
    assert_eq!(state::encode(&handling, 1), [&7_i32.to_le_bytes()[..], &drag, &bounce].concat());
}

#[test]
fn each_setting_holds() {
    let it = Settings::load(&Platform::new(kept_home())).unwrap();
    assert_eq!([it.volume, it.music_volume, it.effects_volume], [90, 80, 70]);
    assert_eq!([it.latency_ms, it.frame_rate], [-40, 120]);
    assert_eq!([it.reduce_flashing, it.rumble, it.fullscreen], [true, false, true]);
    assert_eq!([it.name, it.address, it.server], ["Blue", "192.0.2.7", "https://play.example.org"]);
}

#[test]
fn the_bindings_and_the_launchers_choices_hold() {
    let mut host = at_home();
    host.app.play(PlayRequest::new(TWIN));
    host.until_screen(ScreenKind::Play);
    host.tap(Key::Delete);
    host.frames(2);
    host.press(0, &[Pad::North, Pad::West]);
    host.close();
    let deeds = host.last_state("replays/twin.replay").players[0];
    assert_eq!((deeds.shots, deeds.jumps), (2, 1));

    let mut host = at_home();
    host.app.open_launcher("dacapo", &[dacapo_pulse::GAME]);
    host.until(|host| host.words().contains("hard") && host.words().contains("-3"));
}

#[test]
fn a_replay_has_its_action_of_each_kind() {
    let host = at_home();
    assert_eq!(host.report("actions.replay").verdict(), dacapo::replay::Verdict::Verified);
    let deeds = host.last_state("actions.replay").players[0];
    assert_eq!((deeds.aim, deeds.gas, deeds.zoom, deeds.shots), (vec2(0, -1), Fx::ONE, fx(5), 1));
}

#[test]
fn a_trace_with_actions_can_be_compared_with_one_of_today() {
    let replay = kept_file("home/actions.replay");
    let mut turns = Rerun::open(&replay[..]).unwrap();
    let mut run = turns.start(&[TWIN]).unwrap();
    let today = Trace::record(&mut *run, &mut turns, Tick(1)..=Tick(60)).unwrap();
    let kept = Trace::read(&kept_file("actions.trace")[..]).unwrap();
    assert_eq!(kept.ticks(), today.ticks());
    assert_eq!(kept.compare(&today).unwrap(), None);
}

#[test]
fn the_launcher_lists_a_song_that_was_played() {
    let mut host = at_home();
    host.storage.write(Path::new("layers.chart"), &kept_file("layers.chart")).unwrap();
    host.app.open_launcher("dacapo", &[dacapo_pulse::GAME]);
    host.frames(1);
    host.tap(Key::Tab);
    assert!(host.words().contains("|layers|"), "{}", host.words());
    host.tap(Key::Tab);
    assert!(host.words().contains("|pulse: layers|"), "{}", host.words());
}

#[test]
fn a_replay_finds_its_recording_where_that_was_played() {
    let sandbox = sandbox_of(FOLDER);
    let is_silent = || {
        let said = sandbox.call("export home/replays/pulse.replay -o out.wav --force");
        assert_eq!(said.code, 0, "{said:?}");
        said.err.contains("hum.wav is silent")
    };
    assert!(!is_silent());
    std::fs::remove_dir_all(sandbox.path("home/played")).unwrap();
    assert!(is_silent());
}

#[test]
#[cfg(feature = "online")]
fn a_ticket_is_found_for_its_room() {
    use dacapo::shell::Place;
    use dacapo::shell::internal::TicketKeeper;

    let room = Place::Room { server: "https://play.example.org".into(), code: "BCD-FGH".into() };
    let (_, tickets) = TicketKeeper::new(room, &Platform::new(kept_home()));
    assert_eq!(tickets.len(), 1);
    let file = kept_file(&format!("home/tickets/{:016x}", tickets[0].id()));
    assert!(file.ends_with(&tickets[0].to_bytes()));
}

#[test]
fn a_save_file_has_its_progress() {
    let mut host = at_home();
    host.app.play(PlayRequest::new(TWIN).save_file::<Progress>());
    host.until_screen(ScreenKind::Play);
    host.frames(2);
    host.close();
    assert_eq!(host.last_state("replays/twin.replay").level, fx(3));
}

#[test]
fn a_best_time_is_found_with_its_ghost() {
    let items_in_level_1 = |mut host: Host| {
        let setup = Setup::new(ORBIT.about()).with_option(ORBIT.about(), "level", "1").unwrap();
        host.app.play(PlayRequest::new(ORBIT).setup(setup).seed(0));
        host.until_screen(ScreenKind::Play);
        // The camera first slides over the level.
        host.frames(300);
        host.app.picture().items().len()
    };
    let unhaunted = at_home();
    unhaunted.storage.remove(Path::new(GHOST)).unwrap();
    assert!(items_in_level_1(at_home()) > items_in_level_1(unhaunted));
}
