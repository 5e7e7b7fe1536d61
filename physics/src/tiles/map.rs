//! `TileMap`, and the questions that a game's rules ask of it.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use dacapo_sim::picture::Sprite;
use dacapo_sim::{Color, Fx, Rect, State, Vec2, vec2};

use super::cells::PlacedTile;
use super::layer::{Kind, Layer, with_nested};
use super::object::Object;
use super::properties::Properties;
use super::tile::{Art, Tile};
use crate::paths::grid::{Cell, CostGrid};

/// An orthogonal map, with all that it needs from its tilesets and templates.
///
/// It is a game's content, or a part of it, so a replay verifies without the map's files. Call
/// [`validate`](Self::validate) in `Game::validate`, and return [`sprites`](Self::sprites) from
/// `Game::sprites`. The default map is empty.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub struct TileMap {
    pub(super) layout: Layout,
    pub(super) grid: Grid,
    pub(super) class: String,
    pub(super) properties: Properties,
    pub(super) background: Option<Color>,
    /// When the middle of the view is here, parallax moves no layer.
    pub(super) parallax_origin: Vec2,
    pub(super) is_drawn_leftwards: bool,
    pub(super) is_drawn_upwards: bool,
    pub(super) tiles: Vec<Tile>,
    pub(super) layers: Vec<Layer>,
    pub(super) outlines: Vec<Outline>,
}

/// Says how the rest of a stored map is laid out. A game's rules version cannot, since it does not
/// change with Dacapo's. A release that adds a field raises this, and still reads and writes maps
/// that have a lower one.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[state(check = Self::check)]
pub struct Layout(u8);

/// The rectangle of cells that a map covers.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    pub first: Cell,
    pub columns: u16,
    pub rows: u16,
    pub cell_width: u16,
    pub cell_height: u16,
}

/// A closed loop round solid tiles of one class.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    pub(super) class: String,
    pub(super) points: Vec<Vec2>,
}

impl TileMap {
    /// Its class, which is empty if there is none.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Its background colour, if it has one. Drawing does not paint it: use `Picture::set_background`.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// What its cells cover. For an infinite map, that is the smallest rectangle with all of its tiles.
    pub fn bounds(&self) -> Rect {
        let min = self.cell_rect(self.grid.first).min;
        let Vec2 { x, y } = self.cell_size();
        let size = Vec2::new(x * i32::from(self.grid.columns), y * i32::from(self.grid.rows));
        Rect { min, max: min + size }
    }

    /// The width and the height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        vec2(self.grid.cell_width.into(), self.grid.cell_height.into())
    }

    /// The cell that a point is in. A cell includes its top and left edges.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        let count = |distance: Fx, side: u16| distance.floor().div_euclid(side.max(1).into());
        Cell::new(count(point.x, self.grid.cell_width), count(point.y, self.grid.cell_height))
    }

    /// What a cell covers.
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        let size = self.cell_size();
        let min = Vec2::new(size.x * cell.column, size.y * cell.row);
        Rect { min, max: min + size }
    }

    /// The layers that are in no group, from the back to the front.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The hindmost layer of this name, in a group or not.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        with_nested(&self.layers).find(|layer| layer.name == name)
    }

    /// The objects of all layers, hidden ones too, in the order of the file.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        with_nested(&self.layers).flat_map(Layer::objects)
    }

    /// The tile that stands in a cell or an object. There is none only if it is from another map.
    pub fn tile(&self, placed: PlacedTile) -> Option<&Tile> {
        self.tiles.get(usize::from(placed.index))
    }

    /// The collision shapes of the tiles, merged so that no seam is left between those of one class.
    ///
    /// Every tile layer counts, hidden or not, unless it has parallax, or it or its group has the `bool`
    /// property `collides` switched off. Tile objects do not count.
    ///
    /// The loops are in the order of their classes. They are worked out when the map is read, and are
    /// stored with it, so this costs nothing.
    pub fn outlines(&self) -> &[Outline] {
        &self.outlines
    }

    /// A grid for finding paths, which covers the map.
    ///
    /// A cell costs what `cost` gives for its frontmost tile. Where that is `None` the tile behind
    /// decides, and with none left the cell costs `ground`. The layers that count are those of
    /// [`outlines`](Self::outlines), and their offsets are ignored.
    pub fn cost_grid(&self, ground: u8, cost: impl FnMut(&Tile) -> Option<u8>) -> CostGrid {
        let Grid { first, columns, rows, .. } = self.grid;
        if !CostGrid::fits(first, columns.into(), rows.into()) {
            return CostGrid::default();
        }
        let costs: Vec<_> = self.tiles.iter().map(cost).collect();
        let mut grid = CostGrid::new(first, columns.into(), rows.into(), ground);
        for (cell, placed) in self.colliding_layers().flat_map(Layer::tiles) {
            if let Some(&Some(cost)) = costs.get(usize::from(placed.index)) {
                grid.set(cell, cost);
            }
        }
        grid
    }

    /// Each sprite that it may draw, for `Game::sprites`.
    pub fn sprites(&self) -> Vec<Sprite> {
        let mut seen = BTreeSet::new();
        let sprites = self.art().flat_map(|art| &art.parts);
        sprites.filter(|sprite| seen.insert(sprite.id())).cloned().collect()
    }

    pub(super) fn colliding_layers(&self) -> impl Iterator<Item = &Layer> {
        with_nested(&self.layers).filter(|layer| layer.collides)
    }

    /// That of the tiles, and then of the image layers.
    pub(super) fn art(&self) -> impl Iterator<Item = &Art> {
        let images = with_nested(&self.layers).filter_map(|layer| match &layer.kind {
            Kind::Image { art, .. } => art.as_ref(),
            _ => None,
        });
        self.tiles.iter().map(|tile| &tile.art).chain(images)
    }
}

impl Layout {
    fn check(&self) -> Result<(), &'static str> {
        if self.0 == 0 { Ok(()) } else { Err("a tile map from a newer release of Dacapo") }
    }
}

impl Outline {
    /// The class of its tiles, which is empty for those that have none.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its corners: three or more, from the leftmost of the topmost. The last one joins the first.
    ///
    /// The solid is on the right-hand side of travel. So they run clockwise on the screen, with the top
    /// of a floor from left to right, and round a hole they run the other way.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }
}
