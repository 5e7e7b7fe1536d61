//! Ticks, seconds and beats, and the tempos that convert between them.

mod tempo;
mod units;

pub use tempo::{Tempo, TempoError, TempoMap};
pub use units::{Beat, Seconds, TICKS_PER_SECOND, Tick};
