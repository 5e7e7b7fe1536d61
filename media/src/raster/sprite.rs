//! Draws a sprite turned, scaled and filtered.

use dacapo_sim::Color;
use dacapo_sim::picture::SpriteId;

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
        found.map_or((2, 2, &PLACEHOLDER[..]), |(it, texels)| (it.width, it.height, texels));
    // Texels for each pixel, along the sprite's own two axes.
    let (across, down) =
        (width as f32 / (2.0 * half_size[0]), height as f32 / (2.0 * half_size[1]));
    let reach = half_size[0].hypot(half_size[1]) + 1.0;
    let (clip, is_additive, stride) = (brush.clip, brush.is_additive(), width + 2);
    let (limits, columns) =
        ([width, height].map(|it| it as f32 + 1.0), clip.columns(x - reach, x + reach));

    for row in clip.rows(y - reach, y + reach) {
        let dy = row as f32 + 0.5 - y;
        for (pixel, column) in brush.run(row, &columns).iter_mut().zip(columns.clone()) {
            let dx = column as f32 + 0.5 - x;
            // From the middle of the border's first texel.
            let u = (dx * cos + dy * sin) * across + limits[0] / 2.0;
            let v = (dy * cos - dx * sin) * down + limits[1] / 2.0;
            if !(u >= 0.0 && v >= 0.0 && u < limits[0] && v < limits[1]) {
                continue;
            }
            let (u, v) = ((u * 256.0) as usize, (v * 256.0) as usize);
            let at = (v >> 8) * stride + (u >> 8);
            let between = |at: usize| blend(texels[at], texels[at + 1], u as u32 & 255);
            let texel = blend(between(at), between(at + stride), v as u32 & 255);
            let texel = if tint == Color::WHITE { texel } else { tinted(texel, tint) };
            *pixel = match (texel >> 24) as u8 {
                0 => continue,
                _ if is_additive => brighten(*pixel, texel),
                255 => texel & 0xff_ff_ff,
                alpha => brighten(mix(*pixel, 0, widen(alpha)), texel),
            };
        }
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
    let (texel, tint) = (texel.to_be_bytes(), [255, r, g, b]);
    u32::from_be_bytes(
        [0, 1, 2, 3].map(|at| ((u32::from(texel[at]) * widen(tint[at]) * widen(a)) >> 16) as u8),
    )
}
