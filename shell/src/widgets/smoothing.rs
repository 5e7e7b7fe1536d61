//! `Smoothing`: draws a run between its last two ticks, for a display that is faster than they are.

use dacapo_replay::Part;
use dacapo_sim::{Fx, Picture, Run, Snapshot, Tick, View};

use crate::context::Context;
use crate::error::Result;

#[derive(Default)]
pub struct Smoothing {
    before: Snapshot,
    /// The tick of that state, while the run is moving on from it.
    tick: Option<Tick>,
}

impl Smoothing {
    /// The run is about to take a step, or to try to.
    pub fn before_step(&mut self, run: &dyn Run, context: &Context) {
        self.tick = context.fraction.map(|_| run.tick());
        if self.tick.is_some() {
            run.save(&mut self.before);
        }
    }

    /// The run stands still, or has leapt.
    pub fn rest(&mut self) {
        self.tick = None;
    }

    /// Replaces `picture` with the run's, a `fraction` of the way through its last step.
    pub fn draw(
        &self,
        run: &dyn Run,
        mut view: View,
        fraction: Option<Fx>,
        context: &Context,
        picture: &mut Picture,
    ) -> Result<()> {
        let has_stepped = self.tick.is_some_and(|before| before + 1 == run.tick());
        let Some(fraction) = fraction.filter(|_| has_stepped) else {
            return context.draw_run(run, view, picture);
        };
        view.fraction = fraction.min(Fx::ONE);
        picture.set_metrics(context.renderer.metrics());
        Ok(Part::Draw.guard(run.tick(), || run.draw_between(&self.before, view, picture))?)
    }
}
