//! What a content reader can ask of the program that it runs in.

use alloc::vec::Vec;

use super::Invalid;
use crate::math::{Fx, Size};
use crate::time::{Seconds, Tempo};

/// Does for a content reader what needs files or floats. The results go into the content, so
/// nothing here has to be the same on every machine.
pub trait Host {
    /// The bytes of a file that the content names.
    fn file(&mut self, name: &str) -> Result<Vec<u8>, Invalid>;

    /// Decodes recorded sound, and finds its tempo and onsets.
    fn listen(&mut self, bytes: &[u8]) -> Result<Heard, Invalid>;

    /// Decodes a PNG or JPEG file, and gives its size as it is shown.
    fn measure(&mut self, bytes: &[u8]) -> Result<Size, Invalid> {
        let _ = bytes;
        Err(Invalid("this host reads no images".into()))
    }

    /// The size of an image before it is turned as its EXIF tag asks, if the host can tell.
    fn measure_as_stored(&mut self, bytes: &[u8]) -> Option<Size> {
        let _ = bytes;
        None
    }
}

/// What was found in recorded sound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heard {
    /// How long it lasts.
    pub length: Seconds,
    /// The one tempo that fits it best.
    pub tempo: Tempo,
    /// When some beat falls.
    pub first_beat: Seconds,
    /// Where sounds begin, in order of time.
    pub onsets: Vec<Onset>,
    /// Each beat from its start to its end, in order, followed through any changes of tempo. They go
    /// on evenly through a silence. It is empty if the host does not follow beats.
    pub beats: Vec<HeardBeat>,
}

/// One beat of recorded sound, and how it sounds until the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeardBeat {
    /// When it falls.
    pub at: Seconds,
    /// Whether it is the first of a bar.
    pub is_downbeat: bool,
    /// The amplitude in each [`Band`], from the lowest. It is 1 in that band's loudest beat.
    pub loudness: [Fx; 3],
    /// How much it has of each of the twelve pitch classes, from C. The strongest is 255.
    pub harmony: [u8; 12],
}

/// The beginning of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Onset {
    /// When.
    pub at: Seconds,
    /// In which part of the spectrum.
    pub band: Band,
    /// The pitch that rose most, as a MIDI key.
    pub key: u8,
    /// From 0 to 1, beside the other onsets of its band.
    pub strength: Fx,
    /// How long its pitch is held. It is 0 for a sound that dies away at once.
    pub length: Seconds,
}

/// A part of the spectrum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    /// Bass notes and kick drums.
    Low,
    /// Voices and melodies.
    Middle,
    /// Snares and cymbals.
    High,
}

impl Heard {
    /// A host's findings.
    pub fn new(length: Seconds, tempo: Tempo, first_beat: Seconds, onsets: Vec<Onset>) -> Self {
        Self { length, tempo, first_beat, onsets, beats: Vec::new() }
    }

    /// The same with the beats that it has followed.
    pub fn with_beats(self, beats: Vec<HeardBeat>) -> Self {
        Self { beats, ..self }
    }
}

impl HeardBeat {
    /// One of a host's findings.
    pub fn new(at: Seconds, is_downbeat: bool, loudness: [Fx; 3], harmony: [u8; 12]) -> Self {
        Self { at, is_downbeat, loudness, harmony }
    }
}

impl Onset {
    /// One of a host's findings.
    pub fn new(at: Seconds, band: Band, key: u8, strength: Fx) -> Self {
        Self { at, band, key, strength, length: Seconds::ZERO }
    }

    /// The same, held for so long.
    pub fn with_length(self, length: Seconds) -> Self {
        Self { length, ..self }
    }
}
