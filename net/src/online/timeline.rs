//! Two runs: one that takes confirmed inputs alone, and one that runs ahead of it on guesses.

use std::collections::VecDeque;

use dacapo_replay::{Fault, FullTurn, Journal, guarded};
use dacapo_sim::input::FullInputs;
use dacapo_sim::{Run, Tick};

use super::exchange::Advance;
use crate::events::{Observer, SoundFilter};

pub struct Timeline {
    pub confirmed: Box<dyn Run>,
    pub predicted: Box<dyn Run>,
    pub journal: Journal,
    pub sounds: SoundFilter,
    /// The inputs from the confirmed run's tick on.
    guesses: VecDeque<FullInputs>,
    /// Whether a guess has crashed the predicted run. That is no fault until it is confirmed.
    has_crashed: bool,
}

impl Timeline {
    /// Both are at the same tick.
    pub fn new(confirmed: Box<dyn Run>, predicted: Box<dyn Run>) -> Self {
        Self {
            journal: Journal::new(&*confirmed),
            confirmed,
            predicted,
            sounds: SoundFilter::default(),
            guesses: VecDeque::new(),
            has_crashed: false,
        }
    }

    /// The tick that the guesses lead to.
    pub fn present(&self) -> Tick {
        self.confirmed.tick() + self.guesses.len() as u32
    }

    /// Confirms no further than `last`. Returns how many ticks it has rolled back.
    pub fn apply(
        &mut self,
        Advance { rollback, inputs, confirmed }: Advance,
        last: Tick,
        mut record: impl FnMut(&FullTurn, Option<&dyn Run>),
        observer: &mut dyn Observer,
    ) -> Result<u32, Fault> {
        let depth = rollback.map_or(0, |tick| self.present().0 - tick.0);
        self.guesses.truncate(self.guesses.len() - depth as usize);
        self.guesses.extend(&inputs);
        let is_redone = depth > 0 || self.has_crashed;
        if is_redone {
            self.sounds.undo_after(self.confirmed.tick());
            observer.undo_after(self.confirmed.tick());
        } else {
            inputs.into_iter().for_each(|inputs| self.predict(inputs, observer));
        }

        while self.confirmed.tick() < confirmed.min(last)
            && !self.confirmed.outcome().is_over()
            && let Some(inputs) = self.guesses.pop_front()
        {
            if is_redone {
                observer.before_step(&*self.confirmed);
            }
            let stepped = self.journal.step_full(&mut *self.confirmed, inputs);
            record(&inputs.into(), stepped.is_ok().then_some(&*self.confirmed));
            if stepped.is_err() {
                self.return_to_confirmed();
                // Nothing is to be read from a state that a crash has left half made.
                let _ = self.confirmed.restore(self.journal.state());
            }
            stepped?;
            if is_redone {
                self.sounds.after_step(&*self.confirmed);
                observer.after_step(&*self.confirmed);
            }
        }
        if is_redone {
            self.return_to_confirmed();
            (0..self.guesses.len()).for_each(|index| self.predict(self.guesses[index], observer));
        }
        self.sounds.confirm(self.confirmed.tick());
        observer.confirm(self.confirmed.tick());
        Ok(depth)
    }

    pub fn return_to_confirmed(&mut self) {
        let saved = self.journal.snapshot();
        let restored = guarded(self.confirmed.tick(), || self.predicted.restore_own(saved));
        self.has_crashed = !matches!(restored, Ok(Ok(())));
    }

    fn predict(&mut self, inputs: FullInputs, observer: &mut dyn Observer) {
        if self.has_crashed || self.predicted.outcome().is_over() {
            return;
        }
        observer.before_step(&*self.predicted);
        match guarded(self.present(), || {
            self.predicted.step_full(&inputs);
            // It is asked before the next guess, so a panic in it belongs to this one.
            self.predicted.outcome()
        }) {
            Ok(_) => {
                self.sounds.after_step(&*self.predicted);
                observer.after_step(&*self.predicted);
            }
            Err(_) => {
                self.return_to_confirmed();
                self.has_crashed = true;
            }
        }
    }
}
