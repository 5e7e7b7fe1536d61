//! The entries of a display list.

use core::ops::Range;

use super::{Color, Shading, SpriteId};
use crate::math::{Angle, Circle, Fx, Rect, Vec2};
use crate::state::Entity;
use crate::time::Tick;

/// One thing to draw. [`Picture`](super::Picture)'s methods return it, to be adjusted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// What it is.
    pub shape: Shape,
    /// Its colour.
    pub color: Color,
    /// Higher layers cover lower ones. Within a layer, later items cover earlier ones.
    pub layer: i32,
    /// How it meets what is under it.
    pub blend: Blend,
    /// The entity that it shows, for the inspector.
    pub entity: Option<Entity>,
    /// Which of the picture's viewports it is in.
    pub(super) viewport: usize,
}

/// The outline of an [`Item`], in its viewport's coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(
    missing_docs,
    reason = "the methods of `Picture` that make each shape describe its fields"
)]
pub enum Shape {
    Disc(Circle),
    Glow(Circle),
    Ring { circle: Circle, width: Fx },
    Arc { circle: Circle, width: Fx, from: Angle, turns: Fx },
    Line { from: Vec2, to: Vec2, width: Fx },
    Rect { rect: Rect, corner_radius: Fx },
    Sprite { sprite: SpriteId, center: Vec2, half_size: Vec2, angle: Angle },
    Effect { circle: Circle, effect: Shading, tick: Tick },
    Polygon { corners: Range<usize> },
    Solid(usize),
    Text { at: Vec2, style: TextStyle, text: Range<usize> },
}

/// How an item meets what is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// It covers it, like paint.
    Over,
    /// It brightens it, like light.
    Add,
}

/// The look of a line of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The height of a line.
    pub size: Fx,
    /// Which end of the text is at its position.
    pub align: Align,
    /// The typeface.
    pub font: Font,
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

impl Item {
    /// Makes it add light.
    pub fn additive(&mut self) -> &mut Self {
        self.blend = Blend::Add;
        self
    }

    /// Says which entity it shows.
    pub fn tag(&mut self, entity: Entity) -> &mut Self {
        self.entity = Some(entity);
        self
    }
}

impl TextStyle {
    /// Text that starts at its position.
    pub const fn left(size: i32) -> Self {
        Self { size: Fx::from_int(size), align: Align::Left, font: Font::Sans }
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
}
