//! Tile maps and path finding.

#[cfg(feature = "tiled")]
mod folder;
#[cfg(feature = "tiled")]
mod outlines;
mod paths;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
