//! Tells what kind of file some bytes are, and cuts them into pieces that symphonia reads well.
//!
//! symphonia refuses a file for one wrong length, takes cover art for sound, and keeps to the first
//! rate and channels that it meets. So it is shown only the sound, one unchanging piece at a time.

mod chunks;
mod frames;
mod mp4;
mod ogg;
mod spliced;
mod unread;

use std::ops::Range;

pub use spliced::Spliced;
pub use unread::{UNKNOWN, refusal};

use super::RecordingError;

/// A file may be joined from this many recordings that differ in their rate or their channels.
const PIECES_MAX: usize = 1000;

/// A stretch of a file that is a sound file in itself, with one rate and one set of channels.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// The name of its format, for messages.
    pub format: &'static str,
    /// Bytes of our own, which are read first.
    pub header: Vec<u8>,
    /// The parts of the file that are read after them.
    pub ranges: Vec<Range<usize>>,
    /// Whether it is MPEG or AAC frames in no container, whose length only an encoder's tag can state.
    pub is_bare: bool,
    /// How much of the decoded sound is the encoder's delay, if the container settles that.
    pub delay_s: Option<f64>,
    /// How much sound follows the delay, if the container says so.
    pub length_s: Option<f64>,
    /// About how many frames were in bytes too damaged to be shown to the decoder.
    pub spoiled_frames: u64,
}

impl Piece {
    fn of(format: &'static str, range: Range<usize>) -> Self {
        Self { format, ranges: vec![range], ..Self::default() }
    }
}

/// The pieces of a file, in order. There is at least one.
pub fn split(file: &[u8]) -> Result<Vec<Piece>, RecordingError> {
    let mut start = 0;
    while let Some(length) = frames::id3_length(&file[start..]) {
        start += length;
    }
    let body = &file[start..];
    let all = start..file.len();
    let has = |at: usize, mark: &[u8]| has(body, at, mark);

    let pieces = if (has(0, b"RIFF") || has(0, b"RF64")) && has(8, b"WAVE") {
        chunks::wav(file, start)?
    } else if has(0, b"FORM") && (has(8, b"AIFF") || has(8, b"AIFC")) {
        vec![chunks::aiff(file, start)?]
    } else if let Some(format) = unread::format_of(body) {
        return Err(unread::refusal(format));
    } else if has(0, b"OggS") {
        ogg::split(file, start)
    } else if has(0, b"fLaC") {
        vec![Piece::of("FLAC", all.clone())]
    } else if has(4, b"ftyp") {
        vec![mp4::piece(file, start)?]
    } else {
        frames::split(file, all.clone())
    };

    match pieces.len() {
        // symphonia looks for a signature behind stray bytes, and reads a file of very few frames.
        0 => Ok(vec![Piece::of(unread::UNKNOWN, all)]),
        1..=PIECES_MAX => Ok(pieces),
        _ => Err(RecordingError::Unsupported(format!(
            "it is joined from more than {PIECES_MAX} recordings, which is the limit"
        ))),
    }
}

/// Whether `mark` stands in `bytes` at an offset.
fn has(bytes: &[u8], at: usize, mark: &[u8]) -> bool {
    bytes.get(at..).is_some_and(|rest| rest.starts_with(mark))
}

/// The bytes of a number that stands at an offset.
fn field<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}
