//! Tile maps and path finding. The tests of maps need the feature `tiled`.

#[cfg(feature = "tiled")]
mod drawing;
#[cfg(feature = "tiled")]
mod folder;
#[cfg(feature = "tiled")]
mod mistakes;
#[cfg(feature = "tiled")]
mod outlines;
mod paths;
#[cfg(feature = "tiled")]
mod rasterizer;
#[cfg(feature = "tiled")]
mod reading;
#[cfg(feature = "tiled")]
mod stored;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
