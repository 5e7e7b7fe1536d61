//! What a replay claims, without simulating it.

use std::io::{Read, Seek};

use dacapo_sim::Outcome;

use super::{End, Entry, Header, IndexEntry, Reader, Summary};
use crate::Fault;

/// What a replay says of itself. Only [`verify`](crate::verify) shows whether that is true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The game, setup and content.
    pub header: Header,
    /// The last tick. A truncated file claims no outcome, and shows as playing with no score.
    pub summary: Summary,
    /// Whether the run has edits.
    pub edited: bool,
    /// Whether it ends in a crash.
    pub crashed: bool,
    /// Whether the file ends before its end mark.
    pub truncated: bool,
    pub(crate) index: Vec<IndexEntry>,
}

impl Info {
    /// Reads a whole replay, and checks every checksum.
    pub fn read(source: impl Read) -> Result<Self, Fault> {
        Self::scan(&mut Reader::open(source)?)
    }

    /// Reads only the two ends of a replay, unless it is truncated.
    pub fn peek(source: impl Read + Seek) -> Result<Self, Fault> {
        Self::peek_at(&mut Reader::open(source)?)
    }

    /// How many keyframes the file has.
    pub fn keyframes(&self) -> usize {
        self.index.len()
    }

    /// Leaves the reader where it was: before the first tick.
    pub(crate) fn peek_at(reader: &mut Reader<impl Read + Seek>) -> Result<Self, Fault> {
        let first = reader.place();
        let info = match reader.end_mark() {
            Some(end) => Self::from_end(reader.header.clone(), end),
            None => reader.seek(first).and_then(|()| Self::scan(reader))?,
        };
        reader.seek(first).map(|()| info)
    }

    fn from_end(header: Header, End { summary, edited, crashed, index, .. }: End) -> Self {
        Self { header, summary, edited, crashed, truncated: false, index }
    }

    fn scan(reader: &mut Reader<impl Read>) -> Result<Self, Fault> {
        let mut info = Self {
            header: reader.header.clone(),
            summary: Summary {
                tick: reader.place().tick,
                hash: reader.start_hash,
                outcome: Outcome::default(),
            },
            edited: false,
            crashed: false,
            truncated: true,
            index: Vec::new(),
        };
        loop {
            match reader.next() {
                Ok(Some(Entry::Ticks(records))) => {
                    info.summary.tick = reader.place().tick;
                    for record in records {
                        info.summary.hash = record.hash;
                        info.edited |= !record.turn.edits.is_empty();
                    }
                }
                Ok(Some(Entry::Keyframe(keyframe, offset))) => {
                    info.index.push(IndexEntry { tick: keyframe.tick, offset });
                }
                Ok(Some(Entry::Failure(_))) => info.crashed = true,
                Ok(Some(Entry::End(end))) => info = Self::from_end(info.header, end),
                Ok(None) | Err(Fault::Truncated { .. }) => return Ok(info),
                Err(fault) => return Err(fault),
            }
        }
    }
}
