//! A tile of a tileset: its picture, its animation, and what it means to a game.

use alloc::string::String;
use alloc::vec::Vec;

use dacapo_sim::picture::{Crop, Sprite};
use dacapo_sim::{Rect, State, TICKS_PER_SECOND, Tick, Vec2, vec2};

use super::cells::PlacedTile;
use super::object::Object;
use super::properties::Properties;

/// A tile that a map uses. The rest of its tileset is not kept.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub(super) id: u32,
    pub(super) tileset: String,
    pub(super) class: String,
    pub(super) properties: Properties,
    pub(super) shapes: Vec<Object>,
    pub(super) art: Art,
    /// How far its tileset moves it when it is drawn.
    pub(super) offset: Vec2,
    /// Empty, unless it is animated.
    pub(super) frames: Vec<Frame>,
}

/// A rectangle of an image.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Art {
    pub crop: Crop,
    /// One sprite with the whole crop, unless the image has a transparent colour. A sprite cannot
    /// have one, so these are then the rectangles that are left without it.
    pub parts: Vec<Sprite>,
}

/// A step of an animation.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Among the tiles of the map.
    pub tile: u16,
    /// From the start of the animation.
    pub end_milliseconds: u32,
}

impl Tile {
    /// Its number in its tileset, as Tiled shows it.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The name of its tileset.
    pub fn tileset(&self) -> &str {
        &self.tileset
    }

    /// Its class, which older versions of Tiled call its type. It is empty if there is none.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        self.art.size()
    }

    /// What has been drawn on it in Tiled's collision editor, measured from its top left corner.
    pub fn shapes(&self) -> &[Object] {
        &self.shapes
    }

    /// The index of the tile that is shown in its place, if it is animated.
    pub(super) fn frame_at(&self, tick: Tick) -> Option<u16> {
        let length = u64::from(self.frames.last()?.end_milliseconds);
        let now = (u64::from(tick.0) * 1000 / u64::from(TICKS_PER_SECOND)).checked_rem(length);
        let is_over =
            |frame: &Frame| now.is_some_and(|now| now >= u64::from(frame.end_milliseconds));
        Some(self.frames.get(self.frames.partition_point(is_over))?.tile)
    }

    /// How far it is drawn from an object that shows it. Its offset stretches and turns with the object.
    pub(super) fn offset_in(&self, object: &Object) -> Vec2 {
        rescaled(self.offset, object.size, self.size()).rotated(object.rotation)
    }

    /// What it covers in a tile layer, measured from the bottom left corner of its cell.
    pub(super) fn rect_in_cell(&self, placed: PlacedTile) -> Rect {
        let Vec2 { x, y } = placed.flip(self.size());
        let min = Vec2::new(self.offset.x, self.offset.y - y.abs());
        Rect { min, max: min + Vec2::new(x.abs(), y.abs()) }
    }
}

impl Art {
    pub fn size(&self) -> Vec2 {
        vec2(self.crop.width.into(), self.crop.height.into())
    }

    /// Whether its parts are inside its crop, and together no larger. Drawing counts its work by the crop.
    pub fn holds_its_parts(&self) -> bool {
        let rect = |crop: Crop| {
            Rect::new(crop.x.into(), crop.y.into(), crop.width.into(), crop.height.into())
        };
        let area = |crop: Crop| u64::from(crop.width) * u64::from(crop.height);
        let parts = self.parts.iter().map(|part| part.crop);
        parts.clone().map(rect).fold(rect(self.crop), Rect::union) == rect(self.crop)
            && parts.map(area).sum::<u64>() <= area(self.crop)
    }
}

/// `vector * to / from`, along each axis.
pub fn rescaled(vector: Vec2, to: Vec2, from: Vec2) -> Vec2 {
    Vec2::new(vector.x * to.x / from.x, vector.y * to.y / from.y)
}
