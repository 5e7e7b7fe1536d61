//! Shapes at rest: whether they touch, where, and the shortest way apart.

use super::sweep::entry;
use super::{Segment, Shape};
use crate::math::{Circle, Fx, Rect, Vec2, vec2};

/// How one shape meets another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlap {
    /// Of the points that they share, the nearest to the first one's [origin](Shape::origin).
    pub point: Vec2,
    /// The direction of the shortest move that takes the first one clear. Its length is 1.
    pub normal: Vec2,
    /// How long that move is.
    pub depth: Fx,
}

impl Shape {
    /// Whether they share a point. Either way round, the answer is the same.
    pub fn touches(self, other: Self) -> bool {
        if !self.bounds().touches(other.bounds()) {
            return false;
        }
        match (self, other) {
            (Self::Circle(circle), shape) | (shape, Self::Circle(circle)) => circle
                .center
                .is_within(self.radius() + other.radius(), shape.core_nearest(circle.center)),
            // The bounds have tried the axes. All else that can part two cores is a segment's line.
            _ => straddles(self, other) && straddles(other, self),
        }
    }

    /// How it meets `other`, if it does. The other way round, the normal is the opposite, unless the
    /// two are the same shape.
    pub fn overlap(self, other: Self) -> Option<Overlap> {
        self.touches(other).then(|| {
            // Ties must fall the same way for both, so the work is always done in one order.
            let (normal, depth) = if order(self) <= order(other) {
                way_out(self, other)
            } else {
                let (normal, depth) = way_out(other, self);
                (-normal, depth)
            };
            Overlap { point: shared_point(self, other), normal, depth }
        })
    }
}

/// Whether `other` has corners on both sides of the line of a segment, or on it.
fn straddles(shape: Shape, other: Shape) -> bool {
    let Shape::Segment(line) = shape else { return true };
    let sides = || other.corners().map(|corner| line.way().wide_cross(corner - line.from));
    sides().any(|side| side >= 0) && sides().any(|side| side <= 0)
}

fn order(shape: Shape) -> (u8, [Fx; 4]) {
    match shape {
        Shape::Circle(Circle { center, radius }) => (0, [center.x, center.y, radius, radius]),
        Shape::Box(Rect { min, max }) => (1, [min.x, min.y, max.x, max.y]),
        Shape::Segment(Segment { from, to }) => (2, [from.x, from.y, to.x, to.y]),
    }
}

/// The shortest way out is across a side of one of them, or straight away from a circle's centre.
fn way_out(a: Shape, b: Shape) -> (Vec2, Fx) {
    let from_center = match a {
        Shape::Circle(circle) => circle.center - b.core_nearest(circle.center),
        _ => Vec2::ZERO,
    };
    let across = a.sides().take(2).chain(b.sides().take(2)).map(|side| side.way().perpendicular());
    let axes = [from_center].into_iter().chain(across).filter(|&axis| axis != Vec2::ZERO);
    let normals = axes.map(Vec2::normalized).chain([vec2(0, -1)]).flat_map(|axis| [axis, -axis]);
    let ways = normals.map(|normal| (normal, depth_along(a, b, normal)));
    let (normal, depth) = ways.min_by_key(|&(_, depth)| depth).unwrap_or_default();
    (normal, depth.max(Fx::ZERO))
}

/// How far `a` must go along `normal` to be wholly past `b`. If it is already, that is negative.
pub(super) fn depth_along(a: Shape, b: Shape, normal: Vec2) -> Fx {
    let origin = b.origin();
    let reach = |shape: Shape, way: Vec2| {
        let corners = shape.corners().map(|corner| (corner - origin).dot(way));
        corners.max().unwrap_or_default() + shape.radius()
    };
    reach(b, normal) + reach(a, -normal)
}

/// For shapes that touch. Where rounding loses a mere graze, the nearest pair of points stands in.
pub(super) fn shared_point(a: Shape, b: Shape) -> Vec2 {
    let origin = a.origin();
    let nearest = b.nearest(origin);
    let found = match a {
        Shape::Circle(_) => Some(nearest),
        _ if nearest == origin => Some(origin),
        Shape::Box(rect) if rect.nearest(nearest) == nearest => Some(nearest),
        Shape::Segment(segment) => first_along(segment, b),
        // Otherwise it is on the rim of the box: on the stretch of a side that is within `b`.
        Shape::Box(_) => {
            let within = |side: Segment| {
                let reversed = Segment::new(side.to, side.from);
                Some(Segment::new(first_along(side, b)?, first_along(reversed, b)?).nearest(origin))
            };
            a.sides().filter_map(within).min_by_key(|&point| point.distance(origin))
        }
    };
    found.unwrap_or_else(|| {
        let candidates = b.corners().map(|corner| a.nearest(corner)).chain(a.corners());
        candidates.min_by_key(|&point| point.distance(b.nearest(point))).unwrap_or(origin)
    })
}

fn first_along(segment: Segment, shape: Shape) -> Option<Vec2> {
    if shape.touches(Shape::Segment(Segment::new(segment.from, segment.from))) {
        return Some(segment.from);
    }
    entry(segment, shape, shape.radius()).map(|(part, _)| segment.at(part))
}
