//! Recorded sound: MP3, Ogg Vorbis, FLAC and WAV, decoded by symphonia.

mod decode;

use super::Frame;

/// Decoded sound, whole and in memory.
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
    #[error("{0}; MP3, Ogg Vorbis, FLAC and WAV can be played")]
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

    /// Decodes a file. One that is cut short gives what it holds.
    pub fn decode(bytes: &[u8]) -> Result<Self, RecordingError> {
        // symphonia has been known to panic on damaged files.
        std::panic::catch_unwind(|| decode::decode(bytes))
            .unwrap_or_else(|_| Err(RecordingError::Unsupported("the decoder fails on it".into())))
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

    /// Channels after the first two go to both sides. Beyond the ends is silence.
    #[inline]
    pub(in crate::audio) fn stereo_frame(&self, index: i64) -> Frame {
        let start = usize::try_from(index).ok().and_then(|index| index.checked_mul(self.channels));
        match start.and_then(|start| self.samples.get(start..)?.get(..self.channels)) {
            Some(&[both]) => [both; 2],
            Some(&[left, right]) => [left, right],
            Some([left, right, others @ ..]) => {
                let both = others.iter().sum::<f32>() / 2.0;
                [left + both, right + both]
            }
            _ => [0.0; 2],
        }
    }
}
