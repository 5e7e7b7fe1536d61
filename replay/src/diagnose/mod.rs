//! Finding a fault, and then its tick, system, entity and field.

mod compare;
mod journal;
mod shrink;
mod soak;
mod sync;
mod trace;

pub use compare::{Comparison, compare};
pub use journal::Journal;
pub use shrink::{Shrunk, shrink, shrink_full};
pub use soak::{SoakFailure, SoakReport, assert_deterministic, soak};
pub use sync::SyncTest;
pub use trace::Trace;
