//! Verification: simulate a file's inputs again, and trust nothing else that it says.

mod batch;
mod checker;
mod monitor;
mod parallel;
mod require;
mod sliced;

use std::io::Read;
use std::time::Duration;

pub use batch::verify_files;
use checker::Checker;
use dacapo_sim::{AnyGame, Tick};
pub use monitor::Monitor;
pub use require::{ParseRequirementError, Requirement};
use sliced::FileCheck;
pub use sliced::Verification;

use crate::{Fault, Header, Summary, Verdict};

/// How to verify. The default is one thread, with no requirements.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// How many threads may simulate. The verdict does not depend on it.
    pub jobs: usize,
    /// Whether to put every tick through a [`SyncTest`](crate::SyncTest) too. That takes one thread,
    /// so that state hidden in a `static` is not disturbed by other work.
    pub sync_test: bool,
    /// What the run must be.
    pub requirements: Vec<Requirement>,
    /// A longer run is rejected on reaching this tick.
    pub max_ticks: Option<Tick>,
    /// A file that takes longer is rejected. Only [`verify_files`] can give up on a system that
    /// never returns.
    pub timeout: Option<Duration>,
    /// A file whose content or keyframe unpacks to more bytes is rejected. What a game then
    /// allocates can be limited only for a whole process, as the `verify` command does.
    pub max_memory: Option<u64>,
}

/// What verification found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What the file is a run of, if it could be read that far.
    pub header: Option<Header>,
    /// The last verified tick, as recomputed.
    pub verified: Option<Summary>,
    /// Whether there were edits up to that tick.
    pub edited: bool,
    /// The earliest fault.
    pub fault: Option<Fault>,
}

impl Report {
    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Verified, Fault::verdict)
    }
}

impl From<Fault> for Report {
    fn from(fault: Fault) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }
}

impl VerifyOptions {
    fn threads(&self) -> usize {
        if self.sync_test { 1 } else { self.jobs.max(1) }
    }

    /// One of the format's limits, or the limit on memory if that is lower.
    fn within_memory(&self, bytes_max: u32) -> u32 {
        self.max_memory.unwrap_or(u64::MAX).min(bytes_max.into()) as u32
    }
}

/// Verifies a replay of one of `games`. Memory does not grow with its length.
pub fn verify(source: impl Read, games: &[AnyGame], options: &VerifyOptions) -> Report {
    verify_monitored(source, games, options, &Monitor::new())
}

/// As [`verify`], while another thread watches, or cancels, through `monitor`.
pub fn verify_monitored(
    source: impl Read,
    games: &[AnyGame],
    options: &VerifyOptions,
    monitor: &Monitor,
) -> Report {
    let monitor = monitor.begin(options.timeout);
    let fault = check_file(source, games, options, &monitor).err();
    let report = Report { fault, ..monitor.report() };
    // A cut and a missing outcome both show at the end of the file, so the worse one decides.
    let unmet =
        report.verified.filter(|_| report.verdict() <= Verdict::Truncated).and_then(|summary| {
            options
                .requirements
                .iter()
                .find_map(|requirement| requirement.check_end(&summary, report.edited).err())
        });
    monitor.conclude(Report { fault: unmet.or(report.fault), ..report })
}

fn check_file(
    source: impl Read,
    games: &[AnyGame],
    options: &VerifyOptions,
    monitor: &Monitor,
) -> Result<(), Fault> {
    let mut file = FileCheck::open(source, games, options, monitor)?;
    if options.threads() > 1 {
        file.check_in_parallel(options.threads())?;
    }
    while file.check_entry()? {}
    Ok(())
}
