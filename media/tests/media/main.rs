//! Pixels and samples, measured.

mod beats;
mod cues;
mod fonts;
mod formats;
mod images;
mod layers;
mod mixing;
mod pixel_art;
mod raster;
mod recordings;
mod samples;
mod signal;
mod solids;
mod sprites;
mod synth;
