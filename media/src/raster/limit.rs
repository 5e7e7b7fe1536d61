//! The larger and the smaller of two floats, by a plain comparison.
//!
//! `f32::max` must pass over a NaN on either side. WebAssembly has no instruction for that, so there it
//! is a call for each pixel, and keeps its loop from being vectorised.

pub trait Limit {
    /// A NaN gives the limit, which must not be one itself.
    fn at_least(self, limit: Self) -> Self;

    /// A NaN gives the limit, which must not be one itself.
    fn at_most(self, limit: Self) -> Self;
}

impl Limit for f32 {
    #[inline(always)]
    fn at_least(self, limit: f32) -> f32 {
        if self > limit { self } else { limit }
    }

    #[inline(always)]
    fn at_most(self, limit: f32) -> f32 {
        if self < limit { self } else { limit }
    }
}
