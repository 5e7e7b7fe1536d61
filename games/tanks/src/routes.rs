//! `Routes`: how far each cell is from some goals, by the ways that are open.

use dacapo_sim::State;

use crate::maze::{Cell, Maze, SIDE};

const CELLS: usize = (SIDE * SIDE) as usize;
const UNREACHED: u8 = u8::MAX;

#[derive(State, Clone, Debug)]
#[state(check = Self::check)]
pub struct Routes {
    /// For each cell, row by row.
    steps: Vec<u8>,
}

impl Default for Routes {
    fn default() -> Self {
        Self { steps: vec![UNREACHED; CELLS] }
    }
}

impl Routes {
    /// Measures anew, up to `reach` steps from the goals. A way may end in a cell that `is_blocked`,
    /// but does not lead through one.
    pub fn spread(
        &mut self,
        maze: &Maze,
        goals: impl IntoIterator<Item = Cell>,
        reach: u8,
        is_blocked: impl Fn(Cell) -> bool,
    ) {
        self.steps.fill(UNREACHED);
        // No cell is queued twice, so an array will do, and nothing is allocated.
        let mut queue = [Cell::MIDDLE; CELLS];
        let mut queued = 0;
        for goal in goals {
            if std::mem::take(&mut self.steps[goal.index()]) == UNREACHED {
                queue[queued] = goal;
                queued += 1;
            }
        }
        let mut done = 0;
        while done < queued {
            let cell = queue[done];
            let steps = self.steps(cell);
            done += 1;
            if steps >= reach.min(UNREACHED - 1) || (steps > 0 && is_blocked(cell)) {
                continue;
            }
            for next in maze.exits(cell) {
                if self.steps(next) == UNREACHED {
                    self.steps[next.index()] = steps + 1;
                    queue[queued] = next;
                    queued += 1;
                }
            }
        }
    }

    /// It is 255 for a cell that is out of reach.
    pub fn steps(&self, cell: Cell) -> u8 {
        self.steps[cell.index()]
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        self.steps(cell) != UNREACHED
    }

    fn check(&self) -> Result<(), &'static str> {
        if self.steps.len() == CELLS { Ok(()) } else { Err("routes for a maze of the wrong size") }
    }
}
