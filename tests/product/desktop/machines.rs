//! Odd screens, a lost focus, and sound devices that come and go.

use super::{Desktop, Running, SHIP};
use crate::sandbox::{Said, checkout, wait_until};

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn with_no_sound_device_a_resized_window_letterboxes_and_pauses_on_a_lost_focus() {
    let desktop = Desktop::new();
    desktop.sandbox.write("calm.chart", crate::sandbox::CALM);
    let (game, id) = desktop.open("play pulse calm.chart --rules 1 --record a.replay");
    desktop.xdotool(&format!("windowsize --sync {id} 1200 760"));
    wait_until(|| desktop.ship().is_some_and(|(x, y)| x.abs_diff(600) < 3 && y.abs_diff(380) < 3));
    let screen = desktop.screen();
    assert!(screen[300 * 1400 + 210] == [0; 3] && screen[300 * 1400 + 230] != [0; 3]);

    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus {}", root.trim()));
    // The menu moves the game aside, and leaves the ship in sight.
    let is_ship =
        |(at, &pixel): (usize, &[u8; 3])| (760..790).contains(&(at % 1400)) && pixel == SHIP;
    wait_until(|| desktop.screen().iter().enumerate().any(is_ship));
    desktop.xdotool(&format!("windowfocus --sync {id} key Next Return Down Return"));
    let Said { code, err, .. } = game.finish();
    assert!(code == 0 && err.lines().count() == 1 && err.contains("no sound device"), "{err}");
    desktop.sandbox.ok("verify a.replay");
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and PulseAudio"]
fn the_game_goes_on_when_the_sound_server_dies_and_ctrl_c_ends_its_file() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    let sound = desktop.listen();
    sandbox.write("calm.chart", crate::sandbox::CALM);
    let (game, _) = desktop.open("play pulse calm.chart --rules 1 --record a.replay");
    drop(sound);
    wait_until(|| sandbox.json("info a.replay")["ticks"].as_u64().unwrap() > 360);
    desktop
        .tool("sh", "-c")
        .arg(format!("kill -INT {}", game.0.as_ref().unwrap().id()))
        .status()
        .unwrap();
    let Said { code, err, .. } = game.finish();
    assert!(code == 0 && err.lines().count() <= 1, "{err}");
    sandbox.ok("verify a.replay");
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and PulseAudio"]
fn an_m4a_sounds_again_whenever_a_sound_server_comes_and_its_replay_verifies() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    sandbox.write(
        "song.aac",
        std::fs::read(checkout("media/tests/files/notes.aac")).unwrap().repeat(30),
    );
    assert!(sandbox.tool("ffmpeg", "-v error -i song.aac song.m4a").status().unwrap().success());
    sandbox.write("a.chart", "layer song.m4a\nbpm 120\n0 well pull=0");
    let (game, _) = desktop.open("play pulse a.chart --record a.replay");
    wait_until(|| sandbox.json("info a.replay")["ticks"].as_u64().unwrap() > 200);
    for _ in 0..2 {
        let sound = desktop.listen();
        wait_until(|| desktop.heard().iter().filter(|sample| sample.abs() > 0.1).count() > 4800);
        drop(sound);
        std::fs::remove_file(sandbox.path("heard.raw")).unwrap();
    }
    desktop.xdotool("key alt+F4");
    assert_eq!(game.finish().code, 0);
    sandbox.ok("verify a.replay");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_fits_a_small_screen_and_too_few_colours_are_named() {
    let desktop = Desktop::with_screen("1024x600x24");
    let game = Running::new(&mut desktop.tool(env!("CARGO_BIN_EXE_dacapo"), "play pulse"));
    let geometry = desktop.xdotool("search --sync --onlyvisible --name dacapo getwindowgeometry");
    assert!(geometry.contains("560x560"), "{geometry}");
    drop((game, desktop));

    let desktop = Desktop::with_screen("1400x900x16");
    let Said { code, err, .. } =
        Running::new(&mut desktop.tool(env!("CARGO_BIN_EXE_dacapo"), "play pulse")).finish();
    let cause = if cfg!(feature = "winit") {
        "the display lacks 24-bit colour"
    } else {
        "the display has 16-bit colour, and 24 are needed"
    };
    assert!(code == 2 && err.contains(cause), "{err}");
}
