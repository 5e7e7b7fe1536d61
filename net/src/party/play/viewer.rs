//! `Viewer`: what a spectator sees. It trails the confirmed run at an even pace, and can go back.

use std::collections::BTreeMap;

use dacapo_replay::{Fault, FullTurn, guarded};
use dacapo_sim::{Run, TICKS_PER_SECOND, Tick};

use super::CATCH_UP_TICKS;
use super::log::Log;
use crate::events::Observer;

/// Inputs come in gusts. Having run out, it waits until it has this many ticks in hand.
const BUFFER_TICKS: u32 = 20;
/// While it follows the match, it jumps ahead when it is further behind than this.
const LAG_TICKS_MAX: u32 = 2 * TICKS_PER_SECOND;
/// When the kept states come to more than this, every other one is dropped.
const KEYFRAME_BYTES_MAX: usize = 32 << 20;

pub struct Viewer {
    pub run: Box<dyn Run>,
    pub is_paused: bool,
    /// Whether it keeps up with the match, rather than showing an earlier part.
    pub is_live: bool,
    is_buffering: bool,
    /// Where a seek is going.
    goal: Option<Tick>,
    keyframes: BTreeMap<Tick, Vec<u8>>,
    keyframe_ticks: u32,
    keyframe_bytes: usize,
}

impl Viewer {
    /// `run` is at tick 0, and `state` is its saved state.
    pub fn new(run: Box<dyn Run>, state: &[u8]) -> Self {
        Self {
            run,
            is_paused: false,
            is_live: true,
            is_buffering: true,
            goal: None,
            keyframes: [(Tick::ZERO, state.into())].into(),
            keyframe_ticks: CATCH_UP_TICKS,
            keyframe_bytes: 0,
        }
    }

    /// It is shown each confirmed state, and keeps some to seek from.
    pub fn offer_keyframe(&mut self, tick: Tick, state: &[u8]) {
        if tick.0.is_multiple_of(self.keyframe_ticks) {
            self.keyframe_bytes += state.len();
            self.keyframes.insert(tick, state.into());
        }
        if self.keyframe_bytes > KEYFRAME_BYTES_MAX {
            self.keyframe_ticks = self.keyframe_ticks.saturating_mul(2);
            self.keyframes.retain(|tick, _| tick.0.is_multiple_of(self.keyframe_ticks));
            self.keyframe_bytes = self.keyframes.values().skip(1).map(Vec::len).sum();
        }
    }

    /// `edge` is the last confirmed tick.
    pub fn seek(&mut self, tick: Tick, edge: Tick) {
        self.is_live = tick.min(edge) + BUFFER_TICKS >= edge;
        self.goal = Some(tick.min(edge));
    }

    /// The tick that it shows, or is on its way to.
    pub fn position(&self) -> Tick {
        self.goal.unwrap_or(self.run.tick())
    }

    /// Returns whether it has played one tick, with its sounds. `is_final` says that no more will come.
    pub fn advance(
        &mut self,
        log: &Log,
        edge: Tick,
        is_final: bool,
        observer: &mut dyn Observer,
    ) -> Result<bool, Fault> {
        let in_hand = edge.0.saturating_sub(self.position().0);
        self.is_live &= !self.is_paused;
        if self.is_live && in_hand > LAG_TICKS_MAX {
            self.goal = Some(edge - BUFFER_TICKS);
        }
        if let Some(goal) = self.goal {
            self.approach(goal, log)?;
            return Ok(false);
        }
        self.is_buffering =
            in_hand == 0 || (self.is_buffering && in_hand < BUFFER_TICKS && !is_final);
        if self.is_paused || self.is_buffering {
            return Ok(false);
        }
        observer.before_step(&*self.run);
        self.step(log)?;
        observer.after_step(&*self.run);
        observer.confirm(self.run.tick());
        Ok(true)
    }

    fn approach(&mut self, goal: Tick, log: &Log) -> Result<(), Fault> {
        let here = self.run.tick();
        if let Some((&tick, state)) = self.keyframes.range(..=goal).next_back()
            && (here > goal || here < tick)
        {
            let restored = guarded(tick, || self.run.restore(state))?;
            restored.map_err(|error| Fault::Rejected(error.to_string()))?;
        }
        for _ in 0..goal.0.saturating_sub(self.run.tick().0).min(CATCH_UP_TICKS) {
            self.step(log)?;
        }
        self.goal.take_if(|goal| self.run.tick() >= *goal);
        Ok(())
    }

    fn step(&mut self, log: &Log) -> Result<(), Fault> {
        let Some(inputs) = log.inputs_from(self.run.tick()) else { return Ok(()) };
        FullTurn::from(inputs).apply(&mut *self.run)
    }
}
