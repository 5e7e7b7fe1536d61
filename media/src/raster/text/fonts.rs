//! Which font draws a letter, and how wide it is.

use std::collections::BTreeMap;
use std::sync::Arc;

use ab_glyph::GlyphId;
use dacapo_sim::Fx;
use dacapo_sim::picture::{Font, Metrics, TextStyle, Typeface, TypefaceId};

use super::bitmap::{Letter, Letters};
use super::outline::{BUILT_IN, OutlineFont};
use crate::raster::{Image, ImageError};
use crate::{fixed, real};

/// Why a font cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// It is some other kind of file, or is damaged.
    #[error("this is not a whole TrueType or OpenType font; a WOFF font must be converted")]
    NotAFont,
    /// Its letters are pictures, as those of an emoji font are.
    #[error("this font has no outlines of letters")]
    NoOutlines,
    /// The image of a bitmap font cannot be shown.
    #[error(transparent)]
    Image(#[from] ImageError),
    /// A bitmap font has no letters, or more letters than cells.
    #[error("the font lists {letters} letters, and its image has {cells} cells of that size")]
    #[expect(missing_docs, reason = "the message describes them")]
    Grid { letters: usize, cells: usize },
    /// A bitmap font would take the atlas past [its limit](crate::Atlas::PIXELS_MAX).
    #[error("the limit for all sprites and bitmap fonts together is 52 million pixels")]
    NoRoom,
}

/// One of a game's own fonts.
#[derive(Debug)]
pub enum OwnFont {
    Outline(OutlineFont),
    Bitmap(Letters),
}

/// All the fonts that there are besides the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Fonts {
    pub own: BTreeMap<TypefaceId, Arc<OwnFont>>,
    pub fallbacks: Vec<OutlineFont>,
}

/// A letter of some font, at some size.
pub enum Glyph<'a> {
    Outline {
        font: &'a OutlineFont,
        id: GlyphId,
        size: f32,
    },
    /// `scale` is the size of one of the image's pixels.
    Bitmap {
        letter: &'a Letter,
        scale: f32,
    },
}

impl OwnFont {
    pub fn read(typeface: &Typeface, bytes: &[u8]) -> Result<Self, FontError> {
        match typeface {
            Typeface::Bitmap(font) => Letters::cut(font, &Image::decode(bytes)?).map(Self::Bitmap),
            _ => OutlineFont::read(bytes.to_vec(), 0).map(Self::Outline),
        }
    }

    pub fn pixels(&self) -> usize {
        if let Self::Bitmap(letters) = self { letters.pixels } else { 0 }
    }
}

impl Fonts {
    /// From the first font that has the letter: the game's own, the built-in one that was asked for,
    /// the other built-in one, and then the fallbacks.
    pub fn find(&self, style: TextStyle, size: f32, letter: char) -> Option<Glyph<'_>> {
        let asked = usize::from(style.font == Font::Mono);
        let own = match self.own_of(style) {
            Some(OwnFont::Outline(font)) => Glyph::of(font, size, letter),
            Some(OwnFont::Bitmap(letters)) => {
                let scale = size / letters.height as f32;
                letters.get(letter).map(|letter| Glyph::Bitmap { letter, scale })
            }
            None => None,
        };
        // Fonts for other scripts have taller lines, so it is their letters that are made to match.
        let fallback = |font| {
            let em = size / BUILT_IN[asked].line_height_em();
            Glyph::of(font, em * OutlineFont::line_height_em(font), letter)
        };
        own.or_else(|| Glyph::of(&BUILT_IN[asked], size, letter))
            .or_else(|| Glyph::of(&BUILT_IN[1 - asked], size, letter))
            .or_else(|| self.fallbacks.iter().find_map(fallback))
    }

    /// The same, or the sign for a letter that no font has.
    pub fn glyph(&self, style: TextStyle, size: f32, letter: char) -> Glyph<'_> {
        self.find(style, size, letter).unwrap_or_else(|| {
            let font = &BUILT_IN[usize::from(style.font == Font::Mono)];
            Glyph::Outline { font, id: GlyphId(0), size }
        })
    }

    /// How far the baseline is below a text's position, as a share of its size.
    pub fn baseline(&self, style: TextStyle) -> f32 {
        match self.own_of(style) {
            Some(OwnFont::Outline(font)) => font.capital_height / 2.0,
            _ => BUILT_IN[0].capital_height / 2.0,
        }
    }

    fn own_of(&self, style: TextStyle) -> Option<&OwnFont> {
        self.own.get(&style.typeface?).map(|font| &**font)
    }
}

impl Metrics for Fonts {
    fn advance(&self, style: TextStyle, before: Option<char>, letter: char) -> Fx {
        let glyph = self.glyph(style, real(style.size) as f32, letter);
        fixed((glyph.kerning(before) + glyph.advance()).into())
    }
}

impl<'a> Glyph<'a> {
    fn of(font: &'a OutlineFont, size: f32, letter: char) -> Option<Self> {
        font.glyph(letter).map(|id| Self::Outline { font, id, size })
    }

    /// How far it moves, after the letter `before` it.
    pub fn kerning(&self, before: Option<char>) -> f32 {
        match (self, before) {
            (&Self::Outline { font, id, size }, Some(before)) => font.kerning(before, id, size),
            _ => 0.0,
        }
    }

    pub fn advance(&self) -> f32 {
        match *self {
            Self::Outline { font, id, size } => font.advance(id, size),
            Self::Bitmap { letter, scale } => letter.advance as f32 * scale,
        }
    }
}
