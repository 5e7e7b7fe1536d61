//! Exact square roots, by multiplication alone.
//!
//! A number is shifted by an even count until it is a fraction a from 1/4 up to 1. A parabola gives
//! y = 1/√a to 25 bits, so r = a y is the root to as many, and each step r ← r + (a − r²) y / 2 adds 25
//! more. A margin makes the last estimate err low, by less than 1, so one comparison ends it.
//!
//! Nothing here overflows. It is written as wrapping so that no profile adds checks.

/// For the middle of each 512th of a: y with 40 fractional bits, its fall with 29, and half of its
/// curvature with 20.
static PARABOLAS: [(i64, u32, u32); 384] = {
    let mut table = [(0, 0, 0); 384];
    let mut index = 0;
    while index < 384 {
        let odd = 2 * (index as u128 + 128) + 1;
        let y = ((1 << 90) / odd).isqrt();
        table[index] = (y as i64, (y / (4 * odd)) as u32, (3 * y / (8 * odd * odd)) as u32);
        index += 1;
    }
    table
};

/// The same as `u128::isqrt`.
#[inline]
pub const fn root(number: u128) -> u64 {
    if number == 0 {
        return 0;
    }
    let shift = number.leading_zeros() & !1;
    let shifted = number << shift;
    let (rough, y) = estimate((shifted >> 64) as u64);
    let rest = (shifted.wrapping_sub(square(rough << 10)) >> 49) as u64;
    let step = rest.wrapping_mul(y).wrapping_sub(1 << 42) >> 47;
    let low = (rough << 10).wrapping_add(step) >> (shift / 2);
    low.wrapping_add((number.wrapping_sub(square(low)) > (low as u128) << 1) as u64)
}

/// The same as `root` of `bits` × 2³², which has only 48 bits, and so needs one step less.
#[inline]
pub const fn fixed_root(bits: u64) -> u64 {
    if bits == 0 {
        return 0;
    }
    let shift = bits.leading_zeros() & !1;
    let low = estimate(bits << shift).0 >> (6 + shift / 2);
    low.wrapping_add(((bits << 32).wrapping_sub(low.wrapping_mul(low)) > low << 1) as u64)
}

/// √a with 54 fractional bits, from 15 to 32 steps short; and y with 31.
#[inline]
const fn estimate(a: u64) -> (u64, u64) {
    let (middle, fall, bend) = PARABOLAS[(a >> 55) as usize - 128];
    let past = ((a >> 23) as u32 as i64).wrapping_sub(1 << 31);
    let curve = (past.wrapping_mul(past) >> 31).wrapping_mul(bend as i64) >> 31;
    let y = middle.wrapping_sub(past.wrapping_mul(fall as i64) >> 30).wrapping_add(curve) >> 9;
    let rough = ((a >> 33) as i64).wrapping_mul(y) >> 31;
    let rest = ((a >> 2) as i64).wrapping_sub(rough.wrapping_mul(rough));
    let step = (rest >> 8).wrapping_mul(y) >> 32;
    ((rough << 23).wrapping_add(step).wrapping_sub(16) as u64, y as u64)
}

#[inline]
const fn square(value: u64) -> u128 {
    (value as u128).wrapping_mul(value as u128)
}

#[cfg(test)]
mod tests {
    use super::{fixed_root, root};
    use crate::math::Rng;

    #[test]
    fn it_is_exact_beside_squares_and_at_the_edges_of_each_guess() {
        let mut rng = Rng::new(1);
        let random = (0..200_000).map(|_| {
            (u64::from(rng.next_u32()) << 32 | u64::from(rng.next_u32())) >> rng.below(64)
        });
        let squares = random.chain([0, 1, u64::MAX]).map(|side| u128::from(side).pow(2));
        let edges = (0..=1023_u128).flat_map(|top| (0..119).map(move |shift| top << shift));
        for near in squares.chain(edges) {
            for number in [near.wrapping_sub(1), near, near + 1] {
                assert_eq!(u128::from(root(number)), number.isqrt(), "{number}");
                let bits = (number >> 32) as u64;
                assert_eq!(
                    u128::from(fixed_root(bits)),
                    (u128::from(bits) << 32).isqrt(),
                    "{bits}"
                );
            }
        }
    }
}
