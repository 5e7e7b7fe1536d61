//! The exact square roots of 4,096 numbers of every size, in 32.32.

use std::hint::black_box;

use dacapo_sim::{Fx, Rng};
use fixed::types::I32F32;

use crate::race::{Race, Side};

pub fn race() -> Race {
    let mut rng = Rng::new(1);
    let number = |_| (i64::from(rng.next_u32()) << 31 | i64::from(rng.next_u32())) >> rng.below(48);
    let numbers = &*(0..4096).map(number).collect::<Vec<_>>().leak();
    let (ours, theirs) = (
        |bits| Fx::from_bits(bits).sqrt().to_bits(),
        |bits| I32F32::from_bits(bits).sqrt().to_bits(),
    );
    assert!(numbers.iter().all(|&bits| ours(bits) == theirs(bits)));
    Race {
        peer: "fixed's own",
        ours: Side::new(50, move || black_box(numbers).iter().map(|&bits| ours(bits)).sum::<i64>()),
        theirs: Side::new(50, move || {
            black_box(numbers).iter().map(|&bits| theirs(bits)).sum::<i64>()
        }),
    }
}
