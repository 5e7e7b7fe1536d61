//! Rectangles, with square corners or round ones.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::raster::Point;
use crate::raster::brush::{Brush, SOLID_MIN};
use crate::raster::clip::Clip;
use crate::raster::lanes::half_chord;

/// A corner of a smaller radius is painted square.
const RADIUS_MIN: f32 = 0.5;

pub struct Rect {
    min: Point,
    max: Point,
    /// That of its corners.
    radius: f32,
}

impl Rect {
    /// There is none with no area.
    pub fn new(min: Point, max: Point, corner_radius: f32) -> Option<Self> {
        let [width, height] = [max[0] - min[0], max[1] - min[1]];
        let radius = corner_radius.min(width.min(height) / 2.0).max(0.0);
        (width > 0.0 && height > 0.0).then_some(Self { min, max, radius })
    }

    /// One that covers just these pixels.
    pub fn over(Clip { left, top, right, bottom }: Clip) -> Self {
        Self { min: [left as f32, top as f32], max: [right as f32, bottom as f32], radius: 0.0 }
    }

    pub fn bounds(&self) -> Clip {
        self.grown(0.5)
    }

    /// Pixels that it covers wholly.
    #[inline]
    pub fn core(&self) -> Clip {
        // Where an edge lies on a pixel's own, rounding must not take that pixel away.
        self.grown(-0.499 - self.radius)
    }

    #[inline(always)]
    pub fn paint<S: Simd>(&self, brush: Brush<'_, S>) {
        if self.radius < RADIUS_MIN { self.paint_square(brush) } else { self.paint_round(brush) }
    }

    #[simd]
    fn paint_square<S: Simd>(&self, mut brush: Brush<'_, S>) {
        let Self { min: [left, top], max: [right, bottom], radius } = *self;
        // Where two opaque rectangles meet, one of them covers half of a pixel or more. It paints all of
        // that pixel, so that nothing shows through. A thin one keeps its true weight.
        let is_thick = right - left >= 2.0 && bottom - top >= 2.0;
        let weight = if brush.ink.is_opaque() && radius == 0.0 && is_thick { 2.0 } else { 1.0 };
        let across = |px: S::f32s| {
            let overlap = (px - (left - 0.5)).min(-px + (right + 0.5)).min(right - left);
            overlap * weight
        };

        let clip = brush.clip;
        let core = self.core().within(clip);
        let middle = core.top.min(clip.bottom)..core.bottom.max(core.top).min(clip.bottom);
        for row in (clip.top..middle.start).chain(middle.end..clip.bottom) {
            let down = (self.share_of(row) * weight).min(1.0);
            if down > 0.0 {
                brush.shade(row, clip.columns(), |px| across(px).min(1.0) * down);
            }
        }
        let is_wide = core.columns().len() >= SOLID_MIN;
        let inner = if is_wide { core.columns() } else { clip.right..clip.right };
        for side in [clip.left..inner.start, inner.end..clip.right] {
            for spot in brush.spots(side) {
                brush.cover_column(middle.clone(), spot, brush.ink.share(across(spot.x)));
            }
        }
        if is_wide {
            for row in middle {
                brush.cover(row, inner.clone());
            }
        }
    }

    /// The shape is all that is within its radius of a smaller rectangle.
    #[simd]
    fn paint_round<S: Simd>(&self, mut brush: Brush<'_, S>) {
        let Self { min, max, radius } = *self;
        let [left, top] = [min[0] + radius, min[1] + radius];
        let [right, bottom] = [max[0] - radius, max[1] - radius];
        let beyond = |at: S::f32s, low: f32, high: f32| (-at + low).max(at - high).max(0.0);
        let outer = brush.runs(|py| {
            let half = half_chord::<S>(radius + 0.5, beyond(py, top, bottom));
            [-half + left, half + right]
        });
        let inner = brush.runs(|py| {
            let half = half_chord::<S>(radius - 0.5, beyond(py, top, bottom)) - 0.5;
            [-half + left, half + right]
        });
        let inner = |row| if self.share_of(row) < 1.0 { 0..0 } else { inner.of(row) };
        brush.shade_edges(&outer, inner, |px, row| {
            let py = row as f32 + 0.5;
            let dx = beyond(px, left, right);
            let dy = (top - py).max(py - bottom).max(0.0);
            -(dx * dx + dy * dy).sqrt() + (radius + 0.5)
        });
    }

    /// How much of a row lies between its top and its bottom.
    #[inline(always)]
    fn share_of(&self, row: i32) -> f32 {
        self.max[1].min(row as f32 + 1.0) - self.min[1].max(row as f32)
    }

    #[inline]
    fn grown(&self, by: f32) -> Clip {
        Clip::between([self.min[0] - by, self.min[1] - by], [self.max[0] + by, self.max[1] + by])
    }
}
