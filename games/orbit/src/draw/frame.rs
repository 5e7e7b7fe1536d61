//! The colours, and what every part of the picture needs to know.

use std::fmt;

use dacapo_sim::picture::Viewport;
use dacapo_sim::{Color, Fx, Game, Rect, Tick, View};

use crate::content::Universe;
use crate::state::Orbit;

pub const SCREEN: Rect = Orbit::ABOUT.size.rect();
pub const PALE: Color = Color::hex(0xf0f3ff);
pub const DIM: Color = Color::hex(0xa3abd6);
pub const GOLD: Color = Color::hex(0xffd24a);
pub const MINT: Color = Color::hex(0x6cf5d8);

/// What every part of the picture needs to know.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub game: &'a Orbit,
    pub universe: &'a Universe,
    pub view: &'a View,
    pub now: Tick,
    pub area: Rect,
}

impl Frame<'_> {
    /// Its area, in the units of the screen.
    pub fn flat(&self) -> Viewport {
        Viewport { area: self.area, origin: self.area.min, zoom: Fx::ONE }
    }
}

/// Ticks as seconds, to a hundredth.
pub fn time(ticks: u32) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{:.2} s", Tick(ticks).seconds().0))
}
