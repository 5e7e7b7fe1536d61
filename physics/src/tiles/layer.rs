//! The layers of a map.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use dacapo_sim::{Color, Rect, State, Vec2, vec2};

use super::cells::{Cells, PlacedTile};
use super::object::Object;
use super::object_index::ObjectIndex;
use super::properties::Properties;
use super::tile::Art;
use crate::paths::grid::Cell;

/// A layer of tiles, a layer of objects, an image or a group of layers.
///
/// Its offset, parallax, tint, opacity and visibility include those of the groups that it is in.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub(super) name: String,
    pub(super) class: String,
    pub(super) properties: Properties,
    pub(super) style: Style,
    /// Whether its tiles count for outlines and for paths.
    pub(super) collides: bool,
    pub(super) kind: Kind,
}

/// How a layer is drawn.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub is_visible: bool,
    pub offset: Vec2,
    pub parallax: Vec2,
    /// Its alpha includes the opacity.
    pub tint: Color,
}

#[derive(State, Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Tiles {
        cells: Cells,
        /// It holds any of its tiles, measured from the bottom left corner of the tile's cell.
        reach: Rect,
    },
    Objects {
        objects: Vec<Object>,
        index: ObjectIndex,
    },
    Image {
        art: Option<Art>,
        repeats_across: bool,
        repeats_down: bool,
    },
    Group(Vec<Layer>),
}

impl Layer {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, which is empty if there is none.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its own custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Whether it is drawn.
    pub fn is_visible(&self) -> bool {
        self.style.is_visible
    }

    /// How far it is moved from the map's grid.
    pub fn offset(&self) -> Vec2 {
        self.style.offset
    }

    /// The layers of a group, from the back to the front. Any other layer has none.
    pub fn layers(&self) -> &[Layer] {
        if let Kind::Group(layers) = &self.kind { layers } else { &[] }
    }

    /// The objects of an object layer, in the order of its file. Any other layer has none.
    pub fn objects(&self) -> &[Object] {
        if let Kind::Objects { objects, .. } = &self.kind { objects } else { &[] }
    }

    /// The tiles of a tile layer, row by row. Any other layer has none.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, PlacedTile)> {
        self.cells().into_iter().flat_map(Cells::iter)
    }

    /// The tile in a cell, if there is one.
    pub fn tile_at(&self, cell: Cell) -> Option<PlacedTile> {
        Some(self.cells()?.in_row(cell.row, cell.column, cell.column).next()?.1)
    }

    pub(super) fn cells(&self) -> Option<&Cells> {
        if let Kind::Tiles { cells, .. } = &self.kind { Some(cells) } else { None }
    }
}

impl Style {
    /// That of a layer with no settings.
    pub const PLAIN: Self =
        Self { is_visible: true, offset: Vec2::ZERO, parallax: vec2(1, 1), tint: Color::WHITE };
}

/// The layers and all that are in them, from the back to the front. A group comes before its layers.
pub fn with_nested(layers: &[Layer]) -> impl Iterator<Item = &Layer> {
    let mut open = vec![layers.iter()];
    core::iter::from_fn(move || {
        loop {
            if let Some(layer) = open.last_mut()?.next() {
                open.push(layer.layers().iter());
                return Some(layer);
            }
            open.pop();
        }
    })
}
