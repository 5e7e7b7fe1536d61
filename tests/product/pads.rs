//! Gamepads and named actions, in play and in the menus.

use dacapo::media::{Event, Key, Pad, PadId, Rumble};
use dacapo::replay::Verdict;
use dacapo::shell::{PlayRequest, ScreenKind};
use dacapo::{Fx, Vec2, fx, vec2};

use crate::host::{Host, TWIN};

const REPLAY: &str = "replays/twin.replay";

fn playing() -> Host {
    let mut host = Host::new();
    host.app.play(PlayRequest::new(TWIN));
    host.until_screen(ScreenKind::Play);
    host.frames(2);
    host
}

#[test]
fn a_pad_alone_sets_an_option_plays_pauses_leaves_and_quits() {
    let mut host = Host::new();
    host.app.open_launcher("arcade", &[TWIN]);
    host.frames(1);
    host.press(0, &[Pad::West, Pad::Right, Pad::LeftStickRight, Pad::South]);
    host.until_screen(ScreenKind::Play);
    assert!(
        host.words().contains("Right stick|aim|RB|fire|RT|gas|Start|pause"),
        "{}",
        host.words()
    );
    host.tilt(0, Pad::RightStickUp, 255);
    host.tilt(0, Pad::RightTrigger, 255);
    host.press(0, &[Pad::RightShoulder, Pad::South]);
    assert_eq!(
        host.app.take_rumbles().collect::<Vec<_>>(),
        [(PadId(0), Rumble::new(Fx::ONE, Fx::ZERO))]
    );

    host.press(0, &[Pad::Start, Pad::Down, Pad::Down, Pad::Down, Pad::Down, Pad::South]);
    assert!(host.words().contains("Leave this run?"));
    host.press(0, &[Pad::Down, Pad::South]);
    host.until_screen(ScreenKind::Launcher);
    host.press(0, &[Pad::East, Pad::East, Pad::South]);
    assert!(host.app.is_finished());

    assert_eq!(host.report(REPLAY).verdict(), Verdict::Verified);
    let state = host.last_state(REPLAY);
    let deeds = state.players[0];
    assert_eq!(
        (state.level, deeds.aim, deeds.gas, deeds.shots, deeds.jumps),
        (fx(3), vec2(0, -1), Fx::ONE, 1, 1)
    );
    assert_eq!(host.text_of("settings.toml"), "version = 1\n\n[choices.twin]\nlevel = \"3\"\n");
}

#[test]
fn a_stick_at_rest_does_nothing_and_one_that_is_half_pushed_goes_slowly() {
    let step_at = |level| {
        let mut host = playing();
        host.press(0, &[Pad::North]);
        host.tilt(0, Pad::LeftStickRight, level);
        host.tilt(0, Pad::LeftStickDown, 20);
        host.frames(9);
        host.close();
        host.last_state(REPLAY).players[0].place / 10
    };
    assert_eq!(step_at(40), Vec2::ZERO);
    assert!(step_at(150).is_within(Fx::HALF, vec2(6, 0)) && step_at(150).y == Fx::ZERO);
    assert_eq!(step_at(250), vec2(12, 0));
}

#[test]
fn the_wheel_and_the_second_button_of_the_mouse_are_actions() {
    let mut host = playing();
    [-1, -1, -1, 1].into_iter().for_each(|steps| host.app.event(Event::Scroll(steps)));
    host.tap(Key::RightClick);
    host.frames(10);
    host.close();
    let deeds = host.last_state(REPLAY).players[0];
    assert_eq!((deeds.zoom, deeds.shots), (fx(2), 1));
}

#[test]
fn four_join_with_pads_and_keys_and_each_steers_their_own() {
    let mut host = Host::new();
    host.app.play(PlayRequest::new(TWIN).press_to_join());
    host.until_screen(ScreenKind::Join);
    host.frames(1);
    host.press(7, &[Pad::South]);
    host.tap(Key::Char('m'));
    host.press(2, &[Pad::South, Pad::East]);
    host.press(3, &[Pad::South]);
    host.tap(Key::Space);
    host.press(4, &[Pad::South]);
    host.tap(Key::Enter);
    host.until_screen(ScreenKind::Play);
    host.frames(1);

    host.press(7, &[Pad::Up]);
    host.tap(Key::Left);
    host.press(3, &[Pad::Down]);
    host.tap(Key::Char('d'));
    host.press(4, &[Pad::Right]);
    host.close();
    let places = host.last_state(REPLAY).players.map(|deeds| deeds.place / 12);
    assert_eq!(places, [vec2(0, -1), vec2(-1, 0), vec2(0, 1), vec2(1, 0)]);
}

#[test]
fn an_unplugged_pad_lets_go_and_pauses_and_another_takes_its_seat() {
    let mut host = playing();
    host.tilt(0, Pad::RightTrigger, 255);
    host.frames(2);
    host.app.event(Event::PadLost(PadId(0)));
    host.redraw();
    assert!(host.app.screen() == Some(ScreenKind::Pause) && host.words().contains("Pad unplugged"));
    host.press(1, &[Pad::South]);
    host.until_screen(ScreenKind::Play);
    host.press(1, &[Pad::RightShoulder]);
    host.close();
    let deeds = host.last_state(REPLAY).players[0];
    assert_eq!((deeds.gas, deeds.shots, deeds.jumps), (Fx::ZERO, 1, 0));
}

#[test]
fn a_control_that_is_bound_on_the_screen_shows_in_the_hints_and_is_kept() {
    let mut host = playing();
    host.tap(Key::Escape);
    ["Settings", "Controls…", "Fire"].into_iter().for_each(|words| host.click(words));
    host.tap(Key::Char('j'));
    host.click("Device");
    host.click("Jump");
    host.press(0, &[Pad::North]);
    host.close();
    let settings =
        "version = 1\n\n[keys.alone.twin]\nfire = [\"J\"]\n\n[pad.twin]\na = [\"North\"]\n";
    assert_eq!(host.text_of("settings.toml"), settings);

    let mut host = host.restarted();
    host.app.play(PlayRequest::new(TWIN));
    host.until(|host| host.words().contains("|J|fire|"));
    host.taps(&[Key::Char('j'), Key::RightClick]);
    host.press(0, &[Pad::North, Pad::South]);
    assert!(host.words().contains("|Y|jump|"), "{}", host.words());
    host.close();
    let deeds = host.last_state("replays/twin-2.replay").players[0];
    assert_eq!((deeds.shots, deeds.jumps), (1, 1));
}
