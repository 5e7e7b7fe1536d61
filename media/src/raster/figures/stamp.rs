//! A mask that is painted at a whole pixel, as a letter is.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::raster::brush::Brush;
use crate::raster::clip::Clip;
use crate::raster::masks::Mask;

pub struct Stamp {
    mask: Arc<Mask>,
    /// Where the mask's first pixel goes.
    left: i32,
    top: i32,
}

impl Stamp {
    /// The mask's own origin goes to this pixel.
    pub fn new(mask: Arc<Mask>, x: i32, y: i32) -> Self {
        Self { left: x.saturating_add(mask.left), top: y.saturating_add(mask.top), mask }
    }

    /// The size of its mask.
    pub fn bytes(&self) -> usize {
        self.mask.bytes()
    }

    pub fn bounds(&self) -> Clip {
        Clip {
            left: self.left,
            top: self.top,
            right: self.left.saturating_add(self.mask.width),
            bottom: self.top.saturating_add(self.mask.height),
        }
    }

    #[simd]
    pub fn paint<S: Simd>(&self, mut brush: Brush<'_, S>) {
        let Brush { simd, ink, clip, .. } = brush;
        for row in clip.rows() {
            brush.paint(row, clip.columns(), |spot, under| {
                let levels = self.mask.levels_from(spot.column - self.left, row - self.top);
                let levels = S::i32s::from_fn(simd, |lane| levels[lane].into());
                let coverage = levels.to_float::<S::f32s>() * (1.0 / 255.0);
                ink.put(ink.colors(simd), ink.share(coverage), under)
            });
        }
    }
}
