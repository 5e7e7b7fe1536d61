//! How far apart two hulls are, or how deeply they overlap.
//!
//! Two convex shapes are apart if all of one lies beyond some side of the other, and the side that
//! it lies furthest beyond gives the gap. Only where two corners face each other is the true gap
//! wider, and that matters only if a corner is round.

use super::hull::Hull;
use super::real::Real;
use super::vector::Vector;

/// A side of the second hull is taken only if it is this much better, so that two flat sides which
/// lie on each other do not take turns.
const PREFERENCE: Real = Real(1 << 18);

#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// Negative if they overlap.
    pub gap: Real,
    /// From the first hull toward the second.
    pub normal: Vector,
    pub feature: Feature,
}

/// What gave the normal.
#[derive(Clone, Copy, Debug)]
pub enum Feature {
    /// A side of the first hull.
    FirstSide(usize),
    /// A side of the second hull.
    SecondSide(usize),
    /// This corner of the first hull's core, which faces a corner of the second.
    Corner(Vector),
}

/// The separation of `first` from `second` once that has been moved by `shift`.
#[inline]
pub fn separation(first: &Hull, second: &Hull, shift: Vector) -> Separation {
    let (first_gap, first_side) = best_side(first, second, shift, -Real::FAR);
    let (second_gap, second_side) = best_side(second, first, -shift, first_gap + PREFERENCE);
    let (core_gap, normal, feature) = match (first_side, second_side) {
        (_, Some(side)) => (second_gap, -second.corners[side].normal, Feature::SecondSide(side)),
        (Some(side), None) => (first_gap, first.corners[side].normal, Feature::FirstSide(side)),
        (None, None) => {
            let centers = [first.corners[0].point, second.corners[0].point + shift];
            return between_corners(centers, first.radius + second.radius);
        }
    };
    let radii = first.radius + second.radius;
    if (first.is_round() || second.is_round()) && core_gap > -Real::TINY {
        let corners = match feature {
            Feature::FirstSide(side) => facing_corners(first, side, second, shift),
            Feature::SecondSide(side) => facing_corners(second, side, first, -shift)
                .map(|[own, other]| [other + shift, own + shift]),
            Feature::Corner(_) => None,
        };
        if let Some(corners) = corners {
            return between_corners(corners, radii);
        }
    }
    Separation { gap: core_gap - radii, normal, feature }
}

/// The side of `hull` that the core of `other` lies furthest beyond, if that is by more than `least`.
#[inline]
fn best_side(hull: &Hull, other: &Hull, shift: Vector, least: Real) -> (Real, Option<usize>) {
    let mut best = (least, None);
    for (index, side) in hull.sides().iter().enumerate() {
        let start = side.point - shift;
        let mut gap = Real::FAR;
        for corner in other.corners {
            gap = gap.min(side.normal.dot(corner.point - start));
            if gap <= best.0 {
                break;
            }
        }
        if gap > best.0 {
            best = (gap, Some(index));
        }
    }
    best
}

/// The corner of `hull` whose side faces most squarely against `normal`.
#[inline]
pub fn opposed_side(hull: &Hull, normal: Vector) -> usize {
    let sides = hull.corners.iter().enumerate();
    sides.min_by_key(|(_, corner)| corner.normal.dot(normal)).map_or(0, |(index, _)| index)
}

/// An end of a `side` of `hull` and an end of the side of `other` that is opposed to it, if each
/// lies past the other's end. Then no two points of the cores are nearer.
fn facing_corners(hull: &Hull, side: usize, other: &Hull, shift: Vector) -> Option<[Vector; 2]> {
    let ends = |hull: &Hull, side: usize| {
        let ([start, end], along) = (hull.side(side), hull.corners[side].normal.perpendicular());
        [(start, -along), (end, along)]
    };
    let opposed = ends(other, opposed_side(other, hull.corners[side].normal));
    ends(hull, side).into_iter().find_map(|(own, outward)| {
        opposed.into_iter().find_map(|(theirs, their_outward)| {
            let between = theirs + shift - own;
            let is_past = between.dot(outward) > Real::TINY;
            (is_past && between.dot(their_outward) < Real::TINY).then_some([own, theirs + shift])
        })
    })
}

fn between_corners([first, second]: [Vector; 2], radii: Real) -> Separation {
    let between = second - first;
    let normal = if between == Vector::ZERO { Vector::UP } else { between.normalized() };
    Separation { gap: normal.dot(between) - radii, normal, feature: Feature::Corner(first) }
}
