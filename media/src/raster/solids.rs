//! Lights solids, and hides one behind another pixel by pixel.
//!
//! The depth buffer holds scales, which change evenly across a flat face. A face covers all pixels within
//! it fully, and fades over the pixel beyond its edge: so no background shows where two faces meet.

use std::ops::Range;

use dacapo_sim::picture::Solid;
use dacapo_sim::space::Projected;
use dacapo_sim::{Color, Picture};

use super::brush::{Brush, brighten, mix, widen};
use super::canvas::pack;
use super::shapes::half_chord;
use super::{Lens, Point};
use crate::real;

/// Toward the light, as the camera has its axes: above, to the left and behind the viewer.
const LIGHT: [f32; 3] = [-0.46, 0.74, 0.49];
const AMBIENT: f32 = 0.42;
/// A line is this much nearer than it is, so that one on a face is seen.
const ROD_LEAD: f32 = 1.002;

/// The scale of the nearest solid at each pixel.
#[derive(Default)]
pub struct Depths {
    scales: Vec<f32>,
    width: usize,
    /// The layer that they are of.
    layer: Option<i32>,
    /// Each edge of a facet, as `a x + b y + c`, which is the distance inward.
    edges: Vec<[f32; 3]>,
}

/// What a solid has at a pixel.
struct Fragment {
    coverage: f32,
    scale: f32,
    color: u32,
}

impl Depths {
    pub fn begin_frame(&mut self) {
        self.layer = None;
    }

    /// Forgets the solids of any other layer.
    pub fn enter(&mut self, layer: i32, (width, height): (u16, u16)) {
        if self.layer.replace(layer) != Some(layer) {
            self.width = width.into();
            self.scales.clear();
            self.scales.resize(self.width * usize::from(height), 0.0);
        }
    }

    pub fn paint(
        &mut self,
        brush: &mut Brush<'_>,
        picture: &Picture,
        solid: &Solid,
        lens: Lens,
        color: Color,
    ) {
        let seen = |it: Projected| (lens.point(it.point), real(it.scale) as f32);
        match solid {
            Solid::Facet { corners, middle, slope, normal } => {
                let normal = [normal.x, normal.y, normal.z].map(|it| real(it) as f32);
                let color = if normal == [0.0; 3] { color } else { lit(color, normal) };
                let slope = [slope.x, slope.y].map(|it| (real(it) / lens.scale) as f32);
                let corners = picture.corners_of(corners).iter().map(|&corner| lens.point(corner));
                self.facet(brush, corners, seen(*middle), slope, color);
            }
            Solid::Ball { middle, radius, bulge } => {
                self.ball(brush, seen(*middle), lens.length(*radius), real(*bulge) as f32, color);
            }
            Solid::Rod { ends, width } => {
                self.rod(brush, ends.map(seen), lens.length(*width), color);
            }
            _ => {}
        }
    }

    fn facet(
        &mut self,
        brush: &mut Brush<'_>,
        corners: impl Iterator<Item = Point> + Clone,
        ([x, y], scale): (Point, f32),
        slope: [f32; 2],
        color: Color,
    ) {
        let mut edges = std::mem::take(&mut self.edges);
        let (mut min, mut max) = ([x, y], [x, y]);
        edges.clear();
        for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
            (min, max) =
                ([0, 1].map(|at| min[at].min(from[at])), [0, 1].map(|at| max[at].max(from[at])));
            let (a, b) = (from[1] - to[1], to[0] - from[0]);
            let length = a.hypot(b).copysign(a * (x - from[0]) + b * (y - from[1]));
            edges.extend(
                (length.abs() > 1e-3)
                    .then(|| [a, b, -a * from[0] - b * from[1]].map(|it| it / length)),
            );
        }
        let (clip, packed) = (brush.clip, pack(color));
        for row in clip.rows(min[1] - 1.0, max[1] + 1.0) {
            let py = row as f32 + 0.5;
            // The part of this row that is at least so far inward of every edge.
            let span = |inward: f32| {
                let narrow =
                    |(left, right): (f32, f32), &[a, b, c]: &[f32; 3]| match (inward - b * py - c)
                        / a
                    {
                        limit if a.is_sign_positive() => (left.max(limit), right),
                        limit => (left, right.min(limit)),
                    };
                let (left, right) = edges.iter().fold((min[0] - 1.0, max[0] + 1.0), narrow);
                clip.columns(left, right)
            };
            let (inner, row_scale) = (span(0.0), scale + slope[1] * (py - y));
            self.run(brush, row, span(-1.0), color.a, |px| {
                let nearest = || {
                    edges.iter().fold(0.0, |least: f32, [a, b, c]| least.min(a * px + b * py + c))
                };
                let coverage = if inner.contains(&(px as i32)) { 1.0 } else { 1.0 + nearest() };
                Fragment { coverage, scale: row_scale + slope[0] * (px - x), color: packed }
            });
        }
        self.edges = edges;
    }

    fn ball(
        &mut self,
        brush: &mut Brush<'_>,
        ([x, y], scale): (Point, f32),
        radius: f32,
        bulge: f32,
        color: Color,
    ) {
        let (clip, is_bubble, per_radius) = (brush.clip, brush.is_additive(), radius.recip());
        for row in clip.rows(y - radius - 0.5, y + radius + 0.5) {
            let dy = row as f32 + 0.5 - y;
            let half = half_chord(radius + 0.5, dy);
            self.run(brush, row, clip.columns(x - half, x + half), color.a, |px| {
                let (right, up) = ((px - x) * per_radius, -dy * per_radius);
                let squared = right * right + up * up;
                let out = (1.0 - squared).max(0.0).sqrt();
                let coverage = (radius * (1.0 - squared) / 2.0 + 0.5).min(1.0);
                let (coverage, color) = if is_bubble {
                    (coverage * (1.0 - 0.7 * out), color)
                } else {
                    (coverage, lit(color, [right, up, out]))
                };
                Fragment { coverage, scale: scale + bulge * out, color: pack(color) }
            });
        }
    }

    fn rod(
        &mut self,
        brush: &mut Brush<'_>,
        [(from, near), (to, far)]: [(Point, f32); 2],
        width: f32,
        color: Color,
    ) {
        let (stroke, clip) = (super::shapes::Stroke::new(from, to, width), brush.clip);
        for row in stroke.rows(clip) {
            self.run(brush, row, stroke.columns(clip, row), color.a, |px| {
                let (coverage, part) = stroke.at(px, row);
                Fragment {
                    coverage,
                    scale: (near + (far - near) * part) * ROD_LEAD,
                    color: pack(color),
                }
            });
        }
    }

    /// `fragment` is given the x of each pixel's middle.
    #[inline]
    fn run(
        &mut self,
        brush: &mut Brush<'_>,
        row: i32,
        columns: Range<i32>,
        alpha: u8,
        fragment: impl Fn(f32) -> Fragment,
    ) {
        let (is_additive, first) =
            (brush.is_additive(), row as usize * self.width + columns.start as usize);
        let pixels = brush.run(row, &columns).iter_mut().zip(&mut self.scales[first..]);
        for ((pixel, nearest), column) in pixels.zip(columns) {
            let Fragment { coverage, scale, color } = fragment(column as f32 + 0.5);
            if scale >= *nearest {
                let part = (coverage.clamp(0.0, 1.0) * widen(alpha) as f32) as u32;
                *pixel = if is_additive {
                    brighten(*pixel, mix(0, color, part))
                } else {
                    mix(*pixel, color, part)
                };
                if part == 256 && !is_additive {
                    *nearest = scale;
                }
            }
        }
    }
}

fn lit(color: Color, normal: [f32; 3]) -> Color {
    let facing: f32 = normal.iter().zip(LIGHT).map(|(a, b)| a * b).sum();
    // Light wraps a little round the far side, so that faces in shade can still be told apart.
    let light = AMBIENT + (1.0 - AMBIENT) * (facing + 0.25).max(0.0) / 1.25;
    let [r, g, b] = [color.r, color.g, color.b].map(|it| (f32::from(it) * light) as u8);
    Color { r, g, b, ..color }
}
