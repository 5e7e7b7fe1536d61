//! `Sheet`: the memory in which one band is painted, with a value for each of its pixels.
//!
//! It is small enough to stay in a core's own cache, and each row has room for a vector to run past its end.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::LANES_MAX;

/// The canvas is painted in bands of this many rows. It is a multiple of [`LANES_MAX`].
pub const BAND_ROWS: usize = 32;

#[derive(Default)]
pub struct Sheet<T>(Vec<T>);

/// A sheet, by the canvas's own rows and columns.
pub struct Rows<'a, T> {
    values: &'a mut [T],
    /// From one row to the next.
    pitch: usize,
}

impl<T: Copy + Default> Sheet<T> {
    /// Its rows, for a canvas of this width. New memory has the default value, and the rest has what was last written.
    #[inline]
    pub fn rows(&mut self, width: usize) -> Rows<'_, T> {
        // An odd number of vectors spreads a column over the whole of the cache.
        let pitch = ((width.div_ceil(LANES_MAX) + 1) | 1) * LANES_MAX;
        self.0.resize(pitch * BAND_ROWS + LANES_MAX, T::default());
        let aligned = self.0.as_ptr().align_offset(size_of::<[T; LANES_MAX]>()).min(LANES_MAX);
        Rows { values: &mut self.0[aligned..], pitch }
    }
}

impl<T> Rows<'_, T> {
    /// The same rows, for a while.
    #[inline(always)]
    pub fn lend(&mut self) -> Rows<'_, T> {
        Rows { values: self.values, pitch: self.pitch }
    }

    #[inline(always)]
    pub fn run(&mut self, row: i32, columns: Range<i32>) -> &mut [T] {
        let first = self.index(row, columns.start);
        &mut self.values[first..][..columns.len()]
    }

    /// A vector's worth, from a column on.
    #[inline(always)]
    pub fn vector<S: Simd>(&mut self, row: i32, column: i32) -> &mut [T] {
        let first = self.index(row, column);
        &mut self.values[first..first + S::u32s::LEN]
    }

    #[inline(always)]
    pub fn at(&mut self, row: i32, column: i32) -> &mut T {
        &mut self.values[self.index(row, column)]
    }

    /// It is worked out in 32 bits, so that the compiler sees that nothing can overflow.
    #[inline(always)]
    fn index(&self, row: i32, column: i32) -> usize {
        let start = (row as u32 % BAND_ROWS as u32).wrapping_mul(self.pitch as u32);
        start.wrapping_add(column as u32) as usize
    }
}
