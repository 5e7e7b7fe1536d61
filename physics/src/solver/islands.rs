//! `Islands`: sets of bodies that contacts and joints connect, and a mark on each set.

use alloc::vec::Vec;

/// Disjoint sets of rows. Each is named by its lowest row.
#[derive(Debug, Default)]
pub struct Islands {
    parents: Vec<u32>,
    is_marked: Vec<bool>,
}

impl Islands {
    /// Makes each row an island of its own, with no mark.
    pub fn reset(&mut self, rows: usize) {
        self.parents.clear();
        self.parents.extend(0..rows as u32);
        self.is_marked.clear();
        self.is_marked.resize(rows, false);
    }

    #[inline]
    pub fn root(&mut self, mut row: usize) -> usize {
        while self.parents[row] as usize != row {
            self.parents[row] = self.parents[self.parents[row] as usize];
            row = self.parents[row] as usize;
        }
        row
    }

    #[inline]
    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        let (kept, joined) = (first.min(second), first.max(second));
        self.parents[joined] = kept as u32;
        self.is_marked[kept] |= self.is_marked[joined];
    }

    /// Marks the island that a row is in.
    pub fn mark(&mut self, row: usize) {
        let root = self.root(row);
        self.is_marked[root] = true;
    }

    pub fn is_marked(&mut self, row: usize) -> bool {
        let root = self.root(row);
        self.is_marked[root]
    }
}
