//! Where things are, which both the rules and the drawing must know. The hashes of rules 1 depend on it.

use dacapo_sim::{Rect, Vec2, vec2};

/// A player with a screen of their own has the tank here. The pointer aims from this point.
pub const MIDDLE: Vec2 = vec2(360, 360);
pub const VIEW: Rect = Rect::new(0, 0, 720, 720);
/// A tank's outline as it faces along +x, with a tapered nose.
pub const HULL: [Vec2; 6] =
    [vec2(22, -7), vec2(22, 7), vec2(13, 15), vec2(-19, 15), vec2(-19, -15), vec2(13, -15)];
/// Where each player starts, from the middle of the maze.
pub const START_OFFSETS: [Vec2; 4] = [vec2(0, 0), vec2(80, 0), vec2(-80, 0), vec2(0, 80)];

/// One of the three cards that are offered between two mazes.
pub fn card(index: u8) -> Rect {
    Rect::around(vec2(510 + 270 * (i32::from(index) - 1), 380), vec2(122, 140))
}

pub fn button(density: u8) -> Rect {
    Rect::around(vec2(510 + 78 * (i32::from(density) - 3), 410), vec2(32, 32))
}

/// The density whose button on the title screen is at a point.
pub fn density_at(point: Vec2) -> Option<u8> {
    (1..=5).find(|&density| button(density).contains(point))
}
