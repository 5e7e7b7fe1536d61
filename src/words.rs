//! How runs, faults and paths are put to the user.

use std::fmt::{self, Display};
use std::path::Path;

use dacapo_replay::{Fault, Header, Summary, Verdict};
use dacapo_sim::text::Printable;
use dacapo_sim::{TICKS_PER_SECOND, Tick};

/// A run on one line.
pub fn brief(header: &Header, Summary { tick, hash, outcome, .. }: &Summary) -> String {
    let (game, status, score) = (Printable(&header.game), outcome.status, outcome.score());
    format!("{game}: {status} at tick {tick} ({}), score {score}, hash {hash:016x}", clock(*tick))
}

/// A tick as minutes and seconds.
pub fn clock(tick: Tick) -> impl Display {
    let seconds = tick.0 / TICKS_PER_SECOND;
    fmt::from_fn(move |f| write!(f, "{}:{:02}", seconds / 60, seconds % 60))
}

/// A fault with its verdict in front, and its fields below.
pub fn describe(fault: &Fault) -> String {
    let has_place = fault.tick().is_some() && !matches!(fault, Fault::BadEdit { .. });
    let joint = if has_place || fault.verdict() == Verdict::Corrupt { "" } else { ":" };
    format!("{}{joint} {fault:#}", fault.verdict())
}

/// A path that is safe to print, whoever named the file.
pub fn shown(path: &Path) -> impl Display {
    Printable(path.display())
}
