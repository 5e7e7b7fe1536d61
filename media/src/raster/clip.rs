//! `Clip`: a rectangle of whole pixels.

use std::ops::Range;

use super::Point;
use super::canvas::Canvas;

/// Whole pixels, without the right and bottom edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clip {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Clip {
    pub fn of(canvas: &Canvas) -> Self {
        let (width, height) = canvas.size();
        Self { left: 0, top: 0, right: width.into(), bottom: height.into() }
    }

    /// The pixels whose middles lie between two corners. Left of the canvas and above it, it may be a pixel out.
    #[inline]
    pub fn between(min: Point, max: Point) -> Self {
        // On the canvas this rounds as well as `round`, which is a call on the baseline processor.
        let nearest = |along: f32| (along + 0.5) as i32;
        Self {
            left: nearest(min[0]),
            top: nearest(min[1]),
            right: nearest(max[0]),
            bottom: nearest(max[1]),
        }
    }

    /// The pixels whose middles are no further than `reach` from a point, across or down.
    #[inline]
    pub fn around([x, y]: Point, reach: f32) -> Self {
        Self::between([x - reach, y - reach], [x + reach, y + reach])
    }

    /// The pixels whose middles are in the box round some points, or within `margin` of it.
    #[inline]
    pub fn enclosing(points: impl IntoIterator<Item = Point>, margin: f32) -> Self {
        let mut min = [f32::INFINITY; 2];
        let mut max = [f32::NEG_INFINITY; 2];
        for [x, y] in points {
            min = [min[0].min(x), min[1].min(y)];
            max = [max[0].max(x), max[1].max(y)];
        }
        Self::between([min[0] - margin, min[1] - margin], [max[0] + margin, max[1] + margin])
    }

    #[inline]
    pub fn within(self, outer: Self) -> Self {
        Self {
            left: self.left.max(outer.left),
            top: self.top.max(outer.top),
            right: self.right.min(outer.right),
            bottom: self.bottom.min(outer.bottom),
        }
    }

    #[inline]
    pub fn contains(self, inner: Self) -> bool {
        inner.within(self) == inner
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline]
    pub fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    /// Those of its rows whose middles lie between two heights.
    #[inline]
    pub fn rows_between(self, top: f32, bottom: f32) -> Range<i32> {
        Self::between([0.0, top], [0.0, bottom]).within(self).rows()
    }

    #[inline]
    pub fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    /// How many pixels it has.
    pub fn area(self) -> usize {
        self.rows().len() * self.columns().len()
    }
}
