//! The atlas: every sprite of a game, cropped, and its fonts.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use dacapo_sim::Run;
use dacapo_sim::picture::{Crop, Size, Sprite, SpriteId, Typeface, TypefaceId};

use super::Image;
use super::lanes::LANES_MAX;
use super::text::{FontError, OwnFont};

/// Two by two squares of magenta and grey.
static PLACEHOLDER: LazyLock<Texture> = LazyLock::new(|| {
    Texture::new(2, 2, |x, y| if x == y { [255, 0, 255, 255] } else { [64, 64, 64, 255] })
});

/// A game's sprites and fonts, ready to draw.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    textures: BTreeMap<SpriteId, Texture>,
    pub(super) fonts: BTreeMap<TypefaceId, Arc<OwnFont>>,
    /// Of all the sprites and bitmap fonts at their own sizes, with room for their padding.
    pixels: usize,
}

/// A sprite at its own size and then at every half of that, so that it is smooth however small it is drawn.
#[derive(Clone, Debug)]
pub(super) struct Texture(Vec<Arc<Tile>>);

/// One size of one sprite. It is padded with a column, a row and a vector, which are read and given no weight.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub width: usize,
    pub height: usize,
    /// `0xAARRGGBB`, with the colours multiplied by the alpha.
    pub texels: Vec<u32>,
}

impl Atlas {
    /// The most pixels in all of its sprites, which then take about 280 MB.
    pub const PIXELS_MAX: usize = 52_000_000;

    /// Packs sprites, each with its sheet. Those for which there is no [room](Self::has_room) are
    /// left out.
    pub fn pack<'a>(sprites: impl IntoIterator<Item = (&'a Sprite, &'a Image)>) -> Self {
        let mut atlas = Self::default();
        for (sprite, sheet) in sprites {
            atlas.add(sprite, sheet);
        }
        atlas
    }

    /// Whether a sprite is here already, or would stay within [`PIXELS_MAX`](Self::PIXELS_MAX).
    pub fn has_room(&self, sprite: &Sprite) -> bool {
        let room = Self::PIXELS_MAX - self.pixels;
        padded_pixels(sprite.crop) <= room || self.textures.contains_key(&sprite.id())
    }

    /// Adds a sprite, if there is room for it. What its crop has beyond its sheet is clear.
    ///
    /// A crop that fits a photo only as it is stored, on its side, is cut from it that way.
    pub fn add(&mut self, sprite: &Sprite, sheet: &Image) {
        let Crop { x: left, y: top, width, height } = sprite.crop;
        let [left, top, width, height] = [left, top, width, height].map(usize::from);
        if !self.has_room(sprite) || width * height == 0 || self.textures.contains_key(&sprite.id())
        {
            return;
        }
        let fits = |size: Size| {
            left + width <= usize::from(size.width) && top + height <= usize::from(size.height)
        };
        let is_as_stored = !fits(sheet.size()) && fits(sheet.stored_size());
        let pixel = if is_as_stored { Image::stored_pixel } else { Image::pixel };
        let texture = Texture::new(width, height, |x, y| pixel(sheet, left + x, top + y));
        self.textures.insert(sprite.id(), texture);
        self.pixels += padded_pixels(sprite.crop);
    }

    /// Adds one of a game's own fonts, given the bytes of its file.
    pub fn add_typeface(&mut self, typeface: &Typeface, bytes: &[u8]) -> Result<(), FontError> {
        let font = OwnFont::read(typeface, bytes)?;
        if font.pixels() > Self::PIXELS_MAX - self.pixels {
            return Err(FontError::NoRoom);
        }
        self.pixels += font.pixels();
        self.fonts.insert(typeface.id(), Arc::new(font));
        Ok(())
    }

    /// Each sprite at its own size, for a host to make a texture of. The bytes are red, green, blue
    /// and alpha, row by row from the top, with the colours multiplied by the alpha.
    pub fn textures(&self) -> impl Iterator<Item = (SpriteId, Size, Vec<u8>)> {
        self.textures.iter().map(|(&sprite, texture)| {
            let tile = texture.whole();
            let rows = (0..tile.height).map(|y| &tile.texels[tile.index(0, y)..][..tile.width]);
            let bytes = rows.flatten().flat_map(|texel| texel.rotate_left(8).to_be_bytes());
            (sprite, Size::new(tile.width as u16, tile.height as u16), bytes.collect())
        })
    }

    /// The sprites and fonts of a run whose files are built into its game. Those whose files are not,
    /// or do not decode, are left out.
    pub fn built_in(run: &dyn Run) -> Self {
        let mut atlas = Self::default();
        let sprites = run.sprites();
        let typefaces = run.typefaces();
        for file in run.game().about().assets {
            let sheet = file.asset();
            for typeface in typefaces.iter().filter(|it| it.file().hash() == sheet.hash()) {
                let _ = atlas.add_typeface(typeface, file.bytes);
            }
            let mut own = sprites.iter().filter(|it| it.sheet.hash() == sheet.hash()).peekable();
            if own.peek().is_some()
                && let Ok(image) = Image::decode(file.bytes)
            {
                own.for_each(|sprite| atlas.add(sprite, &image));
            }
        }
        atlas
    }

    /// A sprite that is not here is a placeholder.
    pub(super) fn texture(&self, sprite: SpriteId) -> &Texture {
        self.textures.get(&sprite).unwrap_or(&PLACEHOLDER)
    }
}

impl Texture {
    /// Its sides are at least 1. `pixel` gives red, green, blue and straight alpha.
    pub fn new(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 4]) -> Self {
        let whole = Tile::new(width, height, |x, y| premultiplied(pixel(x, y)));
        Self(std::iter::successors(Some(whole), Tile::halved).map(Arc::new).collect())
    }

    pub fn whole(&self) -> &Arc<Tile> {
        &self.0[0]
    }

    /// The smallest size that is still about `width` pixels wide.
    pub fn tile_for(&self, width: f32) -> &Arc<Tile> {
        self.0.iter().rfind(|it| it.width as f32 >= 0.9 * width).unwrap_or(self.whole())
    }
}

impl Tile {
    fn new(width: usize, height: usize, texel: impl Fn(usize, usize) -> u32) -> Self {
        let mut tile =
            Self { width, height, texels: vec![0; (width + 1) * (height + 1) + LANES_MAX] };
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let index = tile.index(x, y);
            tile.texels[index] = texel(x, y);
        }
        tile
    }

    fn halved(&self) -> Option<Self> {
        let half = || Self::new(self.width / 2, self.height / 2, |x, y| self.mean(2 * x, 2 * y));
        (self.width.min(self.height) >= 8).then(half)
    }

    /// Of a square of four.
    fn mean(&self, x: usize, y: usize) -> u32 {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(dx, dy)| self.texels[self.index(x + dx, y + dy)].to_be_bytes());
        u32::from_be_bytes(
            [0, 1, 2, 3]
                .map(|at| ((four.iter().map(|it| u32::from(it[at])).sum::<u32>() + 2) / 4) as u8),
        )
    }

    /// From one row to the next.
    pub fn stride(&self) -> usize {
        self.width + 1
    }

    fn index(&self, x: usize, y: usize) -> usize {
        y * self.stride() + x
    }
}

fn padded_pixels(Crop { width, height, .. }: Crop) -> usize {
    (usize::from(width) + 2).saturating_mul(usize::from(height) + 2)
}

fn premultiplied([r, g, b, a]: [u8; 4]) -> u32 {
    let [r, g, b] = [r, g, b].map(|it| ((u32::from(it) * u32::from(a) + 127) / 255) as u8);
    u32::from_be_bytes([a, r, g, b])
}
