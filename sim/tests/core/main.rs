//! The rules of the core, through its public API.

#![expect(clippy::disallowed_types, reason = "floats are the reference for trigonometry")]

mod budgets;
mod codec;
mod collision;
mod departed;
mod glide;
mod in_place;
mod math;
mod motion;
mod slots;
mod space;
mod stock;
mod swarm;
mod tempo;
mod text;
mod trees;
mod world;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[test]
#[ignore = "slow"]
fn what_could_desync_does_not_compile_and_the_error_says_what_to_use() {
    trybuild::TestCases::new().compile_fail("tests/compile-fail/*.rs");
}
