//! From a file's packets to samples, keeping every sound at its true time.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use super::{Recording, RecordingError};

/// Headers and padding disagree by up to this many frames in a sound file.
const SLACK_FRAMES: u64 = 8192;

/// A file has one of these, but for an Ogg file that chains several.
struct Stream {
    id: u32,
    decoder: Box<dyn AudioDecoder>,
    /// Its rate and its channels.
    layout: (u32, usize),
    is_mp3: bool,
    stated_frames: u64,
    /// Where its next packet should begin, by the packets' own clock.
    next_frame: Option<i64>,
}

pub fn decode(bytes: &[u8]) -> Result<Recording, RecordingError> {
    let unsupported = |detail: &dyn ToString| RecordingError::Unsupported(kind_of(bytes, detail));
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut format = symphonia::default::get_probe()
        .probe(&Hint::new(), source, FormatOptions::default(), MetadataOptions::default())
        .map_err(|error| unsupported(&error))?;
    let mut stream = Stream::of(&*format).map_err(|error| unsupported(&error))?;
    let (rate, channels) = stream.layout;
    let mut recording = Recording { rate, channels, samples: Vec::new(), lost_frames: 0 };
    loop {
        match format.next_packet() {
            Ok(Some(packet)) if packet.track_id == stream.id => {
                stream.add(packet, &mut recording)?;
            }
            Ok(Some(_)) => {}
            Ok(None) => break,
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(Error::ResetRequired) => {
                stream = Stream::of(&*format).map_err(|error| recording.damaged(&error))?;
            }
            Err(error) => return Err(recording.damaged(&error)),
        }
    }
    let missing = stream.stated_frames.saturating_sub(recording.frames() as u64);
    recording.lost_frames += if missing > SLACK_FRAMES { missing } else { 0 };
    Ok(recording)
}

/// What a file that cannot be decoded is.
fn kind_of(bytes: &[u8], detail: &dyn ToString) -> String {
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let marks: [(usize, &[u8], &str); 4] = [
        (4, b"ftyp", "MP4 or M4A"),
        (28, b"OpusHead", "Opus"),
        (0, b"RF64", "RF64"),
        (0, b"FORM", "AIFF"),
    ];
    match marks.into_iter().find(|&(at, mark, _)| has(at, mark)) {
        Some((.., kind)) => format!("this is {kind} sound, which must be converted"),
        None => format!("this is not sound that can be decoded ({})", detail.to_string()),
    }
}

impl Stream {
    fn of(format: &dyn FormatReader) -> Result<Self, Error> {
        let track = format.default_track(TrackType::Audio);
        let track = track.and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?)));
        let (track, codec) = track.ok_or(Error::Unsupported("no sound track"))?;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default())?;
        let (rate, channels) =
            (codec.sample_rate.unwrap_or(0), codec.channels.as_ref().map_or(0, |it| it.count()));
        if rate == 0 || channels == 0 {
            return Err(Error::Unsupported("no rate or no channels"));
        }
        // With no header of its encoder's, an MP3's length is a guess; a pipe writes the largest.
        let is_mp3 = codec.codec == CODEC_ID_MP3;
        let is_true = |&frames: &u64| {
            (!is_mp3 || track.delay.is_some()) && frames <= Recording::SECONDS_MAX * u64::from(rate)
        };
        let stated_frames = track.num_frames.filter(is_true).unwrap_or(0);
        Ok(Self {
            id: track.id,
            decoder,
            layout: (rate, channels),
            is_mp3,
            stated_frames,
            next_frame: None,
        })
    }

    fn add(&mut self, mut packet: Packet, recording: &mut Recording) -> Result<(), RecordingError> {
        let (start, frames) = (packet.pts.get(), packet.dur.get());
        let due = self.next_frame.replace(start.saturating_add_unsigned(frames));
        if self.is_mp3 {
            // Or else all that is past its stated length would be dropped: of two joined files, one.
            packet.trim_end = Duration::ZERO;
        } else if let Some(skipped @ 2048..) = due.map(|due| start.saturating_sub(due)) {
            recording.lose(skipped as u64)?;
        }
        match self.decoder.decode(&packet) {
            Ok(sound)
                if (sound.spec().rate(), sound.num_planes())
                    == (recording.rate, recording.channels) =>
            {
                sound.copy_to_slice_interleaved(recording.extend(sound.frames() as u64)?);
                Ok(())
            }
            Ok(_) => Err(recording.damaged(&"its rate or its channels change")),
            Err(Error::DecodeError(_) | Error::IoError(_)) => recording.lose(frames),
            Err(error) => Err(recording.damaged(&error)),
        }
    }
}

impl Recording {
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

    fn lose(&mut self, frames: u64) -> Result<(), RecordingError> {
        self.extend(frames)?;
        self.lost_frames += frames;
        Ok(())
    }

    fn damaged(&self, cause: &dyn ToString) -> RecordingError {
        RecordingError::Damaged { frames: self.frames(), cause: cause.to_string() }
    }
}
