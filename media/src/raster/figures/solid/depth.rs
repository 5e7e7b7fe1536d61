//! The depth buffer of a band. It holds scales, which change evenly across a flat face.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::raster::brush::Brush;
use crate::raster::clip::Clip;
use crate::raster::lanes::Colors;
use crate::raster::sheet::{BAND_ROWS, Rows, Sheet};

#[derive(Default)]
pub struct DepthBuffer {
    scales: Sheet<f32>,
    /// The layer that they are of.
    layer: Option<i32>,
    /// The columns that have been cleared for it. They grow as solids reach further.
    cleared: Range<i32>,
}

/// The scale of the nearest solid at each pixel.
pub struct Depths<'a>(Rows<'a, f32>);

/// What a solid has at a vector of pixels.
pub struct Fragment<S: Simd> {
    pub coverage: S::f32s,
    pub scale: S::f32s,
    pub colors: Colors<S>,
}

impl DepthBuffer {
    pub fn forget(&mut self) {
        self.layer = None;
    }

    /// Makes it ready for a solid within `clip`, and forgets the solids of any other layer.
    #[inline]
    pub fn enter(&mut self, layer: i32, clip: Clip, canvas_width: usize) -> Depths<'_> {
        if self.layer.replace(layer) != Some(layer) {
            self.cleared = clip.left..clip.left;
        }
        let mut rows = self.scales.rows(canvas_width);
        for columns in [clip.left..self.cleared.start, self.cleared.end..clip.right] {
            if !columns.is_empty() {
                (0..BAND_ROWS as i32).for_each(|row| rows.run(row, columns.clone()).fill(0.0));
            }
        }
        self.cleared = self.cleared.start.min(clip.left)..self.cleared.end.max(clip.right);
        Depths(rows)
    }
}

impl Depths<'_> {
    /// Paints what is not hidden of a run. `fragment` is given the x of each pixel's middle.
    #[inline(always)]
    pub fn paint<S: Simd>(
        &mut self,
        brush: &mut Brush<'_, S>,
        row: i32,
        run: Range<i32>,
        fragment: impl Fn(S::f32s) -> Fragment<S>,
    ) {
        let Brush { simd, ink, .. } = *brush;
        brush.paint(
            row,
            run,
            #[inline(always)]
            |spot, under| {
                let Fragment { coverage, scale, colors } = fragment(spot.x);
                let share = ink.share(coverage);
                let scales = self.0.vector::<S>(row, spot.column);
                let nearest = S::f32s::from_slice(simd, scales);
                let is_seen = scale.simd_ge(nearest) & spot.is_in_run;
                if ink.is_opaque() {
                    (is_seen & share.is_whole()).select(scale, nearest).store_slice(scales);
                }
                is_seen.select(ink.put(colors, share, under), under)
            },
        );
    }
}
