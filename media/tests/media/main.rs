//! Pixels and samples, measured.

mod cues;
mod formats;
mod images;
mod mixing;
mod raster;
mod recordings;
mod samples;
mod signal;
mod solids;
mod sprites;
mod synth;
