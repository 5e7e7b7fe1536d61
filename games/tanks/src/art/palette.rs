//! The colours.

use dacapo_sim::{Angle, Color, fx};

pub const NIGHT: Color = Color::hex(0x080b14);
pub const PALE: Color = Color::hex(0xe8f0ff);
pub const DIM: Color = Color::hex(0x93a1c4);
pub const GREEN: Color = Color::hex(0x4fe0a0);
pub const PINK: Color = Color::hex(0xff5ca8);
pub const RED: Color = Color::hex(0xff4040);
pub const PLATE: Color = Color::hex(0x121829);
pub const GROOVE: Color = Color::hex(0x28314d);
pub const WRECK: Color = Color::hex(0x3c4256);
pub const TRACK: Color = Color::hex(0x0b0e18);
pub const STEEL: Color = Color::hex(0x8492b4);

/// Each maze has a colour of its own. All are cool, so that the enemies stand out.
pub fn tint(level: u16, saturation: i32, value: i32) -> Color {
    let hue = Angle::degrees([215, 172, 224, 192, 150][usize::from(level.wrapping_sub(1)) % 5]);
    Color::hsv(hue, fx(saturation) / 100, fx(value) / 100)
}

pub fn shade(color: Color, percent: i32) -> Color {
    color.mix(NIGHT, fx(percent) / 100)
}
