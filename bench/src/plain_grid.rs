//! A uniform grid of `f32` circles, as one would write it for a world whose size is known.
//!
//! A cell is as wide as the largest circle, and the circles are sorted into the cells by counting.
//! So a circle can touch only those in two runs: the rest of its own cell with the next, and the
//! three cells below.

/// A circle is its `x`, its `y` and its radius.
type Circle = [f32; 3];

pub struct PlainGrid {
    reach: f32,
    cells_per_unit: f32,
    /// How many cells a row has, with an empty one at each end.
    across: usize,
    /// Where the circles of each cell begin.
    starts: Vec<u32>,
    homes: Vec<u32>,
    /// The circles by cell, each with its place in the list and its cell.
    sorted: Vec<(Circle, u32, u32)>,
    pairs: Vec<(u32, u32)>,
}

impl PlainGrid {
    /// No centre is further than `reach` from the origin on either axis.
    pub fn new(reach: f32, cell: f32) -> Self {
        let across = (2.0 * reach / cell) as usize + 3;
        Self {
            reach: reach + cell,
            cells_per_unit: cell.recip(),
            across,
            starts: vec![0; across * across + 1],
            homes: Vec::new(),
            sorted: Vec::new(),
            pairs: Vec::new(),
        }
    }

    /// Every two circles that touch, by their places in the list.
    #[inline(always)]
    pub fn pairs(&mut self, circles: &[Circle]) -> &[(u32, u32)] {
        self.fill(circles);
        self.pairs.clear();
        let start = |cell: usize| self.starts[cell] as usize;
        for (next, &([x, y, radius], own, cell)) in (1..).zip(&self.sorted) {
            let (cell, below) = (cell as usize, cell as usize + self.across);
            for run in [next..start(cell + 2), start(below - 1)..start(below + 2)] {
                for &([other_x, other_y, other_radius], other, _) in &self.sorted[run] {
                    let (dx, dy, reach) = (x - other_x, y - other_y, radius + other_radius);
                    if dx * dx + dy * dy <= reach * reach {
                        self.pairs.push((own, other));
                    }
                }
            }
        }
        &self.pairs
    }

    /// The last pairs, in the order that Dacapo gives. This is not timed.
    pub fn sorted_pairs(&self) -> Vec<(u32, u32)> {
        let mut pairs: Vec<_> = self.pairs.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        pairs.sort_unstable();
        pairs
    }

    #[inline(always)]
    fn fill(&mut self, circles: &[Circle]) {
        let index = |at: f32| ((at + self.reach) * self.cells_per_unit) as u32;
        self.homes.clear();
        self.homes
            .extend(circles.iter().map(|&[x, y, _]| index(y) * self.across as u32 + index(x)));
        self.starts.fill(0);
        self.homes.iter().for_each(|&home| self.starts[home as usize] += 1);
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        self.sorted.resize(circles.len(), Default::default());
        for (place, (&circle, &home)) in (0..).zip(circles.iter().zip(&self.homes)) {
            let start = &mut self.starts[home as usize];
            *start -= 1;
            self.sorted[*start as usize] = (circle, place, home);
        }
    }
}
