//! Compositing with WebAssembly's vectors, to the same pixels as elsewhere.
//!
//! They are half as wide as AVX2's, so this makes up for that with what the compiler does not find by
//! itself: products of 16 bits, and a sum of bytes that saturates.

use std::arch::wasm32::*;

/// Levels are worked out this many at a time, in a plain loop that the compiler vectorises.
const BATCH: usize = 128;
/// A shorter run is not worth it.
const RUN_MIN: usize = 32;

/// Puts `color` on pixels, each by its `level` times `alpha`, which run from 0 to 256. Returns how many it
/// has done, from the first.
#[inline(always)]
pub fn composite(
    pixels: &mut [u32],
    color: u32,
    alpha: u32,
    is_additive: bool,
    level: impl Fn(usize) -> u32,
) -> usize {
    if pixels.len() < RUN_MIN {
        return 0;
    }
    let done = pixels.len() / 4 * 4;
    let mut levels = [0; BATCH];
    for (first, batch) in (0_usize..).step_by(BATCH).zip(pixels[..done].chunks_mut(BATCH)) {
        for (index, own) in levels[..batch.len()].iter_mut().enumerate() {
            *own = level(first.wrapping_add(index));
        }
        blend(batch, &levels, color, alpha, is_additive);
    }
    done
}

#[inline(never)]
fn blend(pixels: &mut [u32], levels: &[u32], color: u32, alpha: u32, is_additive: bool) {
    let vector = |four: &[u32; 4]| u32x4(four[0], four[1], four[2], four[3]);
    let color = u32x4_splat(color);
    for (four, levels) in pixels.as_chunks_mut().0.iter_mut().zip(levels.as_chunks().0) {
        let parts = u32x4_shr(i32x4_dot_i16x8(vector(levels), u32x4_splat(alpha)), 8);
        let over = match is_additive {
            true => u8x16_add_sat(vector(four), mix(u32x4_splat(0), color, parts)),
            false => mix(vector(four), color, parts),
        };
        *four = [
            u32x4_extract_lane::<0>(over),
            u32x4_extract_lane::<1>(over),
            u32x4_extract_lane::<2>(over),
            u32x4_extract_lane::<3>(over),
        ];
    }
}

/// As [`mix`](super::brush::mix), with the low and the high byte of each 16 bits taken in turn.
#[inline(always)]
fn mix(from: v128, to: v128, parts: v128) -> v128 {
    let parts = v128_or(parts, u32x4_shl(parts, 16));
    let mixed = |from: v128, to: v128| {
        let change = u16x8_mul(u16x8_sub(to, from), parts);
        u16x8_shr(u16x8_add(u16x8_add(u16x8_shl(from, 8), change), u16x8_splat(128)), 8)
    };
    let low = |four| v128_and(four, u16x8_splat(0xff));
    let high = |four| u16x8_shr(four, 8);
    v128_or(mixed(low(from), low(to)), u16x8_shl(mixed(high(from), high(to)), 8))
}
