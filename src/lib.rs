//! A deterministic game core. Write a struct and a list of systems, and get play, recording,
//! bit-for-bit verification, seeking, desync diagnosis, video export and online rollback.
//!
//! | To | See |
//! |---|---|
//! | Write a game | [`Game`], and the rest of [`sim`], which is all here at the root too |
//! | Give it a command line and a window | [`main`], [`Program`] |
//! | Record, verify and test runs from code | [`replay`] |
//! | Play them over a network, from a loop of your own | `online` |
//! | Draw and sound them, or write a frontend | [`media`] |

mod app;
mod cli;
mod error;
mod export;
mod machine;
#[cfg(feature = "online")]
pub mod online;
mod program;
mod words;

pub use dacapo_media as media;
pub use dacapo_replay as replay;
pub use dacapo_sim as sim;
pub use dacapo_sim::*;
pub use program::{Program, main};

#[cfg(doctest)]
#[doc = include_str!("../docs/content.md")]
struct ContentPage;
