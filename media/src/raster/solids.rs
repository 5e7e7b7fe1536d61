//! Lights solids, and hides one behind another pixel by pixel.
//!
//! The depth buffer holds scales, which change evenly across a flat face. A face covers all pixels within
//! it fully, and fades over the pixel beyond its edge: so no background shows where two faces meet.

use std::ops::Range;

use dacapo_sim::picture::Solid;
use dacapo_sim::space::Projected;
use dacapo_sim::{Color, Picture};
use multiversion::multiversion;

use super::brush::{Brush, brighten, level_of, mix, widen};
use super::canvas::pack;
use super::limit::Limit;
use super::shapes::{half_chord, length};
use super::{Point, ToPixels};
use crate::real;

/// Toward the light, as the camera has its axes: above, to the left and behind the viewer.
const LIGHT: [f32; 3] = [-0.46, 0.74, 0.49];
const AMBIENT: f32 = 0.42;
/// A line is this much nearer than it is, so that one on a face is seen.
const ROD_LEAD: f32 = 1.002;

/// The scale of the nearest solid at each pixel.
#[derive(Default)]
pub struct DepthBuffer {
    scales: Vec<f32>,
    width: usize,
    /// A row is cleared when it is first drawn on.
    is_cleared: Vec<bool>,
    /// The layer that they are of.
    layer: Option<i32>,
    /// Those of the facet that is being painted, and those of them that are near the present row.
    edges: [Vec<Edge>; 2],
}

#[derive(Clone, Copy)]
struct Edge {
    /// `a x + b y + c` is the distance inward.
    line: [f32; 3],
    top: f32,
    bottom: f32,
}

/// What a solid has at a pixel.
struct Fragment {
    coverage: f32,
    scale: f32,
    color: u32,
}

impl DepthBuffer {
    pub fn begin_frame(&mut self) {
        self.layer = None;
    }

    /// Forgets the solids of any other layer.
    pub fn enter(&mut self, layer: i32, (width, height): (u16, u16)) {
        if self.layer.replace(layer) != Some(layer) {
            self.width = width.into();
            self.is_cleared.clear();
            self.is_cleared.resize(height.into(), false);
            self.scales.resize(self.width * usize::from(height), 0.0);
        }
    }

    pub fn paint(
        &mut self,
        brush: &mut Brush<'_>,
        picture: &Picture,
        solid: &Solid,
        to_pixels: ToPixels,
        color: Color,
    ) {
        let seen = |it: Projected| (to_pixels.point(it.point), real(it.scale) as f32);
        match solid {
            Solid::Facet { corners, middle, slope, normal } => {
                let normal = [normal.x, normal.y, normal.z].map(|it| real(it) as f32);
                let shade = if normal == [0.0; 3] { pack(color) } else { lit(color, normal) };
                let color = Color::hex(shade).alpha(color.a);
                let slope = [slope.x, slope.y].map(|it| (real(it) / to_pixels.scale) as f32);
                let corners =
                    picture.corners_of(corners).iter().map(|&corner| to_pixels.point(corner));
                self.facet(brush, corners, seen(*middle), slope, color);
            }
            Solid::Ball { middle, radius, bulge } => {
                self.ball(
                    brush,
                    seen(*middle),
                    to_pixels.length(*radius),
                    real(*bulge) as f32,
                    color,
                );
            }
            Solid::Rod { ends, width } => {
                self.rod(brush, ends.map(seen), to_pixels.length(*width), color);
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
        let [mut edges, mut near] = std::mem::take(&mut self.edges);
        let (mut min, mut max) = ([x, y], [x, y]);
        edges.clear();
        for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
            (min, max) =
                ([0, 1].map(|at| min[at].min(from[at])), [0, 1].map(|at| max[at].max(from[at])));
            let (a, b) = (from[1] - to[1], to[0] - from[0]);
            let length = length(a, b).copysign(a * (x - from[0]) + b * (y - from[1]));
            let line = [a, b, -a * from[0] - b * from[1]].map(|it| it / length);
            let (top, bottom) = (from[1].min(to[1]) - 1.5, from[1].max(to[1]) + 1.5);
            edges.extend((length.abs() > 1e-3).then_some(Edge { line, top, bottom }));
        }
        let clip = brush.clip;
        let packed = pack(color);
        for row in clip.rows(min[1] - 1.0, max[1] + 1.0) {
            let py = row as f32 + 0.5;
            near.clear();
            near.extend(edges.iter().filter(|edge| (edge.top..=edge.bottom).contains(&py)));
            // The part of this row that is at least so far inward of every edge.
            let span =
                |inward: f32| {
                    let narrow =
                        |(left, right): (f32, f32), &Edge { line: [a, b, c], .. }: &Edge| {
                            match (inward - b * py - c) / a {
                                limit if a.is_sign_positive() => (limit.at_least(left), right),
                                limit => (left, limit.at_most(right)),
                            }
                        };
                    let (left, right) = near.iter().fold((min[0] - 1.0, max[0] + 1.0), narrow);
                    clip.columns(left, right)
                };
            let outer = span(-1.0);
            let inner = span(0.0);
            let row_scale = scale + slope[1] * (py - y);
            let fragment = |px: f32, coverage| Fragment {
                coverage,
                scale: row_scale + slope[0] * (px - x),
                color: packed,
            };
            let inner = if inner.is_empty() { outer.start..outer.start } else { inner };
            for fringe in [outer.start..inner.start, inner.end..outer.end] {
                self.run(brush, row, fringe, color.a, |px| {
                    fragment(
                        px,
                        near.iter().map(|it| it.line).fold(1.0, |least: f32, [a, b, c]| {
                            (1.0 + a * px + b * py + c).at_most(least)
                        }),
                    )
                });
            }
            self.run(brush, row, inner, color.a, |px| fragment(px, 1.0));
        }
        self.edges = [edges, near];
    }

    fn ball(
        &mut self,
        brush: &mut Brush<'_>,
        ([x, y], scale): (Point, f32),
        radius: f32,
        bulge: f32,
        color: Color,
    ) {
        let clip = brush.clip;
        let is_bubble = brush.is_additive();
        let per_radius = radius.recip();
        for row in clip.rows(y - radius - 0.5, y + radius + 0.5) {
            let dy = row as f32 + 0.5 - y;
            let half = half_chord(radius + 0.5, dy);
            self.run(brush, row, clip.columns(x - half, x + half), color.a, |px| {
                let right = (px - x) * per_radius;
                let up = -dy * per_radius;
                let squared = right * right + up * up;
                let out = (1.0 - squared).at_least(0.0).sqrt();
                let coverage = (radius * (1.0 - squared) / 2.0 + 0.5).at_most(1.0);
                let thinning = if is_bubble { 1.0 - 0.7 * out } else { 1.0 };
                let color = if is_bubble { pack(color) } else { lit(color, [right, up, out]) };
                Fragment { coverage: coverage * thinning, scale: scale + bulge * out, color }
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
        let stroke = super::shapes::Stroke::new(from, to, width);
        let clip = brush.clip;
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
        if !columns.is_empty() {
            let row_index = row as usize;
            let is_additive = brush.is_additive();
            let scales = &mut self.scales[row_index * self.width..][..self.width];
            if !std::mem::replace(&mut self.is_cleared[row_index], true) {
                scales.fill(0.0);
            }
            let first = columns.start as f32 + 0.5;
            let fragment = |index: usize| fragment(first + index as i32 as f32);
            composite(
                brush.run(row, &columns),
                &mut scales[columns.start as usize..],
                widen(alpha),
                is_additive,
                fragment,
            );
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn composite<F: Fn(usize) -> Fragment>(
    pixels: &mut [u32],
    scales: &mut [f32],
    alpha: u32,
    is_additive: bool,
    fragment: F,
) {
    for (index, (pixel, nearest)) in pixels.iter_mut().zip(scales).enumerate() {
        let Fragment { coverage, scale, color } = fragment(index);
        let part = if scale >= *nearest { level_of(coverage).wrapping_mul(alpha) >> 8 } else { 0 };
        *pixel = if is_additive {
            brighten(*pixel, mix(0, color, part))
        } else {
            mix(*pixel, color, part)
        };
        *nearest = if part == 256 && !is_additive { scale } else { *nearest };
    }
}

#[inline(always)]
fn lit(color: Color, [x, y, z]: [f32; 3]) -> u32 {
    // Light wraps a little round the far side, so that faces in shade can still be told apart.
    let facing = (x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2] + 0.25).at_least(0.0) * 0.8;
    mix(0, pack(color), level_of(AMBIENT + (1.0 - AMBIENT) * facing))
}
