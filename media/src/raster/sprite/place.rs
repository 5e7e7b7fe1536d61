//! Which pixels a sprite covers.
//!
//! A sprite covers wholly each pixel whose middle is inside it, so sprites that abut leave no seam.

use std::ops::Range;

use crate::raster::Point;
use crate::raster::brush::Clip;

/// A turned sprite reaches this much further, in pixels, so that rounding opens no gap beside it.
const SLACK: f32 = 1.0 / 256.0;

pub struct Place {
    pub center: Point,
    /// Along its own two axes. A negative one mirrors it.
    pub half_size: [f32; 2],
    /// The cosine and the sine of its angle.
    pub turn: [f32; 2],
    /// Its least and its greatest corner, if its edges run along the rows and columns. They are worked out
    /// before any rounding, so that its neighbours have the very same.
    pub corners: Option<[Point; 2]>,
}

impl Place {
    pub fn upright(min: Point, max: Point) -> Self {
        Self {
            center: [0, 1].map(|axis| (min[axis] + max[axis]) / 2.0),
            half_size: [0, 1].map(|axis| (max[axis] - min[axis]) / 2.0),
            turn: [1.0, 0.0],
            corners: Some([min, max]),
        }
    }

    /// Whether its edges would be jagged, or it could fall between pixels, without a soft fringe.
    pub fn needs_fringe(&self) -> bool {
        self.corners.is_none() || self.half_size.iter().any(|half| half.abs() < 0.5)
    }

    /// The rows that it may touch.
    pub fn rows(&self, clip: Clip, has_fringe: bool) -> Range<i32> {
        match self.corners {
            Some([min, max]) if !has_fringe => clip.rows(min[1], max[1]),
            _ => clip.rows(self.center[1] - self.reach(), self.center[1] + self.reach()),
        }
    }

    /// The pixels of one of its rows whose middles are inside it.
    pub fn columns(&self, clip: Clip, row: i32) -> Range<i32> {
        match self.corners {
            Some([min, max]) => clip.columns(min[0], max[0]),
            None => self.columns_within(SLACK, clip, row),
        }
    }

    /// The pixels of a row whose middles are inside it, or no further than `margin` outside.
    pub fn columns_within(&self, margin: f32, clip: Clip, row: i32) -> Range<i32> {
        let [cos, sin] = self.turn;
        let below_center = self.own([self.center[0], row as f32 + 0.5]);
        let mut span = [-self.reach(), self.reach()];
        for (axis, step) in [cos, -sin].into_iter().enumerate() {
            let half = self.half_size[axis].abs() + margin;
            let [a, b] = [-half, half].map(|edge| (edge - below_center[axis]) / step);
            span = [span[0].max(a.min(b)), span[1].min(a.max(b))];
        }
        clip.columns(self.center[0] + span[0], self.center[0] + span[1])
    }

    /// How much of a pixel in the fringe is painted, from 0 to 1.
    pub fn fringe_at(&self, point: Point) -> f32 {
        let own = self.own(point);
        let [across, down] = [0, 1].map(|axis| {
            let half = self.half_size[axis].abs();
            (1.0 + half - own[axis].abs()).clamp(0.0, 1.0) * (2.0 * half).min(1.0)
        });
        across * down
    }

    /// How far a point is from its middle, along its own two axes.
    pub fn own(&self, [x, y]: Point) -> Point {
        let [cos, sin] = self.turn;
        let [dx, dy] = [x - self.center[0], y - self.center[1]];
        [dx * cos + dy * sin, dy * cos - dx * sin]
    }

    fn reach(&self) -> f32 {
        self.half_size[0].hypot(self.half_size[1]) + 2.0
    }
}
