//! The sync test, which finds state that a snapshot misses.

use dacapo_sim::picture::Size;
use dacapo_sim::state::Room;
use dacapo_sim::{Picture, Run, Snapshot, Tick, View};

use crate::guard::guarded;
use crate::turn::checked_step;
use crate::{Divergence, Fault, FullTurn, Part, Turn};

/// Takes every step twice: once as usual, and once in a copy that was restored from bytes. Whatever
/// makes the two differ would desync a rollback or a seek.
pub struct SyncTest {
    before: Snapshot,
    /// The state after each system of the first pass. Only the first `systems` are this step's.
    stages: Vec<Snapshot>,
    systems: usize,
    second: Snapshot,
    picture: Picture,
}

impl SyncTest {
    /// A sync test for any run.
    pub fn new() -> Self {
        let picture = Picture::new(Size::new(1, 1));
        Self {
            before: Snapshot::new(),
            stages: Vec::new(),
            systems: 0,
            second: Snapshot::new(),
            picture,
        }
    }

    /// As [`Turn::apply`], and fails with [`Fault::Diverged`] if the second pass differs.
    ///
    /// The run is drawn between the passes, which shows up a `draw` that panics, or that touches
    /// something which the systems read.
    pub fn apply(&mut self, turn: &Turn, run: &mut dyn Run) -> Result<(), Fault> {
        self.apply_full(&turn.clone().into(), run)
    }

    /// The same with the game's named actions.
    pub fn apply_full(&mut self, turn: &FullTurn, run: &mut dyn Run) -> Result<(), Fault> {
        turn.make_edits(run)?;
        let tick = run.tick() + 1;
        run.save(&mut self.before);
        self.first_pass(turn, run)?;
        Part::Draw.guard(tick, || run.draw(View::default(), &mut self.picture))?;
        Part::Sound.guard(tick, || run.soundscape(View::default()))?;
        for player in 0..run.setup().players() {
            Part::Sound.guard(tick, || run.rumble(player))?;
        }
        let twin = guarded(tick, || run.fork(self.before.bytes()))?;
        let mut twin = twin.map_err(|error| {
            Divergence::new(tick - 1, format!("it cannot be restored: {error}"))
        })?;
        self.second_pass(turn, &mut *twin, tick)?;
        self.roll_back(&mut *twin, tick - 1)
    }

    /// Takes the twin back to the state before its step, in the way that online play does.
    fn roll_back(&mut self, twin: &mut dyn Run, tick: Tick) -> Result<(), Fault> {
        let restored =
            guarded(tick, || twin.restore_own(&self.before).map(|()| twin.save(&mut self.second)))?;
        if restored.is_ok() && self.second.bytes() == self.before.bytes() {
            return Ok(());
        }
        let cause = "the state changes when it is restored in place (saved against restored)";
        Err(divergence(&self.before, twin, tick, cause).into())
    }

    fn first_pass(&mut self, turn: &FullTurn, run: &mut dyn Run) -> Result<(), Fault> {
        self.systems = 0;
        let mut keep = |_: &'static str, run: &dyn Run| {
            if self.stages.len() == self.systems {
                self.stages.push(Snapshot::new());
            }
            run.save(&mut self.stages[self.systems]);
            self.systems += 1;
        };
        checked_step(run, |run| run.step_full_watched(&turn.inputs, &mut keep))
    }

    fn second_pass(
        &mut self,
        turn: &FullTurn,
        twin: &mut dyn Run,
        tick: Tick,
    ) -> Result<(), Fault> {
        let mut differs = |first: &Snapshot, twin: &dyn Run, tick, cause: &str| {
            twin.save(&mut self.second);
            (self.second.bytes() != first.bytes()).then(|| divergence(first, twin, tick, cause))
        };
        let cause = "the state changes on its way through bytes (saved against restored)";
        if let Some(divergence) = differs(&self.before, twin, tick - 1, cause) {
            return Err(divergence.into());
        }

        let cause = "the step gives another state when it is run again from restored bytes (first against second)";
        let mut stages = self.stages[..self.systems].iter();
        let mut found = None;
        let mut compare = |system: &'static str, twin: &dyn Run| {
            if found.is_none() {
                let divergence = match stages.next() {
                    Some(first) => differs(first, twin, tick, cause),
                    None => Some(Divergence::new(tick, cause)),
                };
                found = divergence.map(|it| Divergence { system: Some(system.into()), ..it });
            }
        };
        let stepped = checked_step(twin, |twin| twin.step_full_watched(&turn.inputs, &mut compare));
        match found {
            Some(divergence) => Err(divergence.into()),
            None if stepped.is_ok() && stages.next().is_some() => {
                Err(Divergence::new(tick, cause).into())
            }
            None => stepped,
        }
    }
}

/// How the twin differs from a state that it should have, field by field if that can be read.
fn divergence(expected: &Snapshot, twin: &dyn Run, tick: Tick, cause: &str) -> Divergence {
    let divergence = Divergence::new(tick, cause);
    match twin.tree_of_within(expected.bytes(), Room::default()) {
        Ok(expected) => divergence.between(&expected, &twin.tree_within(Room::default())),
        Err(_) => divergence,
    }
}

impl Default for SyncTest {
    fn default() -> Self {
        Self::new()
    }
}
