//! Reads a replay as a stream, and checks that its chunks fit together. It steps no game.

use std::io::{Read, Seek};

use dacapo_sim::input::{Action, ActionKind};
use dacapo_sim::state::{self, DecodeError, Decoder};
use dacapo_sim::{AnyGame, Run, State, Tick};

use super::framing::{self, Deframer, Kind};
use super::limits::{CONTENT_BYTES_MAX, TICKS_MAX};
use super::payload::{CHUNK_TICKS, End, Head, LAYOUT, Record};
use super::turns::TurnCodec;
use super::{ContentHash, Entry, Header, IndexEntry, Packed};
use crate::Fault;

pub struct Reader<R> {
    frames: Deframer<R>,
    pub header: Header,
    /// What the file says of tick 0.
    pub start_hash: u64,
    content: Vec<u8>,
    header_offsets: [u64; 2],
    /// The tick that the chunks so far lead to.
    tick: Tick,
    /// What has been read, to hold the end mark to. `None` after a seek.
    seen: Option<Seen>,
    has_failed: bool,
    has_ended: bool,
}

/// Between two chunks.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub tick: Tick,
    pub offset: u64,
}

#[derive(Default)]
struct Seen {
    edited: bool,
    keyframe_tick: Tick,
    /// A running hash of the keyframes' places, so that memory does not grow with the run.
    index_hash: u64,
}

impl<R: Read> Reader<R> {
    /// Reads up to the first chunk of ticks.
    pub fn open(source: R) -> Result<Self, Fault> {
        Self::open_within(source, CONTENT_BYTES_MAX)
    }

    /// The same, with a lower limit on the bytes of content.
    pub fn open_within(source: R, content_max: u32) -> Result<Self, Fault> {
        let (mut frames, version) = Deframer::open(source)?;
        let ((head, actions), head_offset) = if version == 1 {
            expect::<Head>(&mut frames, framing::HEADER)
                .map(|(head, at)| ((head, Vec::new()), at))?
        } else {
            expect::<(Head, Vec<(String, ActionKind)>)>(&mut frames, framing::HEADER)?
        };
        if actions.len() > Action::MAX || !actions.iter().all(|it| Action::is_valid_name(&it.0)) {
            return Err(Fault::corrupt(head_offset, "no game can have the actions that it names"));
        }
        let (packed, content_offset) = expect::<Packed>(&mut frames, framing::CONTENT)?;
        let content = packed.unpack(content_max, content_offset)?;
        let content_hash = ContentHash::of_bytes(&content);
        Ok(Self {
            frames,
            header: Header { game: head.game, setup: head.setup, content_hash, actions },
            start_hash: head.start_hash,
            content,
            header_offsets: [head_offset, content_offset],
            tick: Tick::ZERO,
            seen: Some(Seen::default()),
            has_failed: false,
            has_ended: false,
        })
    }

    /// The run at tick 0, with the file's setup and content validated as a user's own would be.
    pub fn start(&self, games: &[AnyGame]) -> Result<Box<dyn Run>, Fault> {
        self.header.start(games, &self.content, self.header_offsets)
    }

    pub fn place(&self) -> Place {
        Place { tick: self.tick, offset: self.frames.offset }
    }

    /// The next entry; `None` once the end mark has been read and nothing follows it.
    pub fn next(&mut self) -> Result<Option<Entry>, Fault> {
        if self.has_ended {
            return self.frames.finish().map(|()| None);
        }
        let turns = TurnCodec::of(&self.header);
        let tick = self.tick;
        let (entry, offset) = next_known(&mut self.frames, |kind, from, offset| {
            decode_entry(kind, from, offset, turns, tick)
        })?;
        self.admit(&entry, offset).map_err(|cause| Fault::corrupt(offset, cause))?;
        if self.tick.0 > TICKS_MAX {
            return Err(Fault::Rejected(format!(
                "it has more than the limit of {TICKS_MAX} ticks"
            )));
        }
        Ok(Some(entry))
    }

    /// Checks that `entry` may come next, and notes it.
    fn admit(&mut self, entry: &Entry, offset: u64) -> Result<(), &'static str> {
        let ensure = |holds: bool, cause| if holds { Ok(()) } else { Err(cause) };
        ensure(
            !self.has_failed || matches!(entry, Entry::End(_)),
            "the run goes on after a crash",
        )?;
        match entry {
            Entry::Ticks(records) => {
                let is_aligned = (self.tick.0 as usize).is_multiple_of(CHUNK_TICKS);
                ensure(is_aligned, "a short chunk of ticks is not the last")?;
                self.tick = self.tick + records.len() as u32;
            }
            Entry::Keyframe(keyframe, _) => {
                ensure(keyframe.tick == self.tick, "a keyframe is out of place")?;
            }
            Entry::Failure(_) => self.has_failed = true,
            Entry::End(_) => self.has_ended = true,
        }
        let Some(seen) = &mut self.seen else { return Ok(()) };
        match entry {
            Entry::Ticks(records) => {
                seen.edited |= records.iter().any(|record| !record.turn.edits.is_empty());
            }
            Entry::Failure(turn) => seen.edited |= !turn.edits.is_empty(),
            Entry::Keyframe(..) => {
                ensure(seen.keyframe_tick < self.tick, "a keyframe is repeated")?;
                seen.keyframe_tick = self.tick;
                seen.index_hash =
                    fold_index(seen.index_hash, &IndexEntry { tick: self.tick, offset });
            }
            Entry::End(end) => {
                let found = (self.tick, seen.edited, self.has_failed, offset);
                let claimed = (end.summary.tick, end.edited, end.crashed, end.own_offset);
                ensure(claimed == found, "the end mark does not fit the chunks before it")?;
                ensure(
                    end.index.iter().fold(0, fold_index) == seen.index_hash,
                    "the seek index is wrong",
                )?;
            }
        }
        Ok(())
    }
}

impl<R: Read + Seek> Reader<R> {
    pub fn seek(&mut self, place: Place) -> Result<(), Fault> {
        self.tick = place.tick;
        self.seen = None;
        self.has_failed = false;
        self.has_ended = false;
        self.frames.seek(place.offset)
    }

    /// The end mark, straight from the end of the file, if it has a plausible one. Seek after this.
    pub fn end_mark(&mut self) -> Option<End> {
        self.frames.seek_end_mark().ok()?;
        let (end, _) = expect::<End>(&mut self.frames, framing::END).ok()?;
        let is_in_order = end.index.is_sorted_by(|a, b| a.tick < b.tick);
        (is_in_order && end.summary.tick.0 <= TICKS_MAX).then_some(end)
    }
}

fn fold_index(hash: u64, entry: &IndexEntry) -> u64 {
    state::hash(&state::encode(&(hash, *entry), LAYOUT))
}

fn expect<T: State>(frames: &mut Deframer<impl Read>, expected: Kind) -> Result<(T, u64), Fault> {
    next_known(frames, |kind, from, _| {
        if kind == expected { T::decode(from) } else { Err(from.invalid("come out of order")) }
    })
}

/// Decodes the next chunk that may not be skipped, and gives its offset too.
fn next_known<T>(
    frames: &mut Deframer<impl Read>,
    decode: impl FnOnce(Kind, &mut Decoder<'_>, u64) -> Result<T, DecodeError>,
) -> Result<(T, u64), Fault> {
    use framing::{CONTENT, END, FAILURE, HEADER, KEYFRAME, TICKS};
    loop {
        let offset = frames.offset;
        let (kind, payload) = frames.next()?;
        let name = kind.escape_ascii();
        if [HEADER, CONTENT, TICKS, KEYFRAME, FAILURE, END].contains(&kind) {
            let mut from = Decoder::new(payload, LAYOUT);
            let value = decode(kind, &mut from, offset)
                .and_then(|value| from.finish().map(|()| (value, offset)));
            return value.map_err(|error| {
                Fault::corrupt(offset, format!("a {name} chunk has {}", error.found))
            });
        } else if !framing::is_skippable(kind) {
            return Err(Fault::Unsupported(format!(
                "this build does not know the {name} chunk at byte {offset}"
            )));
        }
    }
}

fn decode_entry(
    kind: Kind,
    from: &mut Decoder<'_>,
    offset: u64,
    mut turns: TurnCodec,
    tick: Tick,
) -> Result<Entry, DecodeError> {
    match kind {
        framing::KEYFRAME => Ok(Entry::Keyframe(State::decode(from)?, offset)),
        framing::END => End::decode(from).map(Entry::End),
        framing::FAILURE => {
            expect_tick(from, tick)?;
            turns.decode(from).map(Entry::Failure)
        }
        framing::TICKS => {
            expect_tick(from, tick)?;
            let mut records = Vec::with_capacity(CHUNK_TICKS);
            while records.is_empty() || (records.len() < CHUNK_TICKS && !from.is_done()) {
                records.push(Record { turn: turns.decode(from)?, hash: u64::decode(from)? });
            }
            Ok(Entry::Ticks(records))
        }
        _ => Err(from.invalid("come out of order")),
    }
}

fn expect_tick(from: &mut Decoder<'_>, tick: Tick) -> Result<(), DecodeError> {
    if Tick::decode(from)? == tick { Ok(()) } else { Err(from.invalid("the wrong first tick")) }
}
