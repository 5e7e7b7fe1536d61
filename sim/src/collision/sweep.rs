//! Shapes on the move. Two convex cores first meet where a corner of one comes within their radii
//! of the other, so every sweep is a few casts of a point.

use super::{Segment, Shape};
use crate::math::{Fx, Vec2};

/// Where a moving shape first touches another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impact {
    /// How much of the move is made by then, from 0 to 1.
    pub part: Fx,
    /// Where they touch.
    pub point: Vec2,
    /// Away from the other shape there. Its length is 1.
    pub normal: Vec2,
}

impl Shape {
    /// Where it first touches `other` as it moves by `motion`, however fast it is and however thin
    /// they are. If they touch already, that is at once.
    pub fn sweep(self, motion: Vec2, other: Self) -> Option<Impact> {
        let bounds = self.bounds();
        if !bounds.union(bounds.moved(motion)).touches(other.bounds()) {
            return None;
        }
        if let Some(overlap) = self.overlap(other) {
            return Some(Impact { part: Fx::ZERO, point: overlap.point, normal: overlap.normal });
        }
        let radius = self.radius() + other.radius();
        let ours = self.corners().filter_map(|corner| {
            let (part, normal) = entry(Segment::new(corner, corner + motion), other, radius)?;
            Some(Impact { part, point: corner + motion * part - normal * self.radius(), normal })
        });
        // Against a circle, our one corner has tried them all.
        let corners = other.corners().filter(|_| !matches!(self, Self::Circle(_)));
        let theirs = corners.filter_map(|corner| {
            let (part, away) = entry(Segment::new(corner, corner - motion), self, radius)?;
            Some(Impact { part, point: corner - away * other.radius(), normal: -away })
        });
        ours.chain(theirs).min_by_key(|impact| impact.part)
    }
}

impl Segment {
    /// Where a ray along it first touches `shape`.
    pub fn cast(self, shape: Shape) -> Option<Impact> {
        Shape::Segment(Self::new(self.from, self.from)).sweep(self.way(), shape)
    }
}

/// The first impact of some `shapes` that move together, and the tag of the obstacle that it is with.
pub fn first_impact<T>(
    shapes: impl Iterator<Item = Shape> + Clone,
    motion: Vec2,
    obstacles: impl Iterator<Item = (T, Shape)>,
) -> Option<(T, Impact)> {
    let impacts = obstacles.filter_map(|(tag, obstacle)| {
        let impacts = shapes.clone().filter_map(|shape| shape.sweep(motion, obstacle));
        Some((tag, impacts.min_by_key(|impact| impact.part)?))
    });
    impacts.min_by_key(|(_, impact)| impact.part)
}

/// Where a point that begins outside first comes within `radius` of a shape's core, and the normal.
pub(super) fn entry(path: Segment, shape: Shape, radius: Fx) -> Option<(Fx, Vec2)> {
    let near = path.bounds().grown(radius);
    let sides = shape.sides().filter(|side| side.bounds().touches(near));
    let corners = shape.corners().filter(|&corner| near.nearest(corner) == corner);
    let entries = sides.filter_map(|side| through_side(path, side, radius));
    entries
        .chain(corners.filter_map(|corner| through_circle(path, corner, radius)))
        .min_by_key(|it| it.0)
}

/// Through the side, moved out by `radius` toward the path's start. With no radius the test is
/// exact, so nothing slips through the joint of two sides.
fn through_side(path: Segment, side: Segment, radius: Fx) -> Option<(Fx, Vec2)> {
    let (motion, way) = (path.way(), side.way());
    let closing = motion.wide_cross(way);
    if closing == 0 {
        return None;
    }
    let normal = way.perpendicular().normalized() * closing.signum() as i32;
    let start = side.from + normal * radius - path.from;
    // path.from + motion t = side.from + way u, crossed with `way` and then with `motion`.
    let [t, u] = [way, motion].map(|it| start.wide_cross(it) * closing.signum());
    let whole = closing.abs();
    // Rounding can put a start that is only just outside a hair within. It enters at once.
    let is_hair_within = t < 0 && (side.from - path.from).wide_cross(way) * closing.signum() >= 0;
    let is_hit = (t >= 0 || is_hair_within) && t <= whole && (0..=whole).contains(&u);
    let is_hit = is_hit && (t >= 0 || start.dot(normal) <= Fx::EPSILON * 4096);
    is_hit.then(|| (Fx::wide_ratio(t.max(0), whole), normal))
}

fn through_circle(path: Segment, center: Vec2, radius: Fx) -> Option<(Fx, Vec2)> {
    let motion = path.way();
    let toward = center - path.from;
    let length = motion.length();
    let [along, miss] = [motion.wide_dot(toward), motion.wide_cross(toward)]
        .map(|product| Fx::quotient(product, length.to_bits().into()));
    if along <= Fx::ZERO || miss.abs() > radius {
        return None;
    }
    let half_chord = Fx::saturate((radius.wide_mul(radius) - miss.wide_mul(miss)).isqrt());
    let distance = (along - half_chord).max(Fx::ZERO);
    (distance <= length).then(|| {
        let part = distance / length;
        let outward = if radius == Fx::ZERO { -motion } else { path.at(part) - center };
        (part, if outward == Vec2::ZERO { -motion } else { outward }.normalized())
    })
}
