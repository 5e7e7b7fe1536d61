//! `Vec2`, a point or a displacement.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::number::operator;
use super::{Angle, Fx, fx, root};

/// A point or a displacement. Lengths and products are worked out in 128 bits, so only a result
/// that does not fit saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vec2 {
    /// To the right.
    pub x: Fx,
    /// Down the screen.
    pub y: Fx,
}

/// A vector of whole numbers.
#[inline]
pub const fn vec2(x: i32, y: i32) -> Vec2 {
    Vec2::new(fx(x), fx(y))
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = vec2(0, 0);

    /// The vector (`x`, `y`).
    #[inline]
    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    /// The dot product, rounded once.
    #[inline]
    pub fn dot(self, other: Self) -> Fx {
        Fx::from_wide(self.wide_dot(other))
    }

    /// The exact dot product, with 64 fractional bits.
    #[inline]
    pub(crate) fn wide_dot(self, other: Self) -> i128 {
        self.x.wide_mul(other.x) + self.y.wide_mul(other.y)
    }

    /// The cross product, rounded once: positive where `other` is clockwise from `self`.
    #[inline]
    pub fn cross(self, other: Self) -> Fx {
        Fx::from_wide(self.wide_cross(other))
    }

    /// The exact cross product, with 64 fractional bits.
    #[inline]
    pub(crate) fn wide_cross(self, other: Self) -> i128 {
        self.x.wide_mul(other.y) - self.y.wide_mul(other.x)
    }

    /// The length, rounded down.
    #[inline]
    pub fn length(self) -> Fx {
        Fx::saturate(
            root(squared_length([self.x.to_bits().into(), self.y.to_bits().into()])) as i128
        )
    }

    /// The distance to `other`, rounded down.
    #[inline]
    pub fn distance(self, other: Self) -> Fx {
        (other - self).length()
    }

    /// Whether `other` is at most `reach` away. This is exact, and needs no square root.
    #[inline]
    pub fn is_within(self, reach: Fx, other: Self) -> bool {
        let gap = |a: Fx, b: Fx| i128::from(a.to_bits()) - i128::from(b.to_bits());
        let squared = squared_length([gap(self.x, other.x), gap(self.y, other.y)]);
        reach >= Fx::ZERO && squared <= reach.wide_mul(reach) as u128
    }

    /// The vector of length 1 that points the same way. Zero stays zero.
    pub fn normalized(self) -> Self {
        self.with_length(Fx::ONE)
    }

    /// The vector of this `length` that points the same way. Zero stays zero.
    pub fn with_length(self, length: Fx) -> Self {
        // Scaling up first keeps the direction of a vector that is only a few steps long.
        let (x, y) = (self.x.to_bits(), self.y.to_bits());
        let shift = (x.unsigned_abs() | y.unsigned_abs()).leading_zeros() - 1;
        let (x, y) = (i128::from(x) << shift, i128::from(y) << shift);
        let own = root(squared_length([x, y])) as i128;
        let length = i128::from(length.to_bits());
        Self::new(Fx::quotient(x * length, own), Fx::quotient(y * length, own))
    }

    /// This vector, shortened to `length_max` if it is longer.
    pub fn limited(self, length_max: Fx) -> Self {
        if self.is_within(length_max, Self::ZERO) { self } else { self.with_length(length_max) }
    }

    /// Which way it points.
    pub fn angle(self) -> Angle {
        Angle::atan2(self.y, self.x)
    }

    /// Turned clockwise.
    pub fn rotated(self, by: Angle) -> Self {
        let turn = by.direction();
        Self::new(self.dot(Self::new(turn.x, -turn.y)), self.dot(Self::new(turn.y, turn.x)))
    }

    /// Turned a quarter turn clockwise, exactly.
    #[inline]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The point that is `part` of the way from `self` to `to`.
    #[inline]
    pub fn lerp(self, to: Self, part: Fx) -> Self {
        Self::new(self.x.lerp(to.x, part), self.y.lerp(to.y, part))
    }
}

/// The sum of the squares of values of up to 64 bits.
#[inline]
pub fn squared_length<const N: usize>(parts: [i128; N]) -> u128 {
    let square = |value: i128| u128::from(value.unsigned_abs() as u64).pow(2);
    parts.into_iter().fold(0, |sum, part| sum.saturating_add(square(part)))
}

operator!(Add add, AddAssign add_assign, |a: Vec2, b: Vec2| Vec2::new(a.x + b.x, a.y + b.y));
operator!(Sub sub, SubAssign sub_assign, |a: Vec2, b: Vec2| Vec2::new(a.x - b.x, a.y - b.y));
operator!(Mul mul, MulAssign mul_assign, |a: Vec2, b: Fx| Vec2::new(a.x * b, a.y * b));
operator!(Mul mul, MulAssign mul_assign, |a: Vec2, b: i32| Vec2::new(a.x * b, a.y * b));
operator!(Div div, DivAssign div_assign, |a: Vec2, b: Fx| Vec2::new(a.x / b, a.y / b));
operator!(Div div, DivAssign div_assign, |a: Vec2, b: i32| Vec2::new(a.x / b, a.y / b));

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}
