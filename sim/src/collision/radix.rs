//! A stable sort by counting, a digit at a time.

use alloc::vec::Vec;

/// The memory that it works in.
#[derive(Clone, Debug, Default)]
pub struct Radix<T> {
    spare: Vec<T>,
    starts: Vec<u32>,
}

impl<T: Copy + Default> Radix<T> {
    /// No `key` has more than this many `bits`.
    #[inline]
    pub fn sort(&mut self, items: &mut [T], bits: u32, key: impl Fn(&T) -> u64) {
        // There are no more counters than items, or than fit the nearest cache.
        let passes = bits.div_ceil(items.len().clamp(16, 4096).ilog2());
        let width = bits.div_ceil(passes.max(1));
        self.spare.resize(self.spare.len().max(items.len()), T::default());
        let mut spare = &mut self.spare[..items.len()];
        let mut items = items;
        for pass in 0..passes {
            self.starts.clear();
            self.starts.resize(1 << width, 0);
            let starts = &mut self.starts[..];
            let shift = pass * width;
            let mask = starts.len() - 1;
            let digit = |item: &T| key(item).wrapping_shr(shift) as usize & mask;
            items.iter().for_each(|item| starts[digit(item)] += 1);
            starts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
            for item in &*items {
                let start = &mut starts[digit(item)];
                let at = *start;
                (*start, spare[at as usize]) = (at + 1, *item);
            }
            (items, spare) = (spare, items);
        }
        if passes % 2 == 1 {
            spare.copy_from_slice(items);
        }
    }
}
