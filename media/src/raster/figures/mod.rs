//! Figures: what is painted, in the canvas's own coordinates.
//!
//! Each knows its bounds, and paints as much of itself as is in a brush's clip. Most have a formula for the
//! distance to their edge. A pixel whose middle is half a pixel inside the edge is covered, and one that is
//! half a pixel outside is not.

mod effect;
mod line;
mod polygon;
mod rect;
mod round;
mod solid;
mod sprite;
mod stamp;

pub use effect::Effect;
use fearless_simd::prelude::*;
pub use line::Line;
pub use polygon::Polygon;
pub use rect::Rect;
pub use round::{Disc, Glow, Ring, Sector};
pub use solid::Solid;
pub use sprite::{Place, Sprite};
pub use stamp::Stamp;

use super::brush::Brush;
use super::clip::Clip;
use super::sheet::Sheet;

pub enum Figure {
    Disc(Disc),
    Glow(Glow),
    Ring(Ring),
    Line(Line),
    Rect(Rect),
    Polygon(Polygon),
    Stamp(Stamp),
    Sprite(Sprite),
    Effect(Effect),
    Solid(Solid),
}

/// What figures need beside the pixels of a band.
#[derive(Default)]
pub struct Scratch {
    width: usize,
    polygon_cells: Sheet<i32>,
    depths: solid::DepthBuffer,
    samples: sprite::Samples,
}

impl Figure {
    /// The pixels that it may change.
    #[inline]
    pub fn bounds(&self) -> Clip {
        match self {
            Self::Disc(disc) => disc.bounds(),
            Self::Glow(glow) => glow.bounds(),
            Self::Ring(ring) => ring.bounds(),
            Self::Line(line) => line.bounds(),
            Self::Rect(rect) => rect.bounds(),
            Self::Polygon(polygon) => polygon.bounds(),
            Self::Stamp(stamp) => stamp.bounds(),
            Self::Sprite(sprite) => sprite.bounds(),
            Self::Effect(effect) => effect.bounds(),
            Self::Solid(solid) => solid.bounds(),
        }
    }

    #[inline(always)]
    pub fn paint<S: Simd>(&self, brush: Brush<'_, S>, scratch: &mut Scratch) {
        match self {
            Self::Disc(disc) => disc.paint(brush),
            Self::Glow(glow) => glow.paint(brush),
            Self::Ring(ring) => ring.paint(brush),
            Self::Line(line) => line.paint(brush),
            Self::Rect(rect) => rect.paint(brush),
            Self::Polygon(it) => it.paint(brush, scratch.polygon_cells.rows(scratch.width)),
            Self::Stamp(stamp) => stamp.paint(brush),
            Self::Sprite(sprite) => sprite.paint(brush, &mut scratch.samples),
            Self::Effect(effect) => effect.paint(brush),
            Self::Solid(solid) => solid.paint(brush, &mut scratch.depths, scratch.width),
        }
    }
}

impl Scratch {
    /// Forgets the band before. The next is of a canvas of this width.
    pub fn begin_band(&mut self, width: usize) {
        self.width = width;
        self.depths.forget();
    }
}
