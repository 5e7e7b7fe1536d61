//! Pixels and samples, measured.

mod mixing;
mod raster;
mod recordings;
mod signal;
mod sprites;
mod synth;
