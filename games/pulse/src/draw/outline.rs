//! Regular polygons, stars and dashed circles.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Vec2};

/// The corners of a regular polygon in a circle, from the one at `angle`.
pub fn corners(circle: Circle, sides: u8, angle: Angle) -> Vec<Vec2> {
    let corner = |index: u8| angle + Angle::ratio(index.into(), sides.into());
    (0..sides).map(|index| circle.center + corner(index).direction() * circle.radius).collect()
}

/// The same for a star, whose notches are at a `part` of its radius.
pub fn star(circle: Circle, points: u8, part: Fx, angle: Angle) -> Vec<Vec2> {
    let mut corners = corners(circle, points * 2, angle);
    corners.iter_mut().skip(1).step_by(2).for_each(|it| *it = circle.center.lerp(*it, part));
    corners
}

pub fn stroke(corners: &[Vec2], width: Fx, color: Color, picture: &mut Picture) {
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        picture.line(from, to, width, color);
    }
}

pub fn dashed_ring(circle: Circle, width: Fx, turned: Angle, color: Color, picture: &mut Picture) {
    let dashes = i64::from((circle.radius / 6).round().clamp(6, 40));
    for dash in 0..dashes {
        let [from, to] =
            [0, 1].map(|end| (turned + Angle::ratio(2 * dash + end, 2 * dashes)).direction());
        picture.line(
            circle.center + from * circle.radius,
            circle.center + to * circle.radius,
            width,
            color,
        );
    }
}
