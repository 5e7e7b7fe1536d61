//! How a match takes its steps: in a leg, or from the log.

use std::time::Duration;

use dacapo_replay::{Fault, FullTurn, guarded};
use dacapo_sim::Run;
use dacapo_sim::input::FullInput;

use super::{CATCH_UP_TICKS, Confirmed, Match};
use crate::events::Observer;
use crate::online::Ending;
use crate::party::host::ends_it_for_all;
use crate::party::mesh::Mesh;

impl Match {
    /// Returns whether the run that is shown has played a tick.
    pub(in crate::party) fn advance(
        &mut self,
        now: Duration,
        choose: impl FnMut(&dyn Run, u8, &[FullInput]) -> FullInput,
        mut record: impl FnMut(Confirmed<'_>),
        observer: &mut dyn Observer,
        mesh: &mut Mesh,
    ) -> Result<bool, Fault> {
        self.sounds.clear();
        if !std::mem::replace(&mut self.has_told_of_start, true) {
            record(Confirmed::Start(self.confirmed()));
        }
        let before = self.confirmed().tick();
        let stepped = match &mut self.leg {
            Some(leg) => {
                let keep = |turn: &FullTurn, after: Option<&dyn Run>| {
                    if let Some(run) = after {
                        run.save(&mut self.state);
                        self.log.push(&turn.inputs, self.state.hash());
                    }
                    record(Confirmed::Turn(turn, after));
                };
                let stepped = leg.session.advance_observed(now, choose, keep, observer);
                self.sounds.add(leg.session.cues(), leg.session.samples());
                leg.send_by(mesh);
                stepped
            }
            None => self.catch_up(record).and_then(|()| self.show(observer)),
        };
        if self.confirmed().tick() > before {
            self.progress_at = now;
        }
        self.notice_own_ending();
        stepped
    }

    pub(super) fn notice_own_ending(&mut self) {
        // Until it is told of the start, the host has not begun its replay.
        if !self.has_told_of_start {
            return;
        }
        let run = self.confirmed();
        let of_leg = self.leg.as_ref().and_then(|leg| leg.ending());
        let found = match of_leg.filter(|&it| it != Ending::Finished && ends_it_for_all(it)) {
            // A desync may show after the last tick.
            Some(fault) => return self.ending = Some(fault),
            None if run.outcome().is_over() || run.tick() >= self.plan.last_tick => {
                Ending::Finished
            }
            None if run.tick() >= self.own_last_tick => Ending::Left(self.seats().start),
            None => return,
        };
        self.ending.get_or_insert(found);
    }

    fn catch_up(&mut self, mut record: impl FnMut(Confirmed<'_>)) -> Result<(), Fault> {
        for _ in 0..CATCH_UP_TICKS {
            let tick = self.run.tick();
            let can_step =
                self.ending.is_none() && tick < self.last_tick() && !self.run.outcome().is_over();
            let Some(inputs) = self.log.inputs_from(tick).filter(|_| can_step) else { break };
            let turn = FullTurn::from(inputs);
            if let Err(fault) = turn.apply(&mut *self.run) {
                record(Confirmed::Turn(&turn, None));
                // Nothing is to be read from a state that a crash has left half made.
                let _ = guarded(tick, || self.run.restore(self.state.bytes()));
                self.ending = Some(Ending::Crashed(self.seats().start));
                return Err(fault);
            }
            record(Confirmed::Turn(&turn, Some(&*self.run)));
            self.run.save(&mut self.state);
            if !self.log.agrees(tick + 1, self.state.hash()) {
                let seat = self.source.map_or(0, |(source, _)| self.plan.seats_of(source).start);
                self.ending = Some(Ending::Desync(seat, tick + 1));
            }
            self.viewer.iter_mut().for_each(|it| it.offer_keyframe(tick + 1, self.state.bytes()));
        }
        Ok(())
    }

    fn show(&mut self, observer: &mut dyn Observer) -> Result<bool, Fault> {
        let Some(viewer) = &mut self.viewer else { return Ok(false) };
        let stepped = viewer.advance(&self.log, self.run.tick(), self.ending.is_some(), observer);
        if stepped == Ok(true) {
            self.sounds.add(viewer.run.cues(), viewer.run.samples_played());
        } else if stepped.is_err() {
            // Its run is spoiled, so the confirmed one is shown from now on.
            self.viewer = None;
        }
        stepped
    }
}
