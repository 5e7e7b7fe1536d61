//! Hands on each of a game's events once, however often a rollback plays its tick.

#![cfg_attr(not(feature = "online"), expect(dead_code, reason = "nothing rolls back offline"))]

use dacapo_sim::sound::Sample;
use dacapo_sim::{Cue, Fx, Run, Tick};

/// No rollback is deeper. It is also as far as a corrected input may move an event.
pub const ROLLBACK_TICKS_MAX: u8 = 12;

/// Something that has happened in a game, for the host to show, sound or rumble.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameEvent<E> {
    /// No other event of the same [`Runner`](crate::Runner) has it. If the event is
    /// [taken back](crate::Runner::retracted), it comes with this id again.
    pub id: u64,
    /// The tick that its step led to.
    pub tick: Tick,
    /// What it is.
    pub what: E,
}

/// Sees each step that leads to the run that is shown.
pub trait Observer {
    fn before_step(&mut self, _: &dyn Run) {}

    fn after_step(&mut self, _: &dyn Run) {}

    /// The steps after this tick are undone, and may be taken again.
    fn undo_after(&mut self, _: Tick) {}

    /// The steps up to this tick will never be undone.
    fn confirm(&mut self, _: Tick) {}
}

impl Observer for () {}

/// Remembers the events that the host has been given, for as long as they are not certain.
pub struct EventFilter<E> {
    is_same: fn(&E, &E) -> bool,
    next_id: u64,
    /// Those of ticks that may yet be rolled back.
    unconfirmed: Vec<GameEvent<E>>,
    /// Those of ticks that have been undone, and which have not happened again.
    undone: Vec<GameEvent<E>>,
}

impl<E: Clone> EventFilter<E> {
    pub fn new(is_same: fn(&E, &E) -> bool) -> Self {
        Self { is_same, next_id: 0, unconfirmed: Vec::new(), undone: Vec::new() }
    }

    /// Returns the event, unless the host was given it before a rollback.
    pub fn offer(&mut self, tick: Tick, what: E) -> Option<GameEvent<E>> {
        if let Some(index) = self.undone.iter().position(|it| (self.is_same)(&it.what, &what)) {
            self.unconfirmed.push(GameEvent { tick, ..self.undone.remove(index) });
            return None;
        }
        self.next_id += 1;
        let event = GameEvent { id: self.next_id, tick, what };
        self.unconfirmed.push(event.clone());
        Some(event)
    }

    pub fn undo_after(&mut self, tick: Tick) {
        self.undone.extend(self.unconfirmed.extract_if(.., |event| event.tick > tick));
    }

    /// Returns the events that can no longer happen again.
    pub fn confirm(&mut self, tick: Tick) -> Vec<GameEvent<E>> {
        self.unconfirmed.retain(|event| event.tick > tick);
        let is_overdue = |event: &mut GameEvent<E>| event.tick + ROLLBACK_TICKS_MAX.into() <= tick;
        self.undone.extract_if(.., is_overdue).collect()
    }

    /// The run has ended at this tick. Returns the events that are no part of it.
    pub fn end_at(&mut self, tick: Tick) -> Vec<GameEvent<E>> {
        self.undo_after(tick);
        std::mem::take(&mut self.undone)
    }
}

/// The sounds that some steps have set off.
#[derive(Default)]
pub struct Sounds {
    pub cues: Vec<Cue>,
    pub samples: Vec<Sample>,
}

impl Sounds {
    pub fn clear(&mut self) {
        self.cues.clear();
        self.samples.clear();
    }

    pub fn add(&mut self, cues: &[Cue], samples: &[Sample]) {
        self.cues.extend(cues);
        self.samples.extend(samples);
    }
}

/// Keeps a rollback from repeating a sound.
pub struct SoundFilter {
    cues: EventFilter<Cue>,
    samples: EventFilter<Sample>,
    pub fresh: Sounds,
}

impl Default for SoundFilter {
    /// A corrected input may move a sound to one side or further off, or draw another random pitch for
    /// a sample. It is still the same sound.
    fn default() -> Self {
        fn timbre(cue: &Cue) -> Cue {
            cue.pan(Fx::ZERO).volume(Fx::ONE)
        }
        Self {
            cues: EventFilter::new(|a, b| timbre(a) == timbre(b)),
            samples: EventFilter::new(|a, b| a.file_hash == b.file_hash),
            fresh: Sounds::default(),
        }
    }
}

impl Observer for SoundFilter {
    fn after_step(&mut self, run: &dyn Run) {
        let tick = run.tick();
        let cues = run.cues().iter().filter_map(|&cue| self.cues.offer(tick, cue));
        self.fresh.cues.extend(cues.map(|event| event.what));
        let samples = run.samples_played().iter().filter_map(|&it| self.samples.offer(tick, it));
        self.fresh.samples.extend(samples.map(|event| event.what));
    }

    fn undo_after(&mut self, tick: Tick) {
        self.cues.undo_after(tick);
        self.samples.undo_after(tick);
    }

    fn confirm(&mut self, tick: Tick) {
        self.cues.confirm(tick);
        self.samples.confirm(tick);
    }
}
