//! Developer mode, through a fake frontend.

use dacapo::media::{Event, Key};

use crate::fake::Script;
use crate::sandbox::Sandbox;

impl Script {
    fn click(self, at_s: f64, x: i32, y: i32) -> Self {
        self.event(at_s, Event::Pointer(x, y)).tap(at_s, Key::Click)
    }

    /// Chooses a line of the inspector, and types a value for it.
    fn set(self, at_s: f64, line: i32, value: &str) -> Self {
        let script = self.click(at_s, 1000, 150 + 19 * line);
        value.chars().fold(script, |it, sign| it.tap(at_s, Key::Char(sign))).tap(at_s, Key::Enter)
    }
}

fn frozen(end_s: f64) -> Script {
    Script { size: (1160, 860), ..Script::until(end_s) }.tap(0.108, Key::Char('p'))
}

fn edits(sandbox: &Sandbox) -> Vec<String> {
    let log = sandbox.ok("inputs a.replay");
    let rows = log.lines().filter(|row| row.contains(" set "));
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn an_entitys_position_and_colour_are_edited_and_the_run_verifies_as_edited() {
    let sandbox = Sandbox::new();
    let script = frozen(0.7).click(0.2, 142, 526).set(0.3, 7, "-120.5").tap(0.35, Key::Char('.'));
    let script = script.click(0.4, 1000, 150 + 19 * 17).tap(0.4, Key::Down).tap(0.4, Key::PageDown);
    script.run(&sandbox, "play airspace --dev --seed 1 --record @a.replay");
    assert_eq!(
        edits(&sandbox),
        ["6 set transforms[1v1].position.x -120.5", "7 set looks[1v1].color.r 121"]
    );

    let report = sandbox.json("verify a.replay");
    assert!(
        report["verdict"] == "verified" && report["edited"] == true && report["ticks"] == 8,
        "{report}"
    );
    assert!(
        ["info", "verify"]
            .iter()
            .all(|it| sandbox.ok(&format!("{it} a.replay")).contains("edited"))
    );
    sandbox.write("a.log", sandbox.ok("inputs a.replay"));
    assert_eq!(sandbox.json("run airspace --inputs a.log")["hash"], report["hash"]);
}

#[test]
fn a_value_that_does_not_fit_is_refused_and_no_run_counts_as_a_high_score() {
    let sandbox = Sandbox::new();
    let script = frozen(5.0).click(0.2, 390, 390).set(0.3, 7, "left").tap(0.3, Key::Escape);
    Script { frame_s: |_| 0.2, ..script }
        .tap(0.4, Key::Char('p'))
        .run(&sandbox, "play pulse --dev --record @a.replay");
    let report = sandbox.json("verify a.replay");
    assert!(
        report["edited"] == false && report["score"] != 0 && !sandbox.path("home/best").exists(),
        "{report}"
    );
}
