//! Orders constraints so that those which follow each other share no body.
//!
//! A processor can then work on several at once, which doubles the solver's speed.

use alloc::vec::Vec;

use super::bodies::Pair;

/// The last color is for constraints that fit no other.
const COLORS: usize = 33;

#[derive(Debug, Default)]
pub struct Coloring {
    /// For each body, a bit for each color that it is in.
    taken: Vec<u32>,
    colors: Vec<u8>,
    order: Vec<u32>,
}

impl Coloring {
    /// The places of the `pairs`, a color at a time. Those with a body that cannot move come
    /// late, and so have the last word.
    pub fn order<'a>(&mut self, bodies: usize, pairs: impl Iterator<Item = &'a Pair>) -> &[u32] {
        self.taken.clear();
        self.taken.resize(bodies, 0);
        self.colors.clear();
        let mut starts = [0_u32; COLORS + 1];
        for pair in pairs {
            let [first, second] = pair.movable_rows();
            let taken = |row: Option<usize>| row.map_or(0, |row| self.taken[row]);
            let taken = taken(first) | taken(second);
            let color = if pair.has_wall() {
                31_u32.checked_sub(taken.leading_ones()).unwrap_or(32)
            } else {
                taken.trailing_ones()
            };
            for row in [first, second].into_iter().flatten() {
                self.taken[row] |= 1_u32.checked_shl(color).unwrap_or(0);
            }
            self.colors.push(color as u8);
            starts[color as usize + 1] += 1;
        }
        for color in 0..COLORS {
            starts[color + 1] += starts[color];
        }
        self.order.resize(self.colors.len(), 0);
        for (place, &color) in (0..).zip(&self.colors) {
            let next = &mut starts[usize::from(color)];
            self.order[*next as usize] = place;
            *next += 1;
        }
        &self.order
    }
}
