//! What an `App` does for a web page, with no browser. `frontend-web/tests` has the rest.

use std::io::Cursor;
use std::path::Path;

use dacapo::replay::{Info, Verdict};
use dacapo::shell::internal::{Opening, link_of};
use dacapo::shell::{Platform, PlayRequest, ScreenKind, Storage};
use dacapo::{AnyGame, Fx, Tick, fx, vec2};

use crate::host::{Host, TWIN};
use crate::sandbox::checkout;

const GAMES: &[AnyGame] = &[
    dacapo_pulse::GAME,
    dacapo_tanks::GAME,
    dacapo_orbit::GAME,
    dacapo_airspace::GAME,
    dacapo_fountain::GAME,
    dacapo_tumble::GAME,
    TWIN,
];
const REPLAY: &str = "replays/twin.replay";

fn at_title() -> Host {
    let mut host = Host::new();
    host.app.open_in_page("twin", GAMES, Some(PlayRequest::new(TWIN)));
    host.redraw();
    host
}

fn playing() -> Host {
    let mut host = at_title();
    host.click("Play");
    host.until_screen(ScreenKind::Play);
    host.frames(1);
    host
}

/// The replay that a link comes to.
fn follow(link: &str) -> Vec<u8> {
    let mut host = at_title();
    host.app.open_instead(Opening::Link(link.into(), Tick::ZERO));
    host.until_screen(ScreenKind::Watch);
    host.storage.read(host.app.replay().unwrap().0).unwrap()
}

#[test]
fn a_touch_screen_has_a_control_for_each_action_and_they_reach_the_replay() {
    let mut host = playing();
    let labels: Vec<_> = host.app.touch_controls().iter().map(|it| &*it.label).collect();
    assert_eq!(labels, ["move", "jump", "aim", "fire", "gas", "zoom less", "zoom more"]);
    for (control, way) in [(0, [0.9, 0.3]), (2, [0.0, -1.0]), (4, [1.0, 0.0]), (6, [1.0, 0.0])] {
        host.app.touch(control, way);
    }
    host.app.touch(3, [1.0, 0.0]);
    host.app.touch(3, [0.0, 0.0]);
    host.frames(4);
    host.app.touch(0, [0.2, 0.0]);
    // This takes one more tick.
    host.close();
    let deeds = host.last_state(REPLAY).players[0];
    assert_eq!((deeds.place, deeds.aim), (vec2(48, 0), vec2(0, -1)));
    assert_eq!((deeds.gas, deeds.zoom, deeds.shots, deeds.jumps), (Fx::ONE, fx(5), 1, 0));
}

#[test]
fn opening_a_file_ends_the_run_properly_and_a_bad_one_is_named_on_the_title() {
    let mut host = playing();
    host.frames(5);
    host.app.open_instead(Opening::File("a.txt".into()));
    host.until(|host| host.words().contains("a.txt: no game here plays a file of this kind"));
    assert_eq!(host.app.screen(), Some(ScreenKind::Title));
    assert_eq!(host.report(REPLAY).verdict(), Verdict::Verified);
}

#[test]
fn a_chart_is_opened_rather_than_its_song_and_a_replay_rather_than_either() {
    let paths = ["a.png", "a.mp3", "b.CHART", "z.replay"].map(Into::into);
    let chosen = |count| Opening::choose(&paths[..count], GAMES).and_then(Path::to_str);
    assert_eq!([1, 2, 3, 4].map(chosen), [None, Some("a.mp3"), Some("b.CHART"), Some("z.replay")]);
}

#[test]
fn a_run_with_named_actions_comes_back_from_its_link_byte_for_byte() {
    let mut host = playing();
    host.app.touch(2, [0.5, -0.7]);
    host.frames(40);
    host.close();
    let link = link_of(Path::new(REPLAY), GAMES, &Platform::new(host.storage.clone())).unwrap();
    assert!(follow(&link) == host.storage.read(Path::new(REPLAY)).unwrap());
}

/// A link names its content only by a hash, so this fails if a built-in song or level changes.
#[test]
fn the_kept_links_still_lead_to_the_kept_replays() {
    let rows = std::fs::read_to_string(checkout("tests/replays/links.txt")).unwrap();
    let rows: Vec<_> = rows.lines().filter(|row| !row.starts_with('#')).collect();
    assert!(rows.len() >= 5);
    for (name, link) in rows.iter().map(|row| row.split_once(' ').unwrap()) {
        let kept = std::fs::read(checkout(&format!("tests/replays/{name}.replay"))).unwrap();
        let [kept, followed] = [kept, follow(link)].map(|it| Info::peek(Cursor::new(it)).unwrap());
        assert_eq!((kept.header, kept.summary), (followed.header, followed.summary), "{name}");
    }
}

#[test]
fn a_panic_hook_can_end_the_replay_that_is_being_recorded() {
    let mut kept = None;
    let mut host = Host::with(|platform| kept.insert(platform).clone());
    let platform = kept.unwrap();
    assert_eq!(platform.end_replay_after_panic(), None);
    host.app.play(PlayRequest::new(TWIN));
    host.until_screen(ScreenKind::Play);
    host.frames(8);
    assert_eq!(platform.end_replay_after_panic(), Some(REPLAY.into()));
    let report = host.report(REPLAY);
    assert_eq!((report.verdict(), report.verified.unwrap().tick), (Verdict::Verified, Tick(7)));
}
