//! Verifies many files, each on a thread that can be given up on.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use dacapo_sim::{AnyGame, Tick};

use super::monitor::timed_out;
use super::{Monitor, Report, VerifyOptions, verify_monitored};
use crate::Fault;
use crate::guard::guarded;

/// How often progress is told and time-outs are looked for.
const PULSE: Duration = Duration::from_millis(50);
/// A system's stack, as large as a main thread's.
const STACK_BYTES: usize = 8 << 20;

/// Verifies files, where `-` is standard input, and hands their reports to `on_report` in order.
/// `on_progress` is told how many bytes have been read in all.
///
/// No file's panic or time-out stops the others, and work on a file ends within a tick of its
/// verdict. But a thread that is stuck in a game's endless loop ends only with the process, so the
/// `verify` command gives each file a process of its own.
pub fn verify_files(
    paths: &[PathBuf],
    games: &[AnyGame],
    options: &VerifyOptions,
    mut on_report: impl FnMut(&Path, Report),
    mut on_progress: impl FnMut(u64),
) {
    let at_once = options.threads().min(paths.len()).max(1);
    let each = VerifyOptions { jobs: options.threads() / at_once, ..options.clone() };
    let (finished, wake) = mpsc::channel();
    let mut waiting = paths.iter().enumerate();
    let mut running: Vec<(usize, Monitor, Instant)> = Vec::new();
    let mut reports = BTreeMap::new();
    let mut reported = 0;
    let mut bytes_done = 0;

    while reported < paths.len() {
        for (index, path) in waiting.by_ref().take(at_once - running.len()) {
            running.push((index, start(path, games, &each, finished.clone()), Instant::now()));
        }
        // Whether a file finished or the pulse came, everything is looked at.
        let _ = wake.recv_timeout(PULSE);
        running.retain(|(index, monitor, began)| {
            let report = match options.timeout {
                _ if monitor.is_done() => monitor.report(),
                Some(timeout) if began.elapsed() > timeout => {
                    monitor.cancel();
                    Report { fault: Some(timed_out(timeout)), ..monitor.report() }
                }
                _ => return true,
            };
            bytes_done += monitor.bytes_read();
            reports.insert(*index, report);
            false
        });
        on_progress(
            bytes_done + running.iter().map(|(_, monitor, _)| monitor.bytes_read()).sum::<u64>(),
        );
        while let Some(report) = reports.remove(&reported) {
            on_report(&paths[reported], report);
            reported += 1;
        }
    }
}

fn start(
    path: &Path,
    games: &[AnyGame],
    options: &VerifyOptions,
    finished: mpsc::Sender<()>,
) -> Monitor {
    let monitor = Monitor::new();
    let path = path.to_owned();
    let games = games.to_vec();
    let options = options.clone();
    let watched = monitor.clone();
    let spawned =
        thread::Builder::new().name("verify".into()).stack_size(STACK_BYTES).spawn(move || {
            // Steps are guarded one by one; this catches a panic in a hand-written `State` impl.
            let fault =
                guarded(Tick::ZERO, || verify_path(&path, &games, &options, &watched).err());
            if let Some(fault) = fault.unwrap_or_else(|crash| Some(crash.into())) {
                watched.conclude(Report { fault: Some(fault), ..watched.report() });
            }
            let _ = finished.send(());
        });
    if let Err(error) = spawned {
        monitor.conclude(Fault::from(error).into());
    }
    monitor
}

fn verify_path(
    path: &Path,
    games: &[AnyGame],
    options: &VerifyOptions,
    monitor: &Monitor,
) -> Result<(), Fault> {
    if path == Path::new("-") {
        verify_monitored(io::stdin(), games, options, monitor);
    } else {
        verify_monitored(BufReader::new(File::open(path)?), games, options, monitor);
    }
    Ok(())
}
