//! The broad phase: a grid of tall rows and narrow columns, filled by counting sort.
//!
//! Boxes are cut down to 32 bits, sorted by the column that they begin in, and dealt to each row that
//! they reach. So a box can touch only those that closely follow it in its rows, which are tried eight at
//! a time. Rows wrap round, so the world may be any size. What passes is then tried exactly.

use alloc::vec::Vec;

use multiversion::multiversion;

use super::radix::Radix;
use crate::{Fx, Rect};

const LANES: usize = 8;
/// A column is 2 to this many of a `Rough`'s units wide, and about as wide as a usual box.
const COLUMN_BITS: u32 = 6;
/// No rough edge is further from zero, so that `END` is beyond all.
const REACH: i64 = (1 << 30) - 1;
const END: i32 = i32::MAX;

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
    rough: Vec<Rough>,
    rows: Rows,
    hits: Vec<Hits>,
    pairs: Vec<(u32, u32)>,
    sorters: (Radix<Rough>, Radix<(u32, u32)>),
}

/// A box whose edges have been rounded down. Boxes that touch still do.
#[derive(Clone, Copy, Debug, Default)]
struct Rough {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
    index: u32,
}

/// One row after another, each followed by `LANES` entries that begin at `END`.
#[derive(Clone, Debug, Default)]
struct Rows {
    /// A row is 2 to this many units high.
    shift: u32,
    /// Where each row's entries end. There is a power of two of them.
    ends: Vec<u32>,
    lefts: Vec<i32>,
    tops: Vec<i32>,
    bottoms: Vec<i32>,
    /// The right edge, and which box it is.
    rest: Vec<(i32, u32)>,
}

/// The entries from `first` on that a box may touch, as bits.
#[derive(Clone, Copy, Debug, Default)]
struct Hits {
    index: u32,
    first: u32,
    lanes: u32,
}

impl Grid {
    /// Replaces its boxes. They are known by their place in this order.
    #[inline]
    pub fn fill(&mut self, boxes: impl IntoIterator<Item = Rect>) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.index();
    }

    /// Every two boxes that touch and are `wanted`, the earlier first, in rising order.
    #[inline]
    pub fn pairs(&mut self, mut wanted: impl FnMut(u32, u32) -> bool) -> &[(u32, u32)] {
        self.list_candidates();
        let (pairs, boxes, mut kept) = (&mut self.pairs[..], &self.boxes[..], 0);
        // Each pass over a batch only reads, so that its loads from far apart can overlap.
        for start in (0..pairs.len()).step_by(64) {
            let batch = &pairs[start..pairs.len().min(start + 64)];
            let touch = |&(a, b): &(u32, u32)| boxes[a as usize].touches(boxes[b as usize]);
            let touching =
                batch.iter().rev().fold(0, |bits, pair| bits << 1 | u64::from(touch(pair)));
            let mut keep = 0_u64;
            for (at, &(a, b)) in batch.iter().enumerate() {
                keep |= u64::from(touching >> at & 1 == 1 && wanted(a, b)) << at;
            }
            while keep != 0 {
                pairs[kept] = pairs[start + keep.trailing_zeros() as usize];
                (kept, keep) = (kept + 1, keep & (keep - 1));
            }
        }
        self.pairs.truncate(kept);
        let bits = self.boxes.len().next_power_of_two().ilog2();
        self.sorters
            .1
            .sort(&mut self.pairs, 2 * bits, |&(a, b)| u64::from(a) << bits | u64::from(b));
        &self.pairs
    }

    fn index(&mut self) {
        let shift = usual_bits(&self.boxes).saturating_sub(COLUMN_BITS);
        let cut = |edge: Fx| (edge.to_bits() >> shift).clamp(-REACH, REACH) as i32;
        let (mut span, mut heights) = ((i32::MAX, i32::MIN), 0);
        self.rough.clear();
        self.rough.extend(self.boxes.iter().zip(0..).map(|(Rect { min, max }, index)| {
            let [left, top, right, bottom] = [cut(min.x), cut(min.y), cut(max.x), cut(max.y)];
            // One that is inside out is turned the right way, which keeps all that it touches.
            let (left, right, top, bottom) =
                (left.min(right), left.max(right), top.min(bottom), top.max(bottom));
            (span, heights) =
                ((span.0.min(left), span.1.max(left)), heights + u64::from(bottom.abs_diff(top)));
            Rough { left, top, right, bottom, index }
        }));
        let column =
            |left: i32| u64::from((left >> COLUMN_BITS).wrapping_sub(span.0 >> COLUMN_BITS) as u32);
        let bits =
            if self.rough.is_empty() { 0 } else { u64::BITS - column(span.1).leading_zeros() };
        self.sorters.0.sort(&mut self.rough, bits, |it| column(it.left));
        // Rows are four to eight times as high as the mean box, so few boxes are in two.
        let mean = heights / self.rough.len().max(1) as u64;
        self.rows.deal(&self.rough, (mean.max(1 << COLUMN_BITS >> 1).ilog2() + 3).min(31));
    }

    /// Takes one bit from each entry's hits, round after round, which needs no branch.
    fn list_candidates(&mut self) {
        let mut count = sweep(&self.rows, &mut self.hits);
        self.pairs.clear();
        while count > 0 {
            let (hits, rest, mut left) = (&mut self.hits[..count], &self.rows.rest[..], 0);
            self.pairs.extend((0..count).map(|at| {
                let Hits { index, first, lanes } = hits[at];
                let other = rest[first.wrapping_add(lanes.trailing_zeros()) as usize].1;
                let lanes = lanes & lanes.wrapping_sub(1);
                hits[left] = Hits { index, first, lanes };
                left += usize::from(lanes != 0);
                (index.min(other), index.max(other))
            }));
            count = left;
        }
    }
}

impl Rows {
    fn deal(&mut self, boxes: &[Rough], shift: u32) {
        self.shift = shift;
        self.ends.clear();
        self.ends.resize((boxes.len() / 32).next_power_of_two().min(1024), 0);
        let (ends, mut total) = (&mut self.ends[..], 0);
        let mask = ends.len() - 1;
        let rows_of = |it: &Rough| {
            let (first, last) = (it.top >> shift, it.bottom >> shift);
            let count = (last.abs_diff(first) as usize).min(mask) + 1;
            (0..count).map(move |row| (first as usize).wrapping_add(row) & mask)
        };
        boxes.iter().for_each(|it| rows_of(it).for_each(|row| ends[row] += 1));
        ends.iter_mut().for_each(|end| total += core::mem::replace(end, total) + LANES as u32);

        let total = total as usize;
        [&mut self.lefts, &mut self.tops, &mut self.bottoms]
            .into_iter()
            .for_each(|it| it.resize(total, 0));
        self.rest.resize(total, (0, 0));
        let (lefts, tops, bottoms, rest) = (
            &mut self.lefts[..total],
            &mut self.tops[..total],
            &mut self.bottoms[..total],
            &mut self.rest[..total],
        );
        for it in boxes {
            for row in rows_of(it) {
                let at = ends[row] as usize;
                ends[row] += 1;
                (lefts[at], tops[at], bottoms[at], rest[at]) =
                    (it.left, it.top, it.bottom, (it.right, it.index));
            }
        }
        ends.iter().for_each(|&end| lefts[end as usize..][..LANES].fill(END));
    }
}

/// Writes the hits of each entry that has any, and returns how many it wrote.
#[multiversion(targets("x86_64+avx2"))]
fn sweep(rows: &Rows, hits: &mut Vec<Hits>) -> usize {
    let total = rows.lefts.len();
    let (lefts, tops, bottoms, rest) =
        (&rows.lefts[..], &rows.tops[..total], &rows.bottoms[..total], &rows.rest[..total]);
    let (shift, mask, mut start, mut count) = (rows.shift, rows.ends.len() as i32 - 1, 0, 0);
    for (row, end) in (0..).zip(rows.ends.iter().map(|&end| end as usize)) {
        for own in start..end {
            let ((right, index), top, bottom, mut first) =
                (rest[own], tops[own], bottoms[own], own + 1);
            loop {
                let [lefts, tops, bottoms] =
                    [lefts, tops, bottoms].map(|it| &it[first..first + LANES]);
                let mut lanes = 0;
                for lane in 0..LANES {
                    // Two boxes may share many rows. They count in the one with the top of their overlap.
                    let overlap = top.max(tops[lane]);
                    let is_hit = (lefts[lane] <= right)
                        & (overlap <= bottom.min(bottoms[lane]))
                        & (overlap.wrapping_shr(shift) & mask == row);
                    lanes |= u32::from(is_hit) << lane;
                }
                if count == hits.len() {
                    hits.resize(2 * count + 64, Hits::default());
                }
                hits[count] = Hits { index, first: first as u32, lanes };
                count += usize::from(lanes != 0);
                if lefts[LANES - 1] > right | ((1 << COLUMN_BITS) - 1) {
                    break;
                }
                first += LANES;
            }
        }
        start = end + LANES;
    }
    count
}

/// The logarithm of the geometric mean of a sample of the boxes' sizes, in steps of an `Fx`.
fn usual_bits(boxes: &[Rect]) -> u32 {
    let sample = boxes.iter().step_by(boxes.len() / 16 + 1);
    let bits = sample.clone().map(|it| it.size().x.max(it.size().y).to_bits().max(1 << 24).ilog2());
    bits.sum::<u32>() / sample.len().max(1) as u32
}
