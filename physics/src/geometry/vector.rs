//! `Vector`, the [`Vec2`] of the inner loops, and `Pose`, which places a body's points in the world.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use dacapo_sim::{Angle, Rect, Vec2};

use super::real::Real;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    pub x: Real,
    pub y: Real,
}

/// Where a body's origin is, and how the body is turned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub origin: Vector,
    /// The cosine and the sine of its angle.
    pub rotation: Vector,
}

impl Vector {
    pub const ZERO: Self = Self { x: Real::ZERO, y: Real::ZERO };
    pub const RIGHT: Self = Self { x: Real::ONE, y: Real::ZERO };
    pub const UP: Self = Self { x: Real::ZERO, y: Real(-Real::ONE.0) };

    #[inline]
    pub const fn of(vector: Vec2) -> Self {
        Self { x: Real::of(vector.x), y: Real::of(vector.y) }
    }

    #[inline]
    pub const fn vec2(self) -> Vec2 {
        Vec2::new(self.x.fx(), self.y.fx())
    }

    #[inline]
    pub fn dot(self, other: Self) -> Real {
        Real::sum_of_products(self.x, other.x, self.y, other.y)
    }

    /// Positive if `other` is clockwise of this on the screen.
    #[inline]
    pub fn cross(self, other: Self) -> Real {
        self.perpendicular().dot(other)
    }

    /// A quarter of a turn clockwise on the screen.
    #[inline]
    pub fn perpendicular(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline]
    pub fn rotated(self, rotation: Self) -> Self {
        let Self { x: cos, y: sin } = rotation;
        Self {
            x: Real::sum_of_products(self.x, cos, self.y, -sin),
            y: Real::sum_of_products(self.x, sin, self.y, cos),
        }
    }

    #[inline]
    pub fn unrotated(self, rotation: Self) -> Self {
        self.rotated(Self { x: rotation.x, y: -rotation.y })
    }

    pub fn length(self) -> Real {
        Real::of(self.vec2().length())
    }

    /// From 1 to √2 times the length, with no square root.
    #[inline]
    pub fn rough_length(self) -> Real {
        self.x.abs() + self.y.abs()
    }

    /// The same direction with a length of 1. Zero stays zero.
    pub fn normalized(self) -> Self {
        Self::of(self.vec2().normalized())
    }

    /// What is left once the part along a `direction` of length 1 is taken out.
    pub fn without(self, direction: Self) -> Self {
        self - direction * self.dot(direction)
    }
}

impl Pose {
    #[inline]
    pub fn new(origin: Vec2, angle: Angle) -> Self {
        let rotation =
            if angle == Angle::ZERO { Vector::RIGHT } else { Vector::of(angle.direction()) };
        Self { origin: Vector::of(origin), rotation }
    }

    #[inline]
    pub fn to_world(self, local: Vector) -> Vector {
        self.origin + local.rotated(self.rotation)
    }

    #[inline]
    pub fn to_local(self, point: Vector) -> Vector {
        (point - self.origin).unrotated(self.rotation)
    }
}

/// The smallest box round some points, grown by a `margin`.
#[inline]
pub fn bounds(points: impl IntoIterator<Item = Vector>, margin: Real) -> Rect {
    let mut min = Vector { x: Real::FAR, y: Real::FAR };
    let mut max = -min;
    for point in points {
        min = Vector { x: min.x.min(point.x), y: min.y.min(point.y) };
        max = Vector { x: max.x.max(point.x), y: max.y.max(point.y) };
    }
    let margin = Vector { x: margin, y: margin };
    Rect { min: (min - margin).vec2(), max: (max + margin).vec2() }
}

/// The box that `start` covers on its way along `motion`.
#[inline]
pub fn swept(start: Rect, motion: Vector) -> Rect {
    let (min, max) = (Vector::of(start.min), Vector::of(start.max));
    bounds([min, max, min + motion, max + motion], Real::ZERO)
}

impl Add for Vector {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Neg for Vector {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl Mul<Real> for Vector {
    type Output = Self;
    #[inline]
    fn mul(self, scale: Real) -> Self {
        Self { x: self.x * scale, y: self.y * scale }
    }
}

impl AddAssign for Vector {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
