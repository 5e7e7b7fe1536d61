//! WAV and AIFF: a chunk that describes the sound and a chunk that holds it, among any others.
//!
//! Programs often get the lengths wrong, so a header is written afresh round those two chunks.

use std::ops::Range;

use super::{Piece, field, frames, has, refusal};
use crate::RecordingError;

/// A recorder that dies leaves its sound's length too short. More than this many bytes after the
/// stated end, which are no chunk and no tag, are taken to be the rest of the sound.
const STRAY_BYTES_MAX: usize = 1 << 16;
/// No description of sound is longer.
const DESCRIPTION_MAX: usize = 1 << 16;

/// The two chunks that matter.
struct Sound<'a> {
    description: &'a [u8],
    samples: Range<usize>,
    /// The length of the samples, which is more than the file holds if it is cut short.
    whole_length: u32,
}

/// A WAV file is one piece, unless it holds MP3 frames.
pub fn wav(file: &[u8], start: usize) -> Result<Vec<Piece>, RecordingError> {
    let mut sound = find(file, start, [b"fmt ", b"data"], u32::from_le_bytes)?;
    // RF64 keeps the true length in a chunk of its own, which comes first.
    if has(file, start + 12, b"ds64")
        && let Some(length) = field(file, start + 28).map(u32::from_le_bytes)
    {
        sound.samples.end = sound.samples.end.min(sound.samples.start + length as usize);
        sound.whole_length = length;
    }
    match field(sound.description, 0).map(u16::from_le_bytes) {
        Some(0x50 | 0x55) => {
            let with_usual_delay = |piece| Piece { delay_s: None, ..piece };
            return Ok(frames::split(file, sound.samples)
                .into_iter()
                .map(with_usual_delay)
                .collect());
        }
        Some(0x31) => return Err(refusal("GSM")),
        Some(0x160..=0x163) => return Err(refusal("Windows Media (WMA)")),
        Some(0x2000) => return Err(refusal("Dolby Digital (AC-3)")),
        _ => {}
    }
    let header = [
        &b"RIFF\xff\xff\xff\xffWAVEfmt "[..],
        &(sound.description.len() as u32).to_le_bytes(),
        &padded(sound.description),
        b"data",
        &sound.whole_length.to_le_bytes(),
    ];
    Ok(vec![Piece { header: header.concat(), ..Piece::of("WAV", sound.samples) }])
}

pub fn aiff(file: &[u8], start: usize) -> Result<Piece, RecordingError> {
    let sound = find(file, start, [b"COMM", b"SSND"], u32::from_be_bytes)?;
    let description = padded(sound.description);
    let length = sound.samples.len() as u32;
    let header = [
        &b"FORM"[..],
        &(20 + description.len() as u32).saturating_add(length).to_be_bytes(),
        &file[start + 8..start + 12],
        b"COMM",
        &(sound.description.len() as u32).to_be_bytes(),
        &description,
        b"SSND",
        &length.to_be_bytes(),
    ];
    // symphonia refuses an AIFF file that is cut short, so what is missing is counted here.
    let frames = field(sound.description, 2).map_or(0, u32::from_be_bytes);
    let missing = u64::from(sound.whole_length - length) * u64::from(frames);
    let spoiled_frames = missing.checked_div(sound.whole_length.into()).unwrap_or(0);
    Ok(Piece { header: header.concat(), spoiled_frames, ..Piece::of("AIFF", sound.samples) })
}

/// Finds the two chunks with these names, whatever the length of the whole is said to be.
fn find<'a>(
    file: &'a [u8],
    start: usize,
    [description_name, samples_name]: [&[u8; 4]; 2],
    number: fn([u8; 4]) -> u32,
) -> Result<Sound<'a>, RecordingError> {
    let mut description = None;
    let mut samples = None;
    let mut at = start + 12;
    while let Some(stated) = field(file, at + 4).map(number) {
        let body = at + 8..file.len().min((at + 8).saturating_add(stated as usize));
        if has(file, at, description_name) && body.len() <= DESCRIPTION_MAX {
            description.get_or_insert(&file[body.clone()]);
        } else if has(file, at, samples_name) {
            samples.get_or_insert((body.clone(), stated));
        }
        // A byte of padding should follow an odd length, and sometimes does not.
        let is_padded = stated % 2 == 1 && !is_chunk(&file[body.end..]);
        at = body.end + usize::from(is_padded);
    }
    let Some((description, (mut samples, mut whole_length))) = description.zip(samples) else {
        let cause = "its header is cut short, or it holds no sound".into();
        return Err(RecordingError::Damaged { frames: 0, cause });
    };

    let after = &file[samples.end..];
    let is_more_sound = !is_chunk(after) && !is_chunk(after.get(1..).unwrap_or_default());
    if is_more_sound && (samples.is_empty() || after.len() > STRAY_BYTES_MAX) {
        samples.end = file.len();
        whole_length = samples.len() as u32;
    }
    Ok(Sound { description, samples, whole_length })
}

/// Whether `bytes` begin with a tag, or with a name of four letters.
fn is_chunk(bytes: &[u8]) -> bool {
    let is_name = |name: [u8; 4]| name.iter().all(|&it| it == b' ' || it.is_ascii_alphanumeric());
    has(bytes, 0, b"ID3") || field(bytes, 0).is_some_and(is_name)
}

fn padded(body: &[u8]) -> Vec<u8> {
    let mut bytes = body.to_vec();
    bytes.resize(body.len().next_multiple_of(2), 0);
    bytes
}
