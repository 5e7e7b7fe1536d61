//! The maze: carved depth-first, thinned to a density, with a room for each base. The hashes of
//! rules 1 depend on it.

use std::collections::VecDeque;

use dacapo_sim::collision::Shape;
use dacapo_sim::stock::Terrain;
use dacapo_sim::{Fx, Rect, Rng, State, Vec2, fx, vec2};

/// Cells along a side.
pub const SIDE: i32 = 50;
pub const CELL: i32 = 80;
const HALF_WALL: i32 = 4;
const CELLS: usize = (SIDE * SIDE) as usize;
/// Of the walls that carving leaves, the percentage that each density keeps.
const KEPT_PERCENT: [u32; 5] = [20, 36, 52, 67, 82];
const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const EAST: u8 = 1;
const SOUTH: u8 = 2;

/// A place in the maze.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[state(check = Self::check)]
pub struct Cell {
    x: u8,
    y: u8,
}

/// 50 by 50 cells with a wall all round. Every cell can be reached from every other.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[state(check = Self::check)]
pub struct Maze {
    /// For each cell, row by row, whether it has a wall to the east and to the south.
    walls: Vec<u8>,
}

impl Cell {
    /// Where the tank starts.
    pub const MIDDLE: Self = Self { x: 25, y: 25 };

    /// `None` outside the maze.
    pub fn new(x: i32, y: i32) -> Option<Self> {
        [x, y].iter().all(|it| (0..SIDE).contains(it)).then_some(Self { x: x as u8, y: y as u8 })
    }

    /// The cell that a point is in, or the nearest.
    pub fn at(point: Vec2) -> Self {
        let along = |it: Fx| (it.floor() / CELL).clamp(0, SIDE - 1) as u8;
        Self { x: along(point.x), y: along(point.y) }
    }

    /// Its middle.
    pub fn center(self) -> Vec2 {
        vec2(self.x.into(), self.y.into()) * CELL + vec2(CELL / 2, CELL / 2)
    }

    /// Its place, row by row.
    pub fn index(self) -> usize {
        usize::from(self.y) * SIDE as usize + usize::from(self.x)
    }

    pub(crate) fn offset(self, (x, y): (i32, i32)) -> Option<Self> {
        Self::new(i32::from(self.x) + x, i32::from(self.y) + y)
    }

    fn neighbours(self) -> impl Iterator<Item = Self> + Clone {
        STEPS.into_iter().filter_map(move |step| self.offset(step))
    }

    fn check(&self) -> Result<(), &'static str> {
        self.offset((0, 0)).map(drop).ok_or("a cell outside the maze")
    }
}

impl Maze {
    /// A maze of a density from 1 to 5, and the cells of its six bases.
    pub fn generate(rng: &mut Rng, density: u8) -> (Self, [Cell; 6]) {
        let mut maze = Self::carved(rng);
        let kept = KEPT_PERCENT[usize::from(density.clamp(1, 5)) - 1];
        for walls in &mut maze.walls {
            *walls &= [EAST, SOUTH].into_iter().filter(|_| rng.below(100) < kept).sum::<u8>();
        }
        // The bases take six of the eight districts round the middle one.
        let mut districts = vec![(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)];
        let sites = [(); 6].map(|()| {
            let (x, y) = districts.swap_remove(rng.below(districts.len() as u32) as usize);
            let [x, y] = [x, y].map(|district| (7 + 14 * district + rng.int(0..=7)) as u8);
            Cell { x, y }
        });
        sites.iter().chain([&Cell::MIDDLE]).for_each(|&site| maze.clear_room(site));
        (maze, sites)
    }

    /// The cells next to one, with no wall between.
    pub fn exits(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        cell.neighbours().filter(move |&next| {
            let (owner, side) = wall_between(cell, next);
            self.walls[owner] & side == 0
        })
    }

    /// For each cell by its [index](Cell::index), how many steps it is from the nearest of `goals`,
    /// or `u16::MAX`.
    pub fn distances(&self, goals: impl IntoIterator<Item = Cell>) -> Vec<u16> {
        let mut distances = vec![u16::MAX; CELLS];
        let mut frontier: VecDeque<_> = goals.into_iter().map(|goal| (goal, 0)).collect();
        while let Some((cell, distance)) = frontier.pop_front() {
            if distances[cell.index()] == u16::MAX {
                distances[cell.index()] = distance;
                frontier.extend(self.exits(cell).map(|next| (next, distance + 1)));
            }
        }
        distances
    }

    /// Calls `each` with every wall that touches `area`.
    pub fn walls_near(&self, area: Rect, mut each: impl FnMut(Rect)) {
        let area = area.grown(fx(HALF_WALL));
        let [first, last] = [area.min, area.max].map(Cell::at);
        let has = |x: i32, y: i32, side| {
            let is_rim =
                if side == EAST { x == -1 || x == SIDE - 1 } else { y == -1 || y == SIDE - 1 };
            let is_along = (0..SIDE).contains(if side == EAST { &y } else { &x });
            is_along
                && (is_rim || Cell::new(x, y).is_some_and(|it| self.walls[it.index()] & side != 0))
        };
        for y in i32::from(first.y) - 1..=last.y.into() {
            for x in i32::from(first.x) - 1..=last.x.into() {
                let corner = vec2(x + 1, y + 1) * CELL;
                for (side, start) in
                    [(EAST, corner - vec2(0, CELL)), (SOUTH, corner - vec2(CELL, 0))]
                {
                    let line = Rect { min: start, max: corner };
                    if line.touches(area) && has(x, y, side) {
                        each(line.grown(fx(HALF_WALL)));
                    }
                }
            }
        }
    }

    /// A maze before any way is carved through it.
    pub(crate) fn walled() -> Self {
        Self { walls: vec![EAST | SOUTH; CELLS] }
    }

    fn carved(rng: &mut Rng) -> Self {
        let mut maze = Self::walled();
        let mut is_visited = vec![false; CELLS];
        let mut path = vec![Cell::MIDDLE];
        while let Some(&cell) = path.last() {
            is_visited[cell.index()] = true;
            let mut fresh = cell.neighbours().filter(|next| !is_visited[next.index()]);
            match fresh.nth(rng.below(fresh.clone().count() as u32) as usize) {
                Some(next) => {
                    maze.open(cell, next);
                    path.push(next);
                }
                None => drop(path.pop()),
            }
        }
        maze
    }

    /// Three cells by three, so that there is a way round whatever stands in the middle.
    fn clear_room(&mut self, middle: Cell) {
        let room: Vec<_> =
            (0..9).filter_map(|at| middle.offset((at % 3 - 1, at / 3 - 1))).collect();
        for &cell in &room {
            cell.neighbours()
                .filter(|next| room.contains(next))
                .for_each(|next| self.open(cell, next));
        }
    }

    fn open(&mut self, a: Cell, b: Cell) {
        let (owner, side) = wall_between(a, b);
        self.walls[owner] &= !side;
    }

    fn check(&self) -> Result<(), &'static str> {
        if self.walls.len() == CELLS { Ok(()) } else { Err("a maze of the wrong size") }
    }
}

impl Terrain for Maze {
    fn shapes_near(&self, area: Rect, each: &mut dyn FnMut(Shape)) {
        self.walls_near(area, |wall| each(Shape::Box(wall)));
    }
}

/// The index of the cell that holds the wall between two neighbours, and its bit.
fn wall_between(a: Cell, b: Cell) -> (usize, u8) {
    (a.index().min(b.index()), if a.y == b.y { EAST } else { SOUTH })
}
