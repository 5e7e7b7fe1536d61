//! Puts one colour on runs of pixels, within a clip. Every shape is painted through this.

use std::ops::Range;

use dacapo_sim::Color;
use multiversion::multiversion;

use super::canvas::{Canvas, pack};
use super::limit::Limit;
use super::masks::Mask;

/// Pixels in a vector. A mask whose width is a multiple of this is the quickest to stamp.
pub const LANES: usize = 8;

/// Whole pixels, without the right and bottom edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clip {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

pub struct Brush<'a> {
    canvas: &'a mut Canvas,
    /// It lies within the canvas.
    pub clip: Clip,
    paint: Paint,
}

#[derive(Clone, Copy)]
struct Paint {
    color: u32,
    /// From 0 to 256, so that a shift can stand for a division.
    alpha: u32,
    is_additive: bool,
}

impl Clip {
    pub fn of(canvas: &Canvas) -> Self {
        let (width, height) = canvas.size();
        Self { left: 0, top: 0, right: width.into(), bottom: height.into() }
    }

    pub fn within(self, outer: Self) -> Self {
        Self {
            left: self.left.max(outer.left),
            top: self.top.max(outer.top),
            right: self.right.min(outer.right),
            bottom: self.bottom.min(outer.bottom),
        }
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// The rows whose middles lie between two heights.
    pub fn rows(self, top: f32, bottom: f32) -> Range<i32> {
        between(top, bottom, self.top..self.bottom)
    }

    /// The columns whose middles lie between two distances.
    pub fn columns(self, left: f32, right: f32) -> Range<i32> {
        between(left, right, self.left..self.right)
    }
}

fn between(low: f32, high: f32, limits: Range<i32>) -> Range<i32> {
    // No limit is negative, so this rounds as well as `round`, which is a call on the baseline processor.
    let start = ((low + 0.5) as i32).max(limits.start).min(limits.end);
    start..((high + 0.5) as i32).min(limits.end).max(start)
}

impl<'a> Brush<'a> {
    pub fn new(canvas: &'a mut Canvas, clip: Clip, color: Color, is_additive: bool) -> Self {
        let paint = Paint { color: pack(color), alpha: widen(color.a), is_additive };
        Self { canvas, clip, paint }
    }

    pub fn is_additive(&self) -> bool {
        self.paint.is_additive
    }

    /// Whether it hides what it covers.
    pub fn is_opaque(&self) -> bool {
        self.paint.alpha == 256 && !self.paint.is_additive
    }

    /// Covers the whole clip.
    pub fn fill(&mut self) {
        for y in self.clip.top..self.clip.bottom {
            self.solid(y, self.clip.left..self.clip.right);
        }
    }

    /// Covers a run of pixels, which must be within the clip.
    pub fn solid(&mut self, y: i32, columns: Range<i32>) {
        let paint = self.paint;
        let is_opaque = self.is_opaque();
        let pixels = self.run(y, &columns);
        if is_opaque {
            pixels.fill(paint.color);
        } else {
            composite(paint, pixels, |_| 256);
        }
    }

    /// Covers each pixel of a run by `coverage` of its middle's x, from 0 to 1.
    #[inline]
    pub fn shade(&mut self, y: i32, columns: Range<i32>, coverage: impl Fn(f32) -> f32) {
        let first = columns.start as f32 + 0.5;
        composite(self.paint, self.run(y, &columns), |index| {
            level_of(coverage(first + index as i32 as f32))
        });
    }

    /// As [`shade`](Self::shade), where the `inner` part of the run is known to be covered.
    #[inline]
    pub fn shade_round(
        &mut self,
        y: i32,
        (outer, inner): (Range<i32>, Range<i32>),
        coverage: impl Fn(f32) -> f32,
    ) {
        if inner.is_empty() {
            return self.shade(y, outer, coverage);
        }
        self.shade(y, outer.start..inner.start, &coverage);
        self.shade(y, inner.end..outer.end, &coverage);
        self.solid(y, inner);
    }

    /// Paints through a mask whose own origin goes to this pixel.
    pub fn stamp(&mut self, mask: &Mask, x: i32, y: i32) {
        let (left, top) = (x.saturating_add(mask.left), y.saturating_add(mask.top));
        let (right, bottom) = (left.saturating_add(mask.width), top.saturating_add(mask.height));
        let seen = Clip { left, top, right, bottom }.within(self.clip);
        if seen.is_empty() {
            return;
        }
        let first = (seen.top - top) * mask.width + seen.left - left;
        let pitch = usize::from(self.canvas.size().0);
        let width = (seen.right - seen.left) as usize;
        let pixels = &mut self.canvas.rows_mut(seen.top as usize..seen.bottom as usize)
            [seen.left as usize..];
        stamp(
            pixels,
            pitch,
            width,
            &mask.levels[first as usize..],
            mask.width as usize,
            self.paint,
        );
    }

    /// The pixels of a run, which must be within the clip.
    #[inline]
    pub fn run(&mut self, y: i32, columns: &Range<i32>) -> &mut [u32] {
        if columns.is_empty() {
            return &mut [];
        }
        &mut self.canvas.rows_mut(y as usize..y as usize + 1)
            [columns.start as usize..columns.end as usize]
    }
}

/// Here and below, the vector versions do the same operations in the same order, to the same pixels.
#[multiversion(targets("x86_64+avx2"))]
fn composite<F: Fn(usize) -> u32>(paint: Paint, pixels: &mut [u32], level: F) {
    paint.composite(pixels, level);
}

/// `pixels` has a row every `pitch`, and `levels` every `stride`. It goes down one strip after another,
/// since a row of a known width compiles to a single vector.
#[multiversion(targets("x86_64+avx2"))]
fn stamp(
    pixels: &mut [u32],
    pitch: usize,
    width: usize,
    levels: &[u8],
    stride: usize,
    paint: Paint,
) {
    let whole = width / LANES * LANES;
    for left in (0..whole).step_by(LANES) {
        for (pixels, levels) in pixels[left..].chunks_mut(pitch).zip(levels[left..].chunks(stride))
        {
            let levels = &levels[..LANES];
            paint.composite(&mut pixels[..LANES], |index| widen(levels[index]));
        }
    }
    if whole < width {
        for (pixels, levels) in pixels.chunks_mut(pitch).zip(levels.chunks(stride)) {
            paint.composite(&mut pixels[whole..width], |index| widen(levels[whole + index]));
        }
    }
}

/// From a coverage to 0..=256. Adding 2²³ leaves the nearest whole number in a float's low bits, which,
/// unlike a cast, can be vectorised.
#[inline(always)]
pub fn level_of(coverage: f32) -> u32 {
    (coverage.at_least(0.0).at_most(1.0) * 256.0 + 8_388_608.0).to_bits() & 0x1ff
}

#[inline]
pub fn widen(level: u8) -> u32 {
    u32::from(level) + u32::from(level >> 7)
}

/// Sums are written as wrapping so that overflow checks cannot keep them from being vectorised.
impl Paint {
    #[inline(always)]
    fn composite(self, pixels: &mut [u32], level: impl Fn(usize) -> u32) {
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        let (pixels, level) = {
            let done =
                super::simd128::composite(pixels, self.color, self.alpha, self.is_additive, &level);
            (&mut pixels[done..], move |index: usize| level(done.wrapping_add(index)))
        };
        let strength = |index| level(index).wrapping_mul(self.alpha) >> 8;
        if self.is_additive {
            for (index, pixel) in pixels.iter_mut().enumerate() {
                *pixel = brighten(*pixel, mix(0, self.color, strength(index)));
            }
        } else {
            for (index, pixel) in pixels.iter_mut().enumerate() {
                *pixel = mix(*pixel, self.color, strength(index));
            }
        }
    }
}

/// `part`/256 of the way from one colour to another. Red and blue are far enough apart to share
/// one product.
#[inline(always)]
pub fn mix(from: u32, to: u32, part: u32) -> u32 {
    let lanes = |mask: u32| {
        let change = (to & mask).wrapping_sub(from & mask).wrapping_mul(part);
        let half = (mask & 0x01_01_01) << 7;
        (((from & mask) << 8 | half).wrapping_add(change) >> 8) & mask
    };
    lanes(0xff_00_ff) | lanes(0x00_ff_00)
}

/// The sum of two colours. A channel's carry, less itself shifted down, is a full channel.
#[inline(always)]
pub fn brighten(under: u32, light: u32) -> u32 {
    let lanes = |mask: u32| {
        let sum = (under & mask).wrapping_add(light & mask);
        let carries = sum & !mask;
        (sum | carries.wrapping_sub(carries >> 8)) & mask
    };
    lanes(0xff_00_ff) | lanes(0x00_ff_00)
}
