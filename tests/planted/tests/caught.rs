//! Each planted fault is caught, and named rightly. The second marble reaches the wall at tick 500.

use std::process::{Command, Stdio};

use dacapo::replay::{Verdict, VerifyOptions, verify};
use dacapo::{AnyGame, Tick};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const ORIGINAL: &str = env!("CARGO_BIN_EXE_marbles");
const RETUNED: &str = env!("CARGO_BIN_EXE_marbles-retuned");

/// The exit code, and all that was printed.
fn call(folder: &TempDir, program: &str, line: &str) -> (Option<i32>, String) {
    let arguments = line.split(' ').map(|word| if word == "RETUNED" { RETUNED } else { word });
    let mut command = Command::new(program);
    let output =
        command.args(arguments).current_dir(folder).env("DACAPO_HOME", ".").output().unwrap();
    let printed = [output.stdout, output.stderr].concat();
    (output.status.code(), String::from_utf8(printed).unwrap())
}

fn json(folder: &TempDir, program: &str, line: &str, code: i32) -> Value {
    let (found, printed) = call(folder, program, &format!("{line} --json"));
    assert_eq!(found, Some(code), "{line}: {printed}");
    serde_json::from_str(printed.lines().next().unwrap()).unwrap()
}

fn place(report: &Value) -> Value {
    json!([report["tick"], report["system"], report["fields"]])
}

fn retuned_place() -> Value {
    let field =
        json!({ "path": "marbles[2v1].body.velocity.x", "entity": "2v1", "a": "-48", "b": "-45" });
    json!([500, "bounce", [field]])
}

#[test]
fn a_hidden_static_verifies_plainly_and_fails_the_sync_test_and_a_soak() {
    let folder = tempdir().unwrap();
    json(&folder, ORIGINAL, "run --set fault=hidden --ticks 1000 --record a.replay", 0);
    json(&folder, ORIGINAL, "verify --jobs 1 a.replay", 0);

    let field = json!({ "path": "marbles[2v1].bumps", "entity": "2v1", "a": "1", "b": "2" });
    for line in [
        "verify --sync-test a.replay",
        "soak --set fault=hidden",
        "verify --sync-test marbles-soak.replay",
    ] {
        let report = json(&folder, ORIGINAL, line, 1);
        assert_eq!(place(&report["fault"]), json!([500, "bounce", [field]]), "{line}");
    }
}

#[test]
fn a_changed_constant_diverges_with_its_fields_and_the_command_to_run_next() {
    let folder = tempdir().unwrap();
    json(&folder, ORIGINAL, "run --random --ticks 2000 --record a.replay", 0);
    let (code, printed) = call(&folder, RETUNED, "verify a.replay");
    assert_eq!(code, Some(1));
    for expected in [
        "a.replay: diverged at tick 500",
        "by the next keyframe, at tick 600",
        "marbles[2v1].body.velocity.x: -48 against -45",
        "marbles diff a.replay --against BINARY",
    ] {
        assert!(printed.contains(expected), "{printed}");
    }
}

#[test]
fn a_changed_constant_is_named_between_two_builds_and_two_traces() {
    let folder = tempdir().unwrap();
    json(&folder, ORIGINAL, "run --random --ticks 2000 --record a.replay", 0);
    assert_eq!(
        place(&json(&folder, ORIGINAL, "diff a.replay --against RETUNED", 1)),
        retuned_place()
    );
    assert_eq!(json(&folder, RETUNED, "diff a.replay --against RETUNED", 0)["same"], true);

    call(&folder, ORIGINAL, "trace a.replay --tick 500 -o a.trace");
    call(&folder, RETUNED, "trace a.replay --tick 501 -o b.trace");
    assert_eq!(place(&json(&folder, RETUNED, "diff a.trace b.trace", 1)), retuned_place());

    json(&folder, RETUNED, "run --inputs a.replay --record b.replay", 0);
    let replays = json(&folder, ORIGINAL, "diff a.replay b.replay", 1);
    assert_eq!((&replays["tick"], &replays["inputs"]), (&json!(500), &Value::Null));
}

#[test]
fn a_rare_panic_shrinks_from_ten_thousand_ticks_to_a_few_rows() {
    let folder = tempdir().unwrap();
    let (code, printed) =
        call(&folder, ORIGINAL, "run --random --seed 1 --set fault=combo --record a.replay");
    assert!(code == Some(6) && printed.contains("a.replay reproduces it"), "{printed}");
    let fault = &json(&folder, ORIGINAL, "verify a.replay", 6)["fault"];
    assert!(fault["system"] == "listen" && fault["tick"].as_u64().unwrap() >= 10_000, "{fault}");

    json(&folder, ORIGINAL, "shrink a.replay -o small.log", 0);
    let log = std::fs::read_to_string(folder.path().join("small.log")).unwrap();
    let rows: Vec<Vec<_>> =
        log.lines().skip(2).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows, [&["0", "1", "r"][..], &["1", "1", "y"], &["2", "1", "a"], &["3", "end"]]);
    let (code, printed) = call(&folder, ORIGINAL, "run --inputs small.log");
    assert!(code == Some(6) && printed.contains("at tick 3, in system `listen`"), "{printed}");
}

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn a_recorder_that_is_killed_loses_less_than_a_second() {
    let folder = tempdir().unwrap();
    assert_eq!(call(&folder, ORIGINAL, "run --set fault=killed --record a.replay").0, None);
    let file = std::fs::read(folder.path().join("a.replay")).unwrap();
    let report =
        verify(&file[..], &[AnyGame::of::<planted::Marbles<80>>()], &VerifyOptions::default());
    assert_eq!(report.verdict(), Verdict::Truncated);
    assert!(report.verified.unwrap().tick >= Tick(119 - 60));
}

#[test]
fn a_panic_in_draw_and_a_forgotten_option_or_sprite_are_named() {
    let folder = tempdir().unwrap();
    let (code, said) = call(&folder, ORIGINAL, "soak --set fault=drawing");
    assert!(code == Some(6) && said.contains("at tick 1, in `draw`: panic"), "{said}");
    assert!(said.contains("reproduces it under `verify --sync-test`"), "{said}");
    json(&folder, ORIGINAL, "verify --sync-test marbles-soak.replay", 6);

    let (code, said) = call(&folder, ORIGINAL, "run --set fault=option");
    assert!(code == Some(6) && said.contains("`spin` is not among the `options`"), "{said}");

    json(&folder, ORIGINAL, "run --set fault=sprite --ticks 9 --record a.replay", 0);
    let (_, said) = call(&folder, ORIGINAL, "export a.replay -o a.gif");
    assert_eq!(said.matches("`sprites` does not list it").count(), 1, "{said}");
}

#[test]
fn the_game_passes_its_own_test_while_no_fault_is_planted() {
    dacapo::replay::assert_deterministic::<planted::Marbles<80>>(2000);
}

/// Two builds play each other on loopback. It returns their exit codes and their complaints.
fn online(folder: &TempDir, programs: [&str; 2], flags: &str) -> [(Option<i32>, String); 2] {
    let sockets = [(); 2].map(|()| std::net::UdpSocket::bind("127.0.0.1:0").unwrap());
    let [a, b] = sockets.map(|socket| socket.local_addr().unwrap());
    let children = [(1, a, b), (2, b, a)].map(|(player, own, peer)| {
        let line = format!(
            "run {flags} --player {player} --listen {own} --peer {peer} --record {player}.replay"
        );
        let mut command = Command::new(programs[player - 1]);
        command.args(line.split(' ')).current_dir(folder).env("DACAPO_HOME", ".");
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    });
    let outputs = children.map(|child| child.wait_with_output().unwrap());
    outputs.map(|output| (output.status.code(), String::from_utf8(output.stderr).unwrap()))
}

#[test]
fn a_desync_online_leaves_each_peer_a_replay_and_a_trace_that_name_the_field() {
    // The last tick is compared like any other.
    for ticks in ["--ticks 5000", "--ticks 500"] {
        let folder = tempdir().unwrap();
        for (code, said) in online(&folder, [ORIGINAL, RETUNED], ticks) {
            assert!(code == Some(1) && said.contains("another state at tick 500"), "{said}");
        }
        assert_eq!(place(&json(&folder, ORIGINAL, "diff 1.trace 2.trace", 1)), retuned_place());
        json(&folder, ORIGINAL, "verify 1.replay", 0);
        json(&folder, RETUNED, "verify 2.replay", 0);
    }
}

#[test]
fn a_crash_online_is_met_by_both_peers_and_kept_in_both_replays() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("log"), "5 1 r\n6 1 y\n7 1 a\n99 end").unwrap();
    for (code, said) in online(&folder, [ORIGINAL; 2], "--set fault=combo --inputs log") {
        assert!(code == Some(6) && said.contains("the combo has no move yet"), "{said}");
    }
    assert_eq!(json(&folder, ORIGINAL, "verify 2.replay", 6)["fault"]["tick"], 8);
}
