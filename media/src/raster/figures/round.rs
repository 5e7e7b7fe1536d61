//! Discs, glows, rings and arcs.

use dacapo_sim::{Angle, Fx};
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::raster::Point;
use crate::raster::brush::{Brush, Runs, SOLID_MIN};
use crate::raster::clip::Clip;
use crate::raster::lanes::{Share, half_chord, unit};
use crate::real;

pub struct Disc {
    center: Point,
    radius: f32,
    /// How much of the ink it has, from 0 to 1.
    weight: f32,
}

pub struct Glow {
    pub center: Point,
    pub radius: f32,
}

#[derive(Clone, Copy)]
pub struct Ring {
    center: Point,
    radius: f32,
    width: f32,
    rim: Rim,
    hole: Rim,
    /// The part of it that there is, if that is not all.
    sector: Option<Sector>,
}

/// It runs clockwise between two unit vectors.
#[derive(Clone, Copy)]
pub struct Sector {
    start: Point,
    end: Point,
    is_over_half: bool,
}

/// The edge of a circle. Near it, the square of the distance from the middle changes almost evenly, so no
/// root need be taken.
#[derive(Clone, Copy)]
struct Rim {
    at_center: f32,
    per_square: f32,
}

impl Disc {
    /// A larger one is quicker to paint as a rectangle with round corners.
    pub const RADIUS_MAX: f32 = 32.0;
    /// A smaller one could fall between the middles of four pixels. It is painted at this size, and fainter.
    const RADIUS_MIN: f32 = 0.5;

    pub fn new(center: Point, radius: f32) -> Self {
        let share = (radius / Self::RADIUS_MIN).min(1.0);
        Self { center, radius: radius.max(Self::RADIUS_MIN), weight: share * share }
    }

    pub fn bounds(&self) -> Clip {
        Clip::around(self.center, self.radius + 0.5)
    }

    #[simd]
    pub fn paint<S: Simd>(&self, mut brush: Brush<'_, S>) {
        let Self { center: [x, y], radius, weight } = *self;
        let Brush { simd, clip, ink, .. } = brush;
        let colors = ink.colors(simd);
        let most = ink.strength() * weight;
        let rim = Rim::new(radius).times(most);
        for spot in brush.spots(clip.columns()) {
            // A spot at the disc's right edge meets only a few of its rows.
            let gap = (spot.x[0] - x).max(0.0);
            let half = ((radius + 0.5) * (radius + 0.5) - gap * gap).max(0.0).sqrt();
            let rows = clip.rows_between(y - half, y + half);
            let across = rim.coverage::<S>((spot.x - x) * (spot.x - x));
            let mut py = S::f32s::splat(simd, rows.start as f32 + 0.5);
            for row in rows {
                let share = Share::nearest((py - y) * (py - y) * rim.per_square + across, most);
                brush.paint_spot(row, spot, |under| ink.put(colors, share, under));
                py += 1.0;
            }
        }
    }
}

impl Glow {
    /// Beyond this share of its radius, even the brightest rounds to nothing.
    const REACH: f32 = 0.94;

    pub fn bounds(&self) -> Clip {
        Clip::around(self.center, self.radius * Self::REACH)
    }

    #[simd]
    pub fn paint<S: Simd>(&self, mut brush: Brush<'_, S>) {
        let Self { center: [x, y], radius } = *self;
        let per_square = (radius * radius).recip();
        let runs = brush.runs(|py| {
            let half = half_chord::<S>(radius * Self::REACH, py - y);
            [-half + x, half + x]
        });
        for row in brush.clip.rows() {
            let dy = row as f32 + 0.5 - y;
            let nearest = 1.0 - dy * dy * per_square;
            brush.shade(row, runs.of(row), |px| {
                let nearness = -((px - x) * (px - x) * per_square) + nearest;
                nearness * nearness * nearness
            });
        }
    }
}

impl Ring {
    pub fn new(center: Point, radius: f32, width: f32, sector: Option<Sector>) -> Self {
        let rim = Rim::new(radius + width / 2.0);
        Self { center, radius, width, rim, hole: Rim::of_hole(radius - width / 2.0), sector }
    }

    pub fn bounds(&self) -> Clip {
        let whole = Clip::around(self.center, self.radius + self.reach());
        let Some(sector) = self.sector else { return whole };
        let axes = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
        let ways = axes.into_iter().filter(|&it| sector.has(it)).chain([sector.start, sector.end]);
        let [x, y] = self.center;
        let furthest = ways.map(|way| [x + way[0] * self.radius, y + way[1] * self.radius]);
        Clip::enclosing(furthest, self.reach() + 2.0).within(whole)
    }

    #[simd]
    pub fn paint<S: Simd>(&self, mut brush: Brush<'_, S>) {
        let ring = *self;
        let Self { center: [x, y], width, sector, .. } = ring;
        for side in [-1.0, 1.0] {
            let touched = self.runs(&brush, side, self.reach());
            if let Some(sector) = sector {
                for row in brush.clip.rows() {
                    brush.shade(row, touched.of(row), |px| {
                        ring.coverage::<S>(px, row).min(1.0)
                            * sector.coverage::<S>(px - x, row as f32 + 0.5 - y)
                    });
                }
            } else if width > SOLID_MIN as f32 {
                let covered = self.runs(&brush, side, self.reach() - 1.0);
                brush.shade_edges(
                    &touched,
                    |row| covered.of(row),
                    |px, row| ring.coverage::<S>(px, row),
                );
            } else {
                for row in brush.clip.rows() {
                    brush.shade(row, touched.of(row), |px| ring.coverage::<S>(px, row));
                }
            }
        }
    }

    /// How much of a pixel the whole ring covers, once that is clamped.
    #[inline(always)]
    fn coverage<S: Simd>(&self, px: S::f32s, row: i32) -> S::f32s {
        let dx = px - self.center[0];
        let dy = row as f32 + 0.5 - self.center[1];
        let square = dx * dx + dy * dy;
        self.rim.coverage::<S>(square).min(self.hole.coverage::<S>(square)).min(self.width)
    }

    /// The pixels that are no further than `reach` from its circle, on the side that has this sign.
    #[inline(always)]
    fn runs<S: Simd>(&self, brush: &Brush<'_, S>, side: f32, reach: f32) -> Runs {
        let Self { center: [x, y], radius, .. } = *self;
        brush.runs(
            #[inline(always)]
            |py| {
                let near = half_chord::<S>(radius - reach, py - y) * side + x;
                let far = half_chord::<S>(radius + reach, py - y) * side + x;
                if side < 0.0 { [far, near] } else { [near, far] }
            },
        )
    }

    /// How far from its circle it can touch a pixel's middle.
    fn reach(&self) -> f32 {
        self.width / 2.0 + 0.5
    }
}

impl Rim {
    #[inline(always)]
    fn new(radius: f32) -> Self {
        match radius > 0.0 {
            true => Self { at_center: 0.5 + radius / 2.0, per_square: -0.5 / radius },
            false => Self { at_center: 0.0, per_square: 0.0 },
        }
    }

    /// The same edge, of a hole.
    #[inline(always)]
    fn of_hole(radius: f32) -> Self {
        let disc = Self::new(radius);
        Self { at_center: 1.0 - disc.at_center, per_square: -disc.per_square }
    }

    /// The same, with its coverage multiplied.
    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        Self { at_center: self.at_center * factor, per_square: self.per_square * factor }
    }

    /// How much of a pixel is covered, once that is clamped, if its distance from the middle has this square.
    #[inline(always)]
    fn coverage<S: Simd>(self, square: S::f32s) -> S::f32s {
        square * self.per_square + self.at_center
    }
}

impl Sector {
    /// `turns` is above 0. From 1 on there is none, since that is the whole circle.
    pub fn new(from: Angle, turns: Fx) -> Option<Self> {
        let way = |angle: Angle| [real(angle.cos()) as f32, real(angle.sin()) as f32];
        (turns < Fx::ONE).then(|| Self {
            start: way(from),
            end: way(from + Angle::from_turns(turns)),
            is_over_half: turns > Fx::HALF,
        })
    }

    fn has(self, [x, y]: Point) -> bool {
        let is_past_start = self.start[0] * y >= self.start[1] * x;
        let is_before_end = self.end[0] * y <= self.end[1] * x;
        match self.is_over_half {
            true => is_past_start || is_before_end,
            false => is_past_start && is_before_end,
        }
    }

    /// How much of the pixel at an offset from the circle's middle lies within it.
    #[inline(always)]
    fn coverage<S: Simd>(self, x: S::f32s, y: f32) -> S::f32s {
        let past_start = unit::<S>(x * -self.start[1] + (0.5 + self.start[0] * y));
        let before_end = unit::<S>(x * self.end[1] + (0.5 - self.end[0] * y));
        unit::<S>(past_start + before_end - if self.is_over_half { 0.0 } else { 1.0 })
    }
}
