//! Random numbers that are the same everywhere.

use core::ops::RangeInclusive;

use super::{Angle, Fx};

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

/// The generator PCG32 (XSH RR 64/32). Its results never change.
///
/// Give decoration a [`stream`](Self::stream) of its own, so that one more spark does not move
/// the next enemy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng {
    pub(crate) state: u64,
    pub(crate) increment: u64,
}

impl Rng {
    /// Stream 0 of `seed`.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of the separate sequences that a seed has.
    pub fn stream(seed: u64, stream: u32) -> Self {
        let increment = (u64::from(stream) << 1) | 1;
        let mut rng = Self { state: increment.wrapping_add(seed), increment };
        rng.next_u32();
        rng
    }

    /// 32 random bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let old = self.state;
        self.state = old.wrapping_mul(MULTIPLIER).wrapping_add(self.increment);
        ((((old >> 18) ^ old) >> 27) as u32).rotate_right((old >> 59) as u32)
    }

    /// A number from 0 up to but not including `bound`, each as likely. It is 0 if `bound` is.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        // The high half of a product is in range; rejecting a few low halves removes its bias.
        loop {
            let product = u64::from(self.next_u32()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// A whole number in `range`, each as likely. An empty range gives its start.
    pub fn int(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = (*range.start(), *range.end().max(range.start()));
        let offset = match high.abs_diff(low).checked_add(1) {
            Some(count) => self.below(count),
            None => self.next_u32(),
        };
        low.wrapping_add_unsigned(offset)
    }

    /// A number from 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self) -> Fx {
        Fx::from_bits(self.next_u32().into())
    }

    /// A number between `low` and `high`.
    pub fn between(&mut self, low: Fx, high: Fx) -> Fx {
        low.lerp(high, self.unit())
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: Fx) -> bool {
        self.unit() < probability
    }

    /// Any direction.
    pub fn angle(&mut self) -> Angle {
        Angle::from_bits(self.next_u32())
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(u32::try_from(items.len()).unwrap_or(u32::MAX)) as usize)
    }

    /// With an even increment the sequence can stick, and `below` would never return.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if self.increment % 2 == 1 { Ok(()) } else { Err("a random stream with an even increment") }
    }
}
