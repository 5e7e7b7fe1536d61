//! How large a map may be. `docs/maps.md` states these. They may rise in a later release, and never fall.

use crate::paths::grid::CostGrid;

/// Of the map's rectangle, and also of all tile layers together.
pub const CELLS_MAX: usize = CostGrid::CELLS_MAX as usize;
/// How far a column or a row may be from 0.
pub const CELL_DISTANCE_MAX: i32 = 32_000;
/// How far an object or an outline may be from the origin, in pixels.
pub const DISTANCE_MAX: i32 = 1_000_000;
/// Of an image, a tile or a cell, in pixels.
pub const SIDE_MAX: u16 = 4096;
/// With the groups, and with the layers in them.
pub const LAYERS_MAX: usize = 256;
/// Of different tiles that a map uses.
pub const TILES_MAX: usize = 65_535;
/// Of the tiles and the image layers together.
pub const SPRITES_MAX: usize = 100_000;
/// With the collision shapes of tiles.
pub const OBJECTS_MAX: usize = 100_000;
/// Of all outlines together, and also of all polygons and polylines.
pub const POINTS_MAX: usize = 1_000_000;
