//! The colours.

use dacapo_sim::{Angle, Color, fx};

use crate::state::Tanks;

pub const NIGHT: Color = Color::hex(0x080b14);
pub const PALE: Color = Color::hex(0xe8f0ff);
pub const DIM: Color = Color::hex(0x93a1c4);
pub const GREEN: Color = Color::hex(0x4fe0a0);
pub const PINK: Color = Color::hex(0xff5ca8);

/// Each maze has a colour of its own.
pub fn tint(game: &Tanks, saturation: i32, value: i32) -> Color {
    let hue =
        Angle::degrees([215, 265, 185, 235, 290][usize::from(game.level.wrapping_sub(1)) % 5]);
    Color::hsv(hue, fx(saturation) / 100, fx(value) / 100)
}
