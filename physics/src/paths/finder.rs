//! The A* search.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use dacapo_sim::state::{DecodeError, Decoder, EditError, Sink, Tree};
use dacapo_sim::{Fx, State};

use super::grid::{Cell, CostGrid};

/// The lengths of a straight step and of a diagonal one. 99/70 is within 0.01% of √2.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;

/// The four straight steps, and then the four diagonal ones.
const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Which steps a search may take, and how much work it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    has_diagonals: bool,
    cells_max: u32,
}

/// Finds cheapest paths. It keeps its memory, 16 bytes a cell and a queue, so that later searches
/// allocate nothing and cost only the cells that they visit.
///
/// It may be a field of a game's state. No result depends on what it has done before, so it adds
/// nothing to a snapshot or a hash, a copy of it begins empty, and all are equal.
#[derive(Debug, Default)]
pub struct PathFinder {
    /// For each cell of the grid.
    marks: Vec<Mark>,
    /// Counts the searches. A mark from an earlier one means nothing.
    search: u32,
    queue: BinaryHeap<Reverse<Candidate>>,
    path: Vec<Cell>,
}

/// A cheapest way from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path<'a> {
    cells: &'a [Cell],
    cost: Fx,
}

/// Why a search gave no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// There is none.
    #[error("the goal cannot be reached")]
    Unreachable,
    /// The search has visited as many cells as [`Search::at_most`] lets it.
    #[error("the search gave up before it reached the goal")]
    GaveUp,
}

/// The cheapest way to a cell that is known so far.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    cost: u64,
    search: u32,
    /// The last of its `STEPS`.
    step: u8,
}

/// A cell that waits for its visit. No two compare equal, so the heap's own ways decide nothing.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The least that a path through it can cost.
    total: u64,
    /// The part of that which is still to come.
    rest: u32,
    index: u32,
}

impl Search {
    /// Steps go up, down, left and right.
    pub const FOUR_WAYS: Self = Self { has_diagonals: false, cells_max: u32::MAX };
    /// Steps go diagonally too, for √2 times the cost, but never past the corner of a wall.
    pub const EIGHT_WAYS: Self = Self { has_diagonals: true, cells_max: u32::MAX };

    /// The same search, which gives up once it has visited this many cells. Without this, it visits
    /// each cell of the grid at most once.
    pub const fn at_most(self, cells: u32) -> Self {
        Self { cells_max: cells, ..self }
    }

    /// The cost between two cells of a grid if there were no walls and each cell cost 1.
    fn least_cost(self, from: Cell, to: Cell) -> u32 {
        let across = u64::from(from.column.abs_diff(to.column));
        let down = u64::from(from.row.abs_diff(to.row));
        let diagonals = if self.has_diagonals { across.min(down) } else { 0 };
        (DIAGONAL * diagonals + STRAIGHT * (across + down - 2 * diagonals)) as u32
    }
}

impl PathFinder {
    /// A cheapest path. It may begin in a wall, so that someone who has been pushed into one can leave.
    ///
    /// Of the cells that promise the same total, the search visits first the one nearest to the goal,
    /// then the topmost, then the leftmost. It is quickest where ordinary ground costs 1.
    pub fn find(
        &mut self,
        grid: &CostGrid,
        from: Cell,
        to: Cell,
        search: Search,
    ) -> Result<Path<'_>, NoPath> {
        let start = grid.index_of(from).ok_or(NoPath::Unreachable)?;
        if from != to && grid.cost(to) == CostGrid::WALL {
            return Err(NoPath::Unreachable);
        }
        self.begin(grid);
        self.offer(start, 0, 0, search.least_cost(from, to));
        let mut visits = 0;
        while let Some(Reverse(Candidate { total, rest, index })) = self.queue.pop() {
            let cost = total - u64::from(rest);
            if cost > self.marks[index as usize].cost {
                // A cheaper way to this cell has been visited already.
                continue;
            }
            let cell = grid.cell_at(index);
            if cell == to {
                self.trace(grid, from, to);
                let cost = Fx::ratio(cost.cast_signed(), STRAIGHT.cast_signed());
                return Ok(Path { cells: &self.path, cost });
            }
            if visits == search.cells_max {
                return Err(NoPath::GaveUp);
            }
            visits += 1;
            self.visit(grid, cell, cost, to, search);
        }
        Err(NoPath::Unreachable)
    }

    fn begin(&mut self, grid: &CostGrid) {
        if self.search == u32::MAX {
            self.marks.clear();
            self.search = 0;
        }
        self.search += 1;
        self.marks.resize(self.marks.len().max(grid.len()), Mark::default());
        self.queue.clear();
    }

    /// Offers each neighbour of a cell, which has been reached at this `cost`.
    fn visit(&mut self, grid: &CostGrid, cell: Cell, cost: u64, goal: Cell, search: Search) {
        let beside =
            |across, down| Cell::new(cell.column.wrapping_add(across), cell.row.wrapping_add(down));
        let is_open = |cell| grid.cost(cell) != CostGrid::WALL;
        let steps = if search.has_diagonals { &STEPS[..] } else { &STEPS[..4] };
        for (step, &(across, down)) in (0..).zip(steps) {
            let next = beside(across, down);
            let Some(index) = grid.index_of(next).filter(|_| is_open(next)) else { continue };
            let is_diagonal = across != 0 && down != 0;
            if is_diagonal && !(is_open(beside(across, 0)) && is_open(beside(0, down))) {
                continue;
            }
            let length = if is_diagonal { DIAGONAL } else { STRAIGHT };
            let cost = cost + length * u64::from(grid.cost(next));
            self.offer(index, cost, step, search.least_cost(next, goal));
        }
    }

    /// Queues a cell, unless as cheap a way to it is known.
    fn offer(&mut self, index: usize, cost: u64, step: u8, rest: u32) {
        let mark = &mut self.marks[index];
        if mark.search != self.search || cost < mark.cost {
            *mark = Mark { cost, search: self.search, step };
            let total = cost + u64::from(rest);
            self.queue.push(Reverse(Candidate { total, rest, index: index as u32 }));
        }
    }

    /// Follows the marks back from the goal.
    fn trace(&mut self, grid: &CostGrid, from: Cell, to: Cell) {
        let before = |&cell: &Cell| {
            let index = grid.index_of(cell).filter(|_| cell != from)?;
            let (across, down) = STEPS[usize::from(self.marks[index].step)];
            Some(Cell::new(cell.column - across, cell.row - down))
        };
        self.path.clear();
        self.path.extend(core::iter::successors(Some(to), before));
        self.path.reverse();
    }
}

impl<'a> Path<'a> {
    /// Each cell from the start to the goal, with both of those.
    pub fn cells(&self) -> &'a [Cell] {
        self.cells
    }

    /// The sum, over its steps, of the step's length times the cost of the cell that it enters.
    pub fn cost(&self) -> Fx {
        self.cost
    }
}

impl Clone for PathFinder {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for PathFinder {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for PathFinder {}

impl State for PathFinder {
    fn encode(&self, _: &mut impl Sink) {}

    fn decode(_: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Ok(Self::default())
    }

    fn decode_in_place(&mut self, _: &mut Decoder<'_>) -> Result<(), DecodeError> {
        Ok(())
    }

    fn inspect(&self) -> Tree {
        Tree::leaf(&"-")
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }
}
