//! Finds the segments of a long chain that are near a box.
//!
//! Segments that follow each other lie together, so the tree needs no sorting: each node simply
//! holds the first or the second half of its parent's segments. It is built again, in time
//! proportional to the chain, whenever a state is restored.

use alloc::vec::Vec;
use core::ops::Range;

use dacapo_sim::Rect;

const SEGMENTS_IN_LEAF: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SegmentTree {
    /// The root is at 1, and the children of `n` at `2n` and `2n + 1`.
    nodes: Vec<Rect>,
    segments: usize,
}

impl SegmentTree {
    /// Becomes the tree of one or more segments, given the box round each.
    pub fn fill(&mut self, segments: usize, bounds: impl Fn(usize) -> Rect) {
        let leaves = segments.div_ceil(SEGMENTS_IN_LEAF).next_power_of_two();
        self.nodes.resize(2 * leaves, Rect::default());
        self.segments = segments;
        for node in (1..2 * leaves).rev() {
            self.nodes[node] = match self.segments_in(node) {
                Some(range) => {
                    range.map(&bounds).reduce(Rect::union).unwrap_or(bounds(segments - 1))
                }
                None => self.nodes[2 * node].union(self.nodes[2 * node + 1]),
            };
        }
    }

    /// Becomes the tree of no segments, and keeps its memory.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.segments = 0;
    }

    /// The box round all segments.
    pub fn bounds(&self) -> Rect {
        self.nodes[1]
    }

    /// Calls `each`, in rising order, with every segment that may touch `area`.
    pub fn visit(&self, area: Rect, each: &mut impl FnMut(usize)) {
        self.visit_below(1, area, each);
    }

    fn visit_below(&self, node: usize, area: Rect, each: &mut impl FnMut(usize)) {
        if !self.nodes[node].touches(area) {
            return;
        }
        match self.segments_in(node) {
            Some(range) => range.for_each(each),
            None => {
                self.visit_below(2 * node, area, each);
                self.visit_below(2 * node + 1, area, each);
            }
        }
    }

    /// `None` unless the node is a leaf.
    fn segments_in(&self, node: usize) -> Option<Range<usize>> {
        let first = node.checked_sub(self.nodes.len() / 2)? * SEGMENTS_IN_LEAF;
        Some(first..self.segments.min(first + SEGMENTS_IN_LEAF))
    }
}
