//! `Turn` and `FullTurn`: all that drives one step.

use dacapo_sim::input::{FullInput, FullInputs};
use dacapo_sim::{Edit, Input, Inputs, Run, Tick};

use crate::guard::guarded;
use crate::{Crash, CrashCause, Fault, Part};

/// The inputs and the edits of one tick. It has no room for a game's named actions: for those, use a
/// [`FullTurn`] and the functions that have `full` in their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// An input for each player.
    pub inputs: Inputs,
    /// Changes to make before the step. Ordinary play has none.
    pub edits: Vec<Edit>,
}

/// The inputs, the named actions and the edits of one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FullTurn {
    /// All that each player does.
    pub inputs: FullInputs,
    /// Changes to make before the step. Ordinary play has none.
    pub edits: Vec<Edit>,
}

impl Turn {
    /// Makes the edits, takes the step and checks the game's invariants. A panic in the game is
    /// returned as [`Fault::Crashed`], and the run must then be restored before it is used again.
    pub fn apply(&self, run: &mut dyn Run) -> Result<(), Fault> {
        FullTurn::from(self.clone()).apply(run)
    }
}

impl FullTurn {
    /// As [`Turn::apply`].
    pub fn apply(&self, run: &mut dyn Run) -> Result<(), Fault> {
        self.make_edits(run)?;
        checked_step(run, |run| run.step_full(&self.inputs))
    }

    /// The same with the game's named actions left out.
    pub fn without_actions(self) -> Turn {
        Turn { inputs: self.inputs.map(|it| it.input), edits: self.edits }
    }

    pub(crate) fn make_edits(&self, run: &mut dyn Run) -> Result<(), Fault> {
        let tick = run.tick();
        self.edits.iter().try_for_each(|edit| {
            let made = guarded(tick + 1, || run.edit(edit))?;
            made.map_err(|error| Fault::BadEdit { tick, path: edit.path.clone(), error })
        })
    }
}

/// Runs `step`, and then the game's invariants, under guard.
pub(crate) fn checked_step(
    run: &mut dyn Run,
    step: impl FnOnce(&mut dyn Run),
) -> Result<(), Fault> {
    checked(run.tick() + 1, run, step)
}

/// Runs `work`, which leads to `tick`, and then the game's invariants, under guard.
pub(crate) fn checked(
    tick: Tick,
    run: &mut dyn Run,
    work: impl FnOnce(&mut dyn Run),
) -> Result<(), Fault> {
    let checked = guarded(tick, || {
        work(run);
        // Callers go on to ask for the outcome, so any panic in that belongs to this step.
        run.outcome();
        run.check()
    });
    match checked {
        Ok(Ok(())) => Ok(()),
        Ok(Err(broken)) => {
            let cause = CrashCause::Invariant(broken.0);
            Err(Crash { tick, part: Part::Rules, system: None, cause }.into())
        }
        Err(crash) => Err(Crash { system: run.interrupted_system(), ..crash }.into()),
    }
}

impl From<Inputs> for Turn {
    fn from(inputs: Inputs) -> Self {
        Self { inputs, edits: Vec::new() }
    }
}

/// The first player's input, with the others idle.
impl From<Input> for Turn {
    fn from(input: Input) -> Self {
        [input, Input::IDLE, Input::IDLE, Input::IDLE].into()
    }
}

impl From<FullInputs> for FullTurn {
    fn from(inputs: FullInputs) -> Self {
        Self { inputs, edits: Vec::new() }
    }
}

impl From<Turn> for FullTurn {
    fn from(Turn { inputs, edits }: Turn) -> Self {
        Self { inputs: inputs.map(FullInput::from), edits }
    }
}
