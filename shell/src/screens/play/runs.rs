//! `Runs`: one run after another, each recorded, with any edits and any save file.

use dacapo_replay::limits::EDITS_PER_TICK_MAX;
use dacapo_replay::{FullTurn, guarded};
use dacapo_sim::input::FullInputs;
use dacapo_sim::{Edit, Run, Snapshot, Tick};

use crate::error::{Error, Result};
use crate::profile::{OpenSave, RunRecorder};

pub struct Runs {
    run: Box<dyn Run>,
    /// The edits that the next step begins with, and how the run looks with them.
    draft: Option<(Vec<Edit>, Box<dyn Run>)>,
    pub recorder: RunRecorder,
    /// If not, each restart has a new one.
    pub keeps_seed: bool,
    pub save: Option<Box<dyn OpenSave>>,
    is_ranked: bool,
}

impl Runs {
    /// Goes on with a run that `recorder` has recorded so far.
    pub fn new(run: Box<dyn Run>, recorder: RunRecorder) -> Self {
        Self { run, draft: None, recorder, keeps_seed: true, save: None, is_ranked: true }
    }

    /// Keeps every run from counting as a high score, and from reaching the save file.
    pub fn unrank(&mut self) {
        self.recorder.disqualify();
        self.is_ranked = false;
        self.save = None;
    }

    /// The run, with any edits that wait for the next step.
    pub fn run(&self) -> &dyn Run {
        self.draft.as_ref().map_or(&*self.run, |draft| &*draft.1)
    }

    pub fn is_over(&self) -> bool {
        self.run.outcome().is_over()
    }

    /// Shows an edit at once. It is made, and recorded, with the next step.
    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        let mut state = Snapshot::new();
        let tick = self.run.tick();
        self.run().save(&mut state);
        let mut edited = guarded(tick, || self.run.fork(state.bytes()))?.map_err(Error::new)?;
        guarded(tick, || edited.edit(&edit))?.map_err(Error::new)?;
        if self.is_over() {
            return Err(Error::new("the run is over"));
        } else if self.draft.as_ref().is_some_and(|draft| draft.0.len() == EDITS_PER_TICK_MAX) {
            return Err(Error::new("this tick can hold no more edits; take a step"));
        }
        let mut edits = self.draft.take().map(|draft| draft.0).unwrap_or_default();
        edits.pop_if(|last| last.path == edit.path);
        edits.push(edit);
        self.draft = Some((edits, edited));
        Ok(())
    }

    pub fn step(&mut self, inputs: FullInputs) -> Result<()> {
        let mut turn = FullTurn::from(inputs);
        turn.edits = self.draft.take().map(|draft| draft.0).unwrap_or_default();
        self.recorder.step(&mut *self.run, &turn)?;
        self.save.iter_mut().try_for_each(|save| save.note(&*self.run))
    }

    /// Ends the recording. Edits that are waiting take one more step, so that it has them.
    pub fn finish(&mut self) -> Result<()> {
        if self.draft.is_some() {
            self.step(self.run.held_full())?;
        }
        self.recorder.end(&*self.run);
        self.save.iter_mut().for_each(|save| save.write());
        Ok(())
    }

    pub fn restart(&mut self) -> Result<()> {
        let mut setup = self.run.setup().clone();
        if !self.keeps_seed {
            setup = setup.with_seed(self.recorder.platform.fresh_seed());
        }
        if let Some(save) = &self.save {
            setup = save.prepare(setup)?;
        }
        let run = guarded(Tick::ZERO, || self.run.restart(setup))?.map_err(Error::new)?;
        self.go_on_with(run)
    }

    pub fn go_on_with(&mut self, run: Box<dyn Run>) -> Result<()> {
        self.finish()?;
        self.run = run;
        self.recorder.begin(&*self.run)?;
        if !self.is_ranked {
            self.recorder.disqualify();
        }
        Ok(())
    }
}
