//! Lines of text.

mod bitmap;
mod fonts;
mod outline;

use std::collections::BTreeSet;
use std::sync::Arc;

use ab_glyph::GlyphId;
use dacapo_sim::picture::{Align, Filter, TextStyle};
use fonts::Glyph;
pub use fonts::{FontError, Fonts, OwnFont};
pub use outline::OutlineFont;

use super::Point;
use super::clip::Clip;
use super::figures::{Figure, Place, Sprite, Stamp};
use super::masks::{Masks, SUBPIXELS, split};

/// Larger letters are not drawn: the mask of each would take megabytes.
const SIZE_MAX: f32 = 2048.0;
/// No more missing letters are noted until these have been taken.
const MISSING_MAX: usize = 256;

/// Turns lines into a figure for each letter.
#[derive(Default)]
pub struct Typesetter {
    pub fonts: Arc<Fonts>,
    /// Letters that were to be drawn, and that no font has.
    pub missing: BTreeSet<char>,
    /// By the font, the letter, its size and its place within a pixel.
    masks: Masks<(u64, GlyphId, u16, u8)>,
}

/// A line of text, in pixels.
pub struct Line<'a> {
    pub at: Point,
    pub size: f32,
    pub style: TextStyle,
    /// For the letters of a bitmap font.
    pub filter: Filter,
    pub text: &'a str,
}

impl Typesetter {
    /// Gives a figure to `add` for each letter that may be within `clip`.
    pub fn set(&mut self, line: &Line<'_>, clip: Clip, mut add: impl FnMut(Figure)) {
        let Line { at, size, style, filter, text } = *line;
        if !(1.0..=SIZE_MAX).contains(&size) {
            return;
        }
        let mut pen = match style.align {
            Align::Left => at[0],
            Align::Center => at[0] - line.width(&self.fonts) / 2.0,
            Align::Right => at[0] - line.width(&self.fonts),
        };
        // A baseline between pixels would blur.
        let baseline = (at[1] + size * self.fonts.baseline(style)).round() as i32;
        let in_sight = clip.left as f32 - 2.0 * size..clip.right as f32 + size;
        for (letter, (kerning, glyph)) in text.chars().zip(line.glyphs(&self.fonts)) {
            pen += kerning;
            match glyph {
                _ if !in_sight.contains(&pen) => {}
                Glyph::Outline { font, id, size } => {
                    if id.0 == 0 && self.missing.len() < MISSING_MAX {
                        self.missing.insert(letter);
                    }
                    let steps = (size * SUBPIXELS).round() as u16;
                    let (x, right) = split(pen);
                    let make = || font.mask(id, f32::from(steps) / SUBPIXELS, right);
                    let mask = self.masks.get((font.key, id, steps, right), make);
                    add(Figure::Stamp(Stamp::new(mask.clone(), x, baseline)));
                }
                Glyph::Bitmap { letter, scale } => {
                    if let Some(texture) = &letter.texture {
                        let right = pen + texture.whole().width as f32 * scale;
                        let place =
                            Place::upright([pen, at[1] - size / 2.0], [right, at[1] + size / 2.0]);
                        if let Some(sprite) = Sprite::new(texture, place, filter) {
                            add(Figure::Sprite(sprite));
                        }
                    }
                }
            }
            pen += glyph.advance();
        }
    }
}

impl Line<'_> {
    fn width(&self, fonts: &Fonts) -> f32 {
        self.glyphs(fonts).map(|(kerning, glyph)| kerning + glyph.advance()).sum()
    }

    /// Each with its kerning.
    fn glyphs<'f>(&self, fonts: &'f Fonts) -> impl Iterator<Item = (f32, Glyph<'f>)> {
        let mut before = None;
        self.text.chars().map(move |letter| {
            let glyph = fonts.glyph(self.style, self.size, letter);
            (glyph.kerning(before.replace(letter)), glyph)
        })
    }
}
