//! A swarm's storage: columns of 32-bit numbers.

use alloc::vec::Vec;

use crate::math::Fx;
use crate::state::{DecodeError, Decoder, Sink, encode_field, encode_slice};

macro_rules! columns {
    ($($(#[$doc:meta])* $name:ident: $ty:ty,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Row {
            $($(#[$doc])* pub $name: $ty,)*
        }

        #[derive(Clone, Debug, Default)]
        pub struct Columns {
            $(pub $name: Vec<$ty>,)*
        }

        impl Columns {
            pub fn reserve(&mut self, rows: usize) {
                $(self.$name.reserve(rows);)*
            }

            pub fn clear(&mut self) {
                $(self.$name.clear();)*
            }

            #[inline]
            pub fn get(&self, index: usize) -> Row {
                Row { $($name: self.$name[index],)* }
            }

            pub fn set(&mut self, index: usize, row: Row) {
                $(self.$name[index] = row.$name;)*
            }

            #[inline]
            pub fn push(&mut self, row: Row) {
                $(self.$name.push(row.$name);)*
            }

            #[inline]
            pub fn swap_remove(&mut self, index: usize) {
                $(self.$name.swap_remove(index);)*
            }

            /// Swap-removes rows, which are in rising order, last first. A column at a time is kinder
            /// to the cache than a row at a time.
            pub fn swap_remove_all(&mut self, rows: &[usize]) {
                $(swap_remove_all(&mut self.$name, rows);)*
            }
        }
    };
}

columns! {
    /// 16.16, from the centre of the bounds.
    x: i32,
    y: i32,
    /// 8.24, so that a small acceleration is not lost.
    vx: i32,
    vy: i32,
    /// The swarm's clock on the step that removes this row.
    expiry: u32,
    hit: Hit,
}

/// What only a touch reads. It is seldom in the cache, so it shares a column: a removal misses once.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// 16.16.
    pub radius: i32,
    pub tag: u32,
}

/// The bytes are the number of rows, and then a run of cells for each field.
impl Columns {
    pub fn encode(&self, out: &mut impl Sink) {
        out.put_count(self.x.len());
        [&self.x, &self.y, &self.vx, &self.vy].into_iter().for_each(|it| encode_slice(it, out));
        encode_field(&self.hit, |hit| &hit.radius, out);
        encode_slice(&self.expiry, out);
        encode_field(&self.hit, |hit| &hit.tag, out);
    }

    /// Replaces its rows, and keeps its memory.
    pub fn read(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        let rows = from.count::<u32>()?;
        let mut run = || Ok(from.take(4 * rows)?.as_chunks().0.iter().copied());
        let [x, y, vx, vy, radius, expiry, tag] =
            [run()?, run()?, run()?, run()?, run()?, run()?, run()?];
        let columns = [&mut self.x, &mut self.y, &mut self.vx, &mut self.vy];
        for (column, run) in columns.into_iter().zip([x, y, vx, vy]) {
            refill(column, run.map(i32::from_le_bytes));
        }
        refill(&mut self.expiry, expiry.map(u32::from_le_bytes));
        let hits = radius.map(i32::from_le_bytes).zip(tag.map(u32::from_le_bytes));
        refill(&mut self.hit, hits.map(|(radius, tag)| Hit { radius, tag }));
        Ok(())
    }

    pub fn radius_max(&self) -> i32 {
        self.hit.iter().fold(0, |most, hit| most.max(hit.radius))
    }
}

fn refill<T>(column: &mut Vec<T>, cells: impl Iterator<Item = T>) {
    column.clear();
    column.extend(cells);
}

fn swap_remove_all<T: Copy>(column: &mut Vec<T>, rows: &[usize]) {
    let kept = column.len() - rows.len();
    let cells = column.as_mut_slice();
    for (last, &row) in (kept..cells.len()).zip(rows).rev() {
        cells[row] = cells[last];
    }
    column.truncate(kept);
}

/// A cell with `fraction_bits` as a number.
#[inline]
pub fn widen(cell: i32, fraction_bits: u32) -> Fx {
    Fx::from_bits(i64::from(cell) << (32 - fraction_bits))
}

/// The nearest cell with `fraction_bits`, with ties away from zero, if there is one.
#[inline]
pub fn narrow(number: Fx, fraction_bits: u32) -> Option<i32> {
    let dropped = 32 - fraction_bits;
    let size = (number.to_bits().unsigned_abs() + (1 << (dropped - 1))) >> dropped;
    let size = i32::try_from(size).ok()?;
    Some(if number < Fx::ZERO { -size } else { size })
}
