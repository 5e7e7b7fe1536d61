//! Puts colour on runs of pixels in one band, within a clip. Every figure is painted through this.

use std::ops::Range;

use dacapo_sim::Color;
use fearless_simd::prelude::*;

use super::canvas::pack;
use super::clip::Clip;
use super::lanes::{Colors, LANES_MAX, Share, brighten, middles, widen};
use super::sheet::{BAND_ROWS, Rows};

/// Where fewer pixels of a row than this are wholly covered, it is quicker to shade them with the rest.
pub const SOLID_MIN: usize = LANES_MAX;

/// A colour, and how it meets what is under it.
#[derive(Clone, Copy)]
pub struct Ink {
    pub color: Color,
    pub is_additive: bool,
}

pub struct Brush<'a, S: Simd> {
    pub simd: S,
    /// It lies within the band, and is not empty.
    pub clip: Clip,
    pub ink: Ink,
    pixels: Rows<'a, u32>,
}

/// The place in a row of one vector of a run.
#[derive(Clone, Copy)]
pub struct Spot<S: Simd> {
    /// That of its first pixel.
    pub column: i32,
    /// The middle of each pixel.
    pub x: S::f32s,
    /// Which of them are in the run. The others stay as they are.
    pub is_in_run: S::mask32s,
}

/// The spots of a run, from left to right.
pub struct Spots<S: Simd> {
    /// What is left of the run.
    run: Range<i32>,
    x: S::f32s,
}

/// For each row of a brush's clip, a run of its columns.
pub struct Runs {
    starts: [i32; BAND_ROWS],
    ends: [i32; BAND_ROWS],
    top: i32,
}

impl Ink {
    /// Whether it hides what it covers.
    #[inline]
    pub fn is_opaque(self) -> bool {
        self.color.a == 255 && !self.is_additive
    }

    /// The share of it that goes on a pixel that is wholly covered.
    #[inline(always)]
    pub fn strength(self) -> f32 {
        widen(self.color.a) as f32
    }

    /// How much of it goes on pixels that are covered so far, from 0 to 1.
    #[inline(always)]
    pub fn share<S: Simd>(self, coverage: S::f32s) -> Share<S> {
        Share::of_coverage(coverage, self.strength())
    }

    /// Its colour, with no alpha.
    #[inline(always)]
    pub fn colors<S: Simd>(self, simd: S) -> Colors<S> {
        Colors::all(simd, pack(self.color))
    }

    /// Puts a share of some colours on the pixels `under` them.
    #[inline(always)]
    pub fn put<S: Simd>(self, colors: Colors<S>, share: Share<S>, under: S::u32s) -> S::u32s {
        match self.is_additive {
            true => brighten::<S>(under, colors.part(share)),
            false => colors.over(under, share),
        }
    }
}

impl<'a, S: Simd> Brush<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, pixels: Rows<'a, u32>, clip: Clip, ink: Ink) -> Self {
        Self { simd, clip, ink, pixels }
    }

    /// The pixels of each row whose middles lie between two ends, which are given for the middles of the rows.
    #[inline(always)]
    pub fn runs(&self, ends: impl Fn(S::f32s) -> [S::f32s; 2]) -> Runs {
        let Clip { left, top, right, .. } = self.clip;
        let mut runs = Runs { starts: [0; BAND_ROWS], ends: [0; BAND_ROWS], top };
        for (index, row) in self.clip.rows().enumerate().step_by(S::f32s::LEN) {
            let [start, end] = ends(middles(self.simd, row));
            for (columns, x) in [(&mut runs.starts, start), (&mut runs.ends, end)] {
                // The second clamp is for what is not a number.
                let nearest: S::i32s = (x + 0.5).max(0.0).min(right as f32).to_int();
                nearest.max(left).min(right).store_slice(&mut columns[index..][..S::i32s::LEN]);
            }
        }
        runs
    }

    #[inline(always)]
    pub fn spots(&self, run: Range<i32>) -> Spots<S> {
        Spots { x: middles(self.simd, run.start), run }
    }

    /// Replaces the pixels of a spot, which must be of a run within the clip.
    #[inline(always)]
    pub fn paint_spot(&mut self, row: i32, spot: Spot<S>, paint: impl FnOnce(S::u32s) -> S::u32s) {
        let pixels = self.pixels.vector::<S>(row, spot.column);
        let under = S::u32s::from_slice(self.simd, pixels);
        spot.is_in_run.select(paint(under), under).store_slice(pixels);
    }

    /// Replaces a run of pixels, a spot at a time.
    #[inline(always)]
    pub fn paint(
        &mut self,
        row: i32,
        run: Range<i32>,
        mut paint: impl FnMut(Spot<S>, S::u32s) -> S::u32s,
    ) {
        for spot in self.spots(run) {
            self.paint_spot(
                row,
                spot,
                #[inline(always)]
                |under| paint(spot, under),
            );
        }
    }

    /// Covers each pixel of a run by the `coverage` of its middle's x, from 0 to 1.
    #[inline(always)]
    pub fn shade(&mut self, row: i32, run: Range<i32>, coverage: impl Fn(S::f32s) -> S::f32s) {
        let ink = self.ink;
        let colors = ink.colors(self.simd);
        self.paint(
            row,
            run,
            #[inline(always)]
            |spot, under| ink.put(colors, ink.share(coverage(spot.x)), under),
        );
    }

    /// Covers the `outer` runs by the `coverage` of an x and a row. Their `inner` parts are known to be covered.
    #[inline(always)]
    pub fn shade_edges(
        &mut self,
        outer: &Runs,
        inner: impl Fn(i32) -> Range<i32>,
        coverage: impl Fn(S::f32s, i32) -> S::f32s,
    ) {
        // A vector is slow to read just after part of it has been written, so a row is not done all at once.
        for row in self.clip.rows().filter(|&row| inner(row).len() >= SOLID_MIN) {
            self.cover(row, inner(row));
        }
        for row in self.clip.rows() {
            let outer = outer.of(row);
            let covered = Some(inner(row)).filter(|run| run.len() >= SOLID_MIN);
            let covered = covered.unwrap_or(outer.end..outer.end);
            for side in [outer.start..covered.start, covered.end..outer.end] {
                self.shade(
                    row,
                    side,
                    #[inline(always)]
                    |x| coverage(x, row),
                );
            }
        }
    }

    /// Covers each row of a spot by the same share.
    #[inline(always)]
    pub fn cover_column(&mut self, rows: Range<i32>, spot: Spot<S>, share: Share<S>) {
        let ink = self.ink;
        let colors = ink.colors(self.simd);
        for row in rows {
            self.paint_spot(
                row,
                spot,
                #[inline(always)]
                |under| ink.put(colors, share, under),
            );
        }
    }

    /// Covers a run wholly. It is at least [`SOLID_MIN`] long.
    #[inline(always)]
    pub fn cover(&mut self, row: i32, run: Range<i32>) {
        let Self { simd, ink, .. } = *self;
        let colors = ink.colors(simd);
        let share = ink.share(S::f32s::splat(simd, 1.0));
        if ink.is_opaque() {
            self.replace(
                row,
                run,
                #[inline(always)]
                |_| colors.pixels(),
            );
        } else {
            self.replace(
                row,
                run,
                #[inline(always)]
                |under| ink.put(colors, share, under),
            );
        }
    }

    /// Replaces a run that is at least a vector long. All but the first vector and the last are aligned in
    /// memory. Those two overlap the others, so they are read before any is written.
    #[inline(always)]
    fn replace(&mut self, row: i32, run: Range<i32>, paint: impl Fn(S::u32s) -> S::u32s) {
        let lanes = S::u32s::LEN;
        let unaligned = lanes - run.start as usize % lanes;
        let pixels = self.pixels.run(row, run);
        let last = pixels.len() - lanes;
        let head = paint(S::u32s::from_slice(self.simd, &pixels[..lanes]));
        let tail = paint(S::u32s::from_slice(self.simd, &pixels[last..]));
        for vector in pixels[unaligned..].chunks_exact_mut(lanes) {
            paint(S::u32s::from_slice(self.simd, vector)).store_slice(vector);
        }
        head.store_slice(&mut pixels[..lanes]);
        tail.store_slice(&mut pixels[last..]);
    }

    /// The pixels of a run, to be painted one by one.
    #[inline(always)]
    pub fn pixels(&mut self, row: i32, run: Range<i32>) -> &mut [u32] {
        self.pixels.run(row, run)
    }
}

/// This lets a function that takes a brush be marked `#[simd]`.
impl<S: Simd> ExtractToken for Brush<'_, S> {
    type S = S;

    #[inline(always)]
    fn token(&self) -> S {
        self.simd
    }
}

impl<S: Simd> Iterator for Spots<S> {
    type Item = Spot<S>;

    #[inline(always)]
    fn next(&mut self) -> Option<Spot<S>> {
        if self.run.is_empty() {
            return None;
        }
        let is_in_run = self.x.simd_lt(self.run.end as f32);
        let spot = Spot { column: self.run.start, x: self.x, is_in_run };
        self.run.start = self.run.start.wrapping_add(S::f32s::LEN as i32);
        self.x += S::f32s::LEN as f32;
        Some(spot)
    }
}

impl Runs {
    #[inline(always)]
    pub fn of(&self, row: i32) -> Range<i32> {
        let index = row.wrapping_sub(self.top) as usize % BAND_ROWS;
        self.starts[index]..self.ends[index]
    }
}
