//! A base's walls and core.

use dacapo_sim::{Angle, Color, Fx, Picture, Vec2, fx, vec2};

use super::palette::{PALE, shade};
use crate::fort::{CORE_RADIUS, INNER, LAYER, Walls, wall_boxes};

/// Its core throbs once for each whole number that `time` passes.
pub fn draw(place: Vec2, walls: Walls, color: Color, time: Fx, picture: &mut Picture) {
    picture.glow(place, fx(150), color.alpha(60)).additive();
    for (inset, darkness) in [(0, 0), (2, 62)] {
        for (_, wall) in wall_boxes(walls) {
            picture.rect(wall.moved(place).grown(-fx(inset)), shade(color, darkness));
        }
    }
    // A stripe for each hit that a wall can take.
    for (side, hits) in (0..).zip(walls) {
        for out in (1..i32::from(hits)).map(|stripe| INNER + LAYER * stripe) {
            let [from, to] =
                [-out, out].map(|it| place + vec2(out, it).rotated(Angle::QUARTER * side));
            picture.line(from, to, Fx::ONE, color.alpha(150));
        }
    }
    let throb = Angle::from_turns(time).sin();
    picture.glow(place, fx(44) + throb * 6, color).additive();
    picture.disc(place, CORE_RADIUS, color);
    let corner =
        |index| place + (Angle::from_turns(time / 4) + Angle::QUARTER * index).direction() * 12;
    picture.polygon(&[0, 1, 2, 3].map(corner), PALE);
}
