//! The broad phase: a hashed grid, filled by counting sort.

use alloc::vec::Vec;

use crate::Rect;

/// A box over more cells than this is kept out of the grid, and tried against all others.
const CELLS_MAX: u64 = 256;

/// Finds which of many boxes touch. It is not state: results depend on the boxes alone, never on
/// the size of its cells. Keep one, and its memory is used again.
///
/// ```
/// use dacapo_sim::Rect;
/// use dacapo_sim::collision::Grid;
///
/// let mut grid = Grid::default();
/// grid.fill([Rect::new(0, 0, 10, 10), Rect::new(50, 0, 10, 10), Rect::new(5, 5, 50, 1)]);
/// assert_eq!(grid.pairs(|_, _| true), [(0, 2), (1, 2)]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Grid {
    boxes: Vec<Rect>,
    /// A cell is 2 to this many steps of an `Fx` wide.
    shift: u32,
    /// Where each bucket's entries end. There is a power of two of them.
    ends: Vec<u32>,
    entries: Vec<Entry>,
    large: Vec<u32>,
    pairs: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    cell: Cell,
    index: u32,
}

type Cell = [i64; 2];

impl Grid {
    /// Replaces its boxes. They are known by their place in this order.
    pub fn fill(&mut self, boxes: impl IntoIterator<Item = Rect>) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        // Cells are two to four times as wide as the geometric mean of the boxes.
        let bits = |rect: &Rect| {
            u64::from(rect.size().x.max(rect.size().y).to_bits().max(1 << 24).ilog2())
        };
        let mean = self.boxes.iter().map(bits).sum::<u64>() / self.boxes.len().max(1) as u64;
        self.shift = (mean as u32 + 2).min(62);

        self.large.clear();
        self.ends.clear();
        self.ends.resize((4 * self.boxes.len()).next_power_of_two(), 0);
        for index in 0..self.boxes.len() as u32 {
            match cells(self.boxes[index as usize], self.shift) {
                Some(cells) => cells.for_each(|cell| *bucket(&mut self.ends, cell) += 1),
                None => self.large.push(index),
            }
        }
        let mut total = 0;
        self.ends.iter_mut().for_each(|end| total += core::mem::replace(end, total));
        self.entries.clear();
        self.entries.resize(total as usize, Entry::default());
        for (index, &rect) in (0..).zip(&self.boxes) {
            for cell in cells(rect, self.shift).into_iter().flatten() {
                let end = bucket(&mut self.ends, cell);
                self.entries[*end as usize] = Entry { cell, index };
                *end += 1;
            }
        }
    }

    /// Every two boxes that touch and are `wanted`, the earlier first, in rising order.
    pub fn pairs(&mut self, mut wanted: impl FnMut(u32, u32) -> bool) -> &[(u32, u32)] {
        let mut pairs = core::mem::take(&mut self.pairs);
        pairs.clear();
        let mut start = 0;
        for &end in &self.ends {
            let mut entries =
                &self.entries[core::mem::replace(&mut start, end as usize)..end as usize];
            while let Some((a, later)) = entries.split_first() {
                let rect = self.boxes[a.index as usize];
                let meeting = later.iter().filter(|b| self.meet_in(a.cell, rect, b));
                pairs.extend(meeting.map(|b| (a.index, b.index)));
                entries = later;
            }
        }
        for (place, &a) in self.large.iter().enumerate() {
            let is_new = |b: &u32| self.large[..=place].binary_search(b).is_err();
            let touching = self.touching(self.boxes[a as usize]).filter(is_new);
            pairs.extend(touching.map(|b| (a.min(b), a.max(b))));
        }
        pairs.retain(|&(a, b)| wanted(a, b));
        pairs.sort_unstable();
        self.pairs = pairs;
        &self.pairs
    }

    /// Replaces `found` with the boxes that touch `area`, in rising order.
    pub fn query(&self, area: Rect, found: &mut Vec<u32>) {
        found.clear();
        let Some(cells) = cells(area, self.shift).filter(|_| !self.boxes.is_empty()) else {
            return found.extend(self.touching(area));
        };
        for cell in cells {
            let place = hash(cell, self.ends.len());
            let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
            let entries = self.entries[start as usize..self.ends[place] as usize].iter();
            found.extend(entries.filter(|it| self.meet_in(cell, area, it)).map(|it| it.index));
        }
        found.extend(self.large.iter().filter(|&&index| self.boxes[index as usize].touches(area)));
        found.sort_unstable();
    }

    fn touching(&self, area: Rect) -> impl Iterator<Item = u32> {
        (0..).zip(&self.boxes).filter(move |(_, rect)| rect.touches(area)).map(|(index, _)| index)
    }

    /// Two boxes may share many cells. They count in the one with the first corner of their overlap.
    #[inline]
    fn meet_in(&self, cell: Cell, rect: Rect, entry: &Entry) -> bool {
        let other = self.boxes[entry.index as usize];
        let corner = [rect.min.x.max(other.min.x), rect.min.y.max(other.min.y)];
        entry.cell == cell
            && rect.touches(other)
            && corner.map(|it| it.to_bits() >> self.shift) == cell
    }
}

/// `None` if there are too many, or if the box is inside out.
#[inline]
fn cells(rect: Rect, shift: u32) -> Option<impl Iterator<Item = Cell>> {
    let [left, top, right, bottom] =
        [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(|edge| edge.to_bits() >> shift);
    let count = (right.abs_diff(left) + 1).saturating_mul(bottom.abs_diff(top) + 1);
    let is_usual = count <= CELLS_MAX && rect.touches(rect);
    is_usual.then(|| (top..=bottom).flat_map(move |y| (left..=right).map(move |x| [x, y])))
}

#[inline]
fn hash([x, y]: Cell, buckets: usize) -> usize {
    (y.wrapping_mul(0x9e37_79b1).wrapping_add(x) as u64 & (buckets as u64 - 1)) as usize
}

#[inline]
fn bucket(ends: &mut [u32], cell: Cell) -> &mut u32 {
    &mut ends[hash(cell, ends.len())]
}
