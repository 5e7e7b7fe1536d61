//! Draws a sprite turned, scaled and filtered.

mod place;

use std::ops::Range;

use dacapo_sim::Color;
use dacapo_sim::picture::Filter;
use multiversion::multiversion;
pub use place::Place;

use super::atlas::{Texture, Tile};
use super::brush::{Brush, brighten, level_of, mix, widen};

/// A texel, as a place in a sprite is kept.
const ONE: f32 = 65_536.0;
/// A pixel's middle often falls just between two texels. This makes it take the same one each time.
const TIE_BREAK: f32 = 1.0 / 512.0;
const BATCH: usize = 64;

/// Finds the texels for runs of pixels. They are fetched one by one, and then blended with vector
/// instructions.
struct Sampler<'a> {
    tile: &'a Tile,
    place: &'a Place,
    filter: Filter,
    /// Texels for each pixel, along the sprite's own two axes.
    density: [f32; 2],
    /// For some pixels of a row: the four texels round each,
    corners: [[u32; BATCH]; 4],
    /// how far across and down it is between them,
    parts: [[u32; BATCH]; 2],
    /// and its colour.
    texels: [u32; BATCH],
}

pub fn paint(brush: &mut Brush<'_>, texture: &Texture, place: &Place, filter: Filter, tint: Color) {
    if place.half_size.contains(&0.0) {
        return;
    }
    let is_smooth = filter != Filter::Nearest;
    let tile =
        if is_smooth { texture.tile_for(2.0 * place.half_size[0].abs()) } else { texture.whole() };
    let mut sampler = Sampler::new(tile, place, filter);
    let clip = brush.clip;
    let has_fringe = is_smooth && place.needs_fringe();
    for row in place.rows(clip, has_fringe) {
        if !has_fringe {
            sampler.paint_run(brush, row, place.columns(clip, row), tint, None);
            continue;
        }
        let outer = place.columns_within(1.0, clip, row);
        let is_thin = place.half_size.iter().any(|half| half.abs() < 0.5);
        let inner = if is_thin { 0..0 } else { place.columns(clip, row) };
        sampler.paint_run(brush, row, outer, tint, Some(inner));
    }
}

impl<'a> Sampler<'a> {
    fn new(tile: &'a Tile, place: &'a Place, filter: Filter) -> Self {
        let size = [tile.width, tile.height];
        Self {
            tile,
            place,
            filter,
            density: [0, 1].map(|axis| size[axis] as f32 / (2.0 * place.half_size[axis])),
            corners: [[0; BATCH]; 4],
            parts: [[0; BATCH]; 2],
            texels: [0; BATCH],
        }
    }

    /// If only some of the columns are `solid`, the others are the fringe.
    fn paint_run(
        &mut self,
        brush: &mut Brush<'_>,
        row: i32,
        columns: Range<i32>,
        tint: Color,
        solid: Option<Range<i32>>,
    ) {
        let is_additive = brush.is_additive();
        let middle = |column: i32| [column as f32 + 0.5, row as f32 + 0.5];
        let batches = brush.run(row, &columns).chunks_mut(BATCH);
        for (first, pixels) in columns.clone().step_by(BATCH).zip(batches) {
            self.fetch(self.place.own(middle(first)), pixels.len());
            let texels = &mut self.texels[..pixels.len()];
            if let Some(solid) = &solid {
                for (column, texel) in (first..).zip(&mut *texels) {
                    if !solid.contains(&column) {
                        *texel = blend(0, *texel, level_of(self.place.fringe_at(middle(column))));
                    }
                }
            }
            composite(texels, pixels, tint, is_additive);
        }
    }

    /// Finds the colours of `count` pixels, of which the first is at `own` in the sprite's axes. Beyond
    /// its edges, a sprite has the colours of its edges.
    fn fetch(&mut self, own: [f32; 2], count: usize) {
        let Tile { width, height, texels } = self.tile;
        let size = [*width, *height];
        let is_nearest = self.filter == Filter::Nearest;
        // A smooth sprite is measured from the middle of its first texel, and not from its corner.
        let shift = if is_nearest { TIE_BREAK } else { -0.5 };
        let [mut u, mut v] = [0, 1].map(|axis| {
            ((own[axis] * self.density[axis] + size[axis] as f32 / 2.0 + shift) * ONE) as i64
        });
        let [cos, sin] = self.place.turn;
        let [step_u, step_v] =
            [cos * self.density[0], -sin * self.density[1]].map(|it| (it * ONE) as i64);
        let [u_max, v_max] = size.map(|length| (length as i64 - 1) * ONE as i64);
        let stride = self.tile.stride();
        for lane in 0..count.min(BATCH) {
            let [across, down] =
                [u.max(0).min(u_max), v.max(0).min(v_max)].map(|it| it as usize >> 8);
            let first = (down >> 8).wrapping_mul(stride).wrapping_add(across >> 8);
            if is_nearest {
                self.texels[lane] = texels[first];
            } else {
                let square = &texels[first..][..stride + 2];
                for (corners, at) in self.corners.iter_mut().zip([0, 1, stride, stride + 1]) {
                    corners[lane] = square[at];
                }
                self.parts[0][lane] = across as u32 & 255;
                self.parts[1][lane] = down as u32 & 255;
            }
            u = u.wrapping_add(step_u);
            v = v.wrapping_add(step_v);
        }
        if !is_nearest {
            interpolate(&self.corners, &self.parts, &mut self.texels[..count]);
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn interpolate(corners: &[[u32; BATCH]; 4], parts: &[[u32; BATCH]; 2], texels: &mut [u32]) {
    let [a, b, c, d] = corners;
    let [across, down] = parts;
    for (at, texel) in texels.iter_mut().enumerate().take(BATCH) {
        *texel = blend(blend(a[at], b[at], across[at]), blend(c[at], d[at], across[at]), down[at]);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn composite(texels: &mut [u32], pixels: &mut [u32], tint: Color, is_additive: bool) {
    let covers = if is_additive { 0 } else { u32::MAX };
    if tint != Color::WHITE {
        texels.iter_mut().for_each(|texel| *texel = tinted(*texel, tint));
    }
    for (pixel, texel) in pixels.iter_mut().zip(&*texels) {
        *pixel = brighten(mix(*pixel, 0, widen((texel >> 24) as u8) & covers), *texel);
    }
}

/// `part`/256 of the way from one texel to another, two channels to a product.
#[inline(always)]
fn blend(from: u32, to: u32, part: u32) -> u32 {
    const LANES: u32 = 0x00ff_00ff;
    let lanes = |shift: u32| {
        let kept = (from >> shift & LANES).wrapping_mul(256 - part);
        (kept.wrapping_add((to >> shift & LANES).wrapping_mul(part)) >> 8 & LANES) << shift
    };
    lanes(0) | lanes(8)
}

fn tinted(texel: u32, Color { r, g, b, a }: Color) -> u32 {
    let texel = texel.to_be_bytes();
    let tint = [255, r, g, b];
    u32::from_be_bytes(
        [0, 1, 2, 3].map(|at| ((u32::from(texel[at]) * widen(tint[at]) * widen(a)) >> 16) as u8),
    )
}
