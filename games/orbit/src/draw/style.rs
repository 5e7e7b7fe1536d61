//! The colours, and how a time is written, under both rules versions.

use std::fmt;

use dacapo_sim::{Color, Tick};

pub const PALE: Color = Color::hex(0xf0f3ff);
pub const DIM: Color = Color::hex(0xa3abd6);
pub const GOLD: Color = Color::hex(0xffd24a);
pub const MINT: Color = Color::hex(0x6cf5d8);
pub const EMBER: Color = Color::hex(0xff6a2c);
pub const ALARM: Color = Color::hex(0xff5a4c);
pub const NIGHT: Color = Color::hex(0x0c1030);

/// Ticks as seconds, to a hundredth.
pub fn time(ticks: u32) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{:.2} s", Tick(ticks).seconds().0))
}
