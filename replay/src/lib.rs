//! Records, verifies, seeks and compares runs of any Dacapo game, with no code in the game.
//!
//! | To | Use |
//! |---|---|
//! | Record a run | [`Recorder`] |
//! | Feed it a log, bots or random input | [`Driver`], [`InputLog`] |
//! | Check a file | [`verify`], [`verify_files`] |
//! | Move about in one | [`Playback`], [`SeekIndex`] |
//! | Find a desync or a crash | [`assert_deterministic`], [`soak`], [`shrink`], [`Trace`], [`compare`] |

mod background;
mod diagnose;
mod driver;
mod fault;
mod file;
mod guard;
mod log;
mod memory;
mod playback;
mod recorder;
mod seek_index;
mod turn;
mod verify;

pub use background::BackgroundFile;
pub use diagnose::{
    Comparison, Journal, Shrunk, SoakFailure, SoakReport, SyncTest, Trace, assert_deterministic,
    compare, shrink, shrink_full, soak,
};
pub use driver::{Bots, Driver, Idle, RandomInput, Rerun};
pub use fault::{Crash, CrashCause, Divergence, Fault, Part, Verdict};
pub use file::{ContentHash, FORMAT_VERSION, Header, Info, Summary, is_replay, limits};
pub use guard::guarded;
pub use log::{InputLog, LogDriver};
pub use memory::MemoryFile;
pub use playback::{Playback, ReadSeek};
pub use recorder::Recorder;
pub use seek_index::SeekIndex;
pub use turn::{FullTurn, Turn};
pub use verify::{
    Monitor, ParseRequirementError, Report, Requirement, Verification, VerifyOptions, verify,
    verify_files, verify_monitored,
};
