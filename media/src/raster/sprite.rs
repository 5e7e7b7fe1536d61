//! Draws a sprite turned, scaled and filtered.

use dacapo_sim::Color;
use dacapo_sim::picture::SpriteId;
use multiversion::multiversion;

use super::brush::{Brush, brighten, mix, widen};
use super::{Atlas, Point};

/// Two by two squares of magenta and grey, within a clear border.
#[rustfmt::skip]
const PLACEHOLDER: [u32; 16] = [
    0, 0, 0, 0,
    0, 0xffff00ff, 0xff404040, 0,
    0, 0xff404040, 0xffff00ff, 0,
    0, 0, 0, 0,
];

/// A texel, as a place in a sprite is kept.
const ONE: f32 = 65_536.0;
const BATCH: usize = 64;

/// For some pixels of a row: the four texels round each, and how far across and down it is between them.
/// They are fetched one by one, and then blended with vector instructions.
struct Batch {
    corners: [[u32; BATCH]; 4],
    parts: [[u32; BATCH]; 2],
}

pub struct Place {
    pub center: Point,
    pub half_size: [f32; 2],
    /// The cosine and the sine of its angle.
    pub turn: [f32; 2],
}

pub fn paint(brush: &mut Brush<'_>, atlas: &Atlas, sprite: SpriteId, place: Place, tint: Color) {
    let Place { center: [x, y], half_size, turn: [cos, sin] } = place;
    let found = atlas.tile(sprite, 2.0 * half_size[0].abs());
    let (width, height, texels) =
        found.map_or((2, 2, &PLACEHOLDER[..]), |it| (it.width, it.height, &it.texels));
    // Texels for each pixel, along the sprite's own two axes.
    let (across, down) =
        (width as f32 / (2.0 * half_size[0]), height as f32 / (2.0 * half_size[1]));
    let reach = half_size[0].hypot(half_size[1]) + 1.0;
    let clip = brush.clip;
    let is_additive = brush.is_additive();
    let stride = width + 2;
    let limits = [width, height].map(|it| it as f32 + 1.0);
    let steps = [cos * across, -sin * down];
    let mut batch = Batch { corners: [[0; BATCH]; 4], parts: [[0; BATCH]; 2] };

    for row in clip.rows(y - reach, y + reach) {
        // Straight below the sprite's middle, in texels from the middle of the border's first one.
        let dy = row as f32 + 0.5 - y;
        let middle = [dy * sin * across + limits[0] / 2.0, dy * cos * down + limits[1] / 2.0];
        let [(a, b), (c, d)] = [0, 1].map(|axis| {
            let [first, last] = [0.0, limits[axis]].map(|edge| (edge - middle[axis]) / steps[axis]);
            (first.min(last), first.max(last))
        });
        let columns = clip.columns(x + a.max(c).max(-reach), x + b.min(d).min(reach));
        let dx = columns.start as f32 + 0.5 - x;
        let [mut u, mut v] = [0, 1].map(|axis| ((middle[axis] + dx * steps[axis]) * ONE) as i64);
        let [step_u, step_v] = steps.map(|step| (step * ONE) as i64);
        let [u_max, v_max] = limits.map(|limit| (limit * ONE) as i64 - 1);
        for pixels in brush.run(row, &columns).chunks_mut(BATCH) {
            for lane in 0..pixels.len().min(BATCH) {
                let [across, down] =
                    [u.max(0).min(u_max), v.max(0).min(v_max)].map(|it| it as usize >> 8);
                let first = (down >> 8).wrapping_mul(stride).wrapping_add(across >> 8);
                let square = &texels[first..][..stride + 2];
                for (corners, at) in batch.corners.iter_mut().zip([0, 1, stride, stride + 1]) {
                    corners[lane] = square[at];
                }
                (batch.parts[0][lane], batch.parts[1][lane]) =
                    (across as u32 & 255, down as u32 & 255);
                (u, v) = (u.wrapping_add(step_u), v.wrapping_add(step_v));
            }
            composite(&batch, pixels, tint, is_additive);
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn composite(batch: &Batch, pixels: &mut [u32], tint: Color, is_additive: bool) {
    let Batch { corners: [a, b, c, d], parts: [across, down] } = batch;
    let mut texels = [0; BATCH];
    let covers = if is_additive { 0 } else { u32::MAX };
    for (at, texel) in texels.iter_mut().enumerate().take(pixels.len()) {
        *texel = blend(blend(a[at], b[at], across[at]), blend(c[at], d[at], across[at]), down[at]);
    }
    if tint != Color::WHITE {
        texels = texels.map(|texel| tinted(texel, tint));
    }
    for (pixel, texel) in pixels.iter_mut().zip(&texels) {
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
