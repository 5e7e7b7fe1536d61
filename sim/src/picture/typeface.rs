//! A game's own fonts.

use alloc::string::String;

use crate::content::Asset;
use crate::state::State;

/// A font that comes with a game. List it in [`Game::typefaces`](crate::Game::typefaces), and write with it
/// through [`TextStyle::typeface`](super::TextStyle::typeface). One file makes one typeface.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Typeface {
    /// A TrueType or OpenType file.
    Outline(Asset),
    /// An image of letters in a grid.
    Bitmap(BitmapFont),
}

/// An image with a letter in each cell of a grid. The text's colour tints them, so paint them white.
/// They are drawn at their own size when the text's size is the height of a cell.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BitmapFont {
    /// The image.
    pub sheet: Asset,
    /// In the image's pixels.
    pub cell_width: u16,
    /// In the image's pixels.
    pub cell_height: u16,
    /// The letter in each cell, row by row.
    pub letters: String,
    /// The pixels between letters that are each as wide as their paint. With `None`, every letter is
    /// as wide as a cell.
    pub gap: Option<u8>,
}

/// Which of a game's typefaces a text is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypefaceId(u64);

impl Typeface {
    /// The file that it is made from.
    pub fn file(&self) -> &Asset {
        match self {
            Self::Outline(file) => file,
            Self::Bitmap(font) => &font.sheet,
        }
    }

    /// What a picture calls it.
    pub fn id(&self) -> TypefaceId {
        TypefaceId(self.file().hash())
    }
}

impl BitmapFont {
    /// A font in which every letter is as wide as a cell.
    pub fn new(sheet: Asset, cell_width: u16, cell_height: u16, letters: &str) -> Self {
        Self { sheet, cell_width, cell_height, letters: letters.into(), gap: None }
    }

    /// The same with each letter as wide as its paint, and `gap` pixels after it. An empty cell, such
    /// as that of the space, counts as a third as wide as a cell.
    pub fn proportional(self, gap: u8) -> Self {
        Self { gap: Some(gap), ..self }
    }
}

impl From<BitmapFont> for Typeface {
    fn from(font: BitmapFont) -> Self {
        Self::Bitmap(font)
    }
}
