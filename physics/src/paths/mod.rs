//! Path finding on a grid, for bots and enemies.
//!
//! A [`CostGrid`] says what it costs to enter each cell, and a [`PathFinder`] finds the cheapest way
//! across it. The same grid, ends and [`Search`] give the same path on every machine.
//!
//! ```
//! use dacapo_physics::paths::{Cell, CostGrid, PathFinder, Search};
//!
//! let mut grid = CostGrid::new(Cell::new(0, 0), 3, 2, 1);
//! grid.set(Cell::new(1, 0), CostGrid::WALL);
//!
//! let mut finder = PathFinder::default();
//! let path = finder.find(&grid, Cell::new(0, 0), Cell::new(2, 0), Search::FOUR_WAYS).unwrap();
//! assert_eq!(path.cells().len(), 5);
//! ```

mod finder;
pub(crate) mod grid;

pub use finder::{NoPath, Path, PathFinder, Search};
pub use grid::{Cell, CostGrid};
