//! The files of the first release, commit 8a18cc2.

use dacapo::media::Key;
use walkdir::WalkDir;

use super::{check_runs, sandbox_of, text};
use crate::fake::Script;
use crate::sandbox::{Sandbox, checkout};

fn with_kept_files() -> Sandbox {
    sandbox_of("tests/released")
}

#[test]
fn logs_charts_levels_and_tunings_give_the_hashes_that_they_gave() {
    assert_eq!(check_runs(&with_kept_files()), 6);
}

#[test]
fn a_trace_can_be_compared_with_one_of_today() {
    let sandbox = with_kept_files();
    sandbox.write("a.replay", std::fs::read(checkout("tests/replays/pulse-lost.replay")).unwrap());
    sandbox.ok("trace a.replay --tick 20 -o today.trace");
    assert_eq!(sandbox.json("diff pulse-lost.trace today.trace")["same"], true);
}

#[test]
fn the_settings_hold_and_a_change_keeps_the_rest() {
    let sandbox = with_kept_files();
    let before = text(&sandbox, "home/settings.toml");
    Script::until(1.0)
        .tap(0.1, Key::Char('k'))
        .tap(0.5, Key::Escape)
        .taps(0.6, &[Key::Down, Key::Down, Key::Right, Key::Down, Key::Enter])
        .taps(0.7, &[Key::PageDown, Key::Up, Key::Up, Key::Right])
        .run(&sandbox, "play pulse --record @a.replay");
    assert!(sandbox.ok("inputs a.replay").contains(" b\n"));
    assert_eq!(
        text(&sandbox, "home/settings.toml"),
        before.replace("70", "80").replace("true", "false")
    );
}

#[test]
fn best_scores_are_found_and_verify_and_a_worse_run_leaves_them() {
    let bests = |sandbox: &Sandbox| {
        let entries = WalkDir::new(sandbox.path("home/best")).sort_by_file_name().into_iter();
        let files = entries.map(|entry| entry.unwrap()).filter(|entry| entry.file_type().is_file());
        files.map(|file| std::fs::read(file.path()).unwrap()).collect::<Vec<_>>()
    };
    let play_badly = |sandbox: &Sandbox| {
        Script::until(4.5).run(sandbox, "play pulse");
        Script::until(5.0).tap(4.5, Key::Enter).run(sandbox, "play orbit @doorstep.level");
    };
    let sandbox = with_kept_files();
    sandbox.ok("verify home/best");
    let kept = bests(&sandbox);
    play_badly(&sandbox);
    assert!(bests(&sandbox) == kept);

    // Where there are none, the same runs are the best.
    std::fs::remove_dir_all(sandbox.path("home/best")).unwrap();
    play_badly(&sandbox);
    assert_eq!(bests(&sandbox).len(), kept.len());
}
