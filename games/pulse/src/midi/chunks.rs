//! The outside of a MIDI file: its wrapper, its header and its tracks.

use dacapo_sim::{Beat, ContentError, Fx};

use super::bytes::Bytes;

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
    pub fn read(bytes: &'a [u8], warn: &mut dyn FnMut(String)) -> Result<Self, ContentError> {
        let mut file = Bytes { rest: bytes, offset: 0 };
        if is_midi(bytes) && bytes.starts_with(b"RIFF") {
            file = unwrap_rmid(file)?;
        }
        if !file.rest.starts_with(b"MThd") {
            return Err(file.error("this is not a MIDI file: it does not begin with `MThd`"));
        }
        let (_, mut header) = chunk(&mut file)?;
        let (at_format, format) = (header, header.number(2, "the header")?);
        if format > 2 {
            return Err(at_format.error(format!("MIDI has formats 0, 1 and 2, not {format}")));
        }
        let count = header.number(2, "the header")? as usize;
        let division = Division::read(&mut header)?;

        let mut tracks = Vec::new();
        while tracks.len() < count || file.rest.starts_with(b"MTrk") {
            if file.rest.is_empty() {
                let found = tracks.len();
                return Err(
                    file.error(format!("the file ends after {found} of its {count} tracks"))
                );
            }
            if let (b"MTrk", track) = chunk(&mut file)? {
                tracks.push(track);
            }
        }
        if tracks.len() > count {
            warn(format!("the header counts {count} tracks, but all {} are played", tracks.len()));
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

fn chunk<'a>(file: &mut Bytes<'a>) -> Result<(&'a [u8], Bytes<'a>), ContentError> {
    let kind = file.take(4, "a chunk's name")?.rest;
    let len = file.number(4, "a chunk's length")?;
    Ok((kind, file.take(len as usize, &format!("the {} chunk", kind.escape_ascii()))?))
}

/// RIFF chunks have little-endian lengths, and are padded to an even one.
fn unwrap_rmid(mut file: Bytes<'_>) -> Result<Bytes<'_>, ContentError> {
    file.take(12, "the RMID header")?;
    loop {
        let kind = file.take(4, "the RMID file's `data` chunk")?.rest;
        let len = file.number(4, "a chunk's length")?.swap_bytes() as usize;
        let body = file.take(len, "an RMID chunk")?;
        if kind == b"data" {
            return Ok(body);
        }
        file.take(len % 2, "an RMID chunk")?;
    }
}
