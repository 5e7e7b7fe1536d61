//! `verify`: files, folders and standard input.

mod pool;
mod statement;
mod worker;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};
use dacapo_replay::{Requirement, Verdict, VerifyOptions, verify_files};
use dacapo_shell::internal::{Error, Result};
use dacapo_sim::{Setup, Tick};
use pool::WorkerPool;
pub use statement::next_steps;
use statement::{Statement, Style};
use walkdir::WalkDir;

use crate::Program;
use crate::terminal::{note, progress, say};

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
    /// Rejects a file that needs more memory
    #[arg(long, value_name = "MIB", default_value_t = 768, value_parser = value_parser!(u32).range(1..))]
    max_memory: u32,
    /// Prints a JSON object for each file
    #[arg(long)]
    json: bool,
    /// Verifies one file for another process of this program
    #[arg(long, hide = true)]
    as_worker: bool,
}

impl Verify {
    pub fn run(self, program: &Program) -> Result<u8> {
        let options = self.options();
        let style = Style { is_json: self.json, program: program.name };
        if self.as_worker {
            worker::serve(&self.paths, &program.games, &options, style);
        }
        self.require.iter().try_for_each(|requirement| check_possible(requirement, program))?;
        let files: Vec<_> = self.paths.iter().flat_map(|path| replays_in(path)).collect();
        let sizes = files.iter().map(|file| file.metadata().map_or(0, |found| found.len()));
        let bar = progress("verifying", Some(sizes.sum()).filter(|&bytes| bytes > 0));

        let mut verdicts = Vec::new();
        let mut printed = Ok(());
        let mut on_statement = |Statement { verdict, text }| {
            verdicts.push(verdict);
            if printed.is_ok() {
                printed = bar.suspend(|| say(text));
            }
        };
        if program.runtime.is_whole_process {
            let arguments = self.worker_arguments();
            let games = &program.games[..];
            WorkerPool { arguments, games, options: &options, style, bar: &bar }
                .verify(&files, on_statement);
        } else {
            let on_report = |path: &Path, report| on_statement(style.state(path, report));
            verify_files(&files, &program.games, &options, on_report, |bytes| {
                bar.set_position(bytes);
            });
        }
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
        options.max_memory = Some(u64::from(self.max_memory) << 20);
        options
    }

    /// All the flags that decide a verdict or its words.
    fn worker_arguments(&self) -> Vec<OsString> {
        let mut arguments = vec!["verify".into(), "--as-worker".into()];
        arguments.push(format!("--max-memory={}", self.max_memory));
        arguments.extend(self.sync_test.then(|| "--sync-test".into()));
        arguments.extend(self.require.iter().map(|requirement| format!("--require={requirement}")));
        arguments.extend(self.max_ticks.map(|ticks| format!("--max-ticks={ticks}")));
        arguments.extend(self.timeout.map(|time| format!("--timeout={}", time.as_secs_f64())));
        arguments.extend(self.json.then(|| "--json".into()));
        arguments.into_iter().map(Into::into).collect()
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
