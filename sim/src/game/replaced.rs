//! The states that systems have replaced, kept a little while for their memory.

use alloc::vec::Vec;

use crate::state::STEPS_KEPT;
use crate::time::Tick;

/// Each with the tick that its last step left, from the earliest on.
pub struct Replaced<G>(Vec<(Tick, G)>);

impl<G> Replaced<G> {
    pub fn keep(&mut self, tick: Tick, game: G) {
        self.0.push((tick, game));
    }

    /// Drops those that no rollback from `now` would reach.
    #[inline]
    pub fn expire(&mut self, now: Tick) {
        self.0.retain(|(tick, _)| now.0.wrapping_sub(tick.0) <= STEPS_KEPT);
    }

    /// The state that the run had at `tick`, if it has been replaced since. Later ones are dropped.
    pub fn take_back(&mut self, tick: Tick) -> Option<G> {
        let earlier = self.0.partition_point(|&(last, _)| last < tick);
        self.0.drain(earlier..).next().map(|(_, game)| game)
    }
}

impl<G> Default for Replaced<G> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
