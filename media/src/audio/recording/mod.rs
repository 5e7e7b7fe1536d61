//! Recorded sound: MP3, M4A, AAC, Ogg Vorbis, Opus, FLAC, WAV and AIFF.
//!
//! A file is cut into pieces by its `container`. A `Stream` decodes one piece, a `Survey` measures
//! them all, and a `Reader` then gives any stretch of the whole.

mod codec;
mod container;
mod file;
mod opus;
mod packets;
mod reader;
mod stream;
mod survey;

use std::borrow::Cow;
use std::sync::Arc;

pub use file::SoundFile;
pub(super) use reader::Reader;
use stream::Stream;
pub(super) use survey::Loudness;

use super::Frame;

/// The bytes of a file, which its readers share.
type Bytes<'a> = Arc<Cow<'a, [u8]>>;

/// Decoded sound, whole and in memory. A [`SoundFile`] takes far less for a long one.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    rate: u32,
    channels: usize,
    samples: Vec<f32>,
    lost_frames: u64,
}

/// Why a file cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// It is not in a format that can be read.
    #[error("{0}; MP3, M4A, AAC, Ogg Vorbis, Opus, FLAC, WAV and AIFF can be played")]
    Unsupported(String),
    /// It begins as sound, and then makes no sense.
    #[error("the sound is damaged after {frames} frames: {cause}")]
    Damaged {
        /// How much could be read.
        frames: usize,
        /// What was wrong.
        cause: String,
    },
    /// It passes [`Recording::SAMPLES_MAX`] or [`Recording::SECONDS_MAX`].
    #[error("it is too long: the limits are two hours, and 400 million samples in all channels")]
    TooLong,
}

impl Recording {
    /// The most samples in all channels: 69 minutes of stereo at 48 kHz, which takes 1.6 GB.
    pub const SAMPLES_MAX: u64 = 400_000_000;
    /// The longest time.
    pub const SECONDS_MAX: u64 = 2 * 3600;

    /// Decodes a file. One that is cut short gives what it holds. One that is joined from recordings
    /// whose rates or channels differ gives stereo at the highest rate.
    pub fn decode(bytes: &[u8]) -> Result<Self, RecordingError> {
        Self::of(&SoundFile::open(bytes)?)
    }

    /// Decodes all of a file that is open.
    pub fn of(file: &SoundFile<'_>) -> Result<Self, RecordingError> {
        let layout = file.survey.layout;
        let parts = &file.survey.parts;
        let mut samples = Vec::with_capacity(file.frames() as usize * layout.channels);
        if parts.iter().all(|part| part.layout == layout) {
            for part in parts {
                let mut stream = Stream::open(&file.bytes, &part.piece)?;
                while let Ok(Some(more)) = stream.next() {
                    samples.extend_from_slice(more);
                }
            }
        } else {
            samples.resize(file.frames() as usize * layout.channels, 0.0);
            Reader::new(file).read(0, samples.as_chunks_mut().0);
        }
        let lost_frames = file.lost_frames();
        Ok(Self { rate: layout.rate, channels: layout.channels, samples, lost_frames })
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Samples in a frame.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// Frame after frame, as the file has them.
    pub fn samples(&self) -> &[f32] {
        &self.samples
    }

    /// How many frames it has.
    pub fn frames(&self) -> usize {
        self.samples.len() / self.channels
    }

    /// How many frames the file should have and does not: silence stands for those that are damaged,
    /// and nothing for those that are cut off its end.
    pub fn lost_frames(&self) -> u64 {
        self.lost_frames
    }

    /// Beyond the ends is silence.
    #[inline]
    pub(in crate::audio) fn stereo_frame(&self, index: i64) -> Frame {
        let start = usize::try_from(index).ok().and_then(|index| index.checked_mul(self.channels));
        let frame = start.and_then(|start| self.samples.get(start..)?.get(..self.channels));
        to_stereo(frame.unwrap_or_default())
    }
}

/// Channels after the first two go to both sides.
#[inline]
fn to_stereo(frame: &[f32]) -> Frame {
    match *frame {
        [] => [0.0; 2],
        [both] => [both; 2],
        [left, right] => [left, right],
        [left, right, ref others @ ..] => {
            let both = others.iter().sum::<f32>() / 2.0;
            [left + both, right + both]
        }
    }
}
