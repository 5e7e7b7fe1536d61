//! The cells of a tile layer. Only those with a tile are stored, so an infinite map needs no other kind.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use dacapo_sim::{State, Vec2};

use crate::paths::grid::Cell;

/// A tile as it stands in a cell or an object. [`TileMap::tile`](super::TileMap::tile) says which it is.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlacedTile {
    /// Among the tiles of the map.
    pub(super) index: u16,
    flips: u8,
}

/// The tiles of a layer, as runs in the order of their rows and then their columns.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells(Vec<Run>);

/// Tiles that stand side by side, with no gap.
#[derive(State, Clone, Debug, PartialEq, Eq)]
struct Run {
    row: i16,
    first_column: i16,
    tiles: Vec<PlacedTile>,
}

impl PlacedTile {
    pub(super) fn new(index: u16, horizontally: bool, vertically: bool, diagonally: bool) -> Self {
        let flips = u8::from(horizontally) | u8::from(vertically) << 1 | u8::from(diagonally) << 2;
        Self { index, flips }
    }

    /// Whether its left and right have changed places.
    pub fn is_flipped_horizontally(self) -> bool {
        self.flips & 1 != 0
    }

    /// Whether its top and bottom have changed places.
    pub fn is_flipped_vertically(self) -> bool {
        self.flips & 2 != 0
    }

    /// Whether its x and y have changed places, before the other two flips. That is how Tiled turns a tile.
    pub fn is_flipped_diagonally(self) -> bool {
        self.flips & 4 != 0
    }

    /// Where its flips take a point that is measured from the middle of the tile, or a direction.
    pub fn flip(self, point: Vec2) -> Vec2 {
        let Vec2 { x, y } =
            if self.is_flipped_diagonally() { Vec2::new(point.y, point.x) } else { point };
        Vec2::new(
            if self.is_flipped_horizontally() { -x } else { x },
            if self.is_flipped_vertically() { -y } else { y },
        )
    }
}

impl Cells {
    /// Adds a tile, which comes after all the others in the order of reading.
    pub fn push(&mut self, column: i16, row: i16, tile: PlacedTile) {
        match self.0.last_mut() {
            Some(run) if run.row == row && run.end() == i32::from(column) => run.tiles.push(tile),
            _ => self.0.push(Run { row, first_column: column, tiles: vec![tile] }),
        }
    }

    /// Every tile, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, PlacedTile)> {
        self.0.iter().flat_map(|run| run.within(i32::MIN, i32::MAX))
    }

    /// Those of the `wanted` rows that are between its first and its last.
    pub fn rows_within(&self, wanted: RangeInclusive<i32>) -> RangeInclusive<i32> {
        let first = self.0.first().map_or(1, |run| run.row.into());
        let last = self.0.last().map_or(0, |run| run.row.into());
        first.max(*wanted.start())..=last.min(*wanted.end())
    }

    /// The tiles of a row from the column `first` to the column `last`.
    pub fn in_row(
        &self,
        row: i32,
        first: i32,
        last: i32,
    ) -> impl DoubleEndedIterator<Item = (Cell, PlacedTile)> {
        let start = self.0.partition_point(|run| (run.row.into(), run.end()) <= (row, first));
        let runs = &self.0[start..];
        let count =
            runs.partition_point(|run| (run.row.into(), run.first_column.into()) <= (row, last));
        runs[..count].iter().flat_map(move |run| run.within(first, last))
    }

    /// Whether the runs are in order, and none is empty or overlaps the next.
    pub fn is_in_order(&self) -> bool {
        let is_before = |a: &Run, b: &Run| (a.row, a.end()) < (b.row, b.first_column.into());
        self.0.iter().all(|run| !run.tiles.is_empty()) && self.0.is_sorted_by(is_before)
    }
}

impl Run {
    /// The column after its last.
    fn end(&self) -> i32 {
        i32::from(self.first_column).saturating_add_unsigned(self.tiles.len() as u32)
    }

    fn within(&self, first: i32, last: i32) -> impl DoubleEndedIterator<Item = (Cell, PlacedTile)> {
        let own_first = i32::from(self.first_column);
        (first.max(own_first)..self.end().min(last.saturating_add(1))).map(move |column| {
            (Cell::new(column, self.row.into()), self.tiles[column.abs_diff(own_first) as usize])
        })
    }
}
