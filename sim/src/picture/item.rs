//! The entries of a display list.

use core::ops::Range;

use super::{Color, Shading, SpriteId, TextStyle};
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
    /// How its pixels meet those of the screen.
    pub filter: Filter,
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

/// How an image's pixels, and a rectangle's edges, meet those of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Blended, for painted art and photos.
    #[default]
    Smooth,
    /// Nearest neighbour, for pixel art: no colour is drawn but the image's own.
    Nearest,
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
