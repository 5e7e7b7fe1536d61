//! A gamepad, which umockdev makes up.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::Desktop;
use crate::sandbox::Said;

const DEVICE: &str = "/dev/input/event7";
/// The kinds of event, and the codes of controls, as Linux numbers them.
const KEY: u16 = 1;
const AXIS: u16 = 3;
const SOUTH: (u16, u16) = (KEY, 0x130);
const EAST: (u16, u16) = (KEY, 0x131);
const START: (u16, u16) = (KEY, 0x13b);
const LEFT_X: (u16, u16) = (AXIS, 0);
const RIGHT_Y: (u16, u16) = (AXIS, 4);
const RIGHT_TRIGGER: (u16, u16) = (AXIS, 5);
const HAT_Y: (u16, u16) = (AXIS, 0x11);

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

/// How a pad with two sticks, two triggers and a hat answers each question about itself.
fn answers() -> String {
    let mut keys = [0; 96];
    keys[0x130 / 8..][..2].fill(0xff);
    let mut lines =
        format!("@DEV {DEVICE}\nEVIOCGVERSION 0 01000100\nEVIOCGID 0 0300091201000100\n");
    writeln!(lines, "EVIOCGBIT(1) 96 {}\nEVIOCGBIT(3) 8 3F00030000000000", hex(&keys)).unwrap();
    let axes = [(&[0, 1, 3, 4][..], -32_768, 32_767), (&[2, 5], 0, 255), (&[16, 17], -1, 1)];
    for (codes, least, most) in axes {
        let range = hex([0, least, most, 0, 0, 0].map(i32::to_le_bytes).as_flattened());
        codes.iter().for_each(|code| writeln!(lines, "EVIOCGABS({code}) 0 {range}").unwrap());
    }
    lines
}

/// One move after another, each at a time in tenths of a second.
fn events(moves: &[(u32, (u16, u16), i32)]) -> String {
    let line = |&(tenths, (kind, code), value): &(u32, (u16, u16), i32)| {
        let time = format!("{}.{}00000", tenths / 10, tenths % 10);
        format!("E: {time} {kind:04x} {code:04x} {value}\nE: {time} 0000 0000 0\n")
    };
    moves.iter().map(line).collect()
}

/// `cargo test` builds the examples beside the program.
fn slimes() -> PathBuf {
    let program = Path::new(env!("CARGO_BIN_EXE_dacapo"));
    program.with_file_name("examples").join("slimes")
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd, umockdev and the example `slimes`"]
fn a_pad_goes_from_the_launcher_into_a_game_and_both_its_sticks_are_in_a_replay_that_verifies() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    let mut moves = vec![(0, LEFT_X, 0), (10, SOUTH, 1), (11, SOUTH, 0)];
    moves.extend([
        (20, LEFT_X, 32_767),
        (23, RIGHT_Y, -32_768),
        (26, RIGHT_TRIGGER, 255),
        (30, LEFT_X, 0),
    ]);
    // It pauses, goes down to Leave, agrees, and quits the launcher.
    let presses = [START, HAT_Y, HAT_Y, HAT_Y, HAT_Y, SOUTH, HAT_Y, SOUTH, EAST, SOUTH];
    for (tenths, control) in (35..).step_by(2).zip(presses) {
        moves.extend([(tenths, control, 1), (tenths + 1, control, 0)]);
    }
    let device = format!(
        "P: /devices/virtual/input/input7/event7\nN: input/event7\nE: DEVNAME={DEVICE}\nE: SUBSYSTEM=input\nA: dev=13:71\n"
    );
    sandbox.write("pad.umockdev", device);
    sandbox.write("pad.ioctl", answers());
    sandbox.write("pad.events", events(&moves));

    let line = format!("-d pad.umockdev -i {DEVICE}=pad.ioctl -e {DEVICE}=pad.events --");
    let (game, _) = desktop.start(desktop.tool("umockdev-run", &line).arg(slimes()), "slimes");
    let said = game.finish();
    assert_eq!(said.code, 0, "{said:?}");

    let replay =
        std::fs::read_dir(sandbox.path("home/replays")).unwrap().next().unwrap().unwrap().path();
    let call = |command| Said::from(sandbox.tool(slimes(), command).arg(&replay).output().unwrap());
    assert_eq!(call("verify").code, 0);
    let log = call("inputs").out;
    assert!(log.contains(" stick=127,0 aim=0,-127 blast\n"), "{log}");
}
