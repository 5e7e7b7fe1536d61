//! The grid's rows. Each holds the boxes that reach it, in the order of the columns that they begin in.

use alloc::vec::Vec;
use core::mem::replace;

use super::cells::{Band, Cells, Home, find_homes};
use super::radix::Radix;
use super::rough::{Rough, Survey};
use super::scan::{BATCH, Scan};

/// The counters of more cells than this would crowd the cache.
const CELLS_MAX: usize = 1 << 18;

#[derive(Clone, Debug, Default)]
pub struct Rows {
    cells: Cells,
    /// Which boxes are in each cell, one cell after another.
    entries: Vec<u32>,
    /// Where each cell's entries end.
    ends: Vec<u32>,
    homes: Vec<Home>,
    /// Which boxes are in more rows than one.
    tall: Vec<u32>,
    sorter: Radix<u32>,
    scan: Scan,
}

impl Rows {
    pub fn fill(&mut self, boxes: &[Rough], survey: Survey) {
        let cells = Cells::new(survey, boxes.len());
        if cells.count() <= CELLS_MAX.min(2 * boxes.len()) {
            return self.sort_into_rows(boxes, cells);
        }
        // The world is too large, or too empty, for a counter in each cell.
        self.sort_into_rows(boxes, cells.whole_rows());
        let bits = cells.across().next_power_of_two().ilog2();
        let mut start = 0;
        for &end in &self.ends {
            let row = &mut self.entries[replace(&mut start, end) as usize..end as usize];
            self.sorter.sort(row, bits, |&index| cells.column(&boxes[index as usize]).into());
        }
    }

    /// Shows every two boxes that may touch and are found to, the earlier first, in batches.
    /// `touch` is given the two boxes, and the pair.
    /// Neighbours come close together, but no result may depend on the order.
    #[inline]
    pub fn visit(
        &mut self,
        boxes: &[Rough],
        touch: impl Fn([Rough; 2], [u32; 2]) -> bool,
        mut each: impl FnMut(&[(u32, u32)]),
    ) {
        let mut candidates = [[0; BATCH]; 2];
        let mut batch = [(0, 0); BATCH];
        let rows = split(&self.entries, &self.ends, self.cells);
        for (band, row) in rows.filter(|(_, row)| row.len() > 1) {
            self.scan.begin(row, boxes);
            while let count @ 1.. = self.scan.find(band, &mut candidates) {
                let near = &self.scan.boxes()[..row.len()];
                let mut found = 0;
                for (&a, &b) in candidates[0].iter().zip(&candidates[1]).take(count) {
                    let (a, b) = (a as usize, b as usize);
                    let pair = [row[a].min(row[b]), row[a].max(row[b])];
                    batch[found] = pair.into();
                    found += usize::from(touch([near[a], near[b]], pair));
                }
                each(&batch[..found]);
            }
        }
    }

    /// Each box once, with neighbours close together.
    pub fn by_place(&self, boxes: &[Rough]) -> impl Iterator<Item = u32> {
        split(&self.entries, &self.ends, self.cells).flat_map(move |(band, row)| {
            row.iter().copied().filter(move |&index| band.holds(boxes[index as usize].top))
        })
    }

    /// A counting sort. Whether a box is tall cannot be foreseen, so those that are get a loop of their own.
    fn sort_into_rows(&mut self, boxes: &[Rough], cells: Cells) {
        self.cells = cells;
        self.ends.clear();
        self.ends.resize(cells.count(), 0);
        self.homes.resize(boxes.len(), Home::default());
        self.tall.resize(boxes.len(), 0);
        find_homes(boxes, cells, &mut self.homes);

        let ends = &mut self.ends[..];
        let tall = &mut self.tall[..];
        let mut count = 0;
        for (index, home) in self.homes.iter().enumerate() {
            ends[home.cell()] += 1;
            tall[count] = index as u32;
            count += usize::from(home.has_lower());
        }
        let lower = tall[..count]
            .iter()
            .flat_map(|&index| cells.lower(&boxes[index as usize]).map(move |cell| (index, cell)));
        lower.clone().for_each(|(_, cell)| ends[cell] += 1);
        let total = ends.iter_mut().fold(0, |start, end| start + replace(end, start));

        self.entries.resize(total as usize, 0);
        let entries = &mut self.entries[..];
        let mut put = |index: u32, cell: usize| {
            let at = ends[cell];
            (ends[cell], entries[at as usize]) = (at + 1, index);
        };
        self.homes.iter().enumerate().for_each(|(index, home)| put(index as u32, home.cell()));
        lower.for_each(|(index, cell)| put(index, cell));
    }
}

fn split<'a>(
    entries: &'a [u32],
    ends: &[u32],
    cells: Cells,
) -> impl Iterator<Item = (Band, &'a [u32])> {
    let ends = ends.chunks(cells.across()).filter_map(|row| row.last()).map(|&end| end as usize);
    cells.bands().zip(ends.scan(0, |start, end| Some(&entries[replace(start, end)..end])))
}
