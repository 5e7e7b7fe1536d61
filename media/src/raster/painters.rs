//! Carries out a plan, one band after another, on one thread or on several.
//!
//! A band's pixels depend on the plan alone, so it does not matter which thread paints it.

use std::hint::black_box;
use std::mem::discriminant;
use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;
use fearless_simd::prelude::*;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::brush::Brush;
use super::canvas::Canvas;
use super::clip::Clip;
use super::figures::Scratch;
use super::plan::Plan;
use super::sheet::{BAND_ROWS, Rows, Sheet};

/// It takes about as long to paint this many pixels as to wake a thread.
const WORK_PER_THREAD: usize = 200_000;
const THREADS_MAX: usize = 64;

pub struct Painters {
    /// That of the caller's thread.
    own: Painter,
    helpers: Option<Helpers>,
}

/// The other threads.
struct Helpers {
    /// It keeps nothing from one plan to the next, so a panic leaves it sound.
    pool: AssertUnwindSafe<ThreadPool>,
    /// One for each thread of the pool.
    painters: Vec<Painter>,
}

/// The memory that one thread paints in.
struct Painter {
    /// The widest vectors that the processor has.
    level: Level,
    pixels: Sheet<u32>,
    scratch: Scratch,
}

impl Painters {
    pub fn new(threads: NonZeroUsize, level: Level) -> Self {
        let helpers = Helpers::start(threads.get().min(THREADS_MAX) - 1, level);
        Self { own: Painter::new(level), helpers }
    }

    /// Paints all that has been planned, and empties the plan.
    pub fn paint(&mut self, plan: &mut Plan, canvas: &mut Canvas) {
        let width = usize::from(canvas.size().0);
        let bands =
            Mutex::new(canvas.pixels_mut().chunks_mut(width.max(1) * BAND_ROWS).enumerate());
        let next_band = || bands.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |painter: &mut Painter| {
            while let Some((number, pixels)) = next_band() {
                painter.paint(plan, number, pixels, width);
            }
        };
        let threads = (plan.work / WORK_PER_THREAD).min(plan.bands.len());
        match &mut self.helpers {
            Some(Helpers { pool, painters }) if threads > 1 => pool.in_place_scope(|scope| {
                for helper in painters.iter_mut().take(threads - 1) {
                    scope.spawn(|_| work(helper));
                }
                work(&mut self.own);
            }),
            _ => work(&mut self.own),
        }
        plan.clear();
    }
}

impl Default for Painters {
    fn default() -> Self {
        Self::new(NonZeroUsize::MIN, Level::new())
    }
}

impl Helpers {
    /// If there are no threads to be had, there are no helpers, and the caller's thread does all.
    fn start(count: usize, level: Level) -> Option<Self> {
        if count == 0 || cfg!(target_family = "wasm") {
            return None;
        }
        let pool = ThreadPoolBuilder::new().num_threads(count).build().ok()?;
        let painters = (0..count).map(|_| Painter::new(level)).collect();
        Some(Self { pool: AssertUnwindSafe(pool), painters })
    }
}

impl Painter {
    fn new(level: Level) -> Self {
        Self { level, pixels: Sheet::default(), scratch: Scratch::default() }
    }

    /// `canvas` is the rows of the band that has this number.
    fn paint(&mut self, plan: &Plan, number: usize, canvas: &mut [u32], width: usize) {
        let band = &plan.bands[number];
        if band.marks.is_empty() {
            return;
        }
        let area =
            Clip { left: band.columns.start, right: band.columns.end, ..plan.pixels_of(number) };
        let columns = area.left as usize..area.right as usize;
        let canvas = &mut canvas[area.top as usize % BAND_ROWS * width..];
        let mut sheet = self.pixels.rows(width);
        if !band.is_hidden {
            for (row, pixels) in area.rows().zip(canvas.chunks(width)) {
                sheet.run(row, area.columns()).copy_from_slice(&pixels[columns.clone()]);
            }
        }

        self.scratch.begin_band(width);
        paint_marks_at(self.level, plan, number, sheet.lend(), &mut self.scratch);

        for (row, pixels) in area.rows().zip(canvas.chunks_mut(width)) {
            pixels[columns.clone()].copy_from_slice(sheet.run(row, area.columns()));
        }
    }
}

/// Every figure is compiled once for each level, which takes long. So x86-64 has only three.
fn paint_marks_at(
    level: Level,
    plan: &Plan,
    band: usize,
    sheet: Rows<'_, u32>,
    scratch: &mut Scratch,
) {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = level.as_avx512() {
        paint_marks(simd, plan, band, sheet, scratch);
    } else if let Some(simd) = level.as_avx2() {
        paint_marks(simd, plan, band, sheet, scratch);
    } else {
        paint_marks(level.as_sse2().expect("x86-64 has SSE2"), plan, band, sheet, scratch);
    }
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(level, simd => paint_marks(simd, plan, band, sheet, scratch));
}

/// Each figure turns the vector instructions on for itself, and so stays a function of its own.
#[inline(never)]
fn paint_marks<S: Simd>(
    simd: S,
    plan: &Plan,
    band: usize,
    mut sheet: Rows<'_, u32>,
    scratch: &mut Scratch,
) {
    let area = plan.pixels_of(band);
    let marks = plan.bands[band].marks.iter().map(|&index| &plan.marks[index as usize]);
    // Asked for together, the marks come from memory side by side, and not each when its turn has come.
    marks.clone().for_each(|mark| _ = black_box((mark.clip.top, discriminant(&mark.figure))));
    for mark in marks {
        let brush = Brush::new(simd, sheet.lend(), mark.clip.within(area), mark.ink);
        mark.figure.paint(brush, scratch);
    }
}
