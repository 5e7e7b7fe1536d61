//! `Download`: puts the pieces of something long in order, and paces the asking for them.
//!
//! The receiver asks for what follows the end that it has, and the sender answers with a burst. So
//! the sender keeps nothing for a receiver, and a slow one costs it less than a quick one.

use std::collections::BTreeMap;
use std::time::Duration;

use super::message::Piece;
use super::timer::Timer;

/// With its envelope, a piece fits in one datagram on any line.
pub const PIECE_BYTES_MAX: usize = 1024;
pub const BURST_PIECES: usize = 32;
/// No member is sent bursts more often.
pub const BURST_INTERVAL: Duration = Duration::from_millis(15);

#[derive(Default)]
pub struct Download {
    /// Those that have come before their turn, by where they start.
    early: BTreeMap<u32, Vec<u8>>,
    asking: Timer,
}

impl Download {
    pub fn add(&mut self, Piece { start, bytes }: Piece) {
        if bytes.len() <= PIECE_BYTES_MAX {
            self.early.insert(start, bytes);
        }
        if self.early.len() > 4 * BURST_PIECES {
            self.early.pop_last();
        }
    }

    /// A piece that starts at the `end` of what the receiver has, or before it.
    pub fn take(&mut self, end: u32) -> Option<Piece> {
        let first = self.early.first_entry().filter(|entry| *entry.key() <= end)?;
        let (start, bytes) = first.remove_entry();
        Some(Piece { start, bytes })
    }

    /// Whether to ask again, where an answer takes a `round_trip`.
    pub fn is_due(&mut self, now: Duration, round_trip: Option<Duration>) -> bool {
        const UNKNOWN_TRIP: Duration = Duration::from_millis(150);
        self.asking.is_due(now, round_trip.unwrap_or(UNKNOWN_TRIP) + 2 * BURST_INTERVAL)
    }
}
