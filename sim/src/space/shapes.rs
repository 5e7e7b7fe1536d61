//! Spheres, boxes, planes and rays.

use super::Vec3;
use crate::math::Fx;
use crate::state::State;

/// A ball, with its surface.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sphere {
    /// The middle.
    pub center: Vec3,
    /// From the middle to the surface.
    pub radius: Fx,
}

/// A box whose edges follow the axes.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cuboid {
    /// The corner that is least on each axis.
    pub min: Vec3,
    /// The opposite one.
    pub max: Vec3,
}

/// A flat surface with no end.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plane {
    /// Any point on it.
    pub point: Vec3,
    /// At right angles to it.
    pub normal: Vec3,
}

/// A line that begins at a point, and has no end.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    /// Where it begins.
    pub origin: Vec3,
    /// Which way it runs. Any length will do.
    pub direction: Vec3,
}

impl Sphere {
    /// The sphere of `radius` round `center`.
    pub const fn new(center: Vec3, radius: Fx) -> Self {
        Self { center, radius }
    }

    /// Whether the two touch or overlap.
    pub fn touches(self, other: Self) -> bool {
        self.center.is_within(self.radius + other.radius, other.center)
    }

    /// The point of a box that is nearest to its middle, if it touches the box.
    pub fn contact(self, cuboid: Cuboid) -> Option<Vec3> {
        Some(cuboid.nearest(self.center)).filter(|&it| self.center.is_within(self.radius, it))
    }
}

impl Cuboid {
    /// The box that reaches `half_size` either way from `center`.
    pub fn around(center: Vec3, half_size: Vec3) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    /// Its point that is nearest to `point`.
    pub fn nearest(self, point: Vec3) -> Vec3 {
        point.zip(self.max, Ord::min).zip(self.min, Ord::max)
    }

    /// Whether they share a point, surfaces included.
    pub fn touches(self, other: Self) -> bool {
        let (low, high) = (self.min.zip(other.min, Ord::max), self.max.zip(other.max, Ord::min));
        low.x <= high.x && low.y <= high.y && low.z <= high.z
    }
}

impl Plane {
    /// All that is at height 0.
    pub const GROUND: Self = Self { point: Vec3::ZERO, normal: Vec3::UP };
}

impl Ray {
    /// Where it meets a plane, from either side; `None` if it runs along it or away.
    pub fn hit(self, plane: Plane) -> Option<Vec3> {
        let gap = (plane.point - self.origin).dot(plane.normal);
        let lengths = gap.checked_div(self.direction.dot(plane.normal))?;
        (lengths >= Fx::ZERO).then(|| self.origin + self.direction * lengths)
    }
}
