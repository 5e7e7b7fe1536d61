//! MP3 and raw AAC: frames, one after another, with tags and stray bytes anywhere between them.

use std::ops::Range;

use super::{PIECES_MAX, Piece, field, has};

/// Stray bytes may look like one frame or two. This many in a row are sound.
const RUN_MIN: usize = 3;

/// MPEG-1's bit rates in kbit/s, from index 1, for layers 1, 2 and 3.
const MPEG_1_KBITS: [[usize; 14]; 3] = [
    [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
    [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
];
/// MPEG-2's, for layer 1 and for the other two.
const MPEG_2_KBITS: [[usize; 14]; 2] = [
    [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
const AAC_RATES: [usize; 13] =
    [96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350];

/// What must stay the same for one decoder to go on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Coding {
    format: &'static str,
    rate: usize,
    channels: u8,
    /// The frames of sound in one frame of the file.
    duration: usize,
}

#[derive(Clone, Copy)]
struct Frame {
    coding: Coding,
    length: usize,
}

/// The frames in a part of a file. A new piece begins wherever their coding changes.
pub fn split(file: &[u8], within: Range<usize>) -> Vec<Piece> {
    let file = &file[..within.end];
    let mut at = within.start;
    let mut pieces = Vec::<Piece>::new();
    let mut previous = None::<Frame>;
    while let Some(first) = next_run(file, &mut at)
        && pieces.len() <= PIECES_MAX
    {
        let start = at;
        at += run(&file[at..]).map(|frame| frame.length).sum::<usize>();
        match (pieces.last_mut(), previous.replace(first)) {
            (Some(piece), Some(before)) if before.coding == first.coding => {
                let gap = piece.ranges.last().map_or(start, |range| range.end)..start;
                piece.spoiled_frames += spoiled_frames(&file[gap], first);
                piece.ranges.push(start..at);
            }
            _ => {
                // An MP3 begins where its encoder's tag says, and without one at its first frame.
                let format = first.coding.format;
                let delay_s = (format != "AAC").then_some(0.0);
                pieces.push(Piece { is_bare: true, delay_s, ..Piece::of(format, start..at) });
            }
        }
    }
    pieces
}

/// The length of the ID3v2 tag that `bytes` begin with, if they hold it all.
pub fn id3_length(bytes: &[u8]) -> Option<usize> {
    let [b'I', b'D', b'3', 2..=4, _, flags, size @ ..] = field::<10>(bytes, 0)? else {
        return None;
    };
    let size = size.iter().fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7f));
    let footer = if flags & 0x10 == 0 { 0 } else { 10 };
    Some(10 + size + footer).filter(|&length| length <= bytes.len())
}

/// Moves `at` to the next run of frames, past whole tags, and gives the first frame of the run.
fn next_run(file: &[u8], at: &mut usize) -> Option<Frame> {
    while *at < file.len() {
        let rest = &file[*at..];
        if run(rest).nth(RUN_MIN - 1).is_some() {
            return run(rest).next();
        }
        *at += id3_length(rest).unwrap_or(1);
    }
    None
}

/// The whole frames of one coding that `bytes` begin with.
fn run(mut bytes: &[u8]) -> impl Iterator<Item = Frame> {
    let mut coding = None;
    std::iter::from_fn(move || {
        let frame = mpeg_frame(bytes).or_else(|| aac_frame(bytes))?;
        bytes = bytes.get(frame.length..)?;
        (*coding.get_or_insert(frame.coding) == frame.coding).then_some(frame)
    })
}

/// How much sound the bytes between two runs of frames once held. Tags and padding held none.
fn spoiled_frames(gap: &[u8], like: Frame) -> u64 {
    let is_tag = [&b"ID3"[..], b"TAG", b"APETAGEX", b"LYRICS"].iter().any(|mark| has(gap, 0, mark));
    if is_tag { 0 } else { (gap.len() / like.length * like.coding.duration) as u64 }
}

fn mpeg_frame(bytes: &[u8]) -> Option<Frame> {
    let [0xff, kind @ 0xe0..=0xff, rates, mode] = field(bytes, 0)? else { return None };
    // MPEG-2 halves the rates of MPEG-1, and MPEG-2.5 halves them again.
    let halvings = [Some(2), None, Some(1), Some(0)][usize::from(kind >> 3 & 3)]?;
    let layer = [None, Some(3), Some(2), Some(1)][usize::from(kind >> 1 & 3)]?;
    let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
    let kbits = match halvings {
        0 => MPEG_1_KBITS[layer - 1],
        _ => MPEG_2_KBITS[usize::from(layer > 1)],
    };
    let bits_per_s = 1000 * kbits.get(usize::from(rates >> 4).checked_sub(1)?)?;
    let (format, duration, slot_bytes) = match (layer, halvings) {
        (1, _) => ("MP1", 384, 4),
        (2, _) => ("MP2", 1152, 1),
        (_, 0) => ("MP3", 1152, 1),
        _ => ("MP3", 576, 1),
    };
    let slots = duration / 8 / slot_bytes * bits_per_s / rate + usize::from(rates >> 1 & 1);
    let channels = if mode >> 6 == 3 { 1 } else { 2 };
    Some(Frame { coding: Coding { format, rate, channels, duration }, length: slots * slot_bytes })
}

/// A frame with an ADTS header, which is how AAC is kept without a container.
fn aac_frame(bytes: &[u8]) -> Option<Frame> {
    let [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, rest @ ..] = field::<6>(bytes, 0)? else { return None };
    let bits = u32::from_be_bytes(rest);
    let rate = *AAC_RATES.get((bits >> 26 & 15) as usize)?;
    let (channels, length) = ((bits >> 22 & 7) as u8, (bits >> 5 & 0x1fff) as usize);
    let coding = Coding { format: "AAC", rate, channels, duration: 1024 };
    (length > 7).then_some(Frame { coding, length })
}
