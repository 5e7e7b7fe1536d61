//! Systems, and what they see of the step that they run in.

use alloc::vec::Vec;

use super::commands::Commands;
use super::replaced::Replaced;
use super::{Action, ActionValue, Actions, Button, Game, Input, Inputs, Setup};
use crate::math::{Fx, Vec2};
use crate::sound::{Cue, Sample};
use crate::state::{Command, Entity};
use crate::time::Tick;

/// One rule of a game. Its name appears in traces and in reports of desyncs.
pub struct System<G: Game> {
    /// What reports call it.
    pub name: &'static str,
    /// What it does.
    pub run: fn(&mut G, &mut Step<G>),
}

/// A list of [`System`]s, each named after its function.
#[macro_export]
macro_rules! systems {
    ($($system:path),* $(,)?) => {
        &[$($crate::System { name: ::core::stringify!($system), run: $system }),*]
    };
}

/// The step from one tick to the next, as a system sees it.
pub struct Step<'a, G: Game> {
    /// The game's content.
    pub content: &'a G::Content,
    /// The run's setup. Branch on its rules version to keep old replays playing.
    pub setup: &'a Setup,
    /// The tick that this step leaves.
    pub tick: Tick,
    pub(crate) inputs: &'a Inputs,
    pub(crate) inputs_before: &'a Inputs,
    pub(crate) actions: &'a [Actions],
    pub(crate) actions_before: &'a [Actions],
    pub(crate) commands: &'a mut Commands,
    pub(crate) replaced: &'a mut Replaced<G>,
    pub(crate) cues: &'a mut Vec<Cue>,
    pub(crate) samples: &'a mut Vec<Sample>,
}

impl<G: Game> Step<'_, G> {
    /// What a player is doing. Players count from 0, and an absent one is idle.
    pub fn input(&self, player: u8) -> Input {
        self.inputs.get(usize::from(player)).copied().unwrap_or_default()
    }

    /// Whether a player holds `button` now, and did not on the step before.
    pub fn pressed(&self, player: u8, button: Button) -> bool {
        self.input(player).holds(button) && !self.held_before(player, button)
    }

    /// Whether a player held `button` on the step before, and does not now.
    pub fn released(&self, player: u8, button: Button) -> bool {
        !self.input(player).holds(button) && self.held_before(player, button)
    }

    /// How far a player pushes one of the game's named actions. Under rules that lack it, it is at rest.
    ///
    /// # Panics
    /// If the game has not [declared](crate::About::actions) it. So do the next two.
    #[track_caller]
    pub fn action(&self, player: u8, action: &Action) -> ActionValue {
        value_in::<G>(self.actions, player, action)
    }

    /// Whether a player pushes an action now, and did not on the step before.
    #[track_caller]
    pub fn action_pressed(&self, player: u8, action: &Action) -> bool {
        self.action(player, action).is_down()
            && !value_in::<G>(self.actions_before, player, action).is_down()
    }

    /// Whether a player pushed an action on the step before, and does not now.
    #[track_caller]
    pub fn action_released(&self, player: u8, action: &Action) -> bool {
        !self.action(player, action).is_down()
            && value_in::<G>(self.actions_before, player, action).is_down()
    }

    /// Removes an entity from the registry and from every store, when this system ends.
    pub fn despawn(&mut self, entity: Entity) {
        self.commands.push(Command::Despawn { entity });
    }

    /// Whether this system has despawned `entity` already.
    pub fn has_despawned(&self, entity: Entity) -> bool {
        self.commands.has_despawned(entity)
    }

    /// Adds `velocity` to an entity's [`Body`](crate::Body), when this system ends.
    pub fn push(&mut self, entity: Entity, velocity: Vec2) {
        self.commands.push(Command::Push { entity, velocity });
    }

    /// Adds `speed` in the direction of a point to an entity's [`Body`](crate::Body), when this
    /// system ends.
    pub fn pull(&mut self, entity: Entity, toward: Vec2, speed: Fx) {
        self.commands.push(Command::Pull { entity, toward, speed });
    }

    /// Does `*game = next`, as for a new round or level. The old state is kept for a few steps, so
    /// that a rollback to it has nothing to allocate.
    pub fn replace_state(&mut self, game: &mut G, next: G) {
        self.replaced.keep(self.tick, core::mem::replace(game, next));
    }

    /// Plays a synthesized sound once.
    pub fn cue(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    /// Plays a recorded sound once. Its file must be among the game's [samples](Game::samples).
    pub fn play(&mut self, sample: Sample) {
        self.samples.push(sample);
    }

    fn held_before(&self, player: u8, button: Button) -> bool {
        self.inputs_before.get(usize::from(player)).is_some_and(|input| input.holds(button))
    }
}

#[track_caller]
fn value_in<G: Game>(actions: &[Actions], player: u8, action: &Action) -> ActionValue {
    let place = G::ABOUT.place_of(action);
    actions.get(usize::from(player)).map_or(ActionValue::REST, |it| it.values()[place])
}
