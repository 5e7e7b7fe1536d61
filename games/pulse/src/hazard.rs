//! `Hazard`: the outline of something that hurts, at one moment.

use dacapo_sim::{Angle, Circle, Fx, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    Disc(Circle),
    /// All that is outside a circle.
    Outside(Circle),
    /// A stroke with round ends. Its `way` is of length 1.
    Bar {
        from: Vec2,
        way: Vec2,
        length: Fx,
        half_width: Fx,
    },
    /// A stroke along a circle, but for `gap_turns` that are centred on `gap`.
    Ring {
        circle: Circle,
        half_width: Fx,
        gap: Angle,
        gap_turns: Fx,
    },
    /// A regular polygon in a circle, with a corner at `angle`.
    Polygon {
        circle: Circle,
        sides: u8,
        angle: Angle,
    },
}

impl Hazard {
    /// How far a point is from its edge, which is less than nothing inside it. That is exact up to
    /// `enough`, and beyond a polygon's corners a little short.
    pub fn clearance(&self, point: Vec2, enough: Fx) -> Fx {
        match *self {
            Self::Disc(circle) | Self::Polygon { circle, .. } if is_far(circle, point, enough) => {
                enough
            }
            Self::Disc(circle) => circle.center.distance(point) - circle.radius,
            Self::Outside(circle) => circle.radius - circle.center.distance(point),
            Self::Bar { from, way, length, half_width } => {
                let offset = point - from;
                let along = offset.dot(way);
                if (Fx::ZERO..=length).contains(&along) {
                    offset.cross(way).abs() - half_width
                } else {
                    offset.distance(way * along.clamp(Fx::ZERO, length)) - half_width
                }
            }
            Self::Ring { circle, half_width, gap, gap_turns } => {
                let offset = point - circle.center;
                let across = (offset.length() - circle.radius).abs() - half_width;
                if across >= enough {
                    return across;
                }
                let from_gap = (offset.angle() - gap).signed_turns();
                if from_gap.abs() >= gap_turns / 2 {
                    return across;
                }
                let side = if from_gap < Fx::ZERO { -gap_turns } else { gap_turns };
                let nearer_end = (gap + Angle::from_turns(side / 2)).direction() * circle.radius;
                offset.distance(nearer_end) - half_width
            }
            Self::Polygon { circle, sides, angle } => {
                let offset = point - circle.center;
                let half_sides = 2 * i64::from(sides);
                let apothem = circle.radius * Angle::ratio(1, half_sides).cos();
                let normals =
                    (1..half_sides).step_by(2).map(|it| angle + Angle::ratio(it, half_sides));
                normals.map(|normal| offset.dot(normal.direction())).max().unwrap_or(enough)
                    - apothem
            }
        }
    }
}

/// A quick test, which saves most square roots.
fn is_far(circle: Circle, point: Vec2, enough: Fx) -> bool {
    let offset = point - circle.center;
    offset.x.abs().max(offset.y.abs()) > circle.radius + enough
}

#[cfg(test)]
mod tests {
    use dacapo_sim::{fx, vec2};

    use super::*;

    fn clearances<const N: usize>(hazard: Hazard, points: [(i32, i32); N]) -> [i32; N] {
        points.map(|(x, y)| hazard.clearance(vec2(x, y), fx(99)).round())
    }

    #[test]
    fn a_ring_is_harmless_in_its_gap_but_for_its_two_ends() {
        let circle = Circle::new(Vec2::ZERO, fx(100));
        let ring = Hazard::Ring {
            circle,
            half_width: fx(5),
            gap: Angle::ZERO,
            gap_turns: Fx::ratio(1, 6),
        };
        assert_eq!(clearances(ring, [(-100, 0), (0, 80), (100, 0), (87, -50)]), [-5, 15, 47, -5]);
    }

    #[test]
    fn a_bar_has_round_ends_and_a_square_has_flat_sides() {
        let bar =
            Hazard::Bar { from: Vec2::ZERO, way: vec2(1, 0), length: fx(50), half_width: fx(5) };
        assert_eq!(clearances(bar, [(20, -9), (80, 40), (-5, 0)]), [4, 45, 0]);
        let circle = Circle::new(Vec2::ZERO, Fx::lit("70.71"));
        let square = Hazard::Polygon { circle, sides: 4, angle: Angle::degrees(45) };
        assert_eq!(clearances(square, [(0, 0), (60, 0), (45, 45), (0, -50)]), [-50, 10, -5, 0]);
    }
}
