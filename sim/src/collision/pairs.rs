//! Puts pairs in rising order, so that it does not show how they were found.

use alloc::vec::Vec;

use super::radix::Radix;

#[derive(Clone, Debug, Default)]
pub struct Pairs {
    /// Of one index.
    bits: u32,
    /// Each pair as one number, which is quicker to sort.
    keys: Vec<u64>,
    sorter: Radix<u64>,
    sorted: Vec<(u32, u32)>,
}

impl Pairs {
    /// Forgets all pairs. The next are among this many `items`.
    pub fn begin(&mut self, items: usize) {
        self.bits = items.next_power_of_two().ilog2();
        self.keys.clear();
    }

    pub fn extend(&mut self, pairs: &[(u32, u32)]) {
        let bits = self.bits;
        self.keys.extend(pairs.iter().map(|&(a, b)| u64::from(a) << bits | u64::from(b)));
    }

    pub fn sorted(&mut self) -> &[(u32, u32)] {
        let bits = self.bits;
        let mask = (1 << self.bits) - 1;
        self.sorter.sort(&mut self.keys, 2 * bits, |&key| key);
        self.sorted.clear();
        self.sorted.extend(self.keys.iter().map(|key| ((key >> bits) as u32, (key & mask) as u32)));
        &self.sorted
    }
}
