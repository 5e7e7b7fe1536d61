//! How the grid cuts up the plane: into tall rows, which wrap round so that the world may be any size, and
//! narrow columns. A box is in every row that it reaches, in the column where it begins.

use multiversion::multiversion;

use super::rough::{COLUMN_BITS, Rough, Survey};

/// Cells are numbered row by row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells {
    /// A row is 2 to this many units high.
    shift: u32,
    first_row: i32,
    first_column: i32,
    /// Rows repeat after one more than this, which is a power of two.
    mask: u32,
    rows: u32,
    /// The last cell of a row also has every column that follows.
    last_column: u32,
}

/// The heights of one row: those whose bits under `mask` are these.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    mask: i32,
    bits: i32,
}

/// A box's highest cell, and in the lowest bit whether it is in others too.
#[derive(Clone, Copy, Debug, Default)]
pub struct Home(u32);

impl Cells {
    /// With a cell in each column.
    pub fn new(Survey { around, mean_height, .. }: Survey, boxes: usize) -> Self {
        // Rows are four to eight times as high as the mean box, so few boxes are in two.
        let shift = (mean_height.max(1 << COLUMN_BITS >> 1).ilog2() + 3).min(31);
        let (first_row, first_column) = (around.top >> shift, around.left >> COLUMN_BITS);
        let mask = (boxes / 32).next_power_of_two().min(1024) as u32 - 1;
        let rows = (around.bottom >> shift).abs_diff(first_row).min(mask) + 1;
        let last_column = (around.right >> COLUMN_BITS).abs_diff(first_column);
        Self { shift, first_row, first_column, mask, rows, last_column }
    }

    /// The same rows, with one cell in each.
    pub fn whole_rows(self) -> Self {
        Self { last_column: 0, ..self }
    }

    pub fn count(self) -> usize {
        self.across().saturating_mul(self.rows as usize)
    }

    /// How many cells a row has.
    #[inline(always)]
    pub fn across(self) -> usize {
        self.last_column as usize + 1
    }

    /// The cell of its row that a box is in.
    #[inline(always)]
    pub fn column(self, it: &Rough) -> u32 {
        ((it.left >> COLUMN_BITS).wrapping_sub(self.first_column) as u32).min(self.last_column)
    }

    /// The cells of a box other than its [`Home`].
    #[inline]
    pub fn lower(self, it: &Rough) -> impl Iterator<Item = usize> + Clone {
        let first = self.row(it.top);
        let last = self.row(it.bottom).min(first + self.mask);
        (first..last).map(move |above| self.cell(above + 1, it) as usize)
    }

    pub fn bands(self) -> impl Iterator<Item = Band> {
        let mask = (self.mask << self.shift) as i32;
        (self.first_row..).map(move |row| Band { mask, bits: row << self.shift & mask })
    }

    /// Before wrapping round.
    #[inline(always)]
    fn row(self, y: i32) -> u32 {
        y.wrapping_shr(self.shift).wrapping_sub(self.first_row) as u32
    }

    #[inline(always)]
    fn cell(self, row: u32, it: &Rough) -> u32 {
        (row & self.mask).wrapping_mul(self.across() as u32).wrapping_add(self.column(it))
    }
}

impl Band {
    #[inline(always)]
    pub fn holds(self, y: i32) -> bool {
        y & self.mask == self.bits
    }
}

impl Home {
    #[inline]
    pub fn cell(self) -> usize {
        self.0 as usize >> 1
    }

    #[inline]
    pub fn has_lower(self) -> bool {
        self.0 & 1 == 1
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub fn find_homes(boxes: &[Rough], cells: Cells, homes: &mut [Home]) {
    for (home, it) in homes.iter_mut().zip(boxes) {
        let row = cells.row(it.top);
        *home = Home(cells.cell(row, it) << 1 | u32::from(cells.row(it.bottom) != row));
    }
}
