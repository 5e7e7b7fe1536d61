//! Circles, upright rectangles and sizes.

use super::{Fx, Vec2, vec2};

/// A disc, with its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    #[inline]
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

    /// Whether they share a point, edges included.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        let across = (self.min.x <= other.max.x) & (other.min.x <= self.max.x);
        across & (self.min.y <= other.max.y) & (other.min.y <= self.max.y)
    }

    /// The same, moved.
    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The same, with every side further out by `margin`.
    #[inline]
    pub fn grown(self, margin: Fx) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Its point that is nearest to `point`.
    #[inline]
    pub fn nearest(self, point: Vec2) -> Vec2 {
        Vec2::new(point.x.min(self.max.x).max(self.min.x), point.y.min(self.max.y).max(self.min.y))
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }
}

/// A width and a height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Across.
    pub width: u16,
    /// Down.
    pub height: u16,
}

impl Size {
    /// A size.
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// The rectangle of this size at the origin.
    pub const fn rect(self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }
}
