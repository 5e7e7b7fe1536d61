//! Path finding, against a plain Dijkstra search.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use dacapo_physics::paths::{Cell, CostGrid, NoPath, PathFinder, Search};
use dacapo_sim::{Fx, fx, state};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// A grid at the origin, in which `#` is a wall, a digit is a cost, and all else costs 1.
fn drawn(rows: &[&str]) -> CostGrid {
    let mut grid = CostGrid::new(Cell::new(0, 0), rows[0].len() as u32, rows.len() as u32, 1);
    for (row, signs) in (0..).zip(rows) {
        for (column, sign) in (0..).zip(signs.chars()) {
            let cost =
                if sign == '#' { CostGrid::WALL } else { sign.to_digit(10).unwrap_or(1) as u8 };
            grid.set(Cell::new(column, row), cost);
        }
    }
    grid
}

/// The cells of the path from the origin.
fn path_to(
    grid: &CostGrid,
    column: i32,
    row: i32,
    search: Search,
) -> Result<Vec<(i32, i32)>, NoPath> {
    let mut finder = PathFinder::default();
    let path = finder.find(grid, Cell::new(0, 0), Cell::new(column, row), search)?;
    Ok(path.cells().iter().map(|cell| (cell.column, cell.row)).collect())
}

/// What a step costs in seventieths, if it is allowed.
fn step_cost(grid: &CostGrid, from: Cell, to: Cell, has_diagonals: bool) -> Option<i64> {
    let corners = [Cell::new(from.column, to.row), Cell::new(to.column, from.row)];
    let is_open = |cell| grid.cost(cell) != CostGrid::WALL;
    let length = match (from.column.abs_diff(to.column), from.row.abs_diff(to.row)) {
        (1, 0) | (0, 1) => 70,
        (1, 1) if has_diagonals && corners.into_iter().all(is_open) => 99,
        _ => return None,
    };
    is_open(to).then(|| length * i64::from(grid.cost(to)))
}

fn dijkstra(grid: &CostGrid, from: Cell, has_diagonals: bool) -> BTreeMap<Cell, i64> {
    let mut costs = BTreeMap::new();
    let mut queue = BTreeSet::from([(0, from)]);
    while let Some((cost, cell)) = queue.pop_first() {
        if let Entry::Vacant(entry) = costs.entry(cell) {
            entry.insert(cost);
            let near = (0..9).map(|at| Cell::new(cell.column + at % 3 - 1, cell.row + at / 3 - 1));
            let step = |next| Some((cost + step_cost(grid, cell, next, has_diagonals)?, next));
            queue.extend(near.filter_map(step));
        }
    }
    costs
}

#[test]
fn a_diagonal_step_never_passes_the_corner_of_a_wall() {
    let across = |rows| path_to(&drawn(rows), 1, 1, Search::EIGHT_WAYS);
    assert_eq!(across(&["..", ".."]), Ok(vec![(0, 0), (1, 1)]));
    assert_eq!(across(&[".#", ".."]), Ok(vec![(0, 0), (0, 1), (1, 1)]));
    assert_eq!(across(&[".#", "#."]), Err(NoPath::Unreachable));
}

#[test]
fn a_path_goes_round_a_swamp_only_if_that_is_cheaper() {
    let steps = |rows| path_to(&drawn(rows), 2, 0, Search::FOUR_WAYS).unwrap().len() - 1;
    assert_eq!([steps(&[".2.", "..."]), steps(&[".4.", "..."])], [2, 4]);
}

#[test]
fn ties_are_always_broken_in_the_same_way() {
    let open = drawn(&["...."; 3]);
    let four = vec![(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2)];
    assert_eq!(path_to(&open, 3, 2, Search::FOUR_WAYS), Ok(four));
    assert_eq!(path_to(&open, 3, 2, Search::EIGHT_WAYS), Ok(vec![(0, 0), (1, 1), (2, 2), (3, 2)]));
}

#[test]
fn a_path_may_leave_a_wall_but_not_end_in_one_or_outside_the_grid() {
    let grid = drawn(&["#.#"]);
    let to = |column| path_to(&grid, column, 0, Search::FOUR_WAYS).map(|cells| cells.len());
    assert_eq!([0, 1].map(to), [Ok(1), Ok(2)]);
    assert_eq!([2, 3, i32::MIN, i32::MAX].map(to), [Err(NoPath::Unreachable); 4]);
    assert_eq!(path_to(&CostGrid::default(), 0, 0, Search::FOUR_WAYS), Err(NoPath::Unreachable));
}

#[test]
fn on_open_ground_a_search_visits_only_its_path_and_gives_up_at_its_limit() {
    let grid = CostGrid::new(Cell::new(0, 0), 500, 500, 1);
    let within = |cells| path_to(&grid, 499, 300, Search::EIGHT_WAYS.at_most(cells));
    assert_eq!(within(499).unwrap().len(), 500);
    assert_eq!(within(498), Err(NoPath::GaveUp));
}

#[test]
fn a_second_search_allocates_nothing_and_the_finder_adds_nothing_to_a_snapshot() {
    let grid = drawn(&["..#..", ".9#..", "....."]);
    let mut finder = PathFinder::default();
    let mut search = || {
        let path = finder.find(&grid, Cell::new(0, 0), Cell::new(4, 0), Search::FOUR_WAYS);
        assert_eq!(path.unwrap().cost(), fx(8));
    };
    search();
    assert_eq!(allocation_counter::measure(search).count_total, 0);
    assert_eq!(state::encode(&finder, 1), [0_u8; 0]);
}

#[test]
fn a_stored_grid_whose_costs_do_not_match_its_size_is_refused() {
    let stored = |columns: u32| state::encode(&(Cell::new(0, 0), columns, 1_u32, vec![1_u8; 2]), 1);
    assert_eq!(state::decode(&stored(2), 1), Ok(drawn(&[".."])));
    assert!(state::decode::<CostGrid>(&stored(3), 1).is_err());
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_path_is_legal_as_cheap_as_dijkstras_and_the_same_whatever_was_searched_before(
        costs in vec(select(&[0, 0, 1, 1, 1, 1, 2, 7, 255][..]), 63),
        columns in select(&[1, 7, 9][..]),
        start in 0..63,
        has_diagonals: bool,
    ) {
        let cell_at = |index: i32| Cell::new(index % columns - 3, index / columns + 5);
        let mut grid = CostGrid::new(cell_at(0), columns as u32, 63 / columns as u32, 1);
        (0..).zip(costs).for_each(|(index, cost)| grid.set(cell_at(index), cost));
        let search = if has_diagonals { Search::EIGHT_WAYS } else { Search::FOUR_WAYS };
        let from = cell_at(start);
        let cheapest = dijkstra(&grid, from, has_diagonals);
        let mut used = PathFinder::default();
        for to in (0..63).map(cell_at) {
            // No cell is visited twice, so this limit is never met.
            let found = used.find(&grid, from, to, search.at_most(cheapest.len() as u32));
            let mut fresh = PathFinder::default();
            prop_assert_eq!(found, fresh.find(&grid, from, to, search));
            let cost = cheapest.get(&to).copied();
            prop_assert_eq!(found.ok().map(|path| path.cost()), cost.map(|it| Fx::ratio(it, 70)));
            if let Ok(cells) = found.map(|path| path.cells()) {
                prop_assert_eq!([cells[0], cells[cells.len() - 1]], [from, to]);
                let steps = cells.windows(2).map(|it| step_cost(&grid, it[0], it[1], has_diagonals));
                prop_assert_eq!(steps.sum::<Option<i64>>(), cost);
            }
        }
    }
}
