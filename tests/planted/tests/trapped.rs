//! No file takes a verdict from another, whatever it makes its game do.

use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

/// The objects among all that it prints.
fn call(folder: &TempDir, line: &str) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_traps"));
    command.args(line.split(' ')).arg("--json").current_dir(folder).env("DACAPO_HOME", ".");
    let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
    printed.lines().flat_map(serde_json::from_str).collect()
}

fn verify(traps: &[&str], flags: &str) -> Vec<Value> {
    let folder = tempdir().unwrap();
    for trap in traps {
        call(&folder, &format!("run --set trap={trap} --ticks 700 --record {trap} --force"));
    }
    call(&folder, &format!("verify {} {flags}", traps.join(" ")))
}

fn verdicts(reports: &[Value]) -> Vec<&str> {
    reports.iter().map(|report| report["verdict"].as_str().unwrap()).collect()
}

#[test]
fn a_game_that_ends_its_process_or_prints_harms_no_other_file() {
    let reports = verify(&["none", "recurse", "abort", "chatter", "none"], "--jobs 2");
    assert_eq!(verdicts(&reports), ["verified", "crashed", "crashed", "verified", "verified"]);
    assert_eq!(reports[1]["fault"]["message"], "the game overflows its stack");
}

#[test]
#[ignore = "slow"]
fn an_endless_loop_ends_with_its_verdict() {
    let reports = verify(&["hang", "listen"], "--jobs 1 --timeout 3");
    assert_eq!(verdicts(&reports), ["rejected", "verified"], "{reports:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_that_allocates_without_end_is_rejected_at_the_limit() {
    let reports = verify(&["none", "hoard", "none"], "--max-memory 40 --jobs 6");
    assert_eq!(verdicts(&reports), ["verified", "rejected", "verified"]);
    assert_eq!(reports[1]["fault"]["message"], "it needs more memory than the limit of 40 MiB");
}

#[test]
fn the_score_is_that_of_the_players_who_took_part() {
    let report = &verify(&["none"], "--jobs 1")[0];
    assert!(report["score"] == 3 && report["scores"] == serde_json::json!([3]), "{report}");
}
