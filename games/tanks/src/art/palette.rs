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

/// Each maze has a colour of its own: blue, sand, cyan, slate and indigo. None is that of a vehicle.
pub fn tint(level: u16, saturation: i32, value: i32) -> Color {
    const THEMES: [(i32, i32); 5] = [(215, 100), (32, 45), (193, 100), (220, 25), (228, 100)];
    let (hue, percent) = THEMES[usize::from(level.wrapping_sub(1)) % THEMES.len()];
    Color::hsv(Angle::degrees(hue), fx(saturation * percent) / 10_000, fx(value) / 100)
}

pub fn shade(color: Color, percent: i32) -> Color {
    color.mix(NIGHT, fx(percent) / 100)
}
