//! Runs a game's own function for each pixel of a circle.

use dacapo_sim::picture::{self, Texel};
use dacapo_sim::{Color, Tick};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::raster::Point;
use crate::raster::brush::Brush;
use crate::raster::canvas::{Canvas, pack};
use crate::raster::clip::Clip;
use crate::raster::lanes::{half_chord, widen};

/// An effect can read this far out, in radii.
const REACH: f32 = 1.125;
const RIM: i64 = Texel::RADIUS as i64;
/// Places are worked out in whole numbers, with this many bits of fraction. A fine pixel is one such part.
const FINE_BITS: u32 = 24;
const FINE: f64 = (1 << FINE_BITS) as f64;

pub struct Effect {
    center: Point,
    radius: f32,
    function: picture::Effect,
    tick: Tick,
    backdrop: Box<Backdrop>,
}

/// A copy of what was there before an effect.
struct Backdrop {
    pixels: Vec<u32>,
    /// Its last column, and its last row.
    last: [usize; 2],
    /// Where the effect's middle is in it, and how long one of the effect's units is, in fine pixels.
    center: [i64; 2],
    unit: i64,
}

impl Effect {
    /// The pixels that an effect on a circle may read.
    pub fn reach(center: Point, radius: f32) -> Clip {
        Clip::around(center, radius * REACH)
    }

    /// It reads an `area` of the canvas as that is now. The area must not be empty.
    pub fn new(
        (center, radius): (Point, f32),
        (function, tick): (picture::Effect, Tick),
        canvas: &Canvas,
        area: Clip,
    ) -> Self {
        let mut pixels = Vec::with_capacity(area.area());
        for row in area.rows() {
            pixels.extend(&canvas.row(row as usize)[area.left as usize..area.right as usize]);
        }
        let fine = |pixels: f32| (f64::from(pixels) * FINE) as i64;
        let backdrop = Box::new(Backdrop {
            pixels,
            last: [area.columns().len() - 1, area.rows().len() - 1],
            center: [fine(center[0] - area.left as f32), fine(center[1] - area.top as f32)],
            unit: fine(radius / Texel::RADIUS as f32),
        });
        Self { center, radius, function, tick, backdrop }
    }

    pub fn bounds(&self) -> Clip {
        Clip::around(self.center, self.radius)
    }

    #[simd]
    pub fn paint<S: Simd>(&self, mut brush: Brush<'_, S>) {
        let [x, y] = self.center;
        let runs = brush.runs(|py| {
            let half = half_chord::<S>(self.radius, py - y);
            [-half + x, half + x]
        });
        for row in brush.clip.rows() {
            let run = runs.of(row);
            self.paint_run(brush.pixels(row, run.clone()), row, run.start);
        }
    }

    #[inline(never)]
    fn paint_run(&self, pixels: &mut [u32], row: i32, first_column: i32) {
        let [x, y] = self.center;
        let per_pixel = Texel::RADIUS as f32 / self.radius;
        let units = |pixels: f32| (f64::from(pixels * per_pixel) * FINE) as i64;
        let along = |fine: i64| (fine / FINE as i64).clamp(-RIM, RIM) as i32;
        let backdrop = &*self.backdrop;
        let under = |across: i32, down: i32| backdrop.at(across, down);
        let y = along(units(row as f32 + 0.5 - y));
        let mut texel = Texel { x: 0, y, tick: self.tick, under: &under };
        let mut fine_x = units(first_column as f32 + 0.5 - x);
        let step = units(1.0);
        for pixel in pixels {
            texel.x = along(fine_x);
            fine_x = fine_x.saturating_add(step);
            match (self.function)(&texel) {
                Some(color) if color.a == 255 => *pixel = pack(color),
                Some(color) => *pixel = mix(*pixel, pack(color), widen(color.a)),
                None => {}
            }
        }
    }
}

impl Backdrop {
    /// The colour at a place in the effect's units. Beyond its edges, it has the colours of its edges.
    #[inline]
    fn at(&self, across: i32, down: i32) -> Color {
        let pixel = |units: i32, axis: usize| {
            let fine = self.center[axis].saturating_add(self.unit.saturating_mul(units.into()));
            (fine >> FINE_BITS).max(0).min(self.last[axis] as i64) as usize
        };
        Color::hex(self.pixels[pixel(down, 1) * (self.last[0] + 1) + pixel(across, 0)])
    }
}

/// `share`/256 of the way from one colour to another. Red and blue are far enough apart to share one product.
#[inline]
fn mix(from: u32, to: u32, share: u32) -> u32 {
    let channels = |mask: u32| {
        let half = (mask & 0x01_01_01) << 7;
        (((from & mask) * (256 - share) + (to & mask) * share + half) >> 8) & mask
    };
    channels(0xff_00_ff) | channels(0x00_ff_00)
}
