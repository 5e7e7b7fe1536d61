//! Fonts that are images of letters in a grid.

use std::collections::BTreeMap;

use dacapo_sim::picture::BitmapFont;

use super::FontError;
use crate::raster::Image;
use crate::raster::atlas::Texture;

#[derive(Debug)]
pub struct Letters {
    by_letter: BTreeMap<char, Letter>,
    /// In the image's pixels, as are all lengths here.
    pub height: usize,
    /// Of the cells that have been kept.
    pub pixels: usize,
}

#[derive(Debug)]
pub struct Letter {
    /// An empty cell has none.
    pub texture: Option<Texture>,
    pub advance: usize,
}

impl Letters {
    pub fn cut(font: &BitmapFont, sheet: &Image) -> Result<Self, FontError> {
        let [width, height] = [font.cell_width, font.cell_height].map(usize::from);
        let columns = usize::from(sheet.size().width).checked_div(width).unwrap_or(0);
        let rows = usize::from(sheet.size().height).checked_div(height).unwrap_or(0);
        let letters = font.letters.chars().count();
        if letters == 0 || letters > columns * rows {
            return Err(FontError::Grid { letters, cells: columns * rows });
        }
        let mut by_letter = BTreeMap::new();
        for (index, letter) in font.letters.chars().enumerate() {
            let left = index % columns * width;
            let top = index / columns * height;
            let pixel = |x: usize, y: usize| sheet.pixel(left + x, top + y);
            by_letter
                .entry(letter)
                .or_insert_with(|| Letter::cut([width, height], font.gap, pixel));
        }
        Ok(Self { pixels: by_letter.len() * (width + 2) * (height + 2), by_letter, height })
    }

    pub fn get(&self, letter: char) -> Option<&Letter> {
        self.by_letter.get(&letter)
    }
}

impl Letter {
    fn cut(
        [width, height]: [usize; 2],
        gap: Option<u8>,
        pixel: impl Fn(usize, usize) -> [u8; 4],
    ) -> Self {
        let is_painted = |&x: &usize| (0..height).any(|y| pixel(x, y)[3] > 0);
        let painted = (0..width).find(is_painted).zip((0..width).rfind(is_painted));
        let kept = match (gap, painted) {
            (None, _) => 0..width,
            (Some(_), Some((first, last))) => first..last + 1,
            (Some(_), None) => 0..width.div_ceil(3),
        };
        let texture =
            painted.map(|_| Texture::new(kept.len(), height, |x, y| pixel(kept.start + x, y)));
        Self { texture, advance: kept.len() + usize::from(gap.unwrap_or(0)) }
    }
}
