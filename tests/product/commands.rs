//! What each command prints.

use insta::assert_snapshot;
use serde_json::json;

use crate::sandbox::{Said, Sandbox};

const LOG: &str = "setup rules=2\n# tick player held\n0 1 right\n30 1 up a pointer=400,300 stick=127,0\n90 1 -\n400 end\n";

fn with_replay() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.log", LOG);
    sandbox.ok(
        "run pulse first-steps --seed 7 --set difficulty=easy --inputs a.log --record a.replay",
    );
    sandbox
}

#[test]
fn a_run_is_shown_verified_and_compared() {
    let transcript = with_replay().transcript(&[
        "info a.replay",
        "info a.replay --json",
        "inputs a.replay",
        "verify a.replay",
        "verify a.replay --json",
        "run pulse first-steps --seed 7 --set difficulty=easy --ticks 400 --record b.replay --json",
        "diff a.replay b.replay",
        "diff a.replay b.replay --json",
        "diff a.replay a.replay",
        "state a.replay --tick 31 --field bodies[1v1] --json",
        "check pulse clockwork",
        "check pulse clockwork --prove --json",
        "soak pulse --ticks 500",
    ]);
    assert_snapshot!(transcript);
}

#[test]
fn the_state_tree_names_every_field() {
    assert_snapshot!(with_replay().ok("state a.replay --tick 200"));
}

#[test]
fn bad_input_is_named_with_its_place_and_its_cause() {
    let sandbox = with_replay();
    sandbox.write("bad.log", "0 1 rihgt\n9 2 a\n");
    sandbox.write("edit.log", "200 set ships[1v1].lives 255\n");
    sandbox.write("bad.chart", "midi ../a.mid\n4 wave gap=999\n");
    sandbox.write("cut.replay", &sandbox.read("a.replay")[..100]);
    let transcript = sandbox.transcript(&[
        "run pulse --inputs bad.log",
        "run pulse --inputs edit.log --record a.replay --force",
        "check pulse bad.chart",
        "check tanks bad.log",
        "check pulse nothing.mid",
        "check pulse a.replay",
        "run puls",
        "run pulse --set difficulty=brutal",
        "run pulse --set speed=2",
        "run pulse --set from=5000",
        "run pulse --players 5",
        "run pulse --bot-delay 200",
        "run pulse --record a.replay",
        "run pulse --inputs a.replay --record a.replay --force",
        "run pulse --record nowhere/a.replay",
        "verify a.replay --require dificulty=easy",
        "verify a.replay --require difficulty=normal",
        "verify a.replay a.log cut.replay",
        "info a.log",
        "run pulse --record -",
        "state a.replay --tick 401",
        "trace a.replay --tick 999 -o a.trace",
        "shrink a.replay -o small.log",
        "export a.replay -o a.avi",
        "export a.replay -o a.gif --from 300 --to 200",
    ]);
    assert_snapshot!(transcript);
}

#[test]
fn recording_a_run_twice_gives_the_same_bytes_and_its_inputs_the_same_hash() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("run pulse --random --seed 3 --set pitch=1.5 --record a.replay");
    sandbox.ok("run pulse --random --seed 3 --set pitch=1.5 --record b.replay");
    sandbox.ok("run pulse --inputs a.replay --record c.replay");
    assert!(
        ["b.replay", "c.replay"].iter().all(|name| sandbox.read(name) == sandbox.read("a.replay"))
    );

    sandbox.write("a.log", sandbox.ok("inputs a.replay"));
    assert_eq!(sandbox.json("run pulse --inputs a.log"), run);
    assert_eq!(run["outcome"], "lost");
}

#[test]
fn ticks_cuts_a_log_short_or_holds_its_last_input() {
    let sandbox = with_replay();
    sandbox.write("short.log", "0 1 right");
    sandbox.write("long.log", "0 1 right\n40 end");
    assert_eq!(
        sandbox.json("run pulse --inputs short.log --ticks 40"),
        sandbox.json("run pulse --inputs long.log")
    );
    assert_eq!(sandbox.json("run pulse --inputs a.replay --ticks 9")["ticks"], 9);
}

#[test]
fn verify_goes_through_folders_and_standard_input_and_the_worst_verdict_decides() {
    let sandbox = with_replay();
    let file = sandbox.read("a.replay");
    sandbox.write("all/1.replay", &file[..file.len() - 1]);
    sandbox.write("all/2.replay", "junk");
    sandbox.write("all/deeper/3.replay", &file);
    sandbox.write("all/notes.txt", "not looked at");
    sandbox.write("none/notes.txt", "");

    let input = std::fs::File::open(sandbox.path("a.replay")).unwrap();
    let Said { code, out, .. } =
        sandbox.command("verify all none - gone --json").stdin(input).output().unwrap().into();
    let reports = out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let verdicts: Vec<_> = reports.map(|report| report["verdict"].clone()).collect();
    assert_eq!(
        json!(verdicts),
        json!(["truncated", "corrupt", "verified", "unreadable", "verified", "unreadable"])
    );
    assert_eq!(code, 4);
    assert!(sandbox.json("info all/1.replay")["score"].is_null());
}

#[test]
#[ignore = "slow"]
fn a_level_that_cannot_be_won_is_not_proved() {
    let sandbox = Sandbox::new();
    let walls: String = (0..200)
        .map(|beat| format!("{beat} wave width=0 speed=40 angle={}\n", beat * 90))
        .collect();
    sandbox.write("walls.chart", format!("midi afterglow.mid\nbpm 400\n{walls}"));
    assert_eq!(sandbox.json("check pulse walls.chart --prove")["proved"], false);
    assert_eq!(sandbox.call("check pulse walls.chart --prove").code, 1);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_play_names_run_and_the_bare_program_runs_the_demo() {
    let sandbox = Sandbox::new();
    let Said { code, err, .. } = sandbox.call("play pulse --record a.replay");
    assert!(code == 2 && err.contains("no display") && err.contains("`dacapo run`"), "{err}");
    assert!(!sandbox.path("a.replay").exists());

    let Said { code, out, err } = sandbox.call("");
    assert!(
        code == 0 && err.contains("no display") && out.contains("verified    pulse: won"),
        "{out}{err}"
    );
    let screenshot = out.lines().find_map(|line| line.strip_prefix("screenshot  ")).unwrap();
    assert!(sandbox.read(screenshot).starts_with(b"\x89PNG"));
}

#[test]
#[ignore = "needs a release build of the program, named by DACAPO_TEST_RELEASE"]
fn a_run_that_a_debug_build_records_verifies_in_a_release_build() {
    let sandbox = Sandbox::new();
    let release = std::env::var_os("DACAPO_TEST_RELEASE").unwrap();
    sandbox.ok("run pulse overdrive --bot --set difficulty=hard --set pitch=0.3 --record a.replay");
    let said = Said::from(
        sandbox.tool(release, "verify a.replay --require outcome=won").output().unwrap(),
    );
    assert_eq!(said.code, 0, "{said:?}");
}
