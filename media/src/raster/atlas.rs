//! The atlas: every sprite, cropped, padded and packed into one block of memory.

use std::collections::BTreeMap;

use dacapo_sim::picture::{Crop, Sprite, SpriteId};

use super::Image;

/// Sprites that would pass this many texels, which is 256 MiB, are left out.
const TEXELS_MAX: usize = 64 << 20;

/// Sprites, ready to draw. Each is kept at its own size and at every half of that, so that it is
/// smooth however small it is drawn. A border of clear texels keeps each from bleeding into the next.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    /// `0xAARRGGBB`, with the colours multiplied by the alpha.
    texels: Vec<u32>,
    /// From the largest.
    sizes: BTreeMap<SpriteId, Vec<Tile>>,
}

/// One size of one sprite. Its width and height are without the border.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    start: usize,
    pub width: usize,
    pub height: usize,
}

impl Atlas {
    /// Packs sprites, each with its sheet. What a crop has beyond its sheet is clear.
    pub fn pack<'a>(sprites: impl IntoIterator<Item = (&'a Sprite, &'a Image)>) -> Self {
        let mut atlas = Self::default();
        for (sprite, sheet) in sprites {
            let Crop { x: left, y: top, width, height } = sprite.crop;
            let [left, top, width, height] = [left, top, width, height].map(usize::from);
            let fits = atlas.texels.len() + 2 * (width + 2) * (height + 2) <= TEXELS_MAX;
            if !fits || width * height == 0 || atlas.sizes.contains_key(&sprite.id()) {
                continue;
            }
            let mut tiles =
                vec![atlas.add(width, height, |_, x, y| premultiplied(sheet, left + x, top + y))];
            while let Some(&last) = tiles.last().filter(|it| it.width.min(it.height) >= 8) {
                tiles.push(atlas.add(last.width / 2, last.height / 2, |atlas, x, y| {
                    atlas.mean(last, 2 * x, 2 * y)
                }));
            }
            atlas.sizes.insert(sprite.id(), tiles);
        }
        atlas
    }

    /// The smallest size of a sprite that is still about `width` pixels wide, with its bordered texels.
    pub(super) fn tile(&self, sprite: SpriteId, width: f32) -> Option<(Tile, &[u32])> {
        let tiles = self.sizes.get(&sprite)?;
        let tile = *tiles.iter().rfind(|it| it.width as f32 >= 0.9 * width).or(tiles.first())?;
        Some((tile, &self.texels[tile.start..][..(tile.width + 2) * (tile.height + 2)]))
    }

    fn add(
        &mut self,
        width: usize,
        height: usize,
        texel: impl Fn(&Self, usize, usize) -> u32,
    ) -> Tile {
        let tile = Tile { start: self.texels.len(), width, height };
        self.texels.resize(tile.start + (width + 2) * (height + 2), 0);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            self.texels[tile.index(x, y)] = texel(self, x, y);
        }
        tile
    }

    /// Of a square of four.
    fn mean(&self, tile: Tile, x: usize, y: usize) -> u32 {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(dx, dy)| self.texels[tile.index(x + dx, y + dy)].to_be_bytes());
        u32::from_be_bytes(
            [0, 1, 2, 3]
                .map(|at| ((four.iter().map(|it| u32::from(it[at])).sum::<u32>() + 2) / 4) as u8),
        )
    }
}

impl Tile {
    fn index(self, x: usize, y: usize) -> usize {
        self.start + (y + 1) * (self.width + 2) + x + 1
    }
}

fn premultiplied(sheet: &Image, x: usize, y: usize) -> u32 {
    let width = usize::from(sheet.size().width);
    let [r, g, b, a] =
        sheet.pixels().get(y * width + x).filter(|_| x < width).copied().unwrap_or_default();
    let [r, g, b] = [r, g, b].map(|it| ((u32::from(it) * u32::from(a) + 127) / 255) as u8);
    u32::from_be_bytes([a, r, g, b])
}
