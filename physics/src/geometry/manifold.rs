//! The one or two points at which two hulls touch, or soon will.

use super::hull::Hull;
use super::real::Real;
use super::separation::{Feature, Separation, opposed_side};
use super::vector::Vector;

/// The sine of the angle by which a normal may stray into the range of a chain's next segment.
const STRAY: Real = Real::lit("0.01");

#[derive(Clone, Copy, Debug, Default)]
pub struct Manifold {
    /// From the first hull toward the second.
    pub normal: Vector,
    /// In their order along the normal's perpendicular, which lets the next tick find them again.
    points: [ContactPoint; 2],
    count: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ContactPoint {
    /// Half-way between the two surfaces.
    pub position: Vector,
    pub gap: Real,
}

impl Manifold {
    /// The points whose gap is within `margin`, for the same arguments that gave the `separation`.
    #[inline]
    pub fn new(
        first: &Hull,
        second: &Hull,
        shift: Vector,
        separation: Separation,
        margin: Real,
    ) -> Self {
        let mut manifold = Self { normal: separation.normal, ..Self::default() };
        let mut keep = |point: ContactPoint| {
            if point.gap <= margin {
                manifold.points[manifold.count] = point;
                manifold.count += 1;
            }
        };
        match separation.feature {
            Feature::Corner(corner) => {
                let position = corner + separation.normal * (first.radius + separation.gap.half());
                keep(ContactPoint { position, gap: separation.gap });
            }
            Feature::FirstSide(side) => {
                clip(first, side, second, shift).into_iter().flatten().for_each(keep);
            }
            Feature::SecondSide(side) => {
                for point in clip(second, side, first, -shift).into_iter().rev().flatten() {
                    keep(ContactPoint { position: point.position + shift, ..point });
                }
            }
        }
        manifold
    }

    #[inline]
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..self.count]
    }

    #[inline]
    pub fn points_mut(&mut self) -> &mut [ContactPoint] {
        &mut self.points[..self.count]
    }

    /// Half-way between its points.
    #[inline]
    pub fn middle(&self) -> Option<Vector> {
        let (first, last) = (self.points().first()?.position, self.points().last()?.position);
        let span = last - first;
        Some(first + Vector { x: span.x.half(), y: span.y.half() })
    }

    /// The smallest gap.
    #[inline]
    pub fn gap(&self) -> Real {
        self.points().iter().map(|point| point.gap).min().unwrap_or(Real::FAR)
    }

    /// The same with the two hulls exchanged.
    pub fn flip(&mut self) {
        self.normal = -self.normal;
        self.points_mut().reverse();
    }
}

/// A point that stands for where two hulls meet.
pub fn meeting_point(first: &Hull, second: &Hull, shift: Vector, separation: Separation) -> Vector {
    let margin = separation.gap + Real::TINY * 256;
    let middle = Manifold::new(first, second, shift, separation, margin).middle();
    // Two sharp corners can meet with no side across from either.
    middle.unwrap_or_else(|| {
        let goal = second.bounds().center() + shift.vec2();
        let corners = first.corners.iter().map(|corner| corner.point);
        corners.min_by_key(|corner| corner.vec2().distance(goal)).unwrap_or_default()
    })
}

/// The separation by which a chain's `segment` holds off `other`, or `None` if that is left to the
/// next segment.
///
/// A box that slides along a floor of segments sinks in a little, and so meets the end of the next
/// one. That is the ghost bump. An end may therefore push only in the directions between its two
/// segments' normals, and only where the chain bends away.
pub fn smoothed(
    segment: &Hull,
    other: &Hull,
    shift: Vector,
    found: Separation,
) -> Option<Separation> {
    let (Some(&[before, after]), Feature::SecondSide(_) | Feature::Corner(_)) =
        (segment.neighbors, found.feature)
    else {
        return Some(found);
    };
    let front = segment.corners[0];
    let (neighbor, sense) =
        if front.normal.cross(found.normal) < Real::ZERO { (before, -1) } else { (after, 1) };
    let bends_away = front.normal.cross(neighbor) * sense > Real::TINY;
    if bends_away {
        return (neighbor.cross(found.normal) * sense <= STRAY).then_some(found);
    }
    let gap = -other.extent(-front.normal, front.point - shift);
    Some(Separation { gap, normal: front.normal, feature: Feature::FirstSide(0) })
}

/// Cuts the side of `other` that is opposed to a `side` of `hull` down to the length of that side.
#[inline]
fn clip(hull: &Hull, side: usize, other: &Hull, shift: Vector) -> [Option<ContactPoint>; 2] {
    let [start, end] = hull.side(side);
    let normal = hull.corners[side].normal;
    let along = normal.perpendicular();
    let length = along.dot(end - start);

    // From here on, x runs along the side and y out of it. The opposed side runs the other way.
    let to_side = |point: Vector| {
        let offset = point + shift - start;
        Vector { x: along.dot(offset), y: normal.dot(offset) }
    };
    let [mut high, mut low] = other.side(opposed_side(other, normal)).map(to_side);
    if high.x < low.x {
        (low, high) = (high, low);
    }
    if high.x < -Real::TINY * 2 || low.x > length + Real::TINY * 2 {
        return [None; 2];
    }
    let span = high - low;
    if span.x > Real::TINY && (low.x < Real::ZERO || high.x > length) {
        let slope = span.y / span.x;
        let at = |x: Real| Vector { x, y: low.y + slope * (x - low.x) };
        (low, high) = (at(low.x.max(Real::ZERO)), at(high.x.min(length)));
    }

    let contact = |point: Vector| {
        let gap = point.y - hull.radius - other.radius;
        let local = Vector { x: point.x, y: hull.radius + gap.half() };
        let position = start + Vector { x: local.y, y: local.x }.rotated(normal);
        Some(ContactPoint { position, gap })
    };
    if other.corners.len() == 1 { [contact(low), None] } else { [contact(low), contact(high)] }
}
