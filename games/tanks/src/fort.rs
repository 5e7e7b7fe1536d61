//! The shape of a base: a core within four walls. The hashes of rules 1 depend on it.

use dacapo_sim::collision::Shape;
use dacapo_sim::{Angle, Fx, Rect, Vec2, fx, vec2};

/// What a whole wall can take.
pub const WALL_HITS: u8 = 6;
pub const CORE_RADIUS: Fx = fx(16);
/// From the core to the inside of a wall.
pub const INNER: i32 = 24;
/// How much of a wall one hit takes away.
pub const LAYER: i32 = 5;

/// The hits that each wall can still take: east, south, west and north.
pub type Walls = [u8; 4];

/// Each wall that stands, from the core. It is shorter and thinner with every hit.
pub fn wall_boxes(walls: Walls) -> impl Iterator<Item = (usize, Rect)> + Clone {
    walls.into_iter().enumerate().filter(|&(_, hits)| hits > 0).map(|(side, hits)| {
        let turn = Angle::QUARTER * side as i32;
        let outer = INNER + LAYER * i32::from(hits);
        let [a, b] = [vec2(INNER, -outer), vec2(outer, outer)].map(|it| it.rotated(turn));
        (side, Rect { min: a, max: a }.union(Rect { min: b, max: b }))
    })
}

/// The walls and the core, from the core.
pub fn shapes(walls: Walls) -> impl Iterator<Item = Shape> + Clone {
    wall_boxes(walls).map(|(_, wall)| Shape::Box(wall)).chain([Shape::circle(CORE_RADIUS)])
}

/// The wall that a point from the core is on. Walls overlap at the corners, and there it is the one
/// that the point is more in front of.
pub fn wall_at(walls: Walls, point: Vec2) -> Option<usize> {
    let squareness = |wall: Rect| -wall.center().dot(point) / wall.center().length();
    let struck = wall_boxes(walls).filter(|(_, wall)| wall.grown(Fx::HALF).contains(point));
    struck.min_by_key(|&(_, wall)| squareness(wall)).map(|(side, _)| side)
}
