//! The Windows build, under Wine. `.ci/windows` makes it, and the prefix that it runs in.

use std::process::Command;

use super::{Desktop, LEAVE, Running};
use crate::sandbox::{Said, checkout, wait_until};

fn wine(desktop: &Desktop, line: &str) -> Command {
    let mut command = desktop.tool("wine", "");
    command.arg(std::env::var_os("DACAPO_TEST_WINDOWS").unwrap()).args(line.split_whitespace());
    command
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd, PulseAudio, Wine and DACAPO_TEST_WINDOWS"]
fn it_verifies_the_kept_replays_and_plays_with_sound_a_replay_that_verifies_here() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    let _sound = desktop.listen();
    sandbox.copy_from(&checkout("tests/replays"));
    let theirs = Said::from(wine(&desktop, "verify . --json").output().unwrap());
    let ours = sandbox.call("verify . --json");
    assert!(theirs.out.matches("\"verified\"").count() >= 5, "{theirs:?}");
    assert_eq!((theirs.code, theirs.out.replace(r".\\", "./")), (ours.code, ours.out));

    let (game, _) = desktop.start(&mut wine(&desktop, "play pulse --record a.replay"), "dacapo");
    wait_until(|| desktop.ship().is_some());
    desktop.xdotool(&format!("keydown w sleep 0.3 keyup w sleep 6 {LEAVE}"));
    let said = game.finish();
    assert_eq!(said.code, 0, "{said:?}");
    assert_eq!(sandbox.json("verify a.replay")["verdict"], "verified");
    assert!(sandbox.ok("inputs a.replay").contains(" up"));
    desktop.assert_has_heard("a.replay");
    Running::new(&mut desktop.tool("wineserver", "--wait")).finish();
}
