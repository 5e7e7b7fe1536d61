//! Nothing is lost, and nothing is read that should not be.

use std::process::Stdio;

use crate::sandbox::{CALM, Said, Sandbox, wait_until};

#[test]
#[cfg(unix)]
fn ctrl_c_ends_the_file_properly_and_kill_leaves_a_prefix() {
    for (signal, verdict) in [("-INT", "verified"), ("-TERM", "verified"), ("-KILL", "truncated")] {
        let sandbox = Sandbox::new();
        sandbox.write("calm.chart", CALM);
        let mut command = sandbox
            .command("run pulse calm.chart --bot --set pitch=-12 --ticks 800000 --record a.replay");
        let mut recorder = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| sandbox.path("a.replay").metadata().is_ok_and(|file| file.len() > 40_000));
        sandbox.tool("sh", "-c").arg(format!("kill {signal} {}", recorder.id())).status().unwrap();
        assert!(!recorder.wait().unwrap().success());

        let report = sandbox.json("verify a.replay");
        assert!(
            report["verdict"] == verdict
                && (600..800_000).contains(&report["ticks"].as_u64().unwrap()),
            "{report}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_one_warning_and_the_game_goes_on() {
    let Said { code, out, err } = Sandbox::new().call("run pulse --record /dev/full");
    assert!(code == 2 && out.starts_with("pulse: lost"), "{out}");
    assert!(
        err.lines().count() == 1 && err.starts_with("warning: /dev/full: No space left"),
        "{err}"
    );
}

#[test]
fn an_hour_of_any_game_with_one_bot_is_less_than_ten_megabytes() {
    let sandbox = Sandbox::new();
    // Nothing in a run grows with its length, so a minute or two stand for their share of an hour.
    for game in ["pulse overdrive", "tanks", "fountain"] {
        let run = sandbox.json(&format!("run {game} --bot --ticks 7200 --record a.replay --force"));
        sandbox.ok(&format!("run {game} --ticks 0 --record content.replay --force"));
        let bytes = (sandbox.read("a.replay").len() - sandbox.read("content.replay").len()) as u64;
        let ticks = run["ticks"].as_u64().unwrap();
        assert!(
            ticks > 4000 && bytes * 216_000 / ticks < 10_000_000,
            "{game}: {bytes} bytes, {ticks} ticks"
        );
    }
}

#[test]
fn no_command_replaces_a_file_unless_it_is_forced() {
    let sandbox = Sandbox::new();
    sandbox.ok("run pulse --ticks 9 --record a.replay");
    let writers = [
        "run pulse --record",
        "export a.replay -o",
        "trace a.replay --tick 5 -o",
        "check pulse --chart",
    ];
    for line in writers {
        sandbox.write("mine.png", "mine");
        assert_eq!(sandbox.call(&format!("{line} mine.png")).code, 2, "{line}");
        assert_eq!(sandbox.read("mine.png"), b"mine");
        sandbox.ok(&format!("{line} mine.png --force"));
        assert_ne!(sandbox.read("mine.png"), b"mine");
    }
}

#[test]
fn a_written_chart_takes_its_song_along_and_is_the_same_level() {
    let sandbox = Sandbox::new();
    sandbox.write("songs/mine.mid", include_bytes!("../../games/pulse/songs/clockwork.mid"));
    sandbox.write("edits/other.txt", "");
    let generated = sandbox.json("check pulse songs/mine.mid --chart edits/mine.chart");
    assert_eq!(
        sandbox.json("check pulse edits/mine.chart")["content_hash"],
        generated["content_hash"]
    );
}

#[test]
#[cfg(unix)]
fn a_chart_cannot_name_a_file_outside_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.mid", include_bytes!("../../games/pulse/songs/clockwork.mid"));
    sandbox.write("charts/a.chart", "");
    std::os::unix::fs::symlink("../secret.mid", sandbox.path("charts/link.mid")).unwrap();
    for name in ["../secret.mid", "link.mid", sandbox.path("secret.mid").to_str().unwrap()] {
        sandbox.write("charts/a.chart", format!("midi \"{name}\"\n0 wave"));
        assert_eq!(sandbox.call("check pulse charts/a.chart").code, 2, "{name}");
    }
    sandbox.write("charts/a.chart", "midi secret.mid\n0 wave");
    sandbox.ok("check pulse charts/a.chart --assets .");
}

#[test]
#[cfg(unix)]
fn names_and_titles_reach_the_terminal_without_control_characters() {
    let sandbox = Sandbox::new();
    let name = "a\x1b[2J\u{9b}";
    sandbox.write(name, include_bytes!("../../games/pulse/songs/clockwork.mid"));
    for line in ["check pulse", "check --json pulse", "verify", "verify --json", "info"] {
        let Said { out, err, .. } = sandbox.command(line).arg(name).output().unwrap().into();
        let printed = out + &err;
        assert!(printed.contains("[2J") && !printed.contains(['\x1b', '\u{9b}']), "{printed:?}");
    }
}

#[test]
fn a_mistake_in_the_settings_is_named_with_its_line() {
    let sandbox = Sandbox::new();
    for (text, expected) in [
        ("# mine\nvolume = 101", "settings.toml:2:10: `volume` is a whole number from 0 to 100"),
        ("\nlatency = 20", "settings.toml:2:1: unknown field `latency`"),
        ("reduce_flashing = yes", "settings.toml:1:19: "),
        ("version = 2", "settings.toml:1:11: these settings are a newer program's"),
    ] {
        sandbox.write("home/settings.toml", text);
        let Said { code, err, .. } = sandbox.call("play pulse");
        assert!(code == 2 && err.contains(expected), "{err}");
    }
}
