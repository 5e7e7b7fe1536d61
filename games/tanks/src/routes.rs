//! `Routes`: how far each cell is from some goals, by the ways that are open.

use dacapo_sim::State;

use crate::maze::{Cell, Maze, SIDE};

const CELLS: usize = (SIDE * SIDE) as usize;
const WORDS: usize = CELLS.div_ceil(8);
const UNREACHED: u8 = u8::MAX;

#[derive(State, Clone, Debug)]
#[state(check = Self::check)]
pub struct Routes {
    /// A byte for each cell, row by row. They are kept eight to a word, which is far quicker to hash.
    words: Vec<u64>,
}

impl Default for Routes {
    fn default() -> Self {
        Self { words: vec![u64::from_le_bytes([UNREACHED; 8]); WORDS] }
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
        let mut measured = [UNREACHED; 8 * WORDS];
        // No cell is queued twice, so an array will do, and nothing is allocated.
        let mut queue = [Cell::MIDDLE; CELLS];
        let mut queued = 0;
        for goal in goals {
            if std::mem::take(&mut measured[goal.index()]) == UNREACHED {
                queue[queued] = goal;
                queued += 1;
            }
        }
        let mut done = 0;
        while done < queued {
            let cell = queue[done];
            let steps = measured[cell.index()];
            done += 1;
            if steps >= reach.min(UNREACHED - 1) || (steps > 0 && is_blocked(cell)) {
                continue;
            }
            for next in maze.exits(cell) {
                if measured[next.index()] == UNREACHED {
                    measured[next.index()] = steps + 1;
                    queue[queued] = next;
                    queued += 1;
                }
            }
        }
        for (word, &bytes) in self.words.iter_mut().zip(measured.as_chunks().0) {
            *word = u64::from_le_bytes(bytes);
        }
    }

    /// It is 255 for a cell that is out of reach.
    pub fn steps(&self, cell: Cell) -> u8 {
        self.words[cell.index() / 8].to_le_bytes()[cell.index() % 8]
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        self.steps(cell) != UNREACHED
    }

    fn check(&self) -> Result<(), &'static str> {
        if self.words.len() == WORDS { Ok(()) } else { Err("routes for a maze of the wrong size") }
    }
}
