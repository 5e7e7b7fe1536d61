//! Turns pictures into pixels and sounds into samples, with no device.
//!
//! A [`Renderer`] paints a `Picture` on a [`Canvas`]. A [`Mixer`] plays what a [`Desk`] tells it.
//! A [`Frontend`] shows the one and sounds the other. Floats are used freely here: nothing flows
//! back into a simulation, but for what [`listen`] puts into content.

mod audio;
// It is shared with `dacapo`, and may change in any version.
#[doc(hidden)]
pub mod decoders;
mod frontend;
mod raster;
// It is shared with `dacapo-shell`, and may change in any version.
#[doc(hidden)]
pub mod task;

pub use audio::{
    Desk, Frame, Mixer, Recording, RecordingError, SoundFile, SoundFont, SoundFontError, beat_cues,
    listen, mixer,
};
pub use dacapo_sim::input::{Key, Pad, Rumble};
pub use frontend::{Event, Frontend, FrontendError, PadId};
pub use raster::{
    Atlas, Canvas, FontError, Image, ImageError, ImageHeader, Letterbox, OutlineFont, Renderer,
};

/// The nearest float.
fn real(number: dacapo_sim::Fx) -> f64 {
    number.to_bits() as f64 / (1_u64 << 32) as f64
}

/// The nearest `Fx`.
fn fixed(number: f64) -> dacapo_sim::Fx {
    dacapo_sim::Fx::from_bits((number * (1_u64 << 32) as f64).round() as i64)
}
