//! Runs a Dacapo game inside your own loop, under your own renderer or engine.
//!
//! A [`Runner`] is given the time and the input once a frame, and hands back typed state. It plays
//! alone, online or from a replay. [`ToFloat`] turns that state into the floats that renderers take.
//! For a lobby, spectators and coming back after an outage, see the module `party`.
//! Nothing here blocks, sleeps, starts a thread or opens a file.

mod events;
mod float;
mod latch;
#[cfg(feature = "online")]
pub mod online;
mod pacer;
#[cfg(feature = "online")]
pub mod party;
mod runner;

pub use events::GameEvent;
pub use float::ToFloat;
pub use runner::{Phase, Runner, RunnerError};

/// What `dacapo-shell` shares with [`Runner`]. It may change in any version.
#[doc(hidden)]
pub mod internal {
    pub use crate::latch::InputLatch;
    pub use crate::pacer::{Pacer, TICK_S};
}
