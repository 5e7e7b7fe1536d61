//! Pixels and samples, measured.

mod cues;
mod mixing;
mod raster;
mod recordings;
mod signal;
mod solids;
mod sprites;
mod synth;
