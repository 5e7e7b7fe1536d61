//! The area of a convex shape, and how it is spread.

use dacapo_sim::{Fx, Vec2};

use super::hull::Hull;
use super::real::Real;

/// Integrals over an area, about the origin. Lengths should be near 1, so that their fourth powers
/// neither overflow nor vanish.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub area: Fx,
    /// Of the position.
    pub first: Vec2,
    /// Of the squared distance.
    pub second: Fx,
}

impl Moments {
    /// Those of a hull, about the point `origin`, and with `unit` as the unit of length.
    ///
    /// A hull is a triangle from the origin to each side, a rectangle on each side, and a sector of
    /// a circle at each corner.
    pub fn of(hull: &Hull, origin: Vec2, unit: Fx) -> Self {
        let radius = hull.radius.fx() / unit;
        let mut sum = Self::default();
        for (index, corner) in hull.corners.iter().enumerate() {
            let [start, end] = hull.side(index).map(|point| (point.vec2() - origin) / unit);
            let normal = corner.normal.vec2();
            let next_normal = hull.corners[(index + 1) % hull.corners.len()].normal.vec2();

            let area = start.cross(end) / 2;
            let second = area * (start.dot(start) + start.dot(end) + end.dot(end)) / 6;
            sum.add(Self { area, first: (start + end) * area / 3, second }, Fx::ONE);

            let length = start.distance(end);
            let area = length * radius;
            let second = area * (length * length + radius * radius) / 12;
            let rectangle = Self { area, first: Vec2::ZERO, second };
            sum.add(rectangle.moved((start + end + normal * radius) / 2), Fx::ONE);

            let turns = match hull.corners.len() {
                1 => Fx::ONE,
                _ => (next_normal.angle() - normal.angle()).signed_turns().abs(),
            };
            let area = Real::TAU.fx() * turns * radius * radius / 2;
            let first = (normal - next_normal).perpendicular() * (radius * radius * radius) / 3;
            sum.add(Self { area, first, second: area * radius * radius / 2 }.moved(end), Fx::ONE);
        }
        sum
    }

    pub fn add(&mut self, other: Self, weight: Fx) {
        self.area += other.area * weight;
        self.first += other.first * weight;
        self.second += other.second * weight;
    }

    /// The same area somewhere else, by the parallel axis theorem.
    fn moved(self, by: Vec2) -> Self {
        Self {
            area: self.area,
            first: self.first + by * self.area,
            second: self.second + self.first.dot(by) * 2 + self.area * by.dot(by),
        }
    }
}
