//! `Journal`: the last steps of a live run, as they really went.

use std::collections::VecDeque;

use dacapo_sim::input::{FullInput, FullInputs};
use dacapo_sim::state::Tree;
use dacapo_sim::{Inputs, Run, Snapshot, Tick};

use super::Trace;
use crate::Fault;
use crate::guard::guarded;
use crate::turn::checked_step;

/// A state up to this size is saved after each system too, which takes a few microseconds.
const SMALL_STATE_BYTES: usize = 16 << 10;

/// Keeps the state at each tick that it has not been told to forget.
///
/// A desync may not happen again when its inputs are simulated again: the cause can lie outside the
/// state. So a trace of one is made from this. It holds what each system made of a small state. A
/// large one is saved only once a tick, and its systems are run again when a trace is asked for.
#[derive(Debug)]
#[doc(hidden)]
pub struct Journal {
    /// For each tick from `first` on. It is never empty.
    pages: VecDeque<Page>,
    first: Tick,
    spare: Vec<Snapshot>,
}

/// A state, and the step that led to it.
#[derive(Debug)]
struct Page {
    inputs: FullInputs,
    /// Empty if the state before the step was large.
    systems: Vec<(&'static str, Snapshot)>,
    state: Snapshot,
    hash: u64,
}

impl Journal {
    /// Begins with the run as it stands.
    pub fn new(run: &dyn Run) -> Self {
        let mut journal = Self { pages: VecDeque::new(), first: run.tick(), spare: Vec::new() };
        journal.add_page(run, run.held_full(), Vec::new());
        journal
    }

    /// Steps a run that is not over, as [`Turn::apply`](crate::Turn::apply) does, and keeps the step.
    pub fn step(&mut self, run: &mut dyn Run, inputs: Inputs) -> Result<(), Fault> {
        self.step_full(run, inputs.map(FullInput::from))
    }

    /// The same with the game's named actions.
    pub fn step_full(&mut self, run: &mut dyn Run, inputs: FullInputs) -> Result<(), Fault> {
        let mut systems = Vec::new();
        if is_small(self.snapshot()) {
            let mut keep = |system, run: &dyn Run| systems.push((system, self.save(run)));
            checked_step(run, |run| run.step_full_watched(&inputs, &mut keep))?;
        } else {
            checked_step(run, |run| run.step_full(&inputs))?;
        }
        self.add_page(run, inputs, systems);
        Ok(())
    }

    /// The last tick that it holds.
    pub fn tick(&self) -> Tick {
        self.first + (self.pages.len() as u32 - 1)
    }

    /// The state at that tick.
    pub fn state(&self) -> &[u8] {
        self.snapshot().bytes()
    }

    /// The same, for [`Run::restore_own`].
    pub fn snapshot(&self) -> &Snapshot {
        &self.pages[self.pages.len() - 1].state
    }

    /// The state's hash at a tick that it holds.
    pub fn hash(&self, tick: Tick) -> Option<u64> {
        self.page(tick).map(|page| page.hash)
    }

    /// Lets go of the ticks before this one, but never of the last.
    pub fn forget_before(&mut self, tick: Tick) {
        while self.first < tick.min(self.tick())
            && let Some(Page { systems, state, .. }) = self.pages.pop_front()
        {
            self.spare.extend(systems.into_iter().map(|(_, state)| state).chain([state]));
            self.first = self.first + 1;
        }
    }

    /// The step of `run` that led to `tick`, if it holds that.
    pub fn trace(&self, run: &dyn Run, tick: Tick) -> Option<Trace> {
        let tree = |state: &Snapshot| match guarded(tick, || run.tree_of(state.bytes())) {
            Ok(Ok(tree)) => tree,
            _ => Tree::leaf(&"a state that cannot be read back"),
        };
        let before = self.page(tick - 1)?;
        let page = self.page(tick)?;
        let mut trace = Trace::begin_with(run, tick - 1, tree(&before.state));
        if tick > Tick::ZERO {
            let redone = (!is_small(&before.state)).then(|| step_again(run, before, &page.inputs));
            let systems = redone.as_ref().unwrap_or(&page.systems);
            let systems = systems.iter().map(|(system, state)| (*system, tree(state)));
            trace.add_past_step(&page.inputs.into(), systems, tree(&page.state));
        }
        Some(trace)
    }

    fn page(&self, tick: Tick) -> Option<&Page> {
        self.pages.get(tick.0.checked_sub(self.first.0)? as usize)
    }

    fn save(&mut self, run: &dyn Run) -> Snapshot {
        let mut state = self.spare.pop().unwrap_or_default();
        run.save(&mut state);
        state
    }

    fn add_page(
        &mut self,
        run: &dyn Run,
        inputs: FullInputs,
        systems: Vec<(&'static str, Snapshot)>,
    ) {
        let state = self.save(run);
        self.pages.push_back(Page { inputs, systems, hash: state.hash(), state });
    }
}

fn is_small(state: &Snapshot) -> bool {
    state.bytes().len() <= SMALL_STATE_BYTES
}

/// The state after each system, when a copy of the run takes the step from a page once more. If the
/// copy crashes, these are the systems that it got through.
fn step_again(run: &dyn Run, from: &Page, inputs: &FullInputs) -> Vec<(&'static str, Snapshot)> {
    let mut systems = Vec::new();
    let mut keep = |system, run: &dyn Run| {
        let mut state = Snapshot::new();
        run.save(&mut state);
        systems.push((system, state));
    };
    let _ = guarded(run.tick(), || {
        run.fork(from.state.bytes()).map(|mut copy| copy.step_full_watched(inputs, &mut keep))
    });
    systems
}
