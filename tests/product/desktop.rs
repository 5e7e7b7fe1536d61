//! A real window under Xvfb, real key events, and sound that is captured from cpal.

#![cfg(all(target_os = "linux", feature = "window", feature = "audio"))]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::exports::rms;
use crate::sandbox::{Said, Sandbox, checkout, public, wait_until};

/// These tests play in real time, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

/// A process that does not outlive its test.
struct Running(Option<Child>);

struct Desktop {
    sandbox: Sandbox,
    display: String,
    _server: Running,
    _turn: MutexGuard<'static, ()>,
}

impl Running {
    fn new(command: &mut Command) -> Self {
        Self(Some(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    }

    fn finish(mut self) -> Said {
        wait_until(|| self.0.as_mut().unwrap().try_wait().unwrap().is_some());
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            // Unlike a kill, this lets a server remove its sockets.
            let _ = Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status();
            let _ = child.wait();
        }
    }
}

impl Desktop {
    fn new() -> Self {
        Self::with_screen("1400x900x24")
    }

    fn with_screen(screen: &str) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let sandbox = Sandbox::new();
        let line = &format!("-displayfd 1 -screen 0 {screen} -nolisten tcp -noreset");
        let mut server = Running::new(&mut sandbox.tool("Xvfb", line));
        let mut number = String::new();
        BufReader::new(server.0.as_mut().unwrap().stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        sandbox.write("alsa.conf", "pcm.!default { type pulse }");
        Self { sandbox, display: format!(":{}", number.trim()), _server: server, _turn: turn }
    }

    fn tool(&self, program: &str, line: &str) -> Command {
        let mut command = self.sandbox.tool(program, line);
        let path = |name| self.sandbox.path(name);
        command
            .env("DISPLAY", &self.display)
            .env("HOME", path(""))
            .env("XDG_RUNTIME_DIR", path(""));
        command.env("PULSE_SERVER", format!("unix:{}", path("pulse.sock").display()));
        command.env("ALSA_CONFIG_PATH", path("alsa.conf"));
        // Many desktops name an input method that is not running.
        command.env("XMODIFIERS", "@im=ibus");
        command
    }

    /// A sound server that plays at real pace, and a recorder of all that it plays.
    fn listen(&self) -> [Running; 2] {
        let socket = self.sandbox.path("pulse.sock");
        let mut server =
            self.tool("pulseaudio", "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no");
        server.args([
            "-L",
            "module-null-sink sink_name=cap rate=48000 channels=2 norewinds=1",
            "-L",
        ]);
        let server = Running::new(server.arg(format!(
            "module-native-protocol-unix socket={} auth-anonymous=1",
            socket.display()
        )));
        wait_until(|| socket.exists());
        let line = "-d cap.monitor --latency-msec=20 --raw --format=s16le --channels=1 --rate=48000 heard.raw";
        let recorder = Running::new(&mut self.tool("parec", line));
        wait_until(|| self.sandbox.path("heard.raw").metadata().is_ok_and(|file| file.len() > 0));
        [recorder, server]
    }

    /// Starts the program, and gives its window the focus. Returns the window's id too.
    fn open(&self, line: &str) -> (Running, String) {
        let program = Running::new(&mut self.tool(env!("CARGO_BIN_EXE_dacapo"), line));
        let id = self.xdotool("search --sync --onlyvisible --name dacapo").trim().to_owned();
        self.xdotool(&format!("windowmove {id} 0 0 windowfocus --sync {id}"));
        wait_until(|| self.screen().iter().any(|&pixel| pixel != [0; 3]));
        (program, id)
    }

    fn xdotool(&self, line: &str) -> String {
        let said = Running::new(&mut self.tool("xdotool", line)).finish();
        assert_eq!(said.code, 0, "{line}: {said:?}");
        said.out
    }

    /// What the recorder has heard so far.
    fn heard(&self) -> Vec<f64> {
        let bytes = self.sandbox.read("heard.raw");
        bytes.as_chunks().0.iter().map(|&it| f64::from(i16::from_le_bytes(it)) / 32_768.0).collect()
    }

    /// The screen's pixels, row by row.
    fn screen(&self) -> Vec<[u8; 3]> {
        let dump = self.tool("xwd", "-root -silent").output().unwrap().stdout;
        let pixels = dump[dump.len() - 1400 * 900 * 4..].as_chunks().0.iter();
        pixels.map(|&[blue, green, red, _]| [red, green, blue]).collect()
    }

    /// The middle of all that has the ship's blue, above the row of lives.
    fn ship(&self) -> Option<(usize, usize)> {
        let screen = self.screen();
        let blue: Vec<_> = (0..1400 * 700).filter(|&at| screen[at] == [0x2f, 0x9b, 0xff]).collect();
        let mean = |part: fn(&usize) -> usize| {
            blue.iter().map(part).sum::<usize>().checked_div(blue.len())
        };
        mean(|at| at % 1400).zip(mean(|at| at / 1400))
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd, PulseAudio and DACAPO_TEST_DATA"]
fn a_public_song_is_played_seen_heard_and_verified_with_its_file_gone() {
    let desktop = Desktop::new();
    let sandbox = &desktop.sandbox;
    let sound = desktop.listen();
    std::fs::copy(public("midi/cc0/arena-rock.mid"), sandbox.path("song.mid")).unwrap();
    let (game, _) = desktop.open("play pulse song.mid --record a.replay");
    assert!(desktop.ship().is_some_and(|(x, y)| x.abs_diff(400) < 3 && y.abs_diff(400) < 3));
    desktop.xdotool("keydown w sleep 0.3 keyup w sleep 0.2");
    assert!(desktop.ship().is_some_and(|(x, y)| x.abs_diff(400) < 3 && y < 380));
    desktop.xdotool(&format!("key --delay 2 {} sleep 7 key Escape q", "c ".repeat(20)));
    let said = game.finish();
    drop(sound);
    assert!(said.code == 0 && said.err.is_empty(), "{said:?}");

    std::fs::remove_file(sandbox.path("song.mid")).unwrap();
    assert_eq!(sandbox.json("verify a.replay")["verdict"], "verified");
    assert_eq!(sandbox.ok("inputs a.replay").matches(" x").count(), 20);

    // What was heard is the replay's own sound: their loudness rises and falls together.
    let heard = desktop.heard();
    sandbox.ok("export a.replay -o a.wav");
    let [heard, meant] =
        [heard, crate::exports::left_channel(&sandbox.read("a.wav"))].map(|samples| {
            let first = samples.iter().position(|sample| sample.abs() > 0.02).unwrap();
            samples[first..].chunks(4800).take(20).map(rms).collect::<Vec<_>>()
        });
    let alike =
        heard.iter().zip(&meant).filter(|(heard, meant)| (0.7..1.4).contains(&(*heard / *meant)));
    assert!(alike.count() >= 15 && rms(&heard) > 0.03, "{heard:?}\n{meant:?}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn with_no_sound_device_a_resized_window_letterboxes_and_pauses_on_a_lost_focus() {
    let desktop = Desktop::new();
    desktop.sandbox.write("calm.chart", crate::sandbox::CALM);
    let (game, id) = desktop.open("play pulse calm.chart --record a.replay");
    desktop.xdotool(&format!("windowsize --sync {id} 1200 760"));
    wait_until(|| desktop.ship().is_some_and(|(x, y)| x.abs_diff(600) < 3 && y.abs_diff(380) < 3));
    let screen = desktop.screen();
    assert!(screen[300 * 1400 + 210] == [0; 3] && screen[300 * 1400 + 230] != [0; 3]);

    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus {}", root.trim()));
    wait_until(|| desktop.ship().is_none());
    // Only the pause menu takes this key to mean leaving.
    desktop.xdotool(&format!("windowfocus --sync {id} key q"));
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
    let (game, _) = desktop.open("play pulse calm.chart --record a.replay");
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
    assert!(code == 2 && err.contains("the display has 16-bit colour, and 24 are needed"), "{err}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn tanks_and_fountain_are_played_with_keys_and_the_pointer() {
    let desktop = Desktop::new();
    let (tanks, _) = desktop.open("play tanks --record tanks.replay");
    let click = "sleep 0.2 mousedown 1 sleep 0.4 mouseup 1";
    desktop.xdotool(&format!(
        "mousemove 666 410 {click} sleep 2 mousemove 700 360 {click} key Escape q"
    ));
    assert_eq!(tanks.finish().code, 0);
    let state = &desktop.sandbox.json("state tanks.replay")["state"];
    assert_eq!([&state["density"], &state["tanks"]["0"]["turret"]], ["5", "90°"]);

    let (fountain, _) = desktop.open("play fountain --record fountain.replay");
    desktop.xdotool("keydown a sleep 0.4 keyup a key c sleep 0.2 key Escape q");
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
    desktop.xdotool("mousemove 466 470 sleep 0.2 mousedown 1 sleep 0.3 mouseup 1 sleep 1.2");
    desktop.xdotool("keydown d sleep 1.5 keyup d key Escape q");
    assert_eq!(orbit.finish().code, 0);
    let attempt = &desktop.sandbox.json("state a.replay --field attempt")["state"];
    assert!(
        attempt["level"] == "2" && attempt["hero"]["body"]["position"]["x"] != "0",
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
        "mousemove {x} {y} sleep 0.2 mousedown 1 sleep 0.6 mouseup 1 sleep 0.7 key Escape q"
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
        [x, z] == [300.0, -240.0] && (y - 400.0 * held_s).abs() < 0.01 && held_s > 0.3,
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
    desktop.xdotool(
        "sleep 0.3 key Return keydown Left sleep 0.5 keyup Left key Escape q sleep 0.5 key Escape",
    );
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
    let line = format!("play pulse --player 1 --listen {ours} --peer {theirs} --record a.replay");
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
