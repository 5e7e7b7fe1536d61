//! Sound: a synthesizer, recordings, and the mixer that keeps them in step with a game.

mod deck;
mod desk;
mod layer;
mod limiter;
mod listen;
mod mixer;
mod player;
mod recording;
mod repeat;
mod resample;
mod samples;
mod sequencer;
mod soundfont;
mod streamer;
mod stuck_notes;
mod synth;

pub use desk::{Desk, mixer};
pub use listen::{beat_cues, listen};
pub use mixer::Mixer;
pub use recording::{Recording, RecordingError, SoundFile};
pub use soundfont::{SoundFont, SoundFontError};

/// A sample for the left and one for the right, from -1 to 1.
pub type Frame = [f32; 2];

/// Songs are synthesized at this rate, and then played like recordings. So one resampler serves
/// every device and every speed.
const SONG_RATE: f64 = 48_000.0;

/// Envelopes, filters and a song's events move on once in this many frames.
const BLOCK: usize = 32;
