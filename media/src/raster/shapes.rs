//! Shapes with a formula for the distance to their edge. A pixel whose middle is half a pixel
//! inside the edge is covered, and one that is half a pixel outside is not.

use std::ops::Range;

use super::Point;
use super::brush::{Brush, Clip};
use super::limit::Limit;

pub fn glow(brush: &mut Brush<'_>, [x, y]: Point, radius: f32) {
    let clip = brush.clip;
    let per_square = (radius * radius).recip();
    for row in clip.rows(y - radius, y + radius) {
        let dy = row as f32 + 0.5 - y;
        let half = half_chord(radius, dy);
        brush.shade(row, clip.columns(x - half, x + half), |px| {
            let nearness = 1.0 - ((px - x) * (px - x) + dy * dy) * per_square;
            nearness * nearness * nearness
        });
    }
}

/// `sector` gives how much of the ring there is at an offset from its middle.
pub fn ring(
    brush: &mut Brush<'_>,
    [x, y]: Point,
    radius: f32,
    width: f32,
    sector: impl Fn(Point) -> f32,
) {
    let clip = brush.clip;
    let reach = width / 2.0 + 0.5;
    for row in clip.rows(y - radius - reach, y + radius + reach) {
        let dy = row as f32 + 0.5 - y;
        let (outer, inner) = (half_chord(radius + reach, dy), half_chord(radius - reach, dy));
        for columns in [clip.columns(x - outer, x - inner), clip.columns(x + inner, x + outer)] {
            brush.shade(row, columns, |px| {
                stroke((length(px - x, dy) - radius).abs(), width) * sector([px - x, dy])
            });
        }
    }
}

pub fn line(brush: &mut Brush<'_>, from: Point, to: Point, width: f32) {
    let stroke = Stroke::new(from, to, width);
    let clip = brush.clip;
    for row in stroke.rows(clip) {
        brush.shade(row, stroke.columns(clip, row), |px| stroke.at(px, row).0);
    }
}

/// A line with round ends.
pub struct Stroke {
    from: Point,
    /// To its other end.
    way: Point,
    width: f32,
    per_square: f32,
}

impl Stroke {
    pub fn new(from: Point, to: Point, width: f32) -> Self {
        let [run, rise] = [to[0] - from[0], to[1] - from[1]];
        let per_square = (run * run + rise * rise).at_least(f32::MIN_POSITIVE).recip();
        Self { from, way: [run, rise], width, per_square }
    }

    pub fn rows(&self, clip: Clip) -> Range<i32> {
        let y = self.from[1];
        let rise = self.way[1];
        let reach = self.width / 2.0 + 0.5;
        clip.rows(y + rise.at_most(0.0) - reach, y + rise.at_least(0.0) + reach)
    }

    /// Only the part of the line that is within reach of a row can touch it.
    pub fn columns(&self, clip: Clip, row: i32) -> Range<i32> {
        let [x, y] = self.from;
        let [run, rise] = self.way;
        let reach = self.width / 2.0 + 0.5;
        let dy = row as f32 + 0.5 - y;
        let parts =
            if rise == 0.0 { [0.0, 1.0] } else { [(dy - reach) / rise, (dy + reach) / rise] };
        let [a, b] = parts.map(|part| x + run * part.clamp(0.0, 1.0));
        clip.columns(a.at_most(b) - reach, a.at_least(b) + reach)
    }

    /// How much of a pixel it covers, and how far along it that is, from 0 to 1.
    #[inline]
    pub fn at(&self, px: f32, row: i32) -> (f32, f32) {
        let dx = px - self.from[0];
        let dy = row as f32 + 0.5 - self.from[1];
        let [run, rise] = self.way;
        let part = ((dx * run + dy * rise) * self.per_square).clamp(0.0, 1.0);
        (stroke(length(dx - run * part, dy - rise * part), self.width), part)
    }
}

pub fn rect(brush: &mut Brush<'_>, min: Point, max: Point, corner_radius: f32) {
    let clip = brush.clip;
    let [width, height] = [max[0] - min[0], max[1] - min[1]];
    if width <= 0.0 || height <= 0.0 {
        return;
    }
    let radius = corner_radius.clamp(0.0, width.at_most(height) / 2.0);
    // The shape is all that is within `radius` of a smaller rectangle.
    let (left, right) = (min[0] + radius, max[0] - radius);
    // Where two opaque rectangles meet, one of them covers half of a pixel or more. It paints all of
    // that pixel, so that nothing shows through. A thin one keeps its true weight.
    let is_tile = brush.is_opaque() && radius == 0.0 && width.at_most(height) >= 2.0;
    let weight = if is_tile { 2.0 } else { 1.0 };
    let overlap = |middle, low, high| (overlap(middle, low, high) * weight).at_most(1.0);
    for row in clip.rows(min[1] - 0.5, max[1] + 0.5) {
        let py = row as f32 + 0.5;
        let dy = (min[1] + radius - py).at_least(py - max[1] + radius).at_least(0.0);
        let down = overlap(py, min[1], max[1]);
        if down == 0.0 {
            continue;
        }
        let coverage = |px: f32| match (left - px).at_least(px - right) {
            dx if dx > 0.0 && dy > 0.0 && radius >= 0.5 => radius + 0.5 - length(dx, dy),
            _ => overlap(px, min[0], max[0]) * down,
        };
        let outer = if radius < 0.5 { radius + 0.5 } else { half_chord(radius + 0.5, dy) };
        let inner = if dy > 0.0 { half_chord(radius - 0.5, dy) - 0.5 } else { radius - 0.5 };
        let solid = if down < 1.0 { 0..0 } else { clip.columns(left - inner, right + inner) };
        brush.shade_round(row, (clip.columns(left - outer, right + outer), solid), coverage);
    }
}

/// How much of the pixel whose middle is at `middle` lies between two edges.
#[inline]
fn overlap(middle: f32, low: f32, high: f32) -> f32 {
    ((middle + 0.5).at_most(high) - (middle - 0.5).at_least(low)).at_least(0.0)
}

/// How much of a pixel is covered by a stroke that passes `distance` from its middle.
#[inline]
fn stroke(distance: f32, width: f32) -> f32 {
    overlap(distance, -width / 2.0, width / 2.0)
}

#[inline]
pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// Half of the width of a circle, at `dy` from its middle.
#[inline]
pub fn half_chord(radius: f32, dy: f32) -> f32 {
    if radius > dy.abs() { (radius * radius - dy * dy).sqrt() } else { 0.0 }
}
