//! Finds the row with the least life left, over and over, without looking at every row each time.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

/// Not state. It must be cleared after any change to the rows but a spawn or its own removal.
#[derive(Clone, Debug, Default)]
pub struct Lives {
    /// The ticks left to a row, and its place. One that has moved stays until it comes to the top.
    heap: BinaryHeap<Reverse<(u32, u32)>>,
    /// The rows from this one on are not in the heap.
    known: usize,
}

impl Lives {
    #[inline]
    pub fn clear(&mut self) {
        self.heap.clear();
        self.known = 0;
    }

    /// The first of the rows with the least life. The caller must swap-remove it.
    pub fn take_least(&mut self, expiries: &[u32], clock: u32) -> Option<usize> {
        let last = expiries.len().checked_sub(1)?;
        let life = |row: usize| expiries[row].wrapping_sub(clock);
        self.heap.extend((self.known..=last).map(|row| Reverse((life(row), row as u32))));
        self.known = last;
        loop {
            let Reverse((ticks, place)) = self.heap.pop()?;
            let row = place as usize;
            if row <= last && life(row) == ticks {
                self.heap.push(Reverse((life(last), place)));
                return Some(row);
            }
        }
    }
}
