//! `Match`: one run of a party, as this machine plays or watches it.
//!
//! A match is played in legs, each by one session of ggrs. Whoever is not in a running leg follows
//! the log instead: a spectator, a player who has come back, and everybody between two legs.

mod leg;
mod log;
mod steps;
mod sync;
mod viewer;

use std::ops::Range;
use std::time::Duration;

use dacapo_replay::{FullTurn, Trace};
use dacapo_sim::sound::Sample;
use dacapo_sim::{Cue, Run, Snapshot, Tick};
use leg::LiveLeg;
use log::Log;
use viewer::Viewer;

use super::PartyError;
use super::download::Download;
use super::mesh::{Machine, MemberId};
use super::message::{Mark, Progress};
use super::offer::restart;
use super::roster::Plan;
use crate::events::Sounds;
use crate::online::Ending;

/// One call takes at most this many steps to catch up, or to seek.
const CATCH_UP_TICKS: u32 = 64;

/// The match that a [`Party`](super::Party) is playing, or has last played.
pub struct Match {
    plan: Plan,
    own: Machine,
    /// The confirmed run, while there is no `leg`.
    run: Box<dyn Run>,
    leg: Option<LiveLeg>,
    viewer: Option<Viewer>,
    log: Log,
    download: Download,
    /// The player that it fetches from, and how far they have come.
    source: Option<(MemberId, Tick)>,
    /// A leg that this machine has begun, and cannot begin again.
    spent_leg: Option<u32>,
    /// Where this machine stops, if the match has not finished by then.
    own_last_tick: Tick,
    ending: Option<Ending>,
    /// When a tick was last confirmed.
    progress_at: Duration,
    has_told_of_start: bool,
    state: Snapshot,
    sounds: Sounds,
}

/// What to record. Every member is told the same, so all have the same replay.
#[non_exhaustive]
pub enum Confirmed<'a> {
    /// A replay begins, with this run at tick 0.
    ///
    /// It comes a second time in one match if this machine was cut off for so long that the others
    /// went on without it. What it had recorded is then no part of the match.
    Start(&'a dyn Run),
    /// A turn and the run after it, as [`Recorder::record_full`](dacapo_replay::Recorder::record_full) takes them.
    Turn(&'a FullTurn, Option<&'a dyn Run>),
}

impl Match {
    pub(super) fn new(
        plan: Plan,
        own: Machine,
        model: &dyn Run,
        now: Duration,
    ) -> Result<Self, PartyError> {
        let setup = model.setup().clone().with_players(plan.players()).with_seed(plan.seed);
        let run = restart(model, setup.clone())?;
        let mut state = Snapshot::new();
        run.save(&mut state);
        let viewer = match plan.seats_of(own.member).is_empty() {
            true => Some(Viewer::new(restart(model, setup)?, state.bytes())),
            false => None,
        };
        Ok(Self {
            own,
            run,
            leg: None,
            viewer,
            log: Log::new(plan.players(), state.hash()),
            download: Download::default(),
            source: None,
            spent_leg: None,
            own_last_tick: Tick(u32::MAX),
            ending: None,
            progress_at: now,
            has_told_of_start: false,
            state,
            sounds: Sounds::default(),
            plan,
        })
    }

    /// It differs from match to match, and is the same for all members.
    pub fn id(&self) -> u64 {
        self.plan.id
    }

    /// The seats that are played at this machine. A spectator has none.
    pub fn seats(&self) -> Range<u8> {
        self.plan.seats_of(self.own.member)
    }

    /// The run on confirmed inputs alone: the one that is recorded.
    pub fn confirmed(&self) -> &dyn Run {
        self.leg.as_ref().map_or(&*self.run, |leg| leg.session.confirmed())
    }

    /// The run to show. For a player it rests on guesses, and for a spectator it is a little behind.
    pub fn shown(&self) -> &dyn Run {
        match (&self.leg, &self.viewer) {
            (Some(leg), _) => leg.session.predicted(),
            (None, Some(viewer)) => &*viewer.run,
            (None, None) => &*self.run,
        }
    }

    /// The furthest tick that a player is known to have confirmed. This machine catches up with it.
    pub fn latest_tick(&self) -> Tick {
        let theirs = self.source.filter(|_| self.leg.is_none()).map_or(Tick::ZERO, |it| it.1);
        self.log.end().max(theirs)
    }

    /// Why it has stopped here. `Left` and `Silent` may leave the others playing.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether it has ended here because this machine was [to stop](Self::stop_at).
    pub fn has_left(&self) -> bool {
        matches!(self.ending, Some(Ending::Left(_)))
            && self.confirmed().tick() >= self.own_last_tick
    }

    /// Makes this machine leave the match at a tick, and stay in the party. Its seats are then idle.
    pub fn stop_at(&mut self, tick: Tick) {
        self.own_last_tick = self.own_last_tick.min(tick);
        self.leg.iter_mut().for_each(|leg| leg.session.stop_at(tick));
    }

    /// The sounds that the last `advance` set off, less those heard before a rollback.
    pub fn cues(&self) -> &[Cue] {
        &self.sounds.cues
    }

    /// The same for recorded sounds.
    pub fn samples(&self) -> &[Sample] {
        &self.sounds.samples
    }

    /// How many ticks later this machine's inputs apply, while it is playing.
    pub fn input_delay(&self) -> Option<u8> {
        self.leg.as_ref().map(|leg| leg.input_delay)
    }

    /// How many ticks the last `advance` rolled back.
    pub fn rollback_ticks(&self) -> u32 {
        self.leg.as_ref().map_or(0, |leg| leg.session.rollback_ticks())
    }

    /// Whether to leave out the tick that has just fallen due, so that a slower player catches up.
    /// Ask once for each tick.
    pub fn skips_tick(&mut self) -> bool {
        self.leg.as_mut().is_some_and(|leg| leg.session.skips_tick())
    }

    /// After a desync between players, what this machine really computed in the step that led to it.
    pub fn trace(&self) -> Option<Trace> {
        self.leg.as_ref()?.session.trace()
    }

    /// Moves what a spectator is shown to a tick. From the last one, it keeps up with the match again.
    pub fn seek(&mut self, tick: Tick) {
        self.viewer.iter_mut().for_each(|viewer| viewer.seek(tick, self.run.tick()));
    }

    /// Holds what a spectator is shown, or lets it go on. The match and its recording go on anyway.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.viewer.iter_mut().for_each(|viewer| viewer.is_paused = is_paused);
    }

    /// Whether what is shown keeps up with the match. It does unless a spectator has gone back or paused.
    pub fn is_live(&self) -> bool {
        self.viewer.as_ref().is_none_or(|viewer| viewer.is_live)
    }

    /// Whether the match has gone through this mark.
    pub(super) fn has_passed(&self, mark: Mark) -> bool {
        mark.tick <= self.confirmed().tick() && self.log.mark_at(mark.tick) == Some(mark)
    }

    pub(super) fn progress(&self) -> Progress {
        let is_broken = self.spent_leg == Some(self.plan.leg.id) && self.leg.is_none();
        Progress {
            plan: self.plan.id,
            leg: self.plan.leg.id,
            confirmed: self.log.mark_at(self.confirmed().tick()).unwrap_or(self.log.last_mark()),
            fetched: self.log.end(),
            ending: self.ending,
            needs_new_leg: is_broken && self.ending.is_none(),
        }
    }

    fn last_tick(&self) -> Tick {
        self.plan.last_tick.min(self.own_last_tick)
    }
}
