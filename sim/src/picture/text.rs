//! Text in a picture: its style, its width, and its breaking into lines.

use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{Debug, Display, Write};
use core::panic::RefUnwindSafe;

use super::{Color, Item, Picture, Shape, Typeface, TypefaceId};
use crate::math::{Fx, Vec2};

/// The look of a line of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The height of a line.
    pub size: Fx,
    /// Which end of the text is at its position.
    pub align: Align,
    /// The built-in typeface.
    pub font: Font,
    /// The game's own typeface, if it has one. Letters that this lacks come from the built-in one.
    pub typeface: Option<TypefaceId>,
}

/// Which part of a line of text is at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// A built-in typeface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Font {
    /// Light and proportional.
    Sans,
    /// Every character is as wide, about half of the size.
    Mono,
}

/// Knows how wide letters are. Whoever has the fonts [lends it](Picture::set_metrics) to a picture.
pub trait Metrics: Debug + Send + Sync + RefUnwindSafe {
    /// How much wider a line becomes with `letter`, after the one `before` it.
    fn advance(&self, style: TextStyle, before: Option<char>, letter: char) -> Fx;
}

impl TextStyle {
    /// Text that starts at its position.
    pub const fn left(size: i32) -> Self {
        Self { size: Fx::from_int(size), align: Align::Left, font: Font::Sans, typeface: None }
    }

    /// Text that is centred on its position.
    pub const fn center(size: i32) -> Self {
        Self { align: Align::Center, ..Self::left(size) }
    }

    /// Text that ends at its position.
    pub const fn right(size: i32) -> Self {
        Self { align: Align::Right, ..Self::left(size) }
    }

    /// The same in the fixed-width typeface.
    pub const fn mono(self) -> Self {
        Self { font: Font::Mono, ..self }
    }

    /// The same in one of the game's own [typefaces](crate::Game::typefaces).
    pub fn typeface(self, typeface: &Typeface) -> Self {
        Self { typeface: Some(typeface.id()), ..self }
    }
}

impl Picture {
    /// One line of text, whose capitals are centred on the height of `at`.
    pub fn text(
        &mut self,
        at: Vec2,
        style: TextStyle,
        color: Color,
        text: impl Display,
    ) -> &mut Item {
        let start = self.text.len();
        // Only the caller's `Display` can fail, and what it wrote until then is shown.
        let _ = write!(self.text, "{text}");
        self.push(Shape::Text { at, style, text: start..self.text.len() }, color)
    }

    /// Text that is [wrapped](Self::wrap) to a `width`, with its first line at `at`. Returns the height
    /// of all its lines.
    pub fn paragraph(
        &mut self,
        at: Vec2,
        width: Fx,
        style: TextStyle,
        color: Color,
        text: &str,
    ) -> Fx {
        let mut height = Fx::ZERO;
        for line in self.wrap(style, width, text) {
            self.text(at + Vec2::new(Fx::ZERO, height), style, color, line);
            height += style.size;
        }
        height
    }

    /// How wide a line of text is drawn.
    pub fn measure(&self, style: TextStyle, text: impl Display) -> Fx {
        self.widths(style, &text.to_string()).last().map_or(Fx::ZERO, |(_, _, width)| width)
    }

    /// Breaks text into lines that are no wider than `width`: at each newline, between words, and within
    /// a word that is too long for any line.
    pub fn wrap<'a>(&self, style: TextStyle, width: Fx, text: &'a str) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            loop {
                let (line, after) = rest.split_at(self.first_break(style, width, rest));
                lines.push(line.trim_end_matches(' '));
                rest = after.trim_start_matches(' ');
                if rest.is_empty() {
                    break;
                }
            }
        }
        lines
    }

    /// Lets it measure text truly, also after a [`reset`](Self::reset). Dacapo's own window and `export`
    /// do this. Without metrics, every letter counts as half as wide as its size.
    pub fn set_metrics(&mut self, metrics: Arc<dyn Metrics>) {
        self.metrics = Some(metrics);
    }

    /// Where the first line ends. It has at least one letter, if there is any.
    fn first_break(&self, style: TextStyle, width: Fx, text: &str) -> usize {
        let indent = text.len() - text.trim_start_matches(' ').len();
        let mut last_space = None;
        for (index, letter, so_far) in self.widths(style, text) {
            if letter == ' ' {
                last_space = Some(index).filter(|_| index > indent);
            } else if so_far > width && index > indent {
                return last_space.unwrap_or(index);
            }
        }
        text.len()
    }

    /// Each letter, with its place in the text and the width of the line up to its end.
    fn widths(&self, style: TextStyle, text: &str) -> impl Iterator<Item = (usize, char, Fx)> {
        let mut before = None;
        let mut width = Fx::ZERO;
        text.char_indices().map(move |(index, letter)| {
            let metrics = self.metrics.as_ref();
            width += metrics.map_or(style.size / 2, |it| it.advance(style, before, letter));
            before = Some(letter);
            (index, letter, width)
        })
    }
}
