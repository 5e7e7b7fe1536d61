//! Finds the colours of a sprite at a vector of places. Beyond its edges, it has the colours of its edges.

use fearless_simd::prelude::*;

use crate::raster::lanes::{Colors, Share};

/// A texel is divided into this many steps.
pub const STEPS: u32 = 256;
/// A pixel's middle often falls just between two texels. This makes it take the same one each time.
const TIE_BREAK: f32 = 1.0 / 512.0;

/// From distances along one of a sprite's own axes, in pixels from its middle, to its texels.
#[derive(Clone, Copy)]
pub struct Axis {
    steps_per_pixel: f32,
    middle_steps: f32,
    last_step: u32,
}

/// Places along one axis of a tile.
#[derive(Clone, Copy)]
pub struct Places<S: Simd> {
    /// The texel that each is in, or for a smooth sprite the one before it.
    pub texel: S::u32s,
    /// How far each is toward the next texel.
    pub toward_next: Share<S>,
}

impl Axis {
    #[inline(always)]
    pub fn new(texels: usize, half_size: f32, is_smooth: bool) -> Self {
        // A smooth sprite is measured from the middle of its first texel, and not from its corner.
        let shift = if is_smooth { -0.5 } else { TIE_BREAK };
        let texels = texels as u32;
        Self {
            steps_per_pixel: (texels * STEPS) as f32 / (2.0 * half_size),
            middle_steps: (texels as f32 / 2.0 + shift) * STEPS as f32,
            last_step: (texels - 1) * STEPS,
        }
    }

    /// How far some places are from the first texel, in steps.
    #[inline(always)]
    pub fn steps<S: Simd>(self, pixels: S::f32s) -> S::u32s {
        let steps = pixels * self.steps_per_pixel + self.middle_steps;
        let steps: S::i32s = steps.max(0.0).min(self.last_step as f32).to_int();
        // The second clamp is for what is not a number.
        steps.bitcast::<S::u32s>().min(self.last_step)
    }

    #[inline(always)]
    pub fn places<S: Simd>(self, pixels: S::f32s) -> Places<S> {
        let steps = self.steps::<S>(pixels);
        Places { texel: steps >> STEPS.ilog2(), toward_next: Share::new(steps & (STEPS - 1)) }
    }
}

/// Reads any row of a tile at the same places.
pub struct RowReader<S: Simd> {
    places: Places<S>,
    /// If the places are all within one vector of texels: the first of those, and where each place's bytes
    /// are among them. One shuffle then does the work of a load for each lane.
    window: Option<(usize, S::u8s)>,
}

impl<S: Simd> RowReader<S> {
    #[inline(always)]
    pub fn new(places: Places<S>) -> Self {
        let [first, last] = [places.texel[0], places.texel[S::u32s::LEN - 1]];
        let least = first.min(last);
        let bytes = (places.texel - least) * 0x04_04_04_04 + u32::from_ne_bytes([0, 1, 2, 3]);
        let is_close = (first.abs_diff(last) as usize) < S::u32s::LEN;
        Self { places, window: is_close.then_some((least as usize, bytes.bitcast())) }
    }

    /// `row` begins with the row's first texel, and goes on to the end of the tile.
    #[inline(always)]
    pub fn nearest(&self, row: &[u32]) -> S::u32s {
        match self.window {
            Some((least, bytes)) => shuffled::<S>(&row[least..], bytes),
            None => gather::<S>(row, self.places.texel),
        }
    }

    #[inline(always)]
    pub fn smooth(&self, row: &[u32]) -> Colors<S> {
        let Some((least, bytes)) = self.window else { return between(row, self.places) };
        let next = Colors::of(shuffled::<S>(&row[least + 1..], bytes));
        Colors::of(shuffled::<S>(&row[least..], bytes)).toward(next, self.places.toward_next)
    }
}

#[inline(always)]
fn shuffled<S: Simd>(texels: &[u32], bytes: S::u8s) -> S::u32s {
    S::u32s::from_slice(bytes.token(), &texels[..S::u32s::LEN]).swizzle_dyn(bytes)
}

#[inline(always)]
fn gather<S: Simd>(texels: &[u32], indices: S::u32s) -> S::u32s {
    S::u32s::from_fn(
        indices.token(),
        #[inline(always)]
        |lane| texels[indices[lane] as usize],
    )
}

/// The colours between some texels and those after them. Each such pair is fetched as one number.
#[inline(always)]
fn between<S: Simd>(texels: &[u32], places: Places<S>) -> Colors<S> {
    let (early, late) = places.texel.as_slice().split_at(S::u64s::LEN);
    let simd = places.texel.token();
    let pairs = [pairs(simd, texels, early), pairs(simd, texels, late)];
    Colors::within_pairs(pairs, places.toward_next)
}

#[inline(always)]
fn pairs<S: Simd>(simd: S, texels: &[u32], indices: &[u32]) -> S::u32s {
    let pairs = S::u64s::from_fn(
        simd,
        #[inline(always)]
        |lane| {
            let first = indices[lane] as usize;
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&texels[first..first + 2]))
        },
    );
    pairs.bitcast()
}
