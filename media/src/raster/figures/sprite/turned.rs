//! Paints a sprite at any angle.
//!
//! Its texels must be fetched one by one. So the pixels of several rows are lined up with no gaps, and
//! each stage of the work goes through all of them before the next begins.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::{Sprite, Texels, tint_of};
use crate::raster::brush::{Brush, Runs};
use crate::raster::lanes::{Colors, LANES_MAX, Share};

/// Rows are lined up until they have this many pixels.
const BATCH: usize = 512;

/// What is known of each pixel that has been lined up.
#[derive(Default)]
pub struct Samples {
    count: usize,
    /// The index of its texel, or of the first of the four round it.
    indices: Vec<u32>,
    /// How far it is toward the next texel to the right, and the next below.
    right: Vec<u32>,
    down: Vec<u32>,
    /// How much of it is painted, if the sprite has a fringe.
    shown: Vec<u32>,
    /// The upper two of those four, and the lower two.
    upper: Vec<[u32; 2]>,
    lower: Vec<[u32; 2]>,
    colors: Vec<u32>,
}

impl Sprite {
    #[simd]
    pub(super) fn paint_turned<S: Simd>(&self, mut brush: Brush<'_, S>, samples: &mut Samples) {
        let Brush { simd, clip, ink, .. } = brush;
        let tint = tint_of(ink);
        let runs = self.place.runs(&brush, self.has_fringe);
        samples.make_room(BATCH + clip.columns().len() + LANES_MAX);
        let mut rows = clip.top..clip.top;
        while rows.end < clip.bottom {
            rows = self.line_up(&brush, &runs, rows.end, samples);
            if self.is_smooth {
                self.fetch_squares(samples);
                self.filter(simd, samples);
            } else {
                self.fetch_nearest(samples);
            }

            let mut colors = &samples.colors[..];
            for row in rows.clone() {
                let run = runs.of(row);
                brush.paint(row, run.clone(), |spot, under| {
                    let own = load(simd, colors, (spot.column - run.start) as usize);
                    Texels::<S>::new(Colors::of(own), tint, ink).over(under)
                });
                colors = &colors[run.len()..];
            }
        }
    }

    /// Takes a batch of rows from `top` on, and returns them.
    #[inline(always)]
    fn line_up<S: Simd>(
        &self,
        brush: &Brush<'_, S>,
        runs: &Runs,
        top: i32,
        samples: &mut Samples,
    ) -> Range<i32> {
        let Self { place, is_smooth, has_fringe, .. } = *self;
        let axes = self.axes();
        let stride = self.tile.stride() as u32;
        // These are as long as each other, so that one check of an index does for all.
        let indices = &mut samples.indices[..];
        let right = &mut samples.right[..indices.len()];
        let down = &mut samples.down[..indices.len()];
        let shown = &mut samples.shown[..indices.len()];
        let mut count = 0;
        let mut row = top;
        while row < brush.clip.bottom && count < BATCH {
            let run = runs.of(row);
            for (spot, first) in brush.spots(run.clone()).zip((count..).step_by(S::u32s::LEN)) {
                let own = place.own::<S>(spot.x, row);
                let [x, y] = [axes[0].places::<S>(own[0]), axes[1].places::<S>(own[1])];
                let lanes = first..first + S::u32s::LEN;
                (y.texel * stride + x.texel).store_slice(&mut indices[lanes.clone()]);
                if is_smooth {
                    x.toward_next.to_bits().store_slice(&mut right[lanes.clone()]);
                    y.toward_next.to_bits().store_slice(&mut down[lanes.clone()]);
                }
                if has_fringe {
                    place.shown::<S>(own).to_bits().store_slice(&mut shown[lanes]);
                }
            }
            count += run.len();
            row += 1;
        }
        samples.count = count;
        top..row
    }

    fn fetch_nearest(&self, samples: &mut Samples) {
        let texels = &self.tile.texels[..];
        for (color, &index) in samples.colors.iter_mut().zip(&samples.indices[..samples.count]) {
            *color = texels[index as usize];
        }
    }

    fn fetch_squares(&self, samples: &mut Samples) {
        // These are as long as each other, so that one check of an index does for both.
        let below = &self.tile.texels[self.tile.stride()..];
        let above = &self.tile.texels[..below.len()];
        let squares = samples.upper.iter_mut().zip(&mut samples.lower);
        for ((upper, lower), &index) in squares.zip(&samples.indices[..samples.count]) {
            let pair = index as usize..index as usize + 2;
            upper.copy_from_slice(&above[pair.clone()]);
            lower.copy_from_slice(&below[pair]);
        }
    }

    /// Blends the four texels round each pixel, and fades those in the fringe.
    #[inline(always)]
    fn filter<S: Simd>(&self, simd: S, samples: &mut Samples) {
        let lanes = S::u32s::LEN;
        let Samples { count, right, down, shown, upper, lower, colors, .. } = samples;
        let (right, down, shown, colors) = (&right[..], &down[..], &shown[..], &mut colors[..]);
        let (upper, lower) = (upper.as_flattened(), lower.as_flattened());
        for first in (0..*count).step_by(lanes) {
            let right = Share::from_bits(load(simd, right, first));
            let upper = Colors::<S>::within_pairs(load_pairs(simd, upper, first), right);
            let lower = Colors::<S>::within_pairs(load_pairs(simd, lower, first), right);
            let mut blend = upper.toward(lower, Share::from_bits(load(simd, down, first)));
            if self.has_fringe {
                blend = blend.faded(Share::from_bits(load(simd, shown, first)));
            }
            blend.pixels().store_slice(&mut colors[first..][..lanes]);
        }
    }
}

impl Samples {
    fn make_room(&mut self, pixels: usize) {
        if self.colors.len() < pixels {
            self.right.resize(pixels, 0);
            self.down.resize(pixels, 0);
            self.shown.resize(pixels, 0);
            self.indices.resize(pixels, 0);
            self.upper.resize(pixels, [0; 2]);
            self.lower.resize(pixels, [0; 2]);
            self.colors.resize(pixels, 0);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, values: &[u32], first: usize) -> S::u32s {
    S::u32s::from_slice(simd, &values[first..][..S::u32s::LEN])
}

/// A pair of texels for each lane, from the `first` pair on.
#[inline(always)]
fn load_pairs<S: Simd>(simd: S, texels: &[u32], first: usize) -> [S::u32s; 2] {
    [load(simd, texels, 2 * first), load(simd, texels, 2 * first + S::u32s::LEN)]
}
