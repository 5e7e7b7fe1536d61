//! Which pixels a sprite covers.
//!
//! A sprite covers wholly each pixel whose middle is inside it, so sprites that abut leave no seam.

use fearless_simd::prelude::*;

use crate::raster::Point;
use crate::raster::brush::{Brush, Runs};
use crate::raster::clip::Clip;
use crate::raster::lanes::{Share, WHOLE, unit};

/// A turned sprite reaches this much further, in pixels, so that rounding opens no gap beside it.
const SLACK: f32 = 1.0 / 256.0;
/// How far a soft fringe reaches, in pixels.
const FRINGE: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Place {
    pub center: Point,
    /// Along its own two axes. A negative one mirrors it.
    pub half_size: [f32; 2],
    /// The cosine and the sine of its angle.
    pub turn: [f32; 2],
    /// Its pixels, if its edges run along the rows and columns. They are worked out from its corners
    /// before any rounding, so that its neighbours end just where it begins.
    pub square_on: Option<Clip>,
}

impl Place {
    pub fn upright(min: Point, max: Point) -> Self {
        Self {
            center: [(min[0] + max[0]) / 2.0, (min[1] + max[1]) / 2.0],
            half_size: [(max[0] - min[0]) / 2.0, (max[1] - min[1]) / 2.0],
            turn: [1.0, 0.0],
            square_on: Some(Clip::between(min, max)),
        }
    }

    /// Whether its edges would be jagged, or it could fall between pixels, without a soft fringe.
    pub fn needs_fringe(&self) -> bool {
        self.square_on.is_none() || self.half_size.iter().any(|half| half.abs() < 0.5)
    }

    pub fn bounds(&self, has_fringe: bool) -> Clip {
        if let Some(pixels) = self.square_on.filter(|_| !has_fringe) {
            return pixels;
        }
        let [along, athwart] = self.reach(has_fringe);
        let [cos, sin] = [self.turn[0].abs(), self.turn[1].abs()];
        let [across, down] = [cos * along + sin * athwart, sin * along + cos * athwart];
        let [x, y] = self.center;
        Clip::between([x - across, y - down], [x + across, y + down])
    }

    /// The pixels of each row that it covers, or that are in its fringe.
    #[inline(always)]
    pub fn runs<S: Simd>(&self, brush: &Brush<'_, S>, has_fringe: bool) -> Runs {
        let [x, y] = self.center;
        let [cos, sin] = self.turn;
        let [along, athwart] = self.reach(has_fringe);
        brush.runs(
            #[inline(always)]
            |py| {
                let mut left = S::f32s::splat(brush.simd, brush.clip.left as f32);
                let mut right = S::f32s::splat(brush.simd, brush.clip.right as f32);
                // One that is square on fills its bounds.
                if cos != 0.0 && sin != 0.0 {
                    for (reach, per_row, per_column) in [(along, sin, cos), (athwart, cos, -sin)] {
                        let middle = (py - y) * (-per_row / per_column) + x;
                        let half = reach / per_column.abs();
                        left = left.max(middle - half);
                        right = right.min(middle + half);
                    }
                }
                [left, right]
            },
        )
    }

    /// How far some pixels of a row are from its middle, along its own two axes.
    #[inline(always)]
    pub fn own<S: Simd>(&self, px: S::f32s, row: i32) -> [S::f32s; 2] {
        let [cos, sin] = self.turn;
        let dx = px - self.center[0];
        let dy = row as f32 + 0.5 - self.center[1];
        [dx * cos + dy * sin, dx * -sin + dy * cos]
    }

    /// How much of each pixel is painted, if it has a fringe.
    #[inline(always)]
    pub fn shown<S: Simd>(&self, own: [S::f32s; 2]) -> Share<S> {
        let [along, athwart] = [self.half_size[0].abs(), self.half_size[1].abs()];
        let most = (2.0 * along).min(1.0) * (2.0 * athwart).min(1.0) * f32::from(WHOLE);
        let lengthwise = unit::<S>(-own[0].abs() + (along + FRINGE));
        let crosswise = (-own[1].abs() + (athwart + FRINGE)).min(1.0);
        Share::of_coverage(lengthwise * crosswise, most)
    }

    /// How far it reaches along its own two axes.
    #[inline(always)]
    fn reach(&self, has_fringe: bool) -> [f32; 2] {
        let margin = if has_fringe { FRINGE } else { SLACK };
        [self.half_size[0].abs() + margin, self.half_size[1].abs() + margin]
    }
}
