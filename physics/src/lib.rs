//! Physics that rolls back: rigid bodies, characters and tile maps, in fixed point.

#![no_std]
#![deny(clippy::float_arithmetic)]

extern crate alloc;
#[cfg(feature = "tiled")]
extern crate std;

pub mod paths;
pub mod tiles;
