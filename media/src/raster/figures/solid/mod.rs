//! Lights solids, and hides one behind another pixel by pixel.

mod depth;
mod facet;

use dacapo_sim::Picture;
use dacapo_sim::picture;
use dacapo_sim::space::Projected;
pub use depth::DepthBuffer;
use depth::{Depths, Fragment};
use facet::Facet;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Line;
use crate::raster::Point;
use crate::raster::brush::Brush;
use crate::raster::clip::Clip;
use crate::raster::lanes::{Colors, Share, WHOLE, half_chord};
use crate::raster::to_pixels::ToPixels;
use crate::real;

/// Toward the light, as the camera has its axes: above, to the left and behind the viewer.
const LIGHT: [f32; 3] = [-0.46, 0.74, 0.49];
const AMBIENT: f32 = 0.42;
/// A line is this much nearer than it is, so that one on a face is seen.
const ROD_LEAD: f32 = 1.002;

pub struct Solid {
    /// It hides only solids of the same layer.
    layer: i32,
    form: Form,
}

enum Form {
    Facet(Facet),
    Ball(Ball),
    Rod(Rod),
}

struct Ball {
    center: Point,
    radius: f32,
    scale: f32,
    /// How much more the scale is at its nearest point.
    bulge: f32,
}

struct Rod {
    line: Line,
    /// At its two ends.
    scales: [f32; 2],
}

impl Solid {
    /// There is none for a ball of no size, or for a kind of solid that this renderer does not know.
    pub fn new(picture: &Picture, index: usize, layer: i32, to_pixels: ToPixels) -> Option<Self> {
        let point = |it: &Projected| to_pixels.point(it.point);
        let scale = |it: &Projected| real(it.scale) as f32;
        let form = match picture.solid_of(index) {
            picture::Solid::Facet { corners, middle, slope, normal } => Form::Facet(Facet::new(
                picture.corners_of(corners).iter().map(|&corner| to_pixels.point(corner)),
                (point(middle), scale(middle)),
                [to_pixels.per_pixel(slope.x), to_pixels.per_pixel(slope.y)],
                [real(normal.x) as f32, real(normal.y) as f32, real(normal.z) as f32],
            )),
            picture::Solid::Ball { middle, radius, bulge } if to_pixels.length(*radius) > 0.0 => {
                Form::Ball(Ball {
                    center: point(middle),
                    radius: to_pixels.length(*radius),
                    scale: scale(middle),
                    bulge: real(*bulge) as f32,
                })
            }
            picture::Solid::Rod { ends: [from, to], width } => Form::Rod(Rod {
                line: Line::new(point(from), point(to), to_pixels.length(*width)),
                scales: [scale(from), scale(to)],
            }),
            _ => return None,
        };
        Some(Self { layer, form })
    }

    pub fn bounds(&self) -> Clip {
        match &self.form {
            Form::Facet(facet) => facet.bounds,
            Form::Ball(ball) => Clip::around(ball.center, ball.radius + 0.5),
            Form::Rod(rod) => rod.line.bounds(),
        }
    }

    /// `width` is that of the canvas.
    #[inline(always)]
    pub fn paint<S: Simd>(&self, brush: Brush<'_, S>, buffer: &mut DepthBuffer, width: usize) {
        let depths = buffer.enter(self.layer, brush.clip, width);
        match &self.form {
            Form::Facet(facet) => facet.paint(brush, depths),
            Form::Ball(ball) => ball.paint(brush, depths),
            Form::Rod(rod) => rod.paint(brush, depths),
        }
    }
}

impl Ball {
    #[simd]
    fn paint<S: Simd>(&self, mut brush: Brush<'_, S>, mut depths: Depths<'_>) {
        let Self { center: [x, y], radius, scale, bulge } = *self;
        let is_bubble = brush.ink.is_additive;
        let own = brush.ink.colors(brush.simd);
        let per_radius = radius.recip();
        let runs = brush.runs(|py| {
            let half = half_chord::<S>(radius + 0.5, py - y);
            [-half + x, half + x]
        });
        for row in brush.clip.rows() {
            let up = (y - (row as f32 + 0.5)) * per_radius;
            depths.paint(&mut brush, row, runs.of(row), |px| {
                let right = (px - x) * per_radius;
                let inward = -(right * right) + (1.0 - up * up);
                let out = inward.max(0.0).sqrt();
                let coverage = (inward * (radius / 2.0) + 0.5).min(1.0);
                let (coverage, colors) = match is_bubble {
                    true => (coverage * (out * -0.7 + 1.0), own),
                    false => (coverage, lit(own, right, up, out)),
                };
                Fragment { coverage, scale: out * bulge + scale, colors }
            });
        }
    }
}

impl Rod {
    #[simd]
    fn paint<S: Simd>(&self, mut brush: Brush<'_, S>, mut depths: Depths<'_>) {
        let Self { line, scales: [near, far] } = *self;
        let colors = brush.ink.colors(brush.simd);
        let runs = line.runs(&brush);
        for row in brush.clip.rows() {
            depths.paint(&mut brush, row, runs.of(row), |px| {
                let (coverage, along) = line.at::<S>(px, row);
                Fragment { coverage, scale: (along * (far - near) + near) * ROD_LEAD, colors }
            });
        }
    }
}

/// The colours of a surface that faces so far to the right, up and out of the picture.
#[inline(always)]
fn lit<S: Simd>(colors: Colors<S>, right: S::f32s, up: f32, out: S::f32s) -> Colors<S> {
    // Light wraps a little round the far side, so that faces in shade can still be told apart.
    let facing = (right * LIGHT[0] + out * LIGHT[2] + (up * LIGHT[1] + 0.25)).max(0.0) * 0.8;
    let light = Share::of_coverage(facing * (1.0 - AMBIENT) + AMBIENT, WHOLE.into());
    Colors::of(colors.part(light))
}
