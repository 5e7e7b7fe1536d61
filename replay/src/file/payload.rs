//! What is inside the chunks. All of it is in the encoding of `State`.

use dacapo_sim::state::Sink;
use dacapo_sim::{Outcome, Run, Setup, State, Tick};

use crate::{Fault, FullTurn};

/// The file's own structures do not follow a game's rules versions.
pub const LAYOUT: u16 = 1;
/// Every chunk of ticks but the last has this many.
pub const CHUNK_TICKS: usize = 30;
/// LZ4 cannot unpack a byte to more than this many.
const PACKING_RATIO_MAX: u64 = 255;

/// A run at one tick, in brief.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The tick.
    pub tick: Tick,
    /// The hash of its state.
    pub hash: u64,
    /// How the run stood.
    pub outcome: Outcome,
}

#[derive(State)]
pub struct Head {
    pub game: String,
    pub setup: Setup,
    pub start_hash: u64,
}

#[derive(State, Clone, Debug)]
pub struct End {
    pub summary: Summary,
    pub edited: bool,
    pub crashed: bool,
    pub index: Vec<IndexEntry>,
    /// Last, so that it is at a known distance from the end of the file.
    pub own_offset: u64,
}

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndexEntry {
    pub tick: Tick,
    pub offset: u64,
}

#[derive(State, Clone, Debug)]
pub struct Keyframe {
    pub tick: Tick,
    pub state: Packed,
}

/// Bytes as an LZ4 block.
#[derive(State, Clone, Debug)]
pub struct Packed {
    len: u32,
    block: Vec<u8>,
}

/// One step: what drove it, and the hash of the state that it reached.
#[derive(Clone, Debug)]
pub struct Record {
    pub turn: FullTurn,
    pub hash: u64,
}

/// A chunk after the content.
#[derive(Clone, Debug)]
pub enum Entry {
    Ticks(Vec<Record>),
    /// With the offset of its chunk.
    Keyframe(Keyframe, u64),
    /// The turn on which the game crashed.
    Failure(FullTurn),
    End(End),
}

impl Summary {
    /// A run as it stands.
    pub fn of(run: &dyn Run) -> Self {
        Self::with_hash(run, run.hash())
    }

    pub(crate) fn with_hash(run: &dyn Run, hash: u64) -> Self {
        Self { tick: run.tick(), hash, outcome: run.outcome() }
    }
}

impl Packed {
    /// `None` if there are more than `len_max` bytes.
    pub fn new(bytes: &[u8], len_max: u32) -> Option<Self> {
        let len = u32::try_from(bytes.len()).ok().filter(|&len| len <= len_max)?;
        Some(Self { len, block: super::packing::pack(bytes) })
    }

    /// How many bytes it claims to unpack to.
    pub fn unpacked_len(&self) -> u32 {
        self.len
    }

    /// How many bytes it has.
    pub fn packed_len(&self) -> usize {
        self.block.len()
    }

    /// The bytes, of which there may be `len_max`. `offset` is that of their chunk, for errors.
    pub fn unpack(&self, len_max: u32, offset: u64) -> Result<Vec<u8>, Fault> {
        let len = self.len;
        if len > len_max {
            let cause = format!(
                "the chunk at byte {offset} unpacks to {len} bytes; the limit is {len_max}"
            );
            return Err(Fault::Rejected(cause));
        }
        let is_possible = u64::from(len) <= PACKING_RATIO_MAX * self.block.len() as u64;
        let bytes =
            is_possible.then(|| lz4_flex::block::decompress(&self.block, len as usize).ok());
        let bytes = bytes.flatten().filter(|bytes| bytes.len() == len as usize);
        bytes.ok_or_else(|| Fault::corrupt(offset, "packed bytes do not unpack"))
    }
}

/// Appends to a payload.
pub struct Append<'a>(pub &'a mut Vec<u8>);

impl Sink for Append<'_> {
    fn rules(&self) -> u16 {
        LAYOUT
    }

    fn take(&mut self, len: usize) -> &mut [u8] {
        let start = self.0.len();
        self.0.resize(start + len, 0);
        &mut self.0[start..]
    }
}
