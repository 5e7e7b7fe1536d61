//! What every part of the picture needs to know.

use dacapo_sim::picture::Viewport;
use dacapo_sim::{Fx, Game, Rect, Tick, View};

use crate::rules1::content::Universe;
use crate::rules1::state::Orbit;

pub const SCREEN: Rect = Orbit::ABOUT.size.rect();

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
