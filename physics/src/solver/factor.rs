//! `Factor`: a small multiplier, for the loops that run most often.

use core::ops::Mul;

use crate::geometry::real::Real;

const FRACTION_BITS: u32 = 23;

/// A number within ±256, with as many bits of fraction as a float has. Its product with one of the
/// solver's speeds fits in 64 bits, so it takes one instruction, in a browser too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Factor(i32);

impl Factor {
    pub const ONE: Self = Self(1 << FRACTION_BITS);

    /// The nearest to a number that is in range.
    #[inline]
    pub const fn of(number: Real) -> Self {
        Self(((number.0 >> (31 - FRACTION_BITS)).wrapping_add(1) >> 1) as i32)
    }

    /// The sum of each factor times its speed, rounded once.
    #[inline]
    pub fn dot<const N: usize>(factors: [Self; N], speeds: [Real; N]) -> Real {
        let mut sum = 0_i64;
        for (factor, speed) in factors.into_iter().zip(speeds) {
            sum = sum.wrapping_add(speed.0.wrapping_mul(i64::from(factor.0)));
        }
        Real(sum >> FRACTION_BITS)
    }
}

impl Mul<Factor> for Real {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Factor) -> Self {
        Factor::dot([factor], [self])
    }
}

impl Mul for Factor {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self((Real(i64::from(self.0)) * other).0 as i32)
    }
}
