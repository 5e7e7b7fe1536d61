//! Sprites: turned, scaled and filtered.

mod place;
mod sampler;
mod turned;

use std::sync::Arc;

use dacapo_sim::Color;
use dacapo_sim::picture::Filter;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
pub use place::Place;
use sampler::{Axis, RowReader, STEPS};
pub use turned::Samples;

use crate::raster::atlas::{Texture, Tile};
use crate::raster::brush::{Brush, Ink};
use crate::raster::clip::Clip;
use crate::raster::lanes::{Colors, Share, brighten, middles, widen};
use crate::raster::sheet::BAND_ROWS;

pub struct Sprite {
    tile: Arc<Tile>,
    place: Place,
    is_smooth: bool,
    has_fringe: bool,
}

/// A vector of a sprite's colours, ready to be put on pixels.
#[derive(Clone, Copy)]
struct Texels<S: Simd> {
    /// They have been multiplied by their alpha.
    light: S::u32s,
    /// How much is left of the pixels under them, unless that is all.
    kept: Option<Share<S>>,
}

impl Sprite {
    /// There is none with no area.
    pub fn new(texture: &Texture, place: Place, filter: Filter) -> Option<Self> {
        let is_smooth = filter != Filter::Nearest;
        let width = 2.0 * place.half_size[0].abs();
        let tile = if is_smooth { texture.tile_for(width) } else { texture.whole() };
        (!place.half_size.contains(&0.0)).then(|| Self {
            tile: tile.clone(),
            place,
            is_smooth,
            has_fringe: is_smooth && place.needs_fringe(),
        })
    }

    pub fn bounds(&self) -> Clip {
        self.place.bounds(self.has_fringe)
    }

    /// The ink's colour tints it.
    #[inline(always)]
    pub fn paint<S: Simd>(&self, brush: Brush<'_, S>, samples: &mut Samples) {
        let is_upright = self.place.turn[1] == 0.0 && !self.has_fringe;
        if is_upright { self.paint_upright(brush) } else { self.paint_turned(brush, samples) }
    }

    /// Where a sprite is enlarged, several rows of pixels come from one row of its tile. That is read once.
    #[simd]
    fn paint_upright<S: Simd>(&self, mut brush: Brush<'_, S>) {
        let Brush { simd, clip, ink, .. } = brush;
        let Self { ref tile, place: Place { center: [x, y], turn: [cos, _], .. }, .. } = *self;
        let [across, down] = self.axes();
        let tint = tint_of(ink);
        let mut places = [0; BAND_ROWS];
        for (index, row) in clip.rows().enumerate().step_by(S::u32s::LEN) {
            let steps = down.steps::<S>((middles(simd, row) - y) * cos);
            steps.store_slice(&mut places[index..][..S::u32s::LEN]);
        }

        let mut top = clip.top;
        for places in places[..clip.rows().len()].chunk_by(|a, b| a / STEPS == b / STEPS) {
            let upper = &tile.texels[(places[0] / STEPS) as usize * tile.stride()..];
            let lower = &upper[tile.stride()..];
            for spot in brush.spots(clip.columns()) {
                let reader = RowReader::new(across.places::<S>((spot.x - x) * cos));
                if self.is_smooth {
                    let [upper, lower] = [reader.smooth(upper), reader.smooth(lower)];
                    for (row, place) in (top..clip.bottom).zip(places) {
                        let share = Share::new(S::u32s::splat(simd, place % STEPS));
                        let texels = Texels::new(upper.toward(lower, share), tint, ink);
                        brush.paint_spot(row, spot, |under| texels.over(under));
                    }
                } else {
                    let nearest = reader.nearest(upper);
                    if nearest.simd_ne(0).any_true() {
                        let texels = Texels::<S>::new(Colors::of(nearest), tint, ink);
                        for row in top..top + places.len() as i32 {
                            brush.paint_spot(row, spot, |under| texels.over(under));
                        }
                    }
                }
            }
            top += places.len() as i32;
        }
    }

    #[inline(always)]
    fn axes(&self) -> [Axis; 2] {
        let [half_width, half_height] = self.place.half_size;
        [
            Axis::new(self.tile.width, half_width, self.is_smooth),
            Axis::new(self.tile.height, half_height, self.is_smooth),
        ]
    }
}

/// The share of a texel's alpha, red, green and blue that an ink leaves, unless it leaves all.
#[inline(always)]
fn tint_of(ink: Ink) -> Option<[u32; 4]> {
    let Color { r, g, b, a } = ink.color;
    let share = |channel: u8| (widen(channel) * widen(a)) >> 8;
    (ink.color != Color::WHITE).then(|| [share(255), share(r), share(g), share(b)])
}

impl<S: Simd> Texels<S> {
    #[inline(always)]
    fn new(colors: Colors<S>, tint: Option<[u32; 4]>, ink: Ink) -> Self {
        let colors = match tint {
            Some(tint) => colors.tinted(tint),
            None => colors,
        };
        let pixels = colors.pixels();
        let kept = (!ink.is_additive).then_some(Share::of_bytes(pixels >> 24).rest());
        Self { light: pixels & 0xff_ff_ff, kept }
    }

    #[inline(always)]
    fn over(self, under: S::u32s) -> S::u32s {
        let left = match self.kept {
            Some(kept) => Colors::of(under).part(kept),
            None => under,
        };
        brighten::<S>(left, self.light)
    }
}
