//! `SeekIndex`: states to seek from, for a replay whose keyframes are far apart.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dacapo_sim::Tick;

use crate::file::{Packed, Place};
use crate::limits::STATE_BYTES_MAX;

/// A state is kept at the first end of a chunk after this many ticks, and so at least every 600.
const SPACING_TICKS: u32 = 570;

/// The states of one replay, about ten seconds apart. Clones share them, between threads too.
///
/// A replay of a large state has keyframes that are minutes apart, to keep the file small. A
/// [`Verification`](crate::Verification::with_index) passes every state anyway, so it can fill an
/// index in the background, from which a [`Playback`](crate::Playback::with_index) of the same file
/// seeks in at most 600 steps, for as long as the states fit in its memory.
#[derive(Clone, Debug)]
pub struct SeekIndex(Arc<Mutex<States>>);

#[derive(Debug)]
struct States {
    /// In the order of their ticks.
    kept: Vec<(Place, Arc<Packed>)>,
    spacing_ticks: u32,
    bytes_max: usize,
}

impl SeekIndex {
    /// An empty index. Whenever its packed states pass `bytes_max`, it drops every other one.
    pub fn new(bytes_max: usize) -> Self {
        let states = States { kept: Vec::new(), spacing_ticks: SPACING_TICKS, bytes_max };
        Self(Arc::new(Mutex::new(states)))
    }

    /// It is shown the state at the end of each chunk, in order.
    pub(crate) fn offer(&self, place: Place, state: &[u8]) {
        if !self.states().wants(place.tick) {
            return;
        }
        // A seek must not wait while this is packed.
        if let Some(packed) = Packed::new(state, STATE_BYTES_MAX) {
            self.states().keep(place, packed);
        }
    }

    /// The last state that is not after `tick`.
    pub(crate) fn up_to(&self, tick: Tick) -> Option<(Place, Arc<Packed>)> {
        let kept = &self.states().kept;
        kept[..kept.partition_point(|(place, _)| place.tick <= tick)].last().cloned()
    }

    fn states(&self) -> MutexGuard<'_, States> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl States {
    fn wants(&self, tick: Tick) -> bool {
        let last = self.kept.last().map_or(Tick::ZERO, |(place, _)| place.tick);
        tick.0.saturating_sub(last.0) >= self.spacing_ticks
    }

    fn keep(&mut self, place: Place, state: Packed) {
        self.kept.push((place, Arc::new(state)));
        while self.kept.iter().map(|(_, it)| it.packed_len()).sum::<usize>() > self.bytes_max {
            self.kept = self.kept.drain(..).skip(1).step_by(2).collect();
            self.spacing_ticks = self.spacing_ticks.saturating_mul(2);
        }
    }
}
