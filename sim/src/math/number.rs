//! `Fx`, the number that stands in for a float.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use core::str::FromStr;

use fixed::types::I32F32;

/// A signed number with 32 whole and 32 fractional bits.
///
/// Arithmetic is the same in every Cargo profile and never panics: it saturates at
/// ±[`MAX`](Self::MAX), and 0/0 is 0. Results round to nearest with ties away from zero, so
/// mirrored sums give mirrored results.
///
/// ```
/// use dacapo_sim::{Fx, fx};
///
/// assert_eq!(fx(3) * Fx::lit("0.5"), Fx::ratio(3, 2));
/// assert_eq!(Fx::MAX + fx(1), Fx::MAX);
/// assert_eq!(Fx::MAX.checked_add(fx(1)), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fx(I32F32);

/// Shorthand for [`Fx::from_int`].
#[inline]
pub const fn fx(whole: i32) -> Fx {
    Fx::from_int(whole)
}

impl Fx {
    /// 0.
    pub const ZERO: Self = Self(I32F32::ZERO);
    /// 0.5.
    pub const HALF: Self = Self::from_bits(1 << 31);
    /// 1.
    pub const ONE: Self = Self(I32F32::ONE);
    /// The smallest step, 2⁻³².
    pub const EPSILON: Self = Self(I32F32::DELTA);
    /// Just under 2³¹.
    pub const MAX: Self = Self(I32F32::MAX);
    /// Exactly `-MAX`, so that negation is always exact.
    pub const MIN: Self = Self::from_bits(-i64::MAX);

    /// The number `bits` × 2⁻³².
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(I32F32::from_bits(if bits == i64::MIN { -i64::MAX } else { bits }))
    }

    /// The same for bits that came from [`to_bits`](Self::to_bits), and so need no look.
    #[inline]
    pub(crate) const fn from_own_bits(bits: i64) -> Self {
        Self(I32F32::from_bits(bits))
    }

    /// This number × 2³².
    #[inline]
    pub const fn to_bits(self) -> i64 {
        self.0.to_bits()
    }

    /// A whole number.
    #[inline]
    pub const fn from_int(whole: i32) -> Self {
        Self::from_bits((whole as i64) << 32)
    }

    /// `numerator / denominator`, rounded once.
    #[inline]
    pub const fn ratio(numerator: i64, denominator: i64) -> Self {
        Self::quotient((numerator as i128) << 32, denominator as i128)
    }

    /// A decimal literal, for constants. Read other text with [`str::parse`].
    ///
    /// In a constant or in `const { .. }` it costs nothing. Elsewhere it is parsed each time that the line
    /// runs, unless the build is optimised and the text has one digit before the point and one to three after it.
    ///
    /// # Panics
    /// If the text is not a number in range. In a constant that is a compile error.
    #[inline(always)]
    pub const fn lit(decimal: &str) -> Self {
        // The usual literal is read by code that the compiler folds away, also outside a constant.
        const fn digit(byte: u8) -> i64 {
            (byte - b'0') as i64
        }
        match *decimal.as_bytes() {
            [a @ b'0'..=b'9', b'.', b @ b'0'..=b'9'] => Self::ratio(10 * digit(a) + digit(b), 10),
            [a @ b'0'..=b'9', b'.', b @ b'0'..=b'9', c @ b'0'..=b'9'] => {
                Self::ratio(100 * digit(a) + 10 * digit(b) + digit(c), 100)
            }
            [a @ b'0'..=b'9', b'.', b @ b'0'..=b'9', c @ b'0'..=b'9', d @ b'0'..=b'9'] => {
                Self::ratio(1000 * digit(a) + 100 * digit(b) + 10 * digit(c) + digit(d), 1000)
            }
            _ => Self::from_bits(I32F32::lit(decimal).to_bits()),
        }
    }

    /// The greatest whole number that is not above this one.
    #[inline]
    pub const fn floor(self) -> i32 {
        (self.to_bits() >> 32) as i32
    }

    /// The nearest whole number, with ties away from zero.
    #[inline]
    pub const fn round(self) -> i32 {
        let whole = (self.to_bits().unsigned_abs() + (1 << 31)) >> 32;
        let whole = if whole > i32::MAX as u64 { i32::MAX } else { whole as i32 };
        if self.0.is_negative() { -whole } else { whole }
    }

    /// What lies above [`floor`](Self::floor): from 0 up to 1.
    #[inline]
    pub const fn fract(self) -> Self {
        Self(self.0.frac())
    }

    /// The distance from zero.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> i32 {
        self.to_bits().signum() as i32
    }

    /// The square root, rounded down. That of a negative number is 0.
    #[inline]
    pub const fn sqrt(self) -> Self {
        if self.0.is_negative() {
            return Self::ZERO;
        }
        Self::from_bits(super::root::fixed_root(self.to_bits() as u64) as i64)
    }

    /// The point that is `part` of the way from `self` to `to`.
    #[inline]
    pub fn lerp(self, to: Self, part: Self) -> Self {
        let span = i128::from(to.to_bits()) - i128::from(self.to_bits());
        let moved = Self::narrow(span.saturating_mul(part.to_bits().into()));
        Self::saturate(moved + i128::from(self.to_bits()))
    }

    /// How far `self` is from `from` towards `to`, held between 0 and 1.
    #[inline]
    pub fn progress(self, from: Self, to: Self) -> Self {
        ((self - from) / (to - from)).clamp(Self::ZERO, Self::ONE)
    }

    /// The sum, or `None` where `+` would saturate.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self).filter(|sum| *sum >= Self::MIN)
    }

    /// The difference, or `None` where `-` would saturate.
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(-other)
    }

    /// The product, or `None` where `*` would saturate.
    #[inline]
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        Self::exactly(Self::narrow(self.wide_mul(other)))
    }

    /// The quotient, or `None` where `/` would saturate or divide by zero.
    #[inline]
    pub fn checked_div(self, other: Self) -> Option<Self> {
        if other == Self::ZERO {
            return None;
        }
        Self::exactly(divide_rounded(i128::from(self.to_bits()) << 32, other.to_bits().into()))
    }

    /// The exact product, with 64 fractional bits.
    #[inline]
    pub(crate) const fn wide_mul(self, other: Self) -> i128 {
        self.0.wide_mul(other.0).to_bits()
    }

    /// Rounds a number with 64 fractional bits, such as a sum of wide products.
    #[inline]
    pub(crate) const fn from_wide(wide: i128) -> Self {
        Self::saturate(Self::narrow(wide))
    }

    /// `numerator / denominator`, of any two wide numbers.
    #[inline]
    pub(crate) const fn wide_ratio(numerator: i128, denominator: i128) -> Self {
        let room = numerator.unsigned_abs().leading_zeros();
        let dropped = 34_u32.saturating_sub(room);
        Self::quotient((numerator >> dropped) << 32, denominator >> dropped)
    }

    /// The number whose bits are `numerator / denominator`.
    #[inline]
    pub(crate) const fn quotient(numerator: i128, denominator: i128) -> Self {
        if denominator == 0 {
            return Self::from_bits(numerator.signum() as i64 * i64::MAX);
        }
        Self::saturate(divide_rounded(numerator, denominator))
    }

    #[inline]
    pub(crate) const fn saturate(bits: i128) -> Self {
        if bits as i64 as i128 == bits {
            Self::from_bits(bits as i64)
        } else if bits < 0 {
            Self::MIN
        } else {
            Self::MAX
        }
    }

    /// Drops 32 fractional bits. The shift floors, so a negative number gets one less than half
    /// added: that sends its ties down, away from zero.
    #[inline]
    const fn narrow(wide: i128) -> i128 {
        wide.saturating_add((1 << 31) + (wide >> 127)) >> 32
    }

    #[inline]
    fn exactly(bits: i128) -> Option<Self> {
        (bits.unsigned_abs() <= i64::MAX as u128).then(|| Self::from_bits(bits as i64))
    }
}

#[inline]
const fn divide_rounded(numerator: i128, denominator: i128) -> i128 {
    let divisor = denominator.unsigned_abs();
    let size = ((numerator.unsigned_abs() + divisor / 2) / divisor) as i128;
    if (numerator < 0) == (denominator < 0) { size } else { -size }
}

/// Implements an operator and its assigning form.
macro_rules! operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident,
     |$a:ident: $left:ty, $b:ident: $right:ty| $body:expr) => {
        impl $op<$right> for $left {
            type Output = $left;
            #[inline]
            fn $method(self, $b: $right) -> $left {
                let $a = self;
                $body
            }
        }
        impl $assign<$right> for $left {
            #[inline]
            fn $assign_method(&mut self, other: $right) {
                *self = $op::$method(*self, other);
            }
        }
    };
}
pub(crate) use operator;

operator!(Add add, AddAssign add_assign, |a: Fx, b: Fx| {
    Fx::from_bits(a.0.saturating_add(b.0).to_bits())
});
operator!(Sub sub, SubAssign sub_assign, |a: Fx, b: Fx| {
    Fx::from_bits(a.0.saturating_sub(b.0).to_bits())
});
operator!(Mul mul, MulAssign mul_assign, |a: Fx, b: Fx| Fx::from_wide(a.wide_mul(b)));
operator!(Mul mul, MulAssign mul_assign, |a: Fx, b: i32| {
    Fx::from_bits(a.0.saturating_mul_int(b.into()).to_bits())
});
operator!(Div div, DivAssign div_assign, |a: Fx, b: Fx| Fx::ratio(a.to_bits(), b.to_bits()));
operator!(Div div, DivAssign div_assign, |a: Fx, b: i32| {
    // In 64 bits, a division by a constant compiles to a multiplication.
    let bits = a.to_bits();
    let divisor = u64::from(b.unsigned_abs());
    match (bits.unsigned_abs() + divisor / 2).checked_div(divisor) {
        Some(size) => Fx::from_bits(if (bits < 0) == (b < 0) { size as i64 } else { -(size as i64) }),
        None => Fx::quotient(bits.into(), 0),
    }
});

impl Neg for Fx {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Sum for Fx {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl From<i32> for Fx {
    #[inline]
    fn from(whole: i32) -> Self {
        Self::from_int(whole)
    }
}

/// Shows the shortest decimal that parses back to the same bits.
impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not a decimal number that an [`Fx`] can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a decimal number between -2147483648 and 2147483648")]
pub struct ParseFxError;

impl FromStr for Fx {
    type Err = ParseFxError;

    fn from_str(decimal: &str) -> Result<Self, ParseFxError> {
        decimal.parse().ok().map(Self).filter(|number| *number >= Self::MIN).ok_or(ParseFxError)
    }
}
