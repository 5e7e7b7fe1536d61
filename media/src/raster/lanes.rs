//! Arithmetic on a vector of pixels at once. The processor decides how many that is: 4, 8 or 16.
//!
//! Only exact operations are used, and no result depends on where a vector begins or ends. So all
//! processors paint the same pixels.

use fearless_simd::prelude::*;

/// The most lanes that any processor has. Memory that is read a vector at a time has this many to spare.
pub const LANES_MAX: usize = 16;
/// The [`Share`] that is everything. It is not 255, so that a shift can stand for a division.
pub const WHOLE: u16 = 256;

/// A colour for each pixel, with its channels spread out so that each has room for a product.
#[derive(Clone, Copy)]
pub struct Colors<S: Simd> {
    red_blue: S::u16s,
    alpha_green: S::u16s,
}

/// A share for each pixel, from 0 to [`WHOLE`]. It stands twice, once for each channel of a pair.
#[derive(Clone, Copy)]
pub struct Share<S: Simd>(S::u16s);

impl<S: Simd> Colors<S> {
    /// From pixels that are `0xAARRGGBB`.
    #[inline(always)]
    pub fn of(pixels: S::u32s) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self { red_blue: pairs & 0xff, alpha_green: pairs >> 8 }
    }

    #[inline(always)]
    pub fn all(simd: S, pixel: u32) -> Self {
        Self::of(S::u32s::splat(simd, pixel))
    }

    #[inline(always)]
    pub fn pixels(self) -> S::u32s {
        (self.red_blue | self.alpha_green << 8).bitcast()
    }

    /// A share of the way from these to others, rounded down.
    #[inline(always)]
    pub fn toward(self, others: Self, share: Share<S>) -> Self {
        let kept = share.rest();
        Self {
            red_blue: (self.red_blue * kept.0 + others.red_blue * share.0) >> 8,
            alpha_green: (self.alpha_green * kept.0 + others.alpha_green * share.0) >> 8,
        }
    }

    /// A share of the way from the first texel to the second in each pair. The pairs fill two vectors.
    #[inline(always)]
    pub fn within_pairs([early, late]: [S::u32s; 2], share: Share<S>) -> Self {
        let (firsts, seconds) = early.deinterleave(late);
        Self::of(firsts).toward(Self::of(seconds), share)
    }

    /// Each channel times a share of its own, which are given as alpha, red, green and blue.
    #[inline(always)]
    pub fn tinted(self, [alpha, red, green, blue]: [u32; 4]) -> Self {
        let simd = self.red_blue.token();
        let red_blue: S::u16s = S::u32s::splat(simd, red << 16 | blue).bitcast();
        let alpha_green: S::u16s = S::u32s::splat(simd, alpha << 16 | green).bitcast();
        Self {
            red_blue: (self.red_blue * red_blue) >> 8,
            alpha_green: (self.alpha_green * alpha_green) >> 8,
        }
    }

    /// A share of each, rounded down.
    #[inline(always)]
    pub fn faded(self, share: Share<S>) -> Self {
        Self {
            red_blue: (self.red_blue * share.0) >> 8,
            alpha_green: (self.alpha_green * share.0) >> 8,
        }
    }

    /// A share of each, to the nearest.
    #[inline(always)]
    pub fn part(self, share: Share<S>) -> S::u32s {
        Self::rounded(self.red_blue * share.0, self.alpha_green * share.0)
    }

    /// Pixels that are a share of the way from those `under` to these, to the nearest.
    #[inline(always)]
    pub fn over(self, under: S::u32s, share: Share<S>) -> S::u32s {
        let under = Self::of(under);
        let kept = share.rest();
        Self::rounded(
            under.red_blue * kept.0 + self.red_blue * share.0,
            under.alpha_green * kept.0 + self.alpha_green * share.0,
        )
    }

    /// Pixels, from channels that have been multiplied by a share.
    #[inline(always)]
    fn rounded(red_blue: S::u16s, alpha_green: S::u16s) -> S::u32s {
        ((red_blue + WHOLE / 2) >> 8 | (alpha_green + WHOLE / 2) & 0xff00).bitcast()
    }
}

impl<S: Simd> Share<S> {
    /// From numbers that are at most [`WHOLE`].
    #[inline(always)]
    pub fn new(shares: S::u32s) -> Self {
        Self((shares | shares << 16).bitcast())
    }

    /// From numbers of which 255 is everything.
    #[inline(always)]
    pub fn of_bytes(bytes: S::u32s) -> Self {
        let Self(bytes) = Self::new(bytes);
        Self(bytes + (bytes >> 7))
    }

    /// From numbers that count from 0 to `most`, which is at most [`WHOLE`].
    #[inline(always)]
    pub fn nearest(shares: S::f32s, most: f32) -> Self {
        // Adding 2²³ leaves the nearest whole number in a float's low bits.
        Self::new((shares.max(0.0).min(most) + 8_388_608.0).to_bits() & 0xffff)
    }

    /// `most` times a coverage, which counts from 0 to 1.
    #[inline(always)]
    pub fn of_coverage(coverage: S::f32s, most: f32) -> Self {
        Self::nearest(coverage * most, most)
    }

    /// For keeping it in memory.
    #[inline(always)]
    pub fn to_bits(self) -> S::u32s {
        self.0.bitcast()
    }

    #[inline(always)]
    pub fn from_bits(bits: S::u32s) -> Self {
        Self(bits.bitcast())
    }

    /// What it leaves of the whole.
    #[inline(always)]
    pub fn rest(self) -> Self {
        Self(S::u16s::splat(self.0.token(), WHOLE) - self.0)
    }

    #[inline(always)]
    pub fn is_whole(self) -> S::mask32s {
        self.0.bitcast::<S::u32s>().simd_eq(u32::from(WHOLE) * 0x1_0001)
    }
}

/// The sums of two lots of pixels. A channel that overflows is full.
#[inline(always)]
pub fn brighten<S: Simd>(under: S::u32s, light: S::u32s) -> S::u32s {
    under.bitcast::<S::u8s>().saturating_add(light.bitcast::<S::u8s>()).bitcast()
}

/// The middles of a vector of rows or columns, from `first` on.
#[inline(always)]
pub fn middles<S: Simd>(simd: S, first: i32) -> S::f32s {
    S::f32s::from_fn(simd, |lane| lane as f32 + 0.5) + first as f32
}

/// Each number, but at least 0 and at most 1.
#[inline(always)]
pub fn unit<S: Simd>(numbers: S::f32s) -> S::f32s {
    numbers.max(0.0).min(1.0)
}

#[inline(always)]
pub fn length<S: Simd>(x: S::f32s, y: S::f32s) -> S::f32s {
    (x * x + y * y).sqrt()
}

/// Half of the width of a circle, at `dy` from its middle.
#[inline(always)]
pub fn half_chord<S: Simd>(radius: f32, dy: S::f32s) -> S::f32s {
    (-(dy * dy) + radius * radius.abs()).max(0.0).sqrt()
}

/// From a byte, of which 255 is everything, to a share of [`WHOLE`].
#[inline]
pub fn widen(byte: u8) -> u32 {
    u32::from(byte) + u32::from(byte >> 7)
}
