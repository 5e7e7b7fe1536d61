//! Where things are on the screen, which the rules must know to read the pointer.

use dacapo_sim::{Rect, Vec2, vec2};

/// A player with a screen of their own has the tank here. The pointer aims from this point.
pub const MIDDLE: Vec2 = vec2(360, 360);
pub const VIEW: Rect = Rect::new(0, 0, 720, 720);

pub fn button(density: u8) -> Rect {
    Rect::around(vec2(510 + 78 * (i32::from(density) - 3), 410), vec2(32, 32))
}

/// The density whose button on the title screen is at a point.
pub fn density_at(point: Vec2) -> Option<u8> {
    (1..=5).find(|&density| button(density).contains(point))
}
