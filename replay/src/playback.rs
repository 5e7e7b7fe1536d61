//! `Playback`: a replay that can be moved about in.

use std::collections::{BTreeMap, VecDeque};
use std::io::{Read, Seek};

use dacapo_sim::{AnyGame, Run, Snapshot, Tick};

use crate::file::{Entry, Place, Reader, Record};
use crate::guard::guarded;
use crate::limits::STATE_BYTES_MAX;
use crate::{Divergence, Fault, FullTurn, Info, SeekIndex};

/// A file of any kind that a [`Playback`] can move about in, to be boxed.
pub trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}

/// Plays a replay back, from any tick. A seek starts from the nearest keyframe or cached state, so
/// its cost does not depend on the length of the run. A truncated file plays as far as it goes.
///
/// Keyframes are validated, but believed: only [`verify`](crate::verify) shows that they follow
/// from the inputs. Each step is compared with the file's hash, see [`mismatch`](Self::mismatch).
pub struct Playback<R> {
    reader: Reader<R>,
    info: Info,
    run: Box<dyn Run>,
    /// Whether `run` and `ahead` fit together. A fault spoils them until the next seek.
    is_sound: bool,
    /// What is left of the chunk that the run is in.
    ahead: VecDeque<Record>,
    snapshot: Snapshot,
    cache: Cache,
    seek_index: Option<SeekIndex>,
    mismatch: Option<Tick>,
}

/// States at the starts of chunks, with tick 0 always among them.
struct Cache {
    states: BTreeMap<Tick, (Place, Vec<u8>)>,
    bytes: usize,
    bytes_max: usize,
}

impl<R: Read + Seek> Playback<R> {
    /// Opens a replay of one of `games`, at tick 0.
    pub fn open(source: R, games: &[AnyGame]) -> Result<Self, Fault> {
        let mut reader = Reader::open(source)?;
        let run = reader.start(games)?;
        let info = Info::peek_at(&mut reader)?;
        let mut snapshot = Snapshot::new();
        run.save(&mut snapshot);
        let start = (reader.place(), snapshot.bytes().to_vec());
        let cache = Cache { states: [(Tick::ZERO, start)].into(), bytes: 0, bytes_max: 0 };
        let mismatch = (snapshot.hash() != reader.start_hash).then_some(Tick::ZERO);
        Ok(Self {
            reader,
            info,
            run,
            is_sound: true,
            ahead: VecDeque::new(),
            snapshot,
            cache,
            seek_index: None,
            mismatch,
        })
    }

    /// The same, keeping up to `bytes_max` of the states that it passes, to step back quickly.
    pub fn with_cache(mut self, bytes_max: usize) -> Self {
        self.cache.bytes_max = bytes_max;
        self
    }

    /// The same, seeking from the states of an `index` too, which must be of this very file.
    pub fn with_index(self, index: SeekIndex) -> Self {
        Self { seek_index: Some(index), ..self }
    }

    /// What the file claims.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The last tick that it has.
    pub fn end(&self) -> Tick {
        self.info.summary.tick
    }

    /// The run, at the present tick.
    pub fn run(&self) -> &dyn Run {
        &*self.run
    }

    /// The earliest tick so far whose state did not have the hash that the file gives for it.
    pub fn mismatch(&self) -> Option<Tick> {
        self.mismatch
    }

    /// How many bytes of states it is keeping, besides that of tick 0.
    #[doc(hidden)]
    pub fn cached_bytes(&self) -> usize {
        self.cache.bytes
    }

    /// Moves to `tick`, or to the end if that comes first. After a fault, seek before you draw.
    pub fn seek(&mut self, tick: Tick) -> Result<(), Fault> {
        self.seek_partly(tick, u32::MAX).map(drop)
    }

    /// As [`seek`](Self::seek), but takes at most `steps_max` steps, and returns whether it has
    /// arrived. Call it again to go on from where it stopped.
    pub fn seek_partly(&mut self, tick: Tick, steps_max: u32) -> Result<bool, Fault> {
        let tick = tick.min(self.end());
        self.jump_toward(tick)?;
        for _ in 0..tick.0.saturating_sub(self.run.tick().0).min(steps_max) {
            self.step()?;
        }
        Ok(self.run.tick() >= tick)
    }

    /// Takes the next step, and returns its turn; `None` at the end. Unlike a seek, it never loads a
    /// keyframe in place of the step, so the run has that step's cues.
    pub fn step_forward(&mut self) -> Result<Option<FullTurn>, Fault> {
        if !self.is_sound {
            self.seek(self.run.tick())?;
        }
        (self.run.tick() < self.end()).then(|| self.step()).transpose()
    }

    /// Takes up the last known state that is not after `tick`, unless the present one is as near.
    fn jump_toward(&mut self, tick: Tick) -> Result<(), Fault> {
        let here = Some(self.run.tick()).filter(|&here| self.is_sound && here <= tick);
        let cached = self.cache.states.range(..=tick).next_back().map(|(_, state)| state);
        let index = &self.info.index;
        let keyframe = index[..index.partition_point(|entry| entry.tick <= tick)].last();
        let indexed = self.seek_index.as_ref().and_then(|index| index.up_to(tick));

        let in_memory = here.max(cached.map(|(place, _)| place.tick));
        let in_file = keyframe.map(|entry| entry.tick);
        if let Some((place, state)) = indexed.filter(|it| Some(it.0.tick) > in_memory.max(in_file))
        {
            self.resume_at(place, &state.unpack(STATE_BYTES_MAX, place.offset)?)
        } else if let Some(entry) = keyframe.filter(|_| in_file > in_memory) {
            self.load_keyframe(Place { tick: entry.tick, offset: entry.offset })
        } else if let Some((place, state)) = cached.filter(|_| in_memory > here).cloned() {
            self.resume_at(place, &state)
        } else {
            Ok(())
        }
    }

    fn resume_at(&mut self, place: Place, state: &[u8]) -> Result<(), Fault> {
        self.is_sound = false;
        self.reader.seek(place)?;
        self.restore(state, place)
    }

    fn step(&mut self) -> Result<FullTurn, Fault> {
        self.is_sound = false;
        let next = self.run.tick() + 1;
        if self.run.outcome().is_over() {
            return Err(Divergence::new(next, "the inputs go on after the run is over").into());
        }
        let Record { turn, hash } = self.next_record()?;
        turn.apply(&mut *self.run)?;
        self.run.save(&mut self.snapshot);
        if self.snapshot.hash() != hash {
            self.mismatch = Some(self.mismatch.map_or(next, |earlier| earlier.min(next)));
        }
        if self.ahead.is_empty() {
            self.cache.keep(self.reader.place(), self.snapshot.bytes());
        }
        self.is_sound = true;
        Ok(turn)
    }

    fn next_record(&mut self) -> Result<Record, Fault> {
        loop {
            if let Some(record) = self.ahead.pop_front() {
                return Ok(record);
            }
            let offset = self.reader.place().offset;
            match self.reader.next()? {
                Some(Entry::Ticks(records)) => self.ahead = records.into(),
                Some(Entry::Keyframe(..)) => {}
                _ => return Err(Fault::corrupt(offset, "the ticks end before the end mark says")),
            }
        }
    }

    fn load_keyframe(&mut self, place: Place) -> Result<(), Fault> {
        self.is_sound = false;
        self.reader.seek(place)?;
        let Some(Entry::Keyframe(keyframe, _)) = self.reader.next()? else {
            return Err(Fault::corrupt(place.offset, "the seek index points at no keyframe"));
        };
        self.restore(&keyframe.state.unpack(STATE_BYTES_MAX, place.offset)?, place)
    }

    fn restore(&mut self, state: &[u8], place: Place) -> Result<(), Fault> {
        let restored =
            guarded(place.tick, || self.run.restore(state).map(|()| self.run.outcome()))?;
        restored.map_err(|error| Divergence::new(place.tick, error.to_string()))?;
        if self.run.tick() != place.tick {
            return Err(
                Divergence::new(place.tick, "the keyframe holds another tick's state").into()
            );
        }
        self.ahead.clear();
        self.is_sound = true;
        Ok(())
    }
}

impl Cache {
    /// Keeps a state, and drops those furthest from it to make room.
    fn keep(&mut self, place: Place, state: &[u8]) {
        // What an entry costs besides its state.
        const OVERHEAD: usize = 96;
        if state.len() + OVERHEAD > self.bytes_max || self.states.contains_key(&place.tick) {
            return;
        }
        self.states.insert(place.tick, (place, state.to_vec()));
        self.bytes += state.len() + OVERHEAD;
        while self.bytes > self.bytes_max {
            let ends = [self.states.keys().nth(1), self.states.keys().next_back()];
            let furthest = ends
                .into_iter()
                .flatten()
                .copied()
                .max_by_key(|tick| tick.0.abs_diff(place.tick.0));
            let Some((_, dropped)) = furthest.and_then(|tick| self.states.remove(&tick)) else {
                break;
            };
            self.bytes -= dropped.len() + OVERHEAD;
        }
    }
}
