//! Filled polygons, by the exact area that they cover in each pixel.
//!
//! An edge covers all that is to its right, or uncovers it if it runs the other way. Each pixel has a cell,
//! which gathers how much more of it is covered than of the pixel before. A running sum along a row is then
//! the coverage. The cells are whole numbers, so that the order of the sum cannot matter.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::raster::Point;
use crate::raster::brush::{Brush, Ink};
use crate::raster::clip::Clip;
use crate::raster::lanes::{Share, middles, unit};
use crate::raster::sheet::{BAND_ROWS, Rows};

/// A whole pixel, in a cell.
const FULL: f32 = 65_536.0;
/// An edge that moves less than this within a row is upright there. Dividing by less would be inexact.
const WIDTH_MIN: f32 = 1.0 / 256.0;

pub struct Polygon {
    corners: Vec<Point>,
}

/// The cells of a band. All are zero between polygons.
struct Cells<'a> {
    rows: Rows<'a, i32>,
    clip: Clip,
    /// For each row, the first and the last column that an edge has changed.
    changed: [[i32; 2]; BAND_ROWS],
}

impl Polygon {
    /// As much of a polygon as is within a clip.
    pub fn new(corners: impl Iterator<Item = Point>, clip: Clip) -> Self {
        let mut polygon = Self { corners: corners.collect() };
        for (axis, low, high) in [(0, clip.left, clip.right), (1, clip.top, clip.bottom)] {
            polygon.cut(axis, low as f32, 1.0);
            polygon.cut(axis, high as f32, -1.0);
        }
        polygon
    }

    pub fn bounds(&self) -> Clip {
        Clip::enclosing(self.corners.iter().copied(), 0.5)
    }

    #[simd]
    pub fn paint<S: Simd>(&self, mut brush: Brush<'_, S>, rows: Rows<'_, i32>) {
        let Brush { simd, ink, clip, .. } = brush;
        let mut cells = Cells { rows, clip, changed: [[clip.right, clip.left]; BAND_ROWS] };
        for (from, to) in self.edges() {
            cells.add_edge(simd, from, to);
        }
        let zero = S::i32s::splat(simd, 0);
        let colors = ink.colors(simd);
        for row in clip.rows() {
            let [first, last] = cells.changed[row as usize % BAND_ROWS];
            // The sum so far, and the ink that goes on until the next edge.
            let mut sum = 0;
            let mut steady = share_of(ink, zero);
            brush.paint(row, first..clip.right.min(last + 1), |spot, under| {
                let own = cells.rows.vector::<S>(row, spot.column);
                let changes = S::i32s::from_slice(simd, own);
                if changes.simd_eq(0).all_true() {
                    return ink.put(colors, steady, under);
                }
                zero.store_slice(own);
                let sums = running_sums::<S>(changes) + sum;
                sum = sums[S::i32s::LEN - 1];
                steady = share_of(ink, S::i32s::splat(simd, sum));
                ink.put(colors, share_of(ink, sums), under)
            });
        }
    }

    #[inline]
    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let before = self.corners.last().into_iter().chain(&self.corners);
        before.copied().zip(self.corners.iter().copied())
    }

    /// Cuts away what is beyond `edge` on one axis. `inward` is the sign of the side that stays.
    fn cut(&mut self, axis: usize, edge: f32, inward: f32) {
        let depth = |corner: Point| (corner[axis] - edge) * inward;
        if self.corners.iter().all(|&corner| depth(corner) >= 0.0) {
            return;
        }
        let mut kept = Vec::new();
        for (from, to) in self.edges() {
            if depth(from) >= 0.0 {
                kept.push(from);
            }
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                let part = depth(from) / (depth(from) - depth(to));
                let other = 1 - axis;
                let mut crossing = [edge; 2];
                crossing[other] = (from[other] + (to[other] - from[other]) * part)
                    .clamp(from[other].min(to[other]), from[other].max(to[other]));
                kept.push(crossing);
            }
        }
        self.corners = kept;
    }
}

impl Cells<'_> {
    #[inline(always)]
    fn add_edge<S: Simd>(&mut self, simd: S, from: Point, to: Point) {
        let (sign, upper, lower) = if from[1] < to[1] { (1, from, to) } else { (-1, to, from) };
        let rows = self.clip.top.max(upper[1] as i32)..self.clip.bottom.min(lower[1].ceil() as i32);
        if upper[1] == lower[1] {
            return;
        }
        let slope = (lower[0] - upper[0]) / (lower[1] - upper[1]);
        let [left, right] = [self.clip.left as f32, self.clip.right as f32];
        for first_row in rows.clone().step_by(S::f32s::LEN) {
            let row_tops = middles(simd, first_row) - 0.5;
            let top = row_tops.max(upper[1]);
            let bottom = (row_tops + 1.0).min(lower[1]);
            // Two edges that meet round their corner alike, so nothing is left over at the end of a row.
            let start: S::i32s = ((top - row_tops) * FULL).to_int();
            let end: S::i32s = ((bottom - row_tops) * FULL).to_int();
            let a = ((top - upper[1]) * slope + upper[0]).max(left).min(right);
            let b = ((bottom - upper[1]) * slope + upper[0]).max(left).min(right);
            let rows = first_row..rows.end.min(first_row + S::f32s::LEN as i32);
            self.add_pieces::<S>(rows, [a.min(b), a.max(b)], (end - start) * sign);
        }
    }

    /// Adds a piece of an edge to each of some rows, which have a lane each. A piece crosses `rise` of its
    /// row's height, between two distances.
    #[inline(always)]
    fn add_pieces<S: Simd>(
        &mut self,
        rows: Range<i32>,
        [left, right]: [S::f32s; 2],
        rise: S::i32s,
    ) {
        let clip = self.clip;
        // These clamps are for what is not a number.
        let first = left.to_int::<S::i32s>().max(clip.left).min(clip.right);
        let last = right.to_int::<S::i32s>().max(first).min(clip.right);
        let mut widest = 0;
        for (row, lane) in rows.clone().zip(0..S::i32s::LEN) {
            let changed = &mut self.changed[row as usize % BAND_ROWS];
            *changed = [changed[0].min(first[lane]), changed[1].max(last[lane] + 1)];
            widest = widest.max(last[lane] - first[lane]);
        }

        let is_upright = first.simd_eq(last) | (right - left).simd_lt(WIDTH_MIN);
        let zero = S::i32s::splat(rise.token(), 0);
        let mut before = zero;
        for step in 0..widest + 2 {
            let columns = first + step;
            let end = columns.to_float::<S::f32s>() + 1.0;
            let slanted =
                (ramp_area::<S>(end - left) - ramp_area::<S>(end - right)) / (right - left);
            let share = is_upright.select(unit::<S>(end - (left + right) * 0.5), slanted);
            let covered = (share * rise.to_float::<S::f32s>()).to_int();
            let covered = columns.simd_gt(last).select(rise, covered);
            // What is beyond the clip goes to a column inside it, as no change.
            let changes = columns.simd_lt(clip.right).select(covered - before, zero);
            let columns = columns.min(clip.right - 1);
            for (row, lane) in rows.clone().zip(0..S::i32s::LEN) {
                let cell = self.rows.at(row, columns[lane]);
                *cell = cell.wrapping_add(changes[lane]);
            }
            before = covered;
        }
    }
}

/// An upright edge that is `x` before a pixel's end covers `x.clamp(0, 1)` of it. This is the integral of
/// that, from which comes the mean over an edge that slants.
#[inline(always)]
fn ramp_area<S: Simd>(x: S::f32s) -> S::f32s {
    let within = unit::<S>(x);
    within * (x - within * 0.5)
}

#[inline(always)]
fn share_of<S: Simd>(ink: Ink, sums: S::i32s) -> Share<S> {
    ink.share(sums.abs().to_float::<S::f32s>() * FULL.recip())
}

/// The sum of each lane and all before it.
#[inline(always)]
fn running_sums<S: Simd>(mut lanes: S::i32s) -> S::i32s {
    lanes += lanes.shift_elements_right::<1>(0);
    lanes += lanes.shift_elements_right::<2>(0);
    lanes += lanes.shift_elements_right::<4>(0);
    lanes + lanes.shift_elements_right::<8>(0)
}
