//! The grid's rows. Each holds the boxes that reach it, from left to right, so a box can touch only those
//! that closely follow it, which are tried eight at a time. Rows wrap round, so the world may be any size.

use alloc::vec::Vec;

use multiversion::multiversion;

/// A column is 2 to this many of a `Rough`'s units wide, and about as wide as a usual box.
pub const COLUMN_BITS: u32 = 10;
/// No rough edge is further from zero, so that `END` is beyond all.
pub const REACH: i64 = (1 << 30) - 1;
const END: i32 = i32::MAX;
const LANES: usize = 8;
const BATCH: usize = 64;

/// A box whose edges have been rounded down. Boxes that touch still do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rough {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
    pub index: u32,
}

/// One row after another, each followed by `LANES` entries that begin at `END`.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// A row is 2 to this many units high.
    shift: u32,
    /// Where each row's entries end. There is a power of two of them.
    ends: Vec<u32>,
    lefts: Vec<i32>,
    tops: Vec<i32>,
    bottoms: Vec<i32>,
    /// The right edge, and which box it is.
    rest: Vec<(i32, u32)>,
    hits: Vec<Hits>,
}

/// The entries from `first` on that the entry `own` may touch, as bits.
#[derive(Clone, Copy, Debug, Default)]
struct Hits {
    own: u32,
    first: u32,
    lanes: u32,
}

impl Rows {
    /// Shows every two boxes that may touch and are found to, the earlier first, in batches.
    /// Neighbours come close together, but no result may depend on the order.
    #[inline]
    pub fn visit(
        &mut self,
        touch: impl Fn(Rough, Rough) -> bool,
        mut each: impl FnMut(&[(u32, u32)]),
    ) {
        let (mut all_hits, mut batch) = (core::mem::take(&mut self.hits), [(0, 0); BATCH]);
        let count = sweep(self, &mut all_hits);
        for mut hits in all_hits[..count].chunks_mut(BATCH) {
            // One bit is taken from each entry's hits, round after round, which needs no branch.
            while !hits.is_empty() {
                let (mut found, mut left) = (0, 0);
                for at in 0..hits.len() {
                    let Hits { own, first, lanes } = hits[at];
                    let [a, b] = [own, first + lanes.trailing_zeros()].map(|it| self.entry(it));
                    hits[left] = Hits { own, first, lanes: lanes & (lanes - 1) };
                    left += usize::from(hits[left].lanes != 0);
                    batch[found] = (a.index.min(b.index), a.index.max(b.index));
                    found += usize::from(touch(a, b));
                }
                each(&batch[..found]);
                hits = &mut hits[..left];
            }
        }
        self.hits = all_hits;
    }

    /// Each box once, with neighbours close together.
    pub fn by_place(&self) -> impl Iterator<Item = u32> {
        let Self { shift, ends, tops, rest, .. } = self;
        let starts = core::iter::once(0).chain(ends.iter().map(|end| end + LANES as u32));
        starts.zip(ends).enumerate().flat_map(move |(row, (start, &end))| {
            let is_first =
                move |&at: &usize| (tops[at] >> shift) as usize & (ends.len() - 1) == row;
            (start as usize..end as usize).filter(is_first).map(|at| rest[at].1)
        })
    }

    #[inline]
    fn entry(&self, at: u32) -> Rough {
        let (at, (right, index)) = (at as usize, self.rest[at as usize]);
        Rough { left: self.lefts[at], top: self.tops[at], right, bottom: self.bottoms[at], index }
    }

    /// The boxes are in the order of the columns that they begin in.
    pub fn deal(&mut self, boxes: &[Rough], shift: u32) {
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
            let ((right, _), top, bottom, mut first) =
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
                hits[count] = Hits { own: own as u32, first: first as u32, lanes };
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
