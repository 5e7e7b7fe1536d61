//! `verify`: files, folders and standard input.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use dacapo_replay::{Fault, Part, Report, Requirement, Verdict, VerifyOptions, verify_files};
use dacapo_sim::{Setup, Tick};
use serde_json::json;
use walkdir::WalkDir;

use super::json;
use crate::Program;
use crate::error::{Error, Result};
use crate::machine::terminal::{note, progress, say};
use crate::words::{brief, describe, shown};

#[derive(Args)]
#[command(
    after_help = "Exit codes, the worst first: 6 crashed, 4 corrupt, 1 diverged, 7 rejected, \
                        5 unsupported, 2 unreadable, 3 truncated, 0 verified."
)]
pub struct Verify {
    /// Replays, folders of them, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many threads simulate [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Takes every step a second time from restored bytes, and names what differs
    #[arg(long)]
    sync_test: bool,
    /// Pins game, rules, seed, players, content_hash, outcome, edited, an option, or options=default
    #[arg(long, value_name = "KEY=VALUE")]
    require: Vec<Requirement>,
    /// Rejects a longer run
    #[arg(long, value_name = "N")]
    max_ticks: Option<u32>,
    /// Rejects a file that takes more seconds
    #[arg(long, value_name = "S", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Prints a JSON object for each file
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub fn run(self, program: &Program) -> Result<u8> {
        self.require.iter().try_for_each(|requirement| check_possible(requirement, program))?;
        let files: Vec<_> = self.paths.iter().flat_map(|path| replays_in(path)).collect();
        let sizes = files.iter().map(|file| file.metadata().map_or(0, |found| found.len()));
        let bar = progress("verifying", Some(sizes.sum()).filter(|&bytes| bytes > 0));

        let (mut verdicts, mut printed) = (Vec::new(), Ok(()));
        let on_report = |path: &Path, mut report: Report| {
            if path.is_dir() && path.read_dir().is_ok() {
                report.fault = Some(Fault::Unreadable("the folder has no .replay file".into()));
            }
            verdicts.push(report.verdict());
            if printed.is_ok() {
                printed = bar.suspend(|| self.print(path, &report, program));
            }
        };
        let on_progress = |bytes| bar.set_position(bytes);
        verify_files(&files, &program.games, &self.options(), on_report, on_progress);
        bar.finish_and_clear();
        printed?;

        verdicts.sort();
        if verdicts.len() > 1 {
            let tally = |same: &[Verdict]| format!("{} {}", same.len(), same[0]);
            note(verdicts.chunk_by(Verdict::eq).map(tally).collect::<Vec<_>>().join(", "));
        }
        Ok(verdicts.last().map_or(0, |worst| worst.exit_code()))
    }

    fn options(&self) -> VerifyOptions {
        // More threads than this only cost memory.
        const JOBS_MAX: usize = 256;
        let jobs = self.jobs.or_else(|| std::thread::available_parallelism().ok());
        let mut options = VerifyOptions::default();
        options.jobs = jobs.map_or(1, NonZeroUsize::get).min(JOBS_MAX);
        options.sync_test = self.sync_test;
        options.requirements.clone_from(&self.require);
        options.max_ticks = self.max_ticks.map(Tick);
        options.timeout = self.timeout;
        options
    }

    fn print(&self, path: &Path, report: &Report, program: &Program) -> Result<()> {
        let Report { header, verified, edited, fault, .. } = report;
        if self.json {
            return json::print([
                json::file(Some(path)),
                json!({ "verdict": report.verdict().to_string() }),
                json::run(header.as_ref(), verified.as_ref()),
                json!({ "edited": edited }),
                json::fault(fault.as_ref()),
            ]);
        }
        let run = header.as_ref().zip(verified.as_ref()).map(|(it, last)| brief(it, last));
        let run = run.map(|run| if *edited { run + ", edited" } else { run });
        let Some(fault) = fault else {
            return say(format!("{}: verified: {}", shown(path), run.unwrap_or_default()));
        };
        say(format!("{}: {}", shown(path), describe(fault)))?;
        let lines = run.map(|run| format!("verified so far: {run}"));
        let next = next_steps(fault, path, program.name).into_iter();
        lines.into_iter().chain(next).try_for_each(|line| say(format!("  {line}")))
    }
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

/// The replays under a folder, by name; or else the path itself, which then gets a verdict.
fn replays_in(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() || path == Path::new("-") {
        return vec![path.into()];
    }
    let is_wanted = |path: &Path| {
        // A link to nothing is reported. A pipe would wait for ever.
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("replay"))
            && (path.is_file() || !path.exists())
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    let found = entries.filter_map(|entry| match entry {
        Ok(entry) => is_wanted(entry.path()).then(|| entry.into_path()),
        Err(error) => error.path().map(Into::into),
    });
    Some(found.collect::<Vec<_>>()).filter(|found| !found.is_empty()).unwrap_or(vec![path.into()])
}

/// A slip in a key would reject every file, so it is wrong usage.
fn check_possible(requirement: &Requirement, program: &Program) -> Result<()> {
    let Requirement::Option { name, value } = requirement else { return Ok(()) };
    let games = program.games.iter().map(|game| game.about());
    let owners = games.filter(|game| game.options.iter().any(|option| option.name == name));
    let mut cause =
        format!("no game has an option `{name}`; see `verify --help` for the other keys");
    for game in owners {
        match Setup::new(game).with_option(game, name, value) {
            Ok(_) => return Ok(()),
            Err(error) => cause = error.to_string(),
        }
    }
    Err(Error::new(format!("--require: {cause}")))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let parsed = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    parsed.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
