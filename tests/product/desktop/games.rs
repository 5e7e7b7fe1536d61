//! Each game, `watch` and online play, with real keys and a real pointer.

use super::{Desktop, LEAVE, Running};
use crate::sandbox::{public, wait_until};

#[test]
#[ignore = "needs Xvfb, xdotool, xwd, PulseAudio and DACAPO_TEST_DATA"]
fn a_public_song_is_played_seen_heard_and_verified_with_its_file_gone() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    let sound = desktop.listen();
    std::fs::copy(public("midi/cc0/arena-rock.mid"), sandbox.path("song.mid")).unwrap();
    let (game, _) = desktop.open("play pulse song.mid --record a.replay");
    assert!(desktop.ship().is_some_and(|(x, y)| x.abs_diff(400) < 3 && y.abs_diff(570) < 3));
    desktop.xdotool("keydown w sleep 0.3 keyup w sleep 0.2");
    assert!(desktop.ship().is_some_and(|(x, y)| x.abs_diff(400) < 3 && y < 550));
    desktop.xdotool(&format!("key --delay 2 {} sleep 7 {LEAVE}", "c ".repeat(20)));
    let said = game.finish();
    drop(sound);
    assert!(said.code == 0 && said.err.is_empty(), "{said:?}");

    std::fs::remove_file(sandbox.path("song.mid")).unwrap();
    assert_eq!(sandbox.json("verify a.replay")["verdict"], "verified");
    assert_eq!(sandbox.ok("inputs a.replay").matches(" x").count(), 20);

    desktop.assert_has_heard("a.replay");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn tanks_and_fountain_are_played_with_keys_and_the_pointer() {
    let desktop = Desktop::new();
    let (tanks, _) = desktop.open("play tanks --record tanks.replay");
    let click = "sleep 0.2 mousedown 1 sleep 0.4 mouseup 1";
    desktop
        .xdotool(&format!("mousemove 666 410 {click} sleep 2 mousemove 700 360 {click} {LEAVE}"));
    assert_eq!(tanks.finish().code, 0);
    let state = &desktop.sandbox.json("state tanks.replay")["state"];
    assert_eq!([&state["density"], &state["tanks"]["0"]["turret"]], ["5", "90°"]);

    let (fountain, _) = desktop.open("play fountain --record fountain.replay");
    desktop.xdotool(&format!("keydown a sleep 0.4 keyup a key c sleep 0.2 {LEAVE}"));
    assert_eq!(fountain.finish().code, 0);
    let state = desktop.sandbox.json("state fountain.replay --field sprays");
    assert_eq!(state["state"].as_object().unwrap().len(), 2);
    desktop.sandbox.ok("verify tanks.replay fountain.replay");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn a_level_of_orbit_is_clicked_and_played() {
    let desktop = Desktop::new();
    let (orbit, _) = desktop.open("play orbit --record a.replay");
    desktop.xdotool("mousemove 480 233 sleep 0.2 mousedown 1 sleep 0.3 mouseup 1 sleep 2.6");
    desktop.xdotool(&format!("keydown d sleep 0.3 keyup d {LEAVE}"));
    assert_eq!(orbit.finish().code, 0);
    let attempt = &desktop.sandbox.json("state a.replay --field attempt")["state"];
    assert!(
        attempt["level"] == "1" && attempt["hero"]["body"]["position"]["x"] != "0",
        "{attempt}"
    );
    desktop.sandbox.ok("verify a.replay");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn in_a_window_of_an_odd_shape_the_dot_under_the_mouse_and_its_height_reach_the_replay() {
    let desktop = Desktop::new();
    let dot = dacapo_airspace::Dot { x: 5, z: -4 };
    let (game, id) = desktop.open("play airspace --record a.replay");
    desktop.xdotool(&format!("windowsize --sync {id} 1333 456 sleep 0.5"));
    // The picture is now 600 by 456, in the middle.
    let point = dacapo_airspace::camera().project(dot.position()).unwrap().point * 3 / 5;
    let (x, y) = (point.x.round() + 366, point.y.round());
    desktop.xdotool(&format!(
        "mousemove {x} {y} sleep 0.2 mousedown 1 sleep 0.6 mouseup 1 sleep 0.7 {LEAVE}"
    ));
    assert_eq!(game.finish().code, 0);

    let log = desktop.sandbox.ok("inputs a.replay");
    let rows = log.lines().skip_while(|row| !row.contains("click")).take(2);
    let ticks: Vec<f64> =
        rows.map(|row| row.split_whitespace().next().unwrap().parse().unwrap()).collect();
    let state = desktop
        .sandbox
        .json(&format!("state a.replay --tick {} --field marker.shot", ticks[1] + 1.0));
    let [x, y, z] =
        ["x", "y", "z"].map(|axis| state["state"][axis].as_str().unwrap().parse::<f64>().unwrap());
    let held_s = (ticks[1] - ticks[0]) / 60.0;
    assert!(
        [x, z] == [300.0, -240.0] && (y - 480.0 * held_s).abs() < 0.01 && held_s > 0.3,
        "{state}"
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn watch_seeks_by_a_click_and_a_branch_from_there_verifies() {
    let desktop = Desktop::new();
    desktop.sandbox.ok("run pulse --bot --ticks 1900 --record a.replay");
    let (watch, _) = desktop.open("watch a.replay --record b.replay");
    desktop.xdotool(
        "key space mousemove 605 802 sleep 0.3 mousedown 1 sleep 0.3 mouseup 1 sleep 0.3 key t",
    );
    wait_until(|| desktop.sandbox.path("b.replay").exists());
    desktop.xdotool(&format!("sleep 0.3 key Return sleep 1.8 keydown Left sleep 0.5 keyup Left {LEAVE} sleep 0.5 key Escape"));
    assert_eq!(watch.finish().code, 0);

    assert_eq!(desktop.sandbox.json("verify b.replay")["verdict"], "verified");
    assert_eq!(desktop.sandbox.json("diff a.replay b.replay")["inputs"]["tick"], 950);
    assert!(
        desktop.sandbox.ok("inputs b.replay").lines().rev().take(4).any(|row| row.contains("left"))
    );
}

#[test]
#[cfg(feature = "online")]
#[ignore = "needs Xvfb, xdotool, xwd, OpenGL and DACAPO_TEST_MACROQUAD"]
fn a_game_under_macroquad_plays_online_against_the_window_and_both_write_the_same_replay() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    let sockets = [(); 2].map(|()| std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let [ours, theirs] = sockets.map(|socket| socket.local_addr().unwrap());
    let line = format!(
        "play pulse --rules 1 --player 1 --listen {ours} --peer {theirs} --record a.replay"
    );
    let (stock, stock_id) = desktop.open(&line);
    let example = std::env::var("DACAPO_TEST_MACROQUAD").unwrap();
    let guest =
        Running::new(&mut desktop.tool(&example, &format!("online b.replay 2 {theirs} {ours}")));
    let guest_id =
        desktop.xdotool("search --sync --onlyvisible --name macroquad").trim().to_owned();
    desktop.xdotool(&format!("windowsize {guest_id} 500 500 windowmove {guest_id} 850 0"));
    wait_until(|| sandbox.call("info a.replay").code == 0);

    desktop.xdotool(&format!("windowfocus --sync {guest_id} keydown Right sleep 0.4 keyup Right"));
    desktop.xdotool(&format!("windowfocus --sync {stock_id} keydown Up sleep 0.4 keyup Up"));
    // The second player's ship is yellow.
    let is_drawn = |(at, &pixel): (usize, &[u8; 3])| at % 1400 > 850 && pixel == [0xff, 0xd2, 0x3c];
    wait_until(|| desktop.screen().iter().enumerate().any(is_drawn));
    // Nobody dodges, so the run is soon lost, and its file is ended.
    wait_until(|| sandbox.json("info a.replay")["outcome"] == "lost");
    desktop.xdotool(&format!("key Escape sleep 0.2 windowfocus --sync {guest_id} keydown Escape"));
    let said = [stock.finish(), guest.finish()];
    assert!(said.iter().all(|said| said.code == 0), "{said:?}");

    assert!(sandbox.read("a.replay") == sandbox.read("b.replay"));
    assert_eq!(sandbox.json("verify b.replay")["verdict"], "verified");
    let log = sandbox.ok("inputs b.replay");
    let rows: Vec<Vec<_>> =
        log.lines().map(|row| row.split_whitespace().skip(1).take(2).collect()).collect();
    assert!(rows.contains(&vec!["1", "up"]) && rows.contains(&vec!["2", "right"]), "{log}");
}
