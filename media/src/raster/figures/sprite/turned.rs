//! Paints a sprite at any angle.
//!
//! Its texels must be fetched one by one. So the pixels of several rows are lined up with no gaps, and
//! each stage of the work goes through all of them before the next begins.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::{Sprite, Texels, tint_of};
use crate::raster::brush::{Brush, Runs};
use crate::raster::lanes::{Colors, LANES_MAX, Share, WHOLE};

/// Rows are lined up until they have this many pixels.
const BATCH: usize = 512;

/// What is known of each pixel that has been lined up.
#[derive(Default)]
pub struct Samples {
    count: usize,
    /// Where it is along the sprite's own two axes.
    along: Vec<f32>,
    athwart: Vec<f32>,
    /// The index of its texel, or of the first of the four round it.
    indices: Vec<u32>,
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
            self.find_indices(simd, samples);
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
                    let own = load::<S::u32s, S>(simd, colors, (spot.column - run.start) as usize);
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
        let Samples { along, athwart, .. } = samples;
        let (along, athwart) = (&mut along[..], &mut athwart[..]);
        let mut count = 0;
        let mut row = top;
        while row < brush.clip.bottom && count < BATCH {
            let run = runs.of(row);
            for (spot, first) in brush.spots(run.clone()).zip((count..).step_by(S::f32s::LEN)) {
                let own = self.place.own::<S>(spot.x, row);
                own[0].store_slice(&mut along[first..][..S::f32s::LEN]);
                own[1].store_slice(&mut athwart[first..][..S::f32s::LEN]);
            }
            count += run.len();
            row += 1;
        }
        samples.count = count;
        top..row
    }

    #[inline(always)]
    fn find_indices<S: Simd>(&self, simd: S, samples: &mut Samples) {
        let [across, down] = self.axes();
        let stride = self.tile.stride() as u32;
        let Samples { count, along, athwart, indices, .. } = samples;
        let (along, athwart, indices) = (&along[..], &athwart[..], &mut indices[..]);
        for first in (0..*count).step_by(S::u32s::LEN) {
            let column = across.places::<S>(load(simd, along, first)).texel;
            let row = down.places::<S>(load(simd, athwart, first)).texel;
            (row * stride + column).store_slice(&mut indices[first..][..S::u32s::LEN]);
        }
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
        let Self { place, has_fringe, .. } = *self;
        let [across, down] = self.axes();
        let Samples { count, along, athwart, upper, lower, colors, .. } = samples;
        let (along, athwart, colors) = (&along[..], &athwart[..], &mut colors[..]);
        let (upper, lower) = (upper.as_flattened(), lower.as_flattened());
        for first in (0..*count).step_by(S::u32s::LEN) {
            let own = [load(simd, along, first), load(simd, athwart, first)];
            let right = across.places::<S>(own[0]).toward_next;
            let upper = between(simd, &upper[2 * first..], right);
            let lower = between(simd, &lower[2 * first..], right);
            let mut blend = upper.toward(lower, down.places::<S>(own[1]).toward_next);
            if has_fringe {
                blend = blend.faded(Share::of_coverage(place.coverage::<S>(own), WHOLE.into()));
            }
            blend.pixels().store_slice(&mut colors[first..][..S::u32s::LEN]);
        }
    }
}

impl Samples {
    fn make_room(&mut self, pixels: usize) {
        if self.colors.len() < pixels {
            self.along.resize(pixels, 0.0);
            self.athwart.resize(pixels, 0.0);
            self.indices.resize(pixels, 0);
            self.upper.resize(pixels, [0; 2]);
            self.lower.resize(pixels, [0; 2]);
            self.colors.resize(pixels, 0);
        }
    }
}

#[inline(always)]
fn load<V: SimdBase<S>, S: Simd>(simd: S, values: &[V::Element], first: usize) -> V {
    V::from_slice(simd, &values[first..][..V::LEN])
}

/// A share of the way from the first to the second texel of each pair.
#[inline(always)]
fn between<S: Simd>(simd: S, pairs: &[u32], share: Share<S>) -> Colors<S> {
    let early: S::u32s = load(simd, pairs, 0);
    let late: S::u32s = load(simd, pairs, S::u32s::LEN);
    let (firsts, seconds) = early.deinterleave(late);
    Colors::of(firsts).toward(Colors::of(seconds), share)
}
