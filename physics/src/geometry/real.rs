//! `Real`: the number of the inner loops.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use dacapo_sim::Fx;

/// An [`Fx`] that neither rounds nor saturates, and so takes half the time.
///
/// Sizes, speeds and masses are limited where they enter, so that nothing here overflows. If a
/// forged state gets past those limits, the number wraps: the same on every machine, with no panic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Real(pub i64);

impl Real {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1 << 32);
    /// About a millionth: far more than rounding leaves, and far less than anyone sees.
    pub const TINY: Self = Self(1 << 12);
    /// More than any length, with room to add one.
    pub const FAR: Self = Self(1 << 61);
    /// The radians in a turn.
    pub const TAU: Self = Self::lit("6.2831853072");

    #[inline]
    pub const fn of(number: Fx) -> Self {
        Self(number.to_bits())
    }

    pub const fn lit(decimal: &str) -> Self {
        Self::of(Fx::lit(decimal))
    }

    #[inline]
    pub const fn fx(self) -> Fx {
        Fx::from_bits(self.0)
    }

    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    #[inline]
    pub const fn half(self) -> Self {
        Self(self.0 >> 1)
    }

    /// One over a positive number, by a division of only 64 bits. That of any other is zero.
    #[inline]
    pub fn inverse(self) -> Self {
        if self.0 > 0 { Self((u64::MAX / self.0.max(8) as u64) as i64) } else { Self::ZERO }
    }

    /// The nearest number that is no further than `size` from zero.
    #[inline]
    pub fn limited(self, size: Self) -> Self {
        self.min(size).max(-size)
    }

    /// `a * b + c * d`, rounded once.
    #[inline]
    pub fn sum_of_products(a: Self, b: Self, c: Self, d: Self) -> Self {
        narrowed(wide_product(a, b).wrapping_add(wide_product(c, d)))
    }
}

#[inline]
fn wide_product(a: Real, b: Real) -> i128 {
    i128::from(a.0).wrapping_mul(i128::from(b.0))
}

#[inline]
fn narrowed(product: i128) -> Real {
    Real((product >> 32) as i64)
}

impl Add for Real {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Real {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Real {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul for Real {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        narrowed(wide_product(self, other))
    }
}

impl Mul<i32> for Real {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(i64::from(times)))
    }
}

/// A quotient has no natural limit, so this alone rounds and saturates as an [`Fx`] does.
impl Div for Real {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        Self::of(self.fx() / other.fx())
    }
}

impl AddAssign for Real {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Real {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
