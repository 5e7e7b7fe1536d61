//! What is inside the chunks. All of it is in the encoding of `State`.

use dacapo_sim::state::{DecodeError, Decoder, Sink};
use dacapo_sim::{Edit, Input, Inputs, Outcome, PLAYERS_MAX, Run, Setup, State, Tick};

use super::limits::EDITS_PER_TICK_MAX;
use crate::{Fault, Turn};

/// The file's own structures do not follow a game's rules versions.
pub const LAYOUT: u16 = 1;
/// Every chunk of ticks but the last has this many.
pub const CHUNK_TICKS: usize = 30;
/// In a turn's flags, the bits below this say whose input has changed.
const HAS_EDITS: u8 = 1 << PLAYERS_MAX;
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
    pub turn: Turn,
    pub hash: u64,
}

/// A chunk after the content.
#[derive(Clone, Debug)]
pub enum Entry {
    Ticks(Vec<Record>),
    /// With the offset of its chunk.
    Keyframe(Keyframe, u64),
    /// The turn on which the game crashed.
    Failure(Turn),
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
        Some(Self { len, block: lz4_flex::block::compress(bytes) })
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

/// Writes what differs from `held`, for the players that there are, and updates `held`.
pub fn encode_turn(turn: &Turn, players: u8, held: &mut Inputs, out: &mut impl Sink) {
    let changed = (0..usize::from(players)).filter(|&player| turn.inputs[player] != held[player]);
    let flags = changed.fold(0_u8, |flags, player| flags | 1 << player);
    (flags | if turn.edits.is_empty() { 0 } else { HAS_EDITS }).encode(out);
    for (player, held) in held.iter_mut().enumerate().filter(|(player, _)| flags & 1 << player != 0)
    {
        *held = turn.inputs[player];
        held.encode(out);
    }
    if !turn.edits.is_empty() {
        turn.edits.encode(out);
    }
}

pub fn decode_turn(
    from: &mut Decoder<'_>,
    players: u8,
    held: &mut Inputs,
) -> Result<Turn, DecodeError> {
    let flags = u8::decode(from)?;
    if (flags & !HAS_EDITS) >> players.min(PLAYERS_MAX) != 0 {
        return Err(from.invalid("input for a player who is not there"));
    }
    for (_, held) in held.iter_mut().enumerate().filter(|(player, _)| flags & 1 << player != 0) {
        *held = Input::decode(from)?;
    }
    let edits = if flags & HAS_EDITS == 0 { Vec::new() } else { Vec::<Edit>::decode(from)? };
    if edits.len() > EDITS_PER_TICK_MAX {
        return Err(from.invalid("too many edits in one tick"));
    }
    Ok(Turn { inputs: *held, edits })
}
