//! What only the `winit` window does.

use super::{Desktop, LEAVE};
use crate::sandbox::{CALM, wait_until};

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and Openbox"]
fn f11_fills_the_screen_that_is_remembered_and_alt_enter_leaves_it() {
    let desktop = Desktop::new();
    let _manager = super::Running::new(&mut desktop.tool("openbox", ""));
    wait_until(|| desktop.tool("xdotool", "get_num_desktops").output().unwrap().status.success());
    desktop.sandbox.write("calm.chart", CALM);
    let is_full =
        |id: &str| desktop.xdotool(&format!("getwindowgeometry {id}")).contains("1400x900");

    let (game, id) = desktop.open("play pulse calm.chart");
    assert_eq!(desktop.xdotool(&format!("getwindowname {id}")), "pulse - dacapo\n");
    desktop.xdotool("key F11");
    wait_until(|| is_full(&id) && desktop.ship().is_some_and(|(x, _)| x.abs_diff(700) < 3));
    desktop.xdotool(LEAVE);
    assert_eq!(game.finish().code, 0);

    let (_game, id) = desktop.open("play pulse calm.chart");
    wait_until(|| is_full(&id));
    desktop.xdotool("key alt+Return");
    wait_until(|| !is_full(&id));
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and setxkbmap"]
fn keys_go_by_their_places_on_any_layout_and_a_dense_display_gets_all_its_pixels() {
    let desktop = Desktop::new();
    assert!(desktop.tool("setxkbmap", "ru").status().unwrap().success());
    let mut program = desktop.tool(env!("CARGO_BIN_EXE_dacapo"), "play fountain --record a.replay");
    let (game, id) = desktop.start(program.env("WINIT_X11_SCALE_FACTOR", "2"), "dacapo");
    // It is as high as the screen, less a margin that is doubled too.
    assert!(desktop.xdotool(&format!("getwindowgeometry {id}")).contains("x820"));
    // This is the code of the key that has an A on a US keyboard.
    desktop.xdotool(&format!("keydown 38 sleep 0.2 keyup 38 {LEAVE}"));
    assert_eq!(game.finish().code, 0);
    assert!(desktop.sandbox.ok("inputs a.replay").contains(" left"));
}
