//! `Vec3`, a point or a displacement in space.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::math::{Fx, fx, operator, root, squared_length};
use crate::state::State;

/// A point or a displacement in space. As with [`Vec2`](crate::Vec2), lengths and products are worked
/// out in 128 bits.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vec3 {
    /// To the right.
    pub x: Fx,
    /// Up.
    pub y: Fx,
    /// Toward the viewer.
    pub z: Fx,
}

/// A vector of whole numbers.
#[inline]
pub const fn vec3(x: i32, y: i32, z: i32) -> Vec3 {
    Vec3::new(fx(x), fx(y), fx(z))
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = vec3(0, 0, 0);
    /// One unit up.
    pub const UP: Self = vec3(0, 1, 0);

    /// The vector (`x`, `y`, `z`).
    #[inline]
    pub const fn new(x: Fx, y: Fx, z: Fx) -> Self {
        Self { x, y, z }
    }

    /// The same at another height.
    pub const fn at_height(self, y: Fx) -> Self {
        Self { y, ..self }
    }

    /// The dot product, rounded once.
    #[inline]
    pub fn dot(self, other: Self) -> Fx {
        let flat = self.x.wide_mul(other.x) + self.y.wide_mul(other.y);
        Fx::from_wide(flat.saturating_add(self.z.wide_mul(other.z)))
    }

    /// The cross product: that of x and y is z.
    pub fn cross(self, other: Self) -> Self {
        let minor = |a: Fx, b, c: Fx, d| Fx::from_wide(a.wide_mul(b) - c.wide_mul(d));
        Self {
            x: minor(self.y, other.z, self.z, other.y),
            y: minor(self.z, other.x, self.x, other.z),
            z: minor(self.x, other.y, self.y, other.x),
        }
    }

    /// The length, rounded down.
    pub fn length(self) -> Fx {
        Fx::saturate(root(squared_length(self.bits())) as i128)
    }

    /// The distance to `other`, rounded down.
    pub fn distance(self, other: Self) -> Fx {
        (other - self).length()
    }

    /// Whether `other` is at most `reach` away. This is exact, and needs no square root.
    pub fn is_within(self, reach: Fx, other: Self) -> bool {
        let (own, other) = (self.bits(), other.bits());
        let squared = squared_length([0, 1, 2].map(|axis| own[axis] - other[axis]));
        reach >= Fx::ZERO && squared <= reach.wide_mul(reach) as u128
    }

    /// The vector of length 1 that points the same way. Zero stays zero.
    pub fn normalized(self) -> Self {
        self.with_length(Fx::ONE)
    }

    /// The vector of this `length` that points the same way. Zero stays zero.
    pub fn with_length(self, length: Fx) -> Self {
        // Scaling up first keeps the direction of a vector that is only a few steps long.
        let largest = self.x.abs().max(self.y.abs()).max(self.z.abs());
        let parts = self.bits().map(|part| part << (largest.to_bits().leading_zeros() - 1));
        let own = root(squared_length(parts)) as i128;
        let [x, y, z] = parts.map(|part| Fx::quotient(part * i128::from(length.to_bits()), own));
        Self { x, y, z }
    }

    /// The point that is `part` of the way from `self` to `to`.
    pub fn lerp(self, to: Self, part: Fx) -> Self {
        self.zip(to, |a, b| a.lerp(b, part))
    }

    #[inline]
    pub(super) fn zip(self, other: Self, each: impl Fn(Fx, Fx) -> Fx) -> Self {
        Self::new(each(self.x, other.x), each(self.y, other.y), each(self.z, other.z))
    }

    #[inline]
    fn map(self, each: impl Fn(Fx) -> Fx) -> Self {
        Self::new(each(self.x), each(self.y), each(self.z))
    }

    fn bits(self) -> [i128; 3] {
        [self.x, self.y, self.z].map(|part| part.to_bits().into())
    }
}

operator!(Add add, AddAssign add_assign, |a: Vec3, b: Vec3| a.zip(b, Add::add));
operator!(Sub sub, SubAssign sub_assign, |a: Vec3, b: Vec3| a.zip(b, Sub::sub));
operator!(Mul mul, MulAssign mul_assign, |a: Vec3, b: Fx| a.map(|part| part * b));
operator!(Mul mul, MulAssign mul_assign, |a: Vec3, b: i32| a.map(|part| part * b));
operator!(Div div, DivAssign div_assign, |a: Vec3, b: Fx| a.map(|part| part / b));
operator!(Div div, DivAssign div_assign, |a: Vec3, b: i32| a.map(|part| part / b));

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(Neg::neg)
    }
}
