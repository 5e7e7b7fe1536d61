//! Checks a map that may have come from anyone.

use dacapo_sim::{Invalid, Rect, Vec2, fx};

use super::cells::PlacedTile;
use super::layer::{Kind, Layer, with_nested};
use super::limits::{
    CELL_DISTANCE_MAX, CELLS_MAX, DISTANCE_MAX, LAYERS_MAX, OBJECTS_MAX, POINTS_MAX, SIDE_MAX,
    SPRITES_MAX, TILES_MAX,
};
use super::map::{Grid, TileMap};
use super::object::Object;
use super::tile::Art;

impl TileMap {
    /// Checks that the map is whole, and within the limits. Call it in `Game::validate`, because the
    /// map in a stranger's replay has not come through the reader. A map that has been read passes.
    ///
    /// No method of a map panics, whether it passes or not.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.grid.validate()?;
        self.validate_counts()?;
        with_nested(&self.layers).try_for_each(|layer| self.validate_layer(layer))?;
        self.objects_and_shapes().try_for_each(|object| self.validate_object(object))?;
        let mut frames = self.tiles.iter().flat_map(|tile| &tile.frames);
        let has_frames = frames.all(|frame| usize::from(frame.tile) < self.tiles.len());
        Invalid::unless(has_frames, "each frame of an animation is a tile of the map")?;
        let is_whole = self.art().all(Art::holds_its_parts);
        Invalid::unless(is_whole, "the sprites of a tile or an image are within it")?;
        for outline in &self.outlines {
            let points = &outline.points;
            let mut edges = points.iter().zip(points.iter().cycle().skip(1));
            let is_loop = points.len() >= 3 && edges.all(|(from, to)| from != to);
            Invalid::unless(is_loop, "an outline has three corners, and no edge of no length")?;
            is_near(points.iter().copied(), "an outline")?;
        }
        Ok(())
    }

    fn validate_counts(&self) -> Result<(), Invalid> {
        let layers = || with_nested(&self.layers);
        at_most(layers().count(), LAYERS_MAX, "layers")?;
        at_most(layers().flat_map(Layer::tiles).count(), CELLS_MAX, "cells in all layers")?;
        at_most(self.tiles.len(), TILES_MAX, "different tiles")?;
        at_most(self.art().map(|art| art.parts.len()).sum(), SPRITES_MAX, "sprites")?;
        at_most(self.objects_and_shapes().count(), OBJECTS_MAX, "objects")?;
        let points = self.objects_and_shapes().map(|object| object.points().len()).sum();
        at_most(points, POINTS_MAX, "points in polygons and polylines")?;
        let corners = self.outlines.iter().map(|outline| outline.points.len()).sum();
        at_most(corners, POINTS_MAX, "corners in outlines")
    }

    fn validate_layer(&self, layer: &Layer) -> Result<(), Invalid> {
        is_near([layer.style.offset], format_args!("the layer `{}`", layer.name))?;
        match &layer.kind {
            Kind::Tiles { cells, .. } => {
                Invalid::unless(cells.is_in_order(), "the cells of a layer are in order")?;
                cells.iter().try_for_each(|(_, placed)| self.has(placed))
            }
            Kind::Objects { objects, index } => {
                Invalid::unless(index.len() <= objects.len(), "a layer draws only its objects")
            }
            Kind::Image { .. } | Kind::Group(_) => Ok(()),
        }
    }

    fn validate_object(&self, object: &Object) -> Result<(), Invalid> {
        if let Some(placed) = object.tile() {
            self.has(placed)?;
        }
        let has_size = object.size.x.min(object.size.y) >= fx(0);
        Invalid::unless(has_size, "no object has a negative size")?;
        let Rect { min, max } = object.bounds();
        let points = [object.position, min, max].into_iter().chain(object.points().iter().copied());
        is_near(points, format_args!("object {}", object.id))
    }

    fn has(&self, placed: PlacedTile) -> Result<(), Invalid> {
        Invalid::unless(self.tile(placed).is_some(), "each tile that is placed is in the map")
    }

    fn objects_and_shapes(&self) -> impl Iterator<Item = &Object> {
        self.objects().chain(self.tiles.iter().flat_map(|tile| &tile.shapes))
    }
}

impl Grid {
    fn validate(&self) -> Result<(), Invalid> {
        let cells = usize::from(self.columns) * usize::from(self.rows);
        at_most(cells, CELLS_MAX, "cells")?;
        let side = self.cell_width.max(self.cell_height);
        at_most(side.into(), SIDE_MAX.into(), "pixels along a cell")?;
        let distance = self.first.column.unsigned_abs().max(self.first.row.unsigned_abs());
        at_most(distance as usize, CELL_DISTANCE_MAX as usize, "cells before its first")
    }
}

/// Fails if a map has more of some `things` than it may.
pub fn at_most(count: usize, limit: usize, things: &str) -> Result<(), Invalid> {
    Invalid::when(count > limit, format_args!("the map has more than {limit} {things}"))
}

/// Fails if a point of some `thing` is too far from the origin.
pub fn is_near(
    points: impl IntoIterator<Item = Vec2>,
    thing: impl core::fmt::Display,
) -> Result<(), Invalid> {
    Invalid::when(
        points.into_iter().any(|point| point.x.abs().max(point.y.abs()) > fx(DISTANCE_MAX)),
        format_args!("{thing} is more than {DISTANCE_MAX} pixels from the map's origin"),
    )
}
