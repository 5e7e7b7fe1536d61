//! A rectangle of cells, each with a cost.

use alloc::vec;
use alloc::vec::Vec;

use dacapo_sim::State;

/// A place in a grid or a tile map.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    /// To the right.
    pub column: i32,
    /// Down the screen.
    pub row: i32,
}

/// What it costs to enter each cell of a rectangle, from 1 to 255. All that is outside is a wall.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
#[state(check = Self::check)]
pub struct CostGrid {
    first: Cell,
    columns: u32,
    rows: u32,
    /// Row by row.
    costs: Vec<u8>,
}

impl Cell {
    /// The cell in this column and row.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }
}

impl CostGrid {
    /// The cost of a cell that cannot be entered.
    pub const WALL: u8 = 0;
    /// The most cells in a grid, which is 2,048 by 2,048.
    pub const CELLS_MAX: u32 = 1 << 22;

    /// A grid whose top left cell is `first`, and whose cells all have this `cost`.
    ///
    /// # Panics
    /// If it would have more than [`CELLS_MAX`](Self::CELLS_MAX) cells, or reach past `i32::MAX`.
    pub fn new(first: Cell, columns: u32, rows: u32, cost: u8) -> Self {
        assert!(Self::fits(first, columns, rows), "a grid of {columns} by {rows} is too large");
        Self { first, columns, rows, costs: vec![cost; (columns * rows) as usize] }
    }

    /// What it costs to enter a cell.
    pub fn cost(&self, cell: Cell) -> u8 {
        self.index_of(cell).map_or(Self::WALL, |index| self.costs[index])
    }

    /// Changes the cost of a cell, as when a door opens. A cell outside the grid stays a wall.
    pub fn set(&mut self, cell: Cell, cost: u8) {
        if let Some(index) = self.index_of(cell) {
            self.costs[index] = cost;
        }
    }

    /// Whether [`new`](Self::new) takes these.
    pub(crate) fn fits(first: Cell, columns: u32, rows: u32) -> bool {
        u64::from(columns) * u64::from(rows) <= u64::from(Self::CELLS_MAX)
            && first.column.checked_add_unsigned(columns).is_some()
            && first.row.checked_add_unsigned(rows).is_some()
    }

    pub(super) fn len(&self) -> usize {
        self.costs.len()
    }

    pub(super) fn index_of(&self, cell: Cell) -> Option<usize> {
        // A cell before the first wraps round to a number past the last.
        let column = cell.column.wrapping_sub(self.first.column).cast_unsigned();
        let row = cell.row.wrapping_sub(self.first.row).cast_unsigned();
        (column < self.columns && row < self.rows).then(|| (row * self.columns + column) as usize)
    }

    pub(super) fn cell_at(&self, index: u32) -> Cell {
        let column = (index % self.columns).cast_signed();
        let row = (index / self.columns).cast_signed();
        Cell::new(self.first.column + column, self.first.row + row)
    }

    fn check(&self) -> Result<(), &'static str> {
        let is_whole = Self::fits(self.first, self.columns, self.rows)
            && self.costs.len() == (self.columns * self.rows) as usize;
        if is_whole { Ok(()) } else { Err("a grid whose costs do not match its size") }
    }
}
