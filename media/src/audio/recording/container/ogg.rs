//! Ogg: pages of one recording, or of several in a chain.

use std::ops::Range;

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::{PIECES_MAX, Piece, field, has};

/// A page's header is this long, and ends with the count of its segments.
const HEADER: usize = 27;
/// A segment that is this long is not the last of its packet.
const FULL_SEGMENT: u8 = 255;

struct Page<'a> {
    range: Range<usize>,
    is_first: bool,
    segments: &'a [u8],
    body: &'a [u8],
}

/// A piece for each recording in the chain.
pub fn split(file: &[u8], start: usize) -> Vec<Piece> {
    let mut starts = vec![start];
    let mut was_first = true;
    for page in pages(file, start) {
        // Streams that play together put their first pages side by side.
        if page.is_first && !was_first && starts.len() <= PIECES_MAX {
            starts.push(page.range.start);
        }
        was_first = page.is_first;
    }
    let ends = starts[1..].iter().copied().chain([file.len()]);
    let piece = |(&start, end): (&usize, usize)| {
        without_comments(&file[..end], start).unwrap_or_else(|| Piece::of("Ogg", start..end))
    };
    starts.iter().zip(ends).map(piece).collect()
}

/// Replaces comments that fill whole pages with empty ones. Cover art is kept among the comments,
/// and symphonia refuses a packet of more than 16 MiB.
fn without_comments(file: &[u8], start: usize) -> Option<Piece> {
    let ends_a_packet = |page: &Page<'_>| page.segments.iter().any(|&it| it < FULL_SEGMENT);
    let mut pages = pages(file, start);
    let (first, second) = (pages.next()?, pages.next().filter(|page| !ends_a_packet(page))?);
    let empty = [&b"OpusTags\0\0\0\0\0\0\0\0"[..], b"\x03vorbis\0\0\0\0\0\0\0\0\x01"];
    let empty = empty.into_iter().find(|empty| has(second.body, 0, &empty[..7]))?;
    // The reader passes over the end of a packet whose beginning it has not seen.
    let last = pages.find(ends_a_packet)?;

    let mut page = file[second.range.start..][..HEADER].to_vec();
    page[6..14].fill(0); // The time at its end.
    page[22..26].fill(0); // Its checksum.
    page[HEADER - 1] = 1;
    page.push(empty.len() as u8);
    page.extend(empty);
    let mut checksum = Crc32::new(0);
    checksum.process_buf_bytes(&page);
    page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());

    let header = [&file[first.range], &page].concat();
    Some(Piece { header, ..Piece::of("Ogg", last.range.start..file.len()) })
}

/// The whole pages from an offset on, past any stray bytes between them.
fn pages(file: &[u8], mut at: usize) -> impl Iterator<Item = Page<'_>> {
    std::iter::from_fn(move || {
        let start = (at..file.len()).find(|&start| has(file, start, b"OggS\0"))?;
        let header: [u8; HEADER] = field(file, start)?;
        let segments = file[start + HEADER..].get(..usize::from(header[HEADER - 1]))?;
        let body_start = start + HEADER + segments.len();
        at = body_start + segments.iter().map(|&length| usize::from(length)).sum::<usize>();
        let body = file.get(body_start..at)?;
        Some(Page { range: start..at, is_first: header[5] & 2 != 0, segments, body })
    })
}
