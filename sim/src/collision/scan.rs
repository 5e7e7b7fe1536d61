//! Finds the boxes of one row that may touch. They are in order from left to right, so a box can touch
//! only those that closely follow it, which are tried eight at a time.

use alloc::vec::Vec;

use multiversion::multiversion;

use super::cells::Band;
use super::rough::{COLUMN_BITS, Rough};

const LANES: usize = 8;
/// The most candidates that are found at once.
pub const BATCH: usize = 256;

/// For every eight bits, which of them are set.
static SET_BITS: [[u32; LANES]; 1 << LANES] = {
    let mut table = [[0; LANES]; 1 << LANES];
    let mut bits = 1_usize;
    while bits < table.len() {
        let highest = bits.ilog2();
        table[bits] = table[bits ^ 1 << highest];
        table[bits][bits.count_ones() as usize - 1] = highest;
        bits += 1;
    }
    table
};

#[derive(Clone, Debug, Default)]
pub struct Scan {
    boxes: Vec<Rough>,
    /// Their edges again, and then those of `LANES` more that are to the right of all.
    lefts: Vec<i32>,
    tops: Vec<i32>,
    bottoms: Vec<i32>,
    /// The next box to look from, and the first that it has yet to be tried with.
    next: (usize, usize),
}

/// Places in a row: one box of each pair, and the other.
pub type Candidates = [[u32; BATCH]; 2];

impl Scan {
    /// Gathers the boxes of a `row`.
    pub fn begin(&mut self, row: &[u32], all: &[Rough]) {
        let len = row.len() + LANES;
        let [lefts, tops, bottoms] =
            [&mut self.lefts, &mut self.tops, &mut self.bottoms].map(|it| {
                it.resize(it.len().max(len), 0);
                &mut it[..len]
            });
        lefts[row.len()..].fill(i32::MAX);
        let places = lefts.iter_mut().zip(tops).zip(bottoms).zip(row);
        self.boxes.clear();
        self.boxes.extend(places.map(|(((left, top), bottom), &index)| {
            let it = all[index as usize];
            (*left, *top, *bottom) = (it.left, it.top, it.bottom);
            it
        }));
        self.next = (0, 1);
    }

    /// Those of the row.
    #[inline]
    pub fn boxes(&self) -> &[Rough] {
        &self.boxes
    }

    /// Finds the next candidates, and returns how many. It is 0 when there are no more.
    pub fn find(&mut self, band: Band, found: &mut Candidates) -> usize {
        find(self, band, found)
    }
}

#[multiversion(targets("x86_64+avx2+popcnt"))]
fn find(scan: &mut Scan, band: Band, found: &mut Candidates) -> usize {
    let row = &scan.boxes[..];
    let len = row.len() + LANES;
    let (lefts, tops, bottoms) = (&scan.lefts[..len], &scan.tops[..len], &scan.bottoms[..len]);
    let (mut own, mut first) = scan.next;
    let mut count = 0;
    while let Some(&Rough { top, right, bottom, .. }) = row.get(own)
        && count <= BATCH - LANES
    {
        // An array's `map` would be shorter here, but it is not always inlined.
        let near = first..first + LANES;
        let (lefts, tops, bottoms) = (&lefts[near.clone()], &tops[near.clone()], &bottoms[near]);
        let mut lanes = 0_usize;
        for lane in 0..LANES {
            // Two boxes may share many rows. They count in the one with the top of their overlap.
            let overlap = top.max(tops[lane]);
            let is_hit = (lefts[lane] <= right)
                & (overlap <= bottom.min(bottoms[lane]))
                & band.holds(overlap);
            lanes |= usize::from(is_hit) << lane;
        }
        // All eight places are written, so that there is no branch. Only those of hits are counted.
        let mut others = SET_BITS[lanes];
        others.iter_mut().for_each(|lane| *lane = lane.wrapping_add(first as u32));
        found[0][count..count + LANES].fill(own as u32);
        found[1][count..count + LANES].copy_from_slice(&others);
        count += lanes.count_ones() as usize;
        // Within a column there is no order, so only one in a later column ends the search.
        if lefts[LANES - 1] > right | ((1 << COLUMN_BITS) - 1) {
            own += 1;
            first = own + 1;
        } else {
            core::hint::cold_path();
            first += LANES;
        }
    }
    scan.next = (own, first);
    count
}
