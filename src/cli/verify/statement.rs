//! What `verify` says of one file.

use std::path::Path;

use dacapo_replay::{Fault, Part, Report, Verdict};
use dacapo_shell::internal::{brief, describe, shown};
use serde_json::json;

use crate::cli::json;

pub struct Statement {
    pub verdict: Verdict,
    /// One line or more, without the last line end.
    pub text: String,
}

/// How statements are put.
#[derive(Clone, Copy)]
pub struct Style {
    pub is_json: bool,
    /// The name that suggested commands begin with.
    pub program: &'static str,
}

impl Style {
    pub fn state(self, path: &Path, mut report: Report) -> Statement {
        if path.is_dir() && path.read_dir().is_ok() {
            report.fault = Some(Fault::Unreadable("the folder has no .replay file".into()));
        }
        let text = if self.is_json { as_json(path, &report) } else { self.in_words(path, &report) };
        Statement { verdict: report.verdict(), text }
    }

    fn in_words(
        self,
        path: &Path,
        Report { header, verified, edited, fault, .. }: &Report,
    ) -> String {
        let run = header.as_ref().zip(verified.as_ref()).map(|(it, last)| brief(it, last));
        let run = run.map(|run| if *edited { run + ", edited" } else { run });
        let Some(fault) = fault else {
            return format!("{}: verified: {}", shown(path), run.unwrap_or_default());
        };
        let mut lines = vec![format!("{}: {}", shown(path), describe(fault))];
        lines.extend(run.map(|run| format!("verified so far: {run}")));
        lines.extend(next_steps(fault, path, self.program));
        lines.join("\n  ")
    }
}

fn as_json(path: &Path, report: &Report) -> String {
    json::line([
        json::file(Some(path)),
        json!({ "verdict": report.verdict().to_string() }),
        json::run(report.header.as_ref(), report.verified.as_ref()),
        json!({ "edited": report.edited }),
        json::fault(report.fault.as_ref()),
    ])
}

/// The commands that say more about a fault.
pub fn next_steps(fault: &Fault, path: &Path, program: &str) -> Vec<String> {
    let file = shown(path);
    match fault {
        Fault::Diverged(divergence) if divergence.system.is_none() => vec![
            format!("to look for state that is not saved: {program} verify --sync-test {file}"),
            format!(
                "to compare with the build that recorded it: {program} diff {file} --against BINARY"
            ),
            format!(
                "to compare two machines: {program} trace {file} --tick {} -o TRACE",
                divergence.tick
            ),
        ],
        Fault::Crashed(crash) if crash.part == Part::Bot => Vec::new(),
        Fault::Diverged(_) | Fault::Crashed(_) => {
            vec![format!("to find the inputs that matter: {program} shrink {file} -o small.log")]
        }
        _ => Vec::new(),
    }
}
