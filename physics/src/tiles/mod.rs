//! Tile maps, as made in the [Tiled](https://www.mapeditor.org) editor.
//!
//! A [`TileMap`] is content: it is read once, a replay stores it, and it never changes. It draws
//! itself, and it gives a game its [`Object`]s, the [`Outline`]s of its walls and a grid for finding
//! paths. Its unit is the pixel, and y runs down.
//!
//! Reading a map needs the feature `tiled`. All else does without it, and without `std`.

// Without the reader, nothing makes the parts of a map.
#![cfg_attr(not(feature = "tiled"), allow(dead_code))]

mod cells;
mod draw;
mod layer;
mod limits;
mod map;
mod object;
mod object_index;
mod properties;
#[cfg(feature = "tiled")]
mod read;
mod tile;
mod validate;

pub use cells::PlacedTile;
pub use layer::Layer;
pub use map::{Outline, TileMap};
pub use object::{Object, ObjectShape};
pub use properties::{Properties, Property};
pub use tile::Tile;
