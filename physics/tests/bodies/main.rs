//! Rigid bodies, joints, queries and characters, through the public API.

#![expect(clippy::disallowed_types, reason = "closed forms are worked out in floats")]

mod bad_input;
mod characters;
mod closed_forms;
mod contacts;
mod joints;
mod platforms;
mod properties;
mod queries;
mod random;
mod rollback;
mod scene;
mod stacks;
mod tiles;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases: std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}
