//! Circles and upright rectangles.

use super::{Fx, Vec2, vec2};
use crate::State;

/// A disc, with its edge.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// From the middle to the edge.
    pub radius: Fx,
}

impl Circle {
    /// The circle of `radius` round `center`.
    pub const fn new(center: Vec2, radius: Fx) -> Self {
        Self { center, radius }
    }

    /// Whether the two touch or overlap.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.center.is_within(self.radius + other.radius, other.center)
    }
}

/// A rectangle whose sides follow the axes.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle with this top left corner and size, in whole numbers.
    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self {
            min: vec2(left, top),
            max: vec2(left.saturating_add(width), top.saturating_add(height)),
        }
    }

    /// The rectangle that reaches `half_size` either way from `center`.
    pub fn around(center: Vec2, half_size: Vec2) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    /// The width and the height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min.lerp(self.max, Fx::HALF)
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Vec2::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }
}
