//! `Packets`: the packets of one piece of a file, as symphonia finds them.

use std::io::ErrorKind;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, SeekMode, SeekTo, Track, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::MetadataOptions;
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;
use symphonia::default::formats::WavReader;

use super::container::{Piece, Spliced, UNKNOWN, refusal};
use super::{Bytes, RecordingError};
use crate::decoders;

pub struct Packets<'a> {
    pub track: Track,
    pub parameters: AudioCodecParameters,
    reader: Box<dyn FormatReader + 'a>,
    /// An index can name the same bytes over and over, so no more are read than the piece has.
    bytes_left: usize,
}

/// The file makes no sense from here on.
pub struct Undecodable;

impl<'a> Packets<'a> {
    pub fn open(file: &Bytes<'a>, piece: &Piece) -> Result<Self, RecordingError> {
        let source =
            MediaSourceStream::new(Box::new(Spliced::new(file, piece)), Default::default());
        let reader = reader_of(source).map_err(|error| in_plain_words(&error, piece.format))?;
        let found = reader
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track.clone(), track.codec_params.as_ref()?.audio()?.clone())));
        let no_sound = || in_plain_words(&Error::Unsupported("no sound"), piece.format);
        let (track, parameters) = found.ok_or_else(no_sound)?;
        let bytes_left = piece.ranges.iter().map(|range| range.len()).sum();
        Ok(Self { track, parameters, reader, bytes_left })
    }

    /// The next packet of sound. A file that is cut short just ends.
    pub fn next(&mut self) -> Result<Option<Packet>, Undecodable> {
        loop {
            let packet = match self.reader.next_packet() {
                Ok(Some(packet)) => packet,
                Ok(None) => return Ok(None),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                Err(_) => return Err(Undecodable),
            };
            self.bytes_left =
                self.bytes_left.checked_sub(packet.data.len().max(1)).ok_or(Undecodable)?;
            if packet.track_id == self.track.id {
                return Ok(Some(packet));
            }
        }
    }

    /// Goes to a packet that is not later than a time, and says whether it could.
    pub fn seek(&mut self, ts: Timestamp) -> bool {
        let to = SeekTo::Timestamp { ts, track_id: self.track.id };
        self.reader.seek(SeekMode::Accurate, to).is_ok_and(|reached| reached.actual_ts <= ts)
    }

    /// A time by the packets' clock, in frames at some rate.
    pub fn frames(&self, ticks: u64, rate: u32) -> u64 {
        self.track.time_base.map_or(ticks, |tick| {
            let frames = u128::from(ticks) * u128::from(rate) * u128::from(tick.numer.get());
            (frames / u128::from(tick.denom.get())).try_into().unwrap_or(u64::MAX)
        })
    }
}

fn reader_of<'a>(source: MediaSourceStream<'a>) -> Result<Box<dyn FormatReader + 'a>, Error> {
    if !decoders::has_all() {
        return Ok(Box::new(WavReader::try_new(source, FormatOptions::default())?));
    }
    symphonia::default::get_probe().probe(
        &Hint::new(),
        source,
        FormatOptions::default(),
        MetadataOptions::default(),
    )
}

fn in_plain_words(error: &Error, format: &str) -> RecordingError {
    match (error, format) {
        (_, UNKNOWN) => RecordingError::Unsupported("this is not sound of any known kind".into()),
        (Error::Unsupported(_), _) => refusal(&format!("a damaged or rare kind of {format}")),
        _ => {
            let cause =
                format!("its {format} header is cut short, makes no sense, or is of a rare kind");
            RecordingError::Damaged { frames: 0, cause }
        }
    }
}
