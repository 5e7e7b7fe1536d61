//! Lines with round ends.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::raster::Point;
use crate::raster::brush::{Brush, Runs};
use crate::raster::clip::Clip;
use crate::raster::lanes::{length, unit};

#[derive(Clone, Copy)]
pub struct Line {
    from: Point,
    /// To its other end.
    way: Point,
    width: f32,
    /// One over the square of its length.
    per_square: f32,
}

impl Line {
    pub fn new(from: Point, to: Point, width: f32) -> Self {
        let [run, rise] = [to[0] - from[0], to[1] - from[1]];
        let per_square = (run * run + rise * rise).max(f32::MIN_POSITIVE).recip();
        Self { from, way: [run, rise], width, per_square }
    }

    pub fn bounds(&self) -> Clip {
        let [x, y] = self.from;
        Clip::enclosing([[x, y], [x + self.way[0], y + self.way[1]]], self.reach())
    }

    #[simd]
    pub fn paint<S: Simd>(&self, mut brush: Brush<'_, S>) {
        let runs = self.runs(&brush);
        for row in brush.clip.rows() {
            brush.shade(row, runs.of(row), |px| self.at::<S>(px, row).0);
        }
    }

    /// Only the part of the line that is within reach of a row can touch it.
    #[inline(always)]
    pub fn runs<S: Simd>(&self, brush: &Brush<'_, S>) -> Runs {
        let Self { from: [x, y], way: [run, rise], .. } = *self;
        let reach = self.reach();
        brush.runs(
            #[inline(always)]
            |py| {
                let [first, last] = match rise == 0.0 {
                    true => [S::f32s::splat(brush.simd, 0.0), S::f32s::splat(brush.simd, 1.0)],
                    false => [(py - y - reach) / rise, (py - y + reach) / rise],
                };
                let [a, b] = [unit::<S>(first) * run + x, unit::<S>(last) * run + x];
                [a.min(b) - reach, a.max(b) + reach]
            },
        )
    }

    /// How much of a pixel it covers, once that is clamped, and how far along it that is, from 0 to 1.
    #[inline(always)]
    pub fn at<S: Simd>(&self, px: S::f32s, row: i32) -> (S::f32s, S::f32s) {
        let dx = px - self.from[0];
        let dy = row as f32 + 0.5 - self.from[1];
        let [run, rise] = self.way;
        let along = unit::<S>((dx * run + dy * rise) * self.per_square);
        let distance = length::<S>(along * run - dx, along * rise - dy);
        ((-distance + self.reach()).min(self.width), along)
    }

    /// How far from its middle line it can touch a pixel's middle.
    #[inline(always)]
    fn reach(&self) -> f32 {
        self.width / 2.0 + 0.5
    }
}
