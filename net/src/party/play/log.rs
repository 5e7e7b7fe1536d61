//! `Log`: the confirmed inputs of a match, from which others catch up.
//!
//! A tick's record has, for each seat, a length and that many bytes of input. It ends with a check of
//! the state that the tick led to, and of all before it.

use dacapo_sim::input::FullInputs;
use dacapo_sim::{Tick, state};

use crate::online::wire::{SEAT_BYTES, read_seat, used_length, write_seat};
use crate::party::download::{BURST_PIECES, PIECE_BYTES_MAX};
use crate::party::message::{Mark, Piece};

pub struct Log {
    players: usize,
    first_check: u32,
    bytes: Vec<u8>,
    /// Where each record starts, and then where the last one ends.
    offsets: Vec<u32>,
}

impl Log {
    /// `hash` is that of the state at tick 0.
    pub fn new(players: u8, hash: u64) -> Self {
        Self {
            players: players.into(),
            first_check: chained(0, hash),
            bytes: Vec::new(),
            offsets: vec![0],
        }
    }

    /// The tick that its last record leads to.
    pub fn end(&self) -> Tick {
        Tick(self.offsets.len() as u32 - 1)
    }

    /// `None` beyond its end.
    pub fn mark_at(&self, tick: Tick) -> Option<Mark> {
        let before = &self.bytes[..*self.offsets.get(tick.0 as usize)? as usize];
        let check = before.last_chunk().map_or(self.first_check, |&it| u32::from_le_bytes(it));
        Some(Mark { tick, check })
    }

    pub fn last_mark(&self) -> Mark {
        self.mark_at(self.end()).expect("its end is within it")
    }

    /// The inputs of the step from `tick`.
    pub fn inputs_from(&self, tick: Tick) -> Option<FullInputs> {
        let start = *self.offsets.get(tick.0 as usize)? as usize;
        self.read_record(&mut &self.bytes[start..])
    }

    /// Whether it says that the state at `tick` has this `hash`.
    pub fn agrees(&self, tick: Tick, hash: u64) -> bool {
        let marks = self.mark_at(tick - 1).zip(self.mark_at(tick));
        marks.is_some_and(|(before, after)| chained(before.check, hash) == after.check)
    }

    /// Adds a step, with the `hash` of the state that it has led to.
    pub fn push(&mut self, inputs: &FullInputs, hash: u64) {
        let check = chained(self.last_mark().check, hash);
        for seat in inputs[..self.players].iter().map(write_seat) {
            let used = &seat[..used_length(&seat)];
            self.bytes.push(used.len() as u8);
            self.bytes.extend(used);
        }
        self.bytes.extend(check.to_le_bytes());
        self.offsets.push(self.bytes.len() as u32);
    }

    /// Adds the whole records of another log's piece that it lacks, as far as the `last` tick.
    pub fn extend(&mut self, piece: &Piece, last: Tick) {
        let mut rest = &piece.bytes[..];
        for tick in (piece.start..last.0).map(Tick) {
            let before = rest;
            if self.read_record(&mut rest).is_none() {
                break;
            }
            if tick == self.end() {
                self.bytes.extend(&before[..before.len() - rest.len()]);
                self.offsets.push(self.bytes.len() as u32);
            }
        }
    }

    /// The first pieces of the steps from one tick to another, both of which it has.
    pub fn burst(&self, from: Tick, to: Tick) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut start = from.0;
        while start < to.0 && pieces.len() < BURST_PIECES {
            let offsets = &self.offsets[start as usize..=to.0 as usize];
            let records =
                offsets.partition_point(|end| end - offsets[0] <= PIECE_BYTES_MAX as u32) - 1;
            let bytes = self.bytes[offsets[0] as usize..offsets[records] as usize].into();
            pieces.push(Piece { start, bytes });
            start += records as u32;
        }
        pieces
    }

    fn read_record(&self, bytes: &mut &[u8]) -> Option<FullInputs> {
        let mut inputs = FullInputs::default();
        for input in &mut inputs[..self.players] {
            let length = usize::from(*bytes.split_off_first()?);
            let mut seat = [0; SEAT_BYTES];
            seat.get_mut(..length)?.copy_from_slice(bytes.split_off(..length)?);
            *input = read_seat(&seat);
        }
        bytes.split_off(..size_of::<u32>())?;
        Some(inputs)
    }
}

fn chained(check: u32, hash: u64) -> u32 {
    state::hash(&state::encode(&(check, hash), 1)) as u32
}
