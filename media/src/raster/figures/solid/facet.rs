//! The flat, convex faces of solids.
//!
//! A face covers all pixels within it fully, and fades over the pixel beyond its edge. So no background
//! shows where two faces meet.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::depth::{Depths, Fragment};
use super::lit;
use crate::raster::Point;
use crate::raster::brush::Brush;
use crate::raster::clip::Clip;

/// How far beyond its edge a face fades, in pixels.
const FRINGE: f32 = 1.0;
/// A shorter edge has no direction that can be trusted.
const LENGTH_MIN: f32 = 1e-3;

pub struct Facet {
    edges: Vec<Edge>,
    pub bounds: Clip,
    middle: Point,
    /// At its middle.
    scale: f32,
    /// How the scale changes with each pixel, across and down.
    slope: [f32; 2],
    /// Which way it faces. It is zero if light does not change it.
    normal: [f32; 3],
}

#[derive(Clone, Copy)]
struct Edge {
    /// `a x + b y + c` is the distance inward.
    line: [f32; 3],
    /// It does not touch the rows beyond these.
    top: f32,
    bottom: f32,
}

impl Facet {
    pub fn new(
        corners: impl Iterator<Item = Point>,
        (middle, scale): (Point, f32),
        slope: [f32; 2],
        normal: [f32; 3],
    ) -> Self {
        let corners: Vec<_> = corners.collect();
        let mut edges = Vec::with_capacity(corners.len());
        for (&from, &to) in corners.last().into_iter().chain(&corners).zip(&corners) {
            edges.extend(Edge::new(from, to, middle));
        }
        Self { edges, bounds: Clip::enclosing(corners, FRINGE), middle, scale, slope, normal }
    }

    #[simd]
    pub fn paint<S: Simd>(&self, mut brush: Brush<'_, S>, mut depths: Depths<'_>) {
        let Brush { simd, clip, ink, .. } = brush;
        let all = |number: f32| S::f32s::splat(simd, number);
        let colors = match self.normal {
            [0.0, 0.0, 0.0] => ink.colors(simd),
            [right, up, out] => lit(ink.colors(simd), all(right), up, all(out)),
        };
        let is_near = |edge: &&Edge| edge.top < clip.bottom as f32 && edge.bottom > clip.top as f32;
        let near: Vec<_> = self.edges.iter().filter(is_near).map(|edge| edge.line).collect();

        let runs = brush.runs(|py| {
            let [mut left, mut right] = [all(clip.left as f32), all(clip.right as f32)];
            for &[a, b, c] in near.iter().filter(|line| line[0] != 0.0) {
                let limit = (py * b + (c + FRINGE)) / -a;
                if a > 0.0 { left = left.max(limit) } else { right = right.min(limit) }
            }
            [left, right]
        });
        let [x, y] = self.middle;
        for row in clip.rows() {
            let py = row as f32 + 0.5;
            let row_scale = self.scale + self.slope[1] * (py - y);
            depths.paint(&mut brush, row, runs.of(row), |px| {
                let mut inward = all(0.0);
                for &[a, b, c] in &near {
                    inward = inward.min(px * a + (b * py + c));
                }
                let scale = (px - x) * self.slope[0] + row_scale;
                Fragment { coverage: inward / FRINGE + 1.0, scale, colors }
            });
        }
    }
}

impl Edge {
    /// `inside` is any point within the face.
    fn new(from: Point, to: Point, inside: Point) -> Option<Self> {
        let [a, b] = [from[1] - to[1], to[0] - from[0]];
        let side = a * (inside[0] - from[0]) + b * (inside[1] - from[1]);
        let length = (a * a + b * b).sqrt().copysign(side);
        (length.abs() > LENGTH_MIN).then(|| Self {
            line: [a / length, b / length, (-a * from[0] - b * from[1]) / length],
            top: from[1].min(to[1]) - FRINGE,
            bottom: from[1].max(to[1]) + FRINGE,
        })
    }
}
