//! MP4 and M4A: where in its track the sound begins, which symphonia does not read.

use super::{Piece, field, has};
use crate::RecordingError;

/// Where a track's sound begins and how long it lasts, in seconds.
type Timing = (f64, Option<f64>);

pub fn piece(file: &[u8], start: usize) -> Result<Piece, RecordingError> {
    let mut piece = Piece::of("MP4", start..file.len());
    let Some(movie) = child(&file[start..], b"moov") else {
        let cause = "the file is cut short, and the index at its end is lost".into();
        return Err(RecordingError::Damaged { frames: 0, cause });
    };
    let is_sound = |track: &&[u8]| {
        descendant(track, &[b"mdia", b"hdlr"]).is_some_and(|handler| has(handler, 8, b"soun"))
    };
    let Some(track) = children(movie, b"trak").find(is_sound) else {
        return Err(RecordingError::Unsupported("this MP4 file has no sound".into()));
    };
    let entries = descendant(track, &[b"mdia", b"minf", b"stbl", b"stsd"]).unwrap_or_default();
    if [b"drms", b"enca", b"aavd"].iter().any(|kind| has(entries, 12, *kind)) {
        return Err(RecordingError::Unsupported("this file is copy-protected".into()));
    }
    // A delay of nothing says only that the program that wrote the file did not know it.
    let timings = [edit_list(movie, track), itunes_tag(movie, track)];
    if let Some((delay_s, length_s)) = timings.into_iter().flatten().find(|it| it.0 > 0.0) {
        piece.delay_s = Some(delay_s);
        piece.length_s = length_s.filter(|&it| it > 0.0);
    }
    Ok(piece)
}

/// The first edit that plays something. Its length counts only if no other follows.
fn edit_list(movie: &[u8], track: &[u8]) -> Option<Timing> {
    let list = descendant(track, &[b"edts", b"elst"])?;
    let width = if has(list, 0, &[1]) { 8 } else { 4 };
    // A start of -1 marks a pause.
    let mut edits = list.get(8..)?.chunks_exact(2 * width + 4).filter(|edit| edit[width] < 0x80);
    let (length, start) = edits.next()?[..2 * width].split_at(width);
    let length_s = number(length) / ticks_per_s(child(movie, b"mvhd")?)?;
    Some((number(start) / track_ticks_per_s(track)?, edits.next().is_none().then_some(length_s)))
}

/// Apple's encoders write a comment of hexadecimal numbers: nothing, the delay, the padding and the
/// length.
fn itunes_tag(movie: &[u8], track: &[u8]) -> Option<Timing> {
    // Four bytes of flags come before the children of `meta`, and eight before the text of `data`.
    let tags = child(descendant(movie, &[b"udta", b"meta"])?.get(4..)?, b"ilst")?;
    let is_gapless = |tag: &&[u8]| child(tag, b"name").is_some_and(|it| has(it, 4, b"iTunSMPB"));
    let text = child(children(tags, b"----").find(is_gapless)?, b"data")?.get(8..)?;
    let ticks_per_s = track_ticks_per_s(track)?;
    let mut seconds = str::from_utf8(text)
        .ok()?
        .split_whitespace()
        .map(|word| Some(u64::from_str_radix(word, 16).ok()? as f64 / ticks_per_s));
    Some((seconds.nth(1)??, seconds.nth(1).flatten()))
}

fn track_ticks_per_s(track: &[u8]) -> Option<f64> {
    ticks_per_s(descendant(track, &[b"mdia", b"mdhd"])?)
}

/// From the header of a movie or of a track's media, where it follows two dates.
fn ticks_per_s(header: &[u8]) -> Option<f64> {
    let at = if has(header, 0, &[1]) { 20 } else { 12 };
    Some(number(&field::<4>(header, at)?)).filter(|&ticks| ticks > 0.0)
}

fn number(big_endian: &[u8]) -> f64 {
    big_endian.iter().fold(0.0, |number, &byte| number * 256.0 + f64::from(byte))
}

fn descendant<'a>(parent: &'a [u8], path: &[&'static [u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(parent, |parent, name| child(parent, name))
}

fn child<'a>(parent: &'a [u8], name: &'static [u8; 4]) -> Option<&'a [u8]> {
    children(parent, name).next()
}

/// The bodies of the boxes with one name. A box begins with its whole length and its name.
fn children<'a>(mut rest: &'a [u8], name: &'static [u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let all = std::iter::from_fn(move || {
        let (header, length) = match u32::from_be_bytes(field(rest, 0)?) {
            0 => (8, rest.len()),
            1 => (16, u64::from_be_bytes(field(rest, 8)?).try_into().ok()?),
            length => (8, length as usize),
        };
        let whole;
        (whole, rest) = rest.split_at(length.min(rest.len()));
        Some((has(whole, 4, name), whole.get(header..)?))
    });
    all.filter_map(|(is_named, body)| is_named.then_some(body))
}
