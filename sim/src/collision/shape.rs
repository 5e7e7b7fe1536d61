//! The three shapes. Each is a convex core, a point, a box or a segment, with a radius round it.

use crate::math::{Circle, Fx, Rect, Vec2};
use crate::state::State;

/// The straight line between two points.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Segment {
    /// Its start.
    pub from: Vec2,
    /// Its end.
    pub to: Vec2,
}

/// Something that can collide. Circles and boxes are solid.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Its origin is its centre. With no radius it is a point.
    Circle(Circle),
    /// Its origin is its centre, and its sides follow the axes.
    Box(Rect),
    /// Its origin is its start.
    Segment(Segment),
}

impl Segment {
    /// A segment.
    pub const fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to }
    }

    /// The closed outline through some corners.
    pub fn outline<const N: usize>(corners: [Vec2; N]) -> [Self; N] {
        core::array::from_fn(|index| Self::new(corners[index], corners[(index + 1) % N]))
    }

    /// Its point that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        let way = self.way();
        match ((point - self.from).wide_dot(way), way.wide_dot(way)) {
            (..=0, _) => self.from,
            (along, whole) if along >= whole => self.to,
            (along, whole) => self.at(Fx::wide_ratio(along, whole)),
        }
    }

    /// The point that is `part` of the way along it.
    #[inline]
    pub fn at(self, part: Fx) -> Vec2 {
        self.from.lerp(self.to, part)
    }

    #[inline]
    pub(super) fn way(self) -> Vec2 {
        self.to - self.from
    }

    #[inline]
    pub(super) fn bounds(self) -> Rect {
        Rect { min: self.from, max: self.from }.union(Rect { min: self.to, max: self.to })
    }
}

impl Shape {
    /// A circle round (0, 0).
    pub const fn circle(radius: Fx) -> Self {
        Self::Circle(Circle::new(Vec2::ZERO, radius))
    }

    /// The centre of a circle or a box; the start of a segment.
    pub fn origin(self) -> Vec2 {
        match self {
            Self::Circle(circle) => circle.center,
            Self::Box(rect) => rect.center(),
            Self::Segment(segment) => segment.from,
        }
    }

    /// The same, moved.
    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        match self {
            Self::Circle(circle) => Self::Circle(Circle::new(circle.center + by, circle.radius)),
            Self::Box(rect) => Self::Box(rect.moved(by)),
            Self::Segment(Segment { from, to }) => Self::Segment(Segment::new(from + by, to + by)),
        }
    }

    /// The smallest box round it.
    #[inline]
    pub fn bounds(self) -> Rect {
        match self {
            Self::Circle(Circle { center, .. }) => {
                Rect { min: center, max: center }.grown(self.radius())
            }
            Self::Box(rect) => rect,
            Self::Segment(segment) => segment.bounds(),
        }
    }

    /// Its point that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        let core = self.core_nearest(point);
        if point.is_within(self.radius(), core) {
            point
        } else {
            core + (point - core).with_length(self.radius())
        }
    }

    pub(super) fn core_nearest(self, point: Vec2) -> Vec2 {
        match self {
            Self::Circle(circle) => circle.center,
            Self::Box(rect) => rect.nearest(point),
            Self::Segment(segment) => segment.nearest(point),
        }
    }

    #[inline]
    pub(super) fn radius(self) -> Fx {
        if let Self::Circle(circle) = self { circle.radius.max(Fx::ZERO) } else { Fx::ZERO }
    }

    /// The corners of its core.
    pub(super) fn corners(self) -> impl Iterator<Item = Vec2> {
        let (corners, count) = match self {
            Self::Circle(circle) => ([circle.center; 4], 1),
            Self::Box(rect) => (rect.corners(), 4),
            Self::Segment(Segment { from, to }) => ([from, to, to, to], 2),
        };
        corners.into_iter().take(count)
    }

    /// The sides of its core. A point has none.
    pub(super) fn sides(self) -> impl Iterator<Item = Segment> {
        let (sides, count) = match self {
            Self::Circle(_) => (Default::default(), 0),
            Self::Box(rect) => (Segment::outline(rect.corners()), 4),
            Self::Segment(segment) => ([segment; 4], 1),
        };
        sides.into_iter().take(count).filter(|side| side.from != side.to)
    }
}
