//! Recorded sound: MP3, Ogg Vorbis, FLAC and WAV, decoded by symphonia.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::MetadataOptions;

use super::Frame;

/// Decoded sound, whole and in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    rate: u32,
    channels: usize,
    samples: Vec<f32>,
    damaged_packets: u32,
}

/// Why a file cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// It is not in a format that can be read.
    #[error("this is not MP3, Ogg Vorbis, FLAC or WAV sound ({0})")]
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
        std::panic::catch_unwind(|| Self::decode_packets(bytes))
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

    /// How many packets could not be decoded. Silence stands for each.
    pub fn damaged_packets(&self) -> u32 {
        self.damaged_packets
    }

    /// Channels after the first two go to both sides. Beyond the ends is silence.
    #[inline]
    pub(super) fn stereo_frame(&self, index: i64) -> Frame {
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

    fn decode_packets(bytes: &[u8]) -> Result<Self, RecordingError> {
        let unsupported = |cause: &dyn ToString| RecordingError::Unsupported(cause.to_string());
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let mut format = symphonia::default::get_probe()
            .probe(&Hint::new(), stream, FormatOptions::default(), MetadataOptions::default())
            .map_err(|error| unsupported(&error))?;
        let track = format.default_track(TrackType::Audio);
        let track = track.and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?)));
        let (track, codec) = track.ok_or_else(|| unsupported(&"it has no sound track"))?;
        let mut decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default())
            .map_err(|error| unsupported(&error))?;

        let (id, rate) = (track.id, codec.sample_rate.unwrap_or(0));
        let channels = codec.channels.as_ref().map_or(0, |channels| channels.count());
        if rate == 0 || channels == 0 {
            return Err(unsupported(&"it states no rate or no channels"));
        }
        let mut recording = Self { rate, channels, samples: Vec::new(), damaged_packets: 0 };
        loop {
            let packet = match format.next_packet() {
                Ok(Some(packet)) if packet.track_id == id => packet,
                Ok(Some(_)) => continue,
                Ok(None) => return Ok(recording),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(recording);
                }
                Err(error) => return Err(recording.damaged(&error)),
            };
            match decoder.decode(&packet) {
                Ok(sound) if (sound.spec().rate(), sound.num_planes()) == (rate, channels) => {
                    sound.copy_to_slice_interleaved(recording.extend(sound.frames() as u64)?);
                }
                Ok(_) => return Err(recording.damaged(&"its rate or its channels change")),
                Err(Error::DecodeError(_) | Error::IoError(_)) => {
                    recording.damaged_packets += 1;
                    recording.extend(packet.dur.get())?;
                }
                Err(error) => return Err(recording.damaged(&error)),
            }
        }
    }

    /// Adds silence, and returns it to be overwritten.
    fn extend(&mut self, frames: u64) -> Result<&mut [f32], RecordingError> {
        let (start, frames) = (self.samples.len(), frames.saturating_add(self.frames() as u64));
        let samples = frames.saturating_mul(self.channels as u64);
        if samples > Self::SAMPLES_MAX || frames > Self::SECONDS_MAX * u64::from(self.rate) {
            return Err(RecordingError::TooLong);
        }
        self.samples.resize(samples as usize, 0.0);
        Ok(&mut self.samples[start..])
    }

    fn damaged(&self, cause: &dyn ToString) -> RecordingError {
        RecordingError::Damaged { frames: self.frames(), cause: cause.to_string() }
    }
}
