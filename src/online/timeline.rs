//! Two runs: one that takes confirmed inputs alone, and one that runs ahead of it on guesses.

use std::collections::VecDeque;

use dacapo_replay::{Fault, Journal, Turn, guarded};
use dacapo_sim::{Inputs, Run, Tick};

use super::echoes::Echoes;
use super::exchange::Advance;

pub struct Timeline {
    pub confirmed: Box<dyn Run>,
    pub predicted: Box<dyn Run>,
    pub journal: Journal,
    pub echoes: Echoes,
    /// The inputs from the confirmed run's tick on.
    guesses: VecDeque<Inputs>,
    /// Whether a guess has crashed the predicted run. That is no fault until it is confirmed.
    is_astray: bool,
}

impl Timeline {
    /// Both are at tick 0.
    pub fn new(confirmed: Box<dyn Run>, predicted: Box<dyn Run>) -> Self {
        let (journal, (echoes, guesses, is_astray)) =
            (Journal::new(&*confirmed), Default::default());
        Self { confirmed, predicted, journal, echoes, guesses, is_astray }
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
        mut record: impl FnMut(&Turn, Option<&dyn Run>),
    ) -> Result<u32, Fault> {
        let depth = rollback.map_or(0, |tick| self.present().0 - tick.0);
        self.guesses.truncate(self.guesses.len() - depth as usize);
        self.guesses.extend(&inputs);
        let is_redone = depth > 0 || self.is_astray;
        if is_redone {
            self.echoes.undo_after(self.confirmed.tick());
        } else {
            inputs.into_iter().for_each(|inputs| self.predict(inputs));
        }

        while self.confirmed.tick() < confirmed.min(last)
            && !self.confirmed.outcome().is_over()
            && let Some(inputs) = self.guesses.pop_front()
        {
            let stepped = self.journal.step(&mut *self.confirmed, inputs);
            record(&inputs.into(), stepped.is_ok().then_some(&*self.confirmed));
            if stepped.is_err() {
                self.return_to_confirmed();
                // Nothing is to be read from a state that a crash has left half made.
                let _ = self.confirmed.restore(self.journal.state());
            }
            stepped?;
            if is_redone {
                self.echoes.offer(self.confirmed.tick(), self.confirmed.cues());
            }
        }
        if is_redone {
            self.return_to_confirmed();
            (0..self.guesses.len()).for_each(|index| self.predict(self.guesses[index]));
        }
        self.echoes.forget_before(self.confirmed.tick());
        Ok(depth)
    }

    pub fn return_to_confirmed(&mut self) {
        let restored =
            guarded(self.confirmed.tick(), || self.predicted.restore(self.journal.state()));
        self.is_astray = !matches!(restored, Ok(Ok(())));
    }

    fn predict(&mut self, inputs: Inputs) {
        if self.is_astray {
            return;
        }
        match guarded(self.present(), || self.predicted.step(&inputs)) {
            Ok(()) => self.echoes.offer(self.predicted.tick(), self.predicted.cues()),
            Err(_) => {
                self.return_to_confirmed();
                self.is_astray = true;
            }
        }
    }
}
