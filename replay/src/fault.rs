//! All that can be wrong with a replay or a run, and the verdict that each fault earns.

use std::{fmt, io};

use dacapo_sim::Tick;
use dacapo_sim::state::{Difference, EditError, Tree};
use dacapo_sim::text::{Printable, clipped};

/// Text that may come from a file is shown up to this many characters.
const CHARACTERS_MAX: usize = 1000;

/// What verification says of a file. Later ones are worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// Every tick matches.
    Verified,
    /// A proper prefix of a replay. What it holds is verified.
    Truncated,
    /// It cannot be opened or read.
    Unreadable,
    /// A newer format or rules version, or an unknown game.
    Unsupported,
    /// It fails a requirement, or goes past a limit.
    Rejected,
    /// Intact, but something in it does not follow from the inputs on this build.
    Diverged,
    /// Damaged, or not a replay.
    Corrupt,
    /// The game panics or breaks an invariant.
    Crashed,
}

/// The first thing that is wrong. Its text is short and safe to print, whatever the file holds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file ends early.
    #[error("it ends at byte {offset}, before its end mark")]
    Truncated {
        /// Its length.
        offset: u64,
    },
    /// The system could not read it.
    #[error("{}", safe(.0))]
    Unreadable(String),
    /// This build does not know it.
    #[error("{}", safe(.0))]
    Unsupported(String),
    /// It fails a requirement or a limit.
    #[error("{}", safe(.0))]
    Rejected(String),
    /// Two accounts of a run differ.
    #[error(transparent)]
    Diverged(Box<Divergence>),
    /// An edit cannot be made.
    #[error("the edit of `{}` at tick {tick} fails: {}", safe(.path), safe(.error))]
    BadEdit {
        /// The tick of the edit.
        tick: Tick,
        /// The field.
        path: String,
        /// Why.
        error: EditError,
    },
    /// The bytes are not those of a replay.
    #[error("at byte {offset}: {}", safe(.cause))]
    Corrupt {
        /// Where the damaged part begins.
        offset: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// The game fails.
    #[error(transparent)]
    Crashed(Box<Crash>),
    /// The game ends the process that runs it, as a stack overflow does.
    #[error("{}", safe(.0))]
    Aborted(String),
}

/// Where two accounts of a run part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick whose state differs.
    pub tick: Tick,
    /// The system after which it first differs, in the step to that tick, where that is known.
    pub system: Option<String>,
    /// What differs, in words.
    pub cause: String,
    /// The fields that differ, as of [`fields_tick`](Self::fields_tick).
    pub fields: Vec<Difference>,
    /// How many more differ than those, which are [only the first](Tree::diff_briefly).
    pub fields_omitted: usize,
    /// That is `tick`, unless only a later keyframe can show the fields.
    pub fields_tick: Tick,
}

/// A game's failure.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crash {
    /// The tick that could not be reached. The input of the tick before it set it off.
    pub tick: Tick,
    /// The part of the game that was running.
    pub part: Part,
    /// The system that was running, if one was.
    pub system: Option<&'static str>,
    /// How it failed.
    pub cause: CrashCause,
}

/// A part of a game's code. Plain verification runs only the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Its start, its systems and its invariants.
    Rules,
    /// Its `draw`.
    Draw,
    /// Its `sound`.
    Sound,
    /// Its bot.
    Bot,
}

/// How a game failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CrashCause {
    /// It panicked.
    Panic {
        /// With these words.
        message: String,
        /// At this file, line and column, where that is known.
        location: Option<String>,
    },
    /// It broke this invariant.
    Invariant(String),
}

impl Verdict {
    /// The exit code of `verify`.
    pub const fn exit_code(self) -> u8 {
        match self {
            Self::Verified => 0,
            Self::Diverged => 1,
            Self::Unreadable => 2,
            Self::Truncated => 3,
            Self::Corrupt => 4,
            Self::Unsupported => 5,
            Self::Crashed => 6,
            Self::Rejected => 7,
        }
    }

    /// The verdict that has this exit code, for a program that runs `verify`.
    pub fn from_exit_code(code: u8) -> Option<Self> {
        use Verdict::*;
        let all =
            [Verified, Truncated, Unreadable, Unsupported, Rejected, Diverged, Corrupt, Crashed];
        all.into_iter().find(|verdict| verdict.exit_code() == code)
    }
}

impl Fault {
    /// The verdict that it earns a file.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Truncated { .. } => Verdict::Truncated,
            Self::Unreadable(_) => Verdict::Unreadable,
            Self::Unsupported(_) => Verdict::Unsupported,
            Self::Rejected(_) => Verdict::Rejected,
            Self::Diverged(_) | Self::BadEdit { .. } => Verdict::Diverged,
            Self::Corrupt { .. } => Verdict::Corrupt,
            Self::Crashed(_) | Self::Aborted(_) => Verdict::Crashed,
        }
    }

    /// The first tick that is wrong or cannot be reached, if the fault is in the run.
    pub fn tick(&self) -> Option<Tick> {
        match self {
            Self::Diverged(divergence) => Some(divergence.tick),
            Self::BadEdit { tick, .. } => Some(*tick + 1),
            Self::Crashed(crash) => Some(crash.tick),
            _ => None,
        }
    }

    /// The system at fault, where that is known.
    pub fn system(&self) -> Option<&str> {
        match self {
            Self::Diverged(divergence) => divergence.system.as_deref(),
            Self::Crashed(crash) => crash.system,
            _ => None,
        }
    }

    /// The part of the game that crashed, if one did.
    pub fn part(&self) -> Option<Part> {
        if let Self::Crashed(crash) = self { Some(crash.part) } else { None }
    }

    /// The fields that differ, where those are known.
    pub fn fields(&self) -> &[Difference] {
        if let Self::Diverged(divergence) = self { &divergence.fields } else { &[] }
    }

    pub(crate) fn corrupt(offset: u64, cause: impl fmt::Display) -> Self {
        Self::Corrupt { offset, cause: cause.to_string() }
    }
}

impl Divergence {
    pub(crate) fn new(tick: Tick, cause: impl Into<String>) -> Self {
        Self {
            tick,
            system: None,
            cause: cause.into(),
            fields: Vec::new(),
            fields_omitted: 0,
            fields_tick: tick,
        }
    }

    /// The same, with the fields in which two trees differ.
    pub(crate) fn between(self, a: &Tree, b: &Tree) -> Self {
        let (fields, fields_omitted) = a.diff_briefly(b);
        Self { fields, fields_omitted, ..self }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::OutOfMemory => {
                Self::Rejected("it needs more memory than it may have".into())
            }
            _ => Self::Unreadable(error.to_string()),
        }
    }
}

impl From<Divergence> for Fault {
    fn from(divergence: Divergence) -> Self {
        Self::Diverged(Box::new(divergence))
    }
}

impl From<Crash> for Fault {
    fn from(crash: Crash) -> Self {
        Self::Crashed(Box::new(crash))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// One line; with `{:#}`, then a line for each of the first fields.
impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FIELDS_SHOWN: usize = 12;
        write!(f, "at tick {}", self.tick)?;
        if let Some(system) = &self.system {
            write!(f, ", in system `{}`", safe(system))?;
        }
        write!(f, ": {}", safe(&self.cause))?;
        if !f.alternate() {
            return Ok(());
        }
        if self.fields_tick != self.tick && !self.fields.is_empty() {
            write!(f, "\n  by the next keyframe, at tick {}:", self.fields_tick)?;
        }
        for field in self.fields.iter().take(FIELDS_SHOWN) {
            write!(f, "\n    {}", Printable(field))?;
        }
        match self.fields.len().saturating_sub(FIELDS_SHOWN) + self.fields_omitted {
            0 => Ok(()),
            more => write!(f, "\n    and {more} more"),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at tick {}", self.tick)?;
        match (self.part, self.system) {
            (Part::Rules, None) => {}
            (Part::Rules, Some(system)) => write!(f, ", in system `{system}`")?,
            (Part::Draw, _) => f.write_str(", in `draw`")?,
            (Part::Sound, _) => f.write_str(", in `sound`")?,
            (Part::Bot, _) => f.write_str(", in the bot")?,
        }
        match &self.cause {
            CrashCause::Panic { message, location: None } => {
                write!(f, ": panic: {}", safe(message))
            }
            CrashCause::Panic { message, location: Some(location) } => {
                write!(f, ": panic at {location}: {}", safe(message))
            }
            CrashCause::Invariant(rule) => {
                write!(f, ": an invariant is broken: {}", safe(rule))
            }
        }
    }
}

fn safe(text: impl fmt::Display) -> impl fmt::Display {
    Printable(clipped(text, CHARACTERS_MAX))
}

impl std::error::Error for Divergence {}
impl std::error::Error for Crash {}
