//! A window on a verification that is under way.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Checker, Report};
use crate::Fault;

/// Shows how far one verification has come, and can cancel it. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    shared: Arc<Shared>,
    deadline: Option<(Instant, Duration)>,
    /// Stops the threads that are still checking stretches when the verdict is in.
    has_verdict: Arc<AtomicBool>,
}

#[derive(Debug, Default)]
struct Shared {
    report: Mutex<Report>,
    bytes_read: Mutex<u64>,
    is_cancelled: AtomicBool,
    is_done: AtomicBool,
}

impl Monitor {
    /// One that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What has been verified so far. It has no fault until [`is_done`](Self::is_done).
    pub fn report(&self) -> Report {
        self.update(|report| report.clone())
    }

    /// How much of the file has been read.
    pub fn bytes_read(&self) -> u64 {
        *self.shared.bytes_read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the report is final.
    pub fn is_done(&self) -> bool {
        self.shared.is_done.load(Ordering::Acquire)
    }

    /// Ends the verification at its next tick, as rejected.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub(super) fn begin(&self, timeout: Option<Duration>) -> Self {
        let deadline =
            timeout.and_then(|timeout| Some((Instant::now().checked_add(timeout)?, timeout)));
        Self { shared: Arc::clone(&self.shared), deadline, has_verdict: Arc::default() }
    }

    pub(super) fn may_go_on(&self) -> Result<(), Fault> {
        let is_unwanted =
            [&self.shared.is_cancelled, &self.has_verdict].map(|it| it.load(Ordering::Relaxed));
        match self.deadline {
            Some((deadline, timeout)) if Instant::now() >= deadline => Err(timed_out(timeout)),
            _ if is_unwanted.contains(&true) => Err(Fault::Rejected("it was cancelled".into())),
            _ => Ok(()),
        }
    }

    pub(super) fn advance(&self, checker: &Checker, bytes_read: u64) {
        *self.shared.bytes_read.lock().unwrap_or_else(PoisonError::into_inner) = bytes_read;
        self.update(|report| (report.verified, report.edited) = (checker.verified, checker.edited));
    }

    pub(super) fn conclude(&self, report: Report) -> Report {
        self.update(|shared| shared.clone_from(&report));
        self.has_verdict.store(true, Ordering::Relaxed);
        self.shared.is_done.store(true, Ordering::Release);
        report
    }

    pub(super) fn update<T>(&self, change: impl FnOnce(&mut Report) -> T) -> T {
        change(&mut self.shared.report.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(super) fn timed_out(timeout: Duration) -> Fault {
    Fault::Rejected(format!("it takes longer than the limit of {} s", timeout.as_secs_f64()))
}
