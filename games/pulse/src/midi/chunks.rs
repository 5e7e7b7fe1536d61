//! The outside of a MIDI file: its wrapper, its header and its tracks.

use dacapo_sim::{Beat, ContentError, Fx};

use super::bytes::Bytes;
use super::flaws::{Flaw, Flaws};

/// The event that ends a track.
const END_OF_TRACK: &[u8] = b"\xff\x2f\0";

pub struct Chunks<'a> {
    /// Format 2, whose tracks play one after another.
    pub is_sequential: bool,
    pub division: Division,
    pub tracks: Vec<Bytes<'a>>,
}

/// What a file's ticks measure: `ticks` of them are `beats`.
#[derive(Clone, Copy)]
pub struct Division {
    ticks: i64,
    beats: i64,
    /// SMPTE time, which no tempo changes. It is read as 120 beats a minute.
    pub is_absolute: bool,
}

pub fn is_midi(bytes: &[u8]) -> bool {
    bytes.starts_with(b"MThd") || (bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"RMID"))
}

impl<'a> Chunks<'a> {
    pub fn read(bytes: &'a [u8], flaws: &mut Flaws) -> Result<Self, ContentError> {
        let mut file = Bytes { rest: bytes, offset: 0 };
        if is_midi(bytes) && bytes.starts_with(b"RIFF") {
            file = unwrap_rmid(file)?;
        }
        if !file.rest.starts_with(b"MThd") {
            return Err(file.error("this is not a MIDI file: it does not begin with `MThd`"));
        }
        let mut header = header(&mut file)?;
        let at_format = header;
        let format = header.number(2, "the header")?;
        if format > 2 {
            return Err(at_format.error(format!("MIDI has formats 0, 1 and 2, not {format}")));
        }
        let count = header.number(2, "the header")? as usize;
        let division = Division::read(&mut header)?;

        let mut tracks = Vec::new();
        while skip_to_track(&mut file, flaws) {
            tracks.push(track(&mut file, flaws)?);
        }
        let found = tracks.len();
        if found < count {
            let cause = format!("the file ends after {found} of its {count} tracks");
            if found == 0 {
                return Err(file.error(cause));
            }
            flaws.note(Flaw::TracksMissing, &file, || cause);
        } else if found > count {
            let cause = || format!("the header counts {count} tracks, but all {found} are played");
            flaws.note(Flaw::TracksUncounted, &at_format, cause);
        }
        Ok(Self { is_sequential: format == 2, division, tracks })
    }
}

impl Division {
    fn read(header: &mut Bytes<'_>) -> Result<Self, ContentError> {
        let start = *header;
        let (high, low) = (header.byte("the header")?, i64::from(header.byte("the header")?));
        let (ticks, beats) = match high as i8 {
            0.. => (i64::from(high) << 8 | low, 1),
            // "29" frames a second is 30000/1001.
            -29 => (30_000 * low, 2 * 1001),
            frames @ (-24 | -25 | -30) => (i64::from(-frames) * low, 2),
            _ => return Err(start.error("SMPTE time has 24, 25, 29 or 30 frames a second")),
        };
        if ticks == 0 {
            return Err(start.error("the header divides time into 0 ticks"));
        }
        Ok(Self { ticks, beats, is_absolute: high >= 0x80 })
    }

    pub fn beat(self, tick: i64) -> Beat {
        Beat(Fx::ratio(tick.saturating_mul(self.beats), self.ticks))
    }
}

/// A header has six bytes that matter. It is longer only if no track follows those.
fn header<'a>(file: &mut Bytes<'a>) -> Result<Bytes<'a>, ContentError> {
    file.take(4, "the header")?;
    let stated = file.number(4, "the header")? as usize;
    let header = file.take(6, "the header")?;
    if !file.rest.starts_with(b"MTrk") {
        file.take(stated.saturating_sub(6), "the header")?;
    }
    Ok(header)
}

/// Moves past other chunks and stray bytes to the next track, and says whether there is one.
fn skip_to_track(file: &mut Bytes<'_>, flaws: &mut Flaws) -> bool {
    while !file.rest.starts_with(b"MTrk") {
        if file.rest.starts_with(b"MThd") {
            flaws.note(Flaw::SecondSong, file, || {
                "another song begins here, and is not played".into()
            });
            return false;
        } else if let Some(length) = other_chunk_length(file.rest) {
            file.skip(length);
        } else if let Some(stray) = find(file.rest, b"MTrk") {
            flaws.note(Flaw::StrayBytes, file, || format!("{stray} stray bytes are passed over"));
            file.skip(stray);
        } else {
            return false;
        }
    }
    true
}

/// The whole length of the chunk that `bytes` begin with, if they hold it all.
fn other_chunk_length(bytes: &[u8]) -> Option<usize> {
    let (name, rest) = bytes.split_first_chunk::<4>()?;
    let (&length, body) = rest.split_first_chunk()?;
    let length = u32::from_be_bytes(length) as usize;
    // Stray bytes before a track may look like a name, but not with a length that fits.
    (name.is_ascii() && length <= body.len()).then(|| 8 + length)
}

/// The events of the track that begins here.
fn track<'a>(file: &mut Bytes<'a>, flaws: &mut Flaws) -> Result<Bytes<'a>, ContentError> {
    file.take(4, "a track's name")?;
    let at_length = *file;
    let stated = file.number(4, "a track's length")? as usize;
    let length = true_length(file.rest, stated);
    if length != stated {
        let cause = || format!("a track is said to have {stated} bytes, and has {length}");
        flaws.note(Flaw::TrackLength, &at_length, cause);
    }
    file.take(length, "a track")
}

/// A stated length is believed if one track ends, or another begins, there and no sooner.
/// If not, the track ends with its
/// last event before the next track.
fn true_length(events: &[u8], stated: usize) -> usize {
    if let Some((track, after)) = events.split_at_checked(stated)
        && !track.array_windows().any(|it| it == b"\xff\x2f\0MTrk")
        && (after.is_empty() || after.starts_with(b"MTrk") || track.ends_with(END_OF_TRACK))
    {
        return stated;
    }
    let next = find(events, b"MTrk");
    let before_next = &events[..next.unwrap_or(events.len())];
    match before_next.windows(END_OF_TRACK.len()).rposition(|it| it == END_OF_TRACK) {
        Some(start) => start + END_OF_TRACK.len(),
        None => next.map_or(stated, |next| next.min(stated)),
    }
}

fn find(bytes: &[u8], name: &[u8; 4]) -> Option<usize> {
    bytes.array_windows().position(|it| it == name)
}

/// RIFF chunks have little-endian lengths, and are padded to an even one. The song says for itself
/// where it ends.
fn unwrap_rmid(mut file: Bytes<'_>) -> Result<Bytes<'_>, ContentError> {
    file.take(12, "the RMID header")?;
    loop {
        let kind = file.take(4, "the RMID file's `data` chunk")?.rest;
        let len = file.number(4, "a chunk's length")?.swap_bytes() as usize;
        if kind == b"data" {
            return Ok(file);
        }
        file.take(len, "an RMID chunk")?;
        file.take(len % 2, "an RMID chunk")?;
    }
}
