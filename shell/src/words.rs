//! How runs, faults and paths are put to the user.

use std::fmt::{self, Display};
use std::path::Path;

use dacapo_replay::{Fault, Header, Summary, Verdict};
use dacapo_sim::text::{Printable, clipped};
use dacapo_sim::{Setup, TICKS_PER_SECOND, Tick};

/// A file can claim anything, so a name or a value in its header is shown up to this many characters,
pub const NAME_MAX: usize = 200;
/// and no more options are shown once they have this many bytes.
const OPTIONS_BYTES_MAX: usize = 4000;

/// The options that a file claims.
pub fn options(setup: &Setup) -> impl Iterator<Item = (String, String)> {
    let options =
        setup.options().map(|(key, value)| (clipped(key, NAME_MAX), clipped(value, NAME_MAX)));
    options.scan(0, |bytes, (key, value)| {
        *bytes += key.len() + value.len() + 1;
        (*bytes <= OPTIONS_BYTES_MAX).then_some((key, value))
    })
}

/// A run on one line.
pub fn brief(header: &Header, Summary { tick, hash, outcome, .. }: &Summary) -> String {
    let game = Printable(clipped(&header.game, NAME_MAX));
    let status = outcome.status;
    let score = outcome.score_of(header.setup.players());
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

/// Text that is safe to show, cut to at most `length` characters.
pub fn shortened(text: impl Display, length: usize) -> String {
    let text = Printable(text).to_string();
    if text.chars().count() <= length {
        return text;
    }
    text.chars().take(length.saturating_sub(1)).chain(['…']).collect()
}

/// A name from the code, such as `start_level`, as a menu shows it: "Start level".
pub fn capitalized(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
