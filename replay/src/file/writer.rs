//! Lays a run out in chunks. Each goes to the destination in one `write_all`.

use std::io::{self, Write};

use dacapo_sim::{Run, Snapshot, State, Tick, state};

use super::framing::{self, Framer, Kind};
use super::limits::{CONTENT_BYTES_MAX, EDITS_PER_TICK_MAX, STATE_BYTES_MAX, TICKS_MAX};
use super::payload::{Append, CHUNK_TICKS, End, Head, LAYOUT};
use super::turns::TurnCodec;
use super::{IndexEntry, Keyframe, Packed, Summary, actions_of};
use crate::FullTurn;

/// Keyframes are at least this far apart.
const KEYFRAME_TICKS_MIN: u32 = 600;
/// And far enough apart to cost no more than this before packing: 5.2 MB an hour.
const KEYFRAME_BYTES_PER_TICK: usize = 24;

pub struct Writer<W> {
    pub destination: W,
    framer: Framer,
    /// The last state, and its summary.
    snapshot: Snapshot,
    summary: Summary,
    /// The payload of the open chunk of ticks.
    ticks: Vec<u8>,
    turns: TurnCodec,
    index: Vec<IndexEntry>,
    edited: bool,
}

impl<W: Write> Writer<W> {
    pub fn new(destination: W, run: &dyn Run) -> Self {
        let mut writer = Self {
            destination,
            framer: Framer::default(),
            snapshot: Snapshot::new(),
            summary: Summary::default(),
            ticks: Vec::new(),
            turns: TurnCodec::new(
                run.setup().players(),
                run.game().about().actions_in(run.setup().rules()).len(),
            ),
            index: Vec::new(),
            edited: false,
        };
        writer.look_at(run);
        writer
    }

    pub fn begin(&mut self, run: &dyn Run) -> io::Result<()> {
        if run.tick() != Tick::ZERO {
            return Err(io::Error::other("a recording must begin at tick 0"));
        }
        let content = Packed::new(&run.content_bytes(), CONTENT_BYTES_MAX);
        let content = content.ok_or_else(|| too_much("content"))?;
        let game = run.game().about().name.into();
        let head = Head { game, setup: run.setup().clone(), start_hash: self.summary.hash };
        let actions = actions_of(run.game().about(), run.setup());
        if actions.is_empty() {
            self.destination.write_all(self.framer.preamble(1))?;
            self.write(framing::HEADER, &head)?;
        } else {
            self.destination.write_all(self.framer.preamble(2))?;
            self.write(framing::HEADER, &(head, actions))?;
        }
        self.write(framing::CONTENT, &content)
    }

    /// The last state that was recorded.
    pub fn last_state(&self) -> &[u8] {
        self.snapshot.bytes()
    }

    /// Adds the step that `run` has just taken.
    pub fn record(&mut self, turn: &FullTurn, run: &dyn Run) -> io::Result<()> {
        self.admit(turn)?;
        if self.ticks.is_empty() {
            self.turns = self.turns.at_rest();
            self.summary.tick.encode(&mut Append(&mut self.ticks));
        }
        self.look_at(run);
        self.turns.encode(turn, &mut Append(&mut self.ticks));
        self.summary.hash.encode(&mut Append(&mut self.ticks));

        if !(self.summary.tick.0 as usize).is_multiple_of(CHUNK_TICKS) {
            return Ok(());
        }
        self.close_ticks()?;
        let spacing = (self.snapshot.bytes().len() / KEYFRAME_BYTES_PER_TICK) as u32;
        if self.ticks_since_keyframe() >= spacing.max(KEYFRAME_TICKS_MIN) {
            self.keyframe()
        } else {
            Ok(())
        }
    }

    /// Writes the last state, the turn that crashed the game if one did, and the end mark.
    pub fn end(&mut self, crashing_turn: Option<&FullTurn>) -> io::Result<()> {
        self.close_ticks()?;
        if self.ticks_since_keyframe() > 0 {
            self.keyframe()?;
        }
        if let Some(turn) = crashing_turn {
            self.admit(turn)?;
            let mut payload = state::encode(&self.summary.tick, LAYOUT);
            self.turns.at_rest().encode(turn, &mut Append(&mut payload));
            self.destination.write_all(self.framer.chunk(framing::FAILURE, &payload)?)?;
        }
        let end = End {
            summary: self.summary,
            edited: self.edited,
            crashed: crashing_turn.is_some(),
            index: std::mem::take(&mut self.index),
            own_offset: self.framer.offset,
        };
        self.write(framing::END, &end)
    }

    fn admit(&mut self, turn: &FullTurn) -> io::Result<()> {
        if self.summary.tick.0 == TICKS_MAX {
            return Err(too_much("ticks"));
        }
        if turn.edits.len() > EDITS_PER_TICK_MAX {
            return Err(too_much("edits in one tick"));
        }
        self.edited |= !turn.edits.is_empty();
        Ok(())
    }

    fn look_at(&mut self, run: &dyn Run) {
        run.save(&mut self.snapshot);
        self.summary = Summary::with_hash(run, self.snapshot.hash());
    }

    fn close_ticks(&mut self) -> io::Result<()> {
        if !self.ticks.is_empty() {
            self.destination.write_all(self.framer.chunk(framing::TICKS, &self.ticks)?)?;
            self.ticks.clear();
        }
        Ok(())
    }

    fn ticks_since_keyframe(&self) -> u32 {
        self.summary.tick.since(self.index.last().map_or(Tick::ZERO, |entry| entry.tick))
    }

    fn keyframe(&mut self) -> io::Result<()> {
        let state =
            Packed::new(self.snapshot.bytes(), STATE_BYTES_MAX).ok_or_else(|| too_much("state"))?;
        let tick = self.summary.tick;
        self.index.push(IndexEntry { tick, offset: self.framer.offset });
        self.write(framing::KEYFRAME, &Keyframe { tick, state })
    }

    fn write(&mut self, kind: Kind, payload: &impl State) -> io::Result<()> {
        self.destination.write_all(self.framer.chunk(kind, &state::encode(payload, LAYOUT))?)
    }
}

fn too_much(what: &str) -> io::Error {
    io::Error::other(format!("the run has more {what} than a replay can hold"))
}
