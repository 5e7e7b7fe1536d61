//! `Run`: a simulation of any game, which is all that recorders, players and tools need to know.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;

use super::device::Rumble;
use super::{
    AnyGame, Feat, FullInput, FullInputs, Game, Ghost, Input, Inputs, Outcome, RestoreError, Setup,
    Simulation, StartError, View,
};
use crate::content::{Asset, Fact, Invalid, Written};
use crate::picture::{Picture, Sprite, Typeface};
use crate::sound::{Cue, Sample, Soundscape};
use crate::state::{DecodeError, EditError, Room, Snapshot, State, Tree};
use crate::time::Tick;

/// A run of some game. [`Simulation`] is the one implementation.
pub trait Run: Any + Send + Sealed {
    /// Which game it is.
    fn game(&self) -> AnyGame;

    /// How it was set up.
    fn setup(&self) -> &Setup;

    /// The canonical bytes of its content.
    fn content_bytes(&self) -> Vec<u8>;

    /// What the game says about its content.
    fn describe_content(&self) -> Vec<(&'static str, Fact)>;

    /// Its content as text, if the game has such a format.
    fn write_content(&self) -> Option<Written>;

    /// The sprites that showing it needs.
    fn sprites(&self) -> Vec<Sprite>;

    /// The game's own fonts.
    fn typefaces(&self) -> Vec<Typeface>;

    /// The level that was finished in the last step, if one was.
    fn feat(&self) -> Option<Feat>;

    /// Where the player is in a level that is played against the clock, if one is under way.
    fn ghost(&self) -> Option<Ghost>;

    /// The recordings that its music needs.
    fn assets(&self) -> Vec<Asset>;

    /// The files of the samples that it may play.
    fn sample_files(&self) -> Vec<Asset>;

    /// How many steps it has taken.
    fn tick(&self) -> Tick;

    /// The inputs of the last step.
    fn held(&self) -> &Inputs;

    /// The same with the game's named actions.
    fn held_full(&self) -> FullInputs;

    /// How it stands.
    fn outcome(&self) -> Outcome;

    /// Whether this is live play rather than a menu.
    fn is_live(&self) -> bool;

    /// Takes one step, with an input for each player. Missing inputs are idle. A run that is over
    /// stays as it is.
    fn step(&mut self, inputs: &[Input]);

    /// As [`step`](Self::step), and shows the run to `watcher` after each system, with its name.
    fn step_watched(&mut self, inputs: &[Input], watcher: &mut dyn FnMut(&'static str, &dyn Run));

    /// As [`step`](Self::step), with the game's named actions too. `step` leaves those at rest.
    fn step_full(&mut self, inputs: &[FullInput]);

    /// As [`step_watched`](Self::step_watched), with the game's named actions too.
    fn step_full_watched(
        &mut self,
        inputs: &[FullInput],
        watcher: &mut dyn FnMut(&'static str, &dyn Run),
    );

    /// The system that was running, if the last step panicked.
    fn interrupted_system(&self) -> Option<&'static str>;

    /// The synthesized sounds that the last step set off.
    fn cues(&self) -> &[Cue];

    /// The recorded sounds that the last step set off.
    fn samples_played(&self) -> &[Sample];

    /// Checks the game's invariants.
    fn check(&self) -> Result<(), Invalid>;

    /// Writes the whole state.
    fn save(&self, snapshot: &mut Snapshot);

    /// Writes the game's part of the state, without the tick and the held inputs.
    fn save_game(&self, snapshot: &mut Snapshot);

    /// The hash of the whole state. To hash without allocating, [`save`](Self::save) it.
    fn hash(&self) -> u64 {
        let mut snapshot = Snapshot::new();
        self.save(&mut snapshot);
        snapshot.hash()
    }

    /// Takes up a saved state, if it decodes and keeps the game's invariants.
    fn restore(&mut self, bytes: &[u8]) -> Result<(), RestoreError>;

    /// Takes up a state that this run, or a fork of it, has [saved](Self::save). It is the restore
    /// for rollback: it checks next to nothing, and reads into the memory that the state has now.
    /// If it fails, the state is part old and part new until a [`restore`](Self::restore).
    ///
    /// To go back 16 steps or fewer it allocates nothing, unless the game's own code has freed memory
    /// since: by dropping a list or a box, or by changing the keys of a map or a set. What was despawned
    /// or evicted is no such case, and nor is a state that was [replaced](crate::Step::replace_state).
    fn restore_own(&mut self, saved: &Snapshot) -> Result<(), RestoreError>;

    /// Another run of the same content and setup, at a saved state.
    fn fork(&self, bytes: &[u8]) -> Result<Box<dyn Run>, RestoreError>;

    /// A new run of the same content.
    fn restart(&self, setup: Setup) -> Result<Box<dyn Run>, StartError>;

    /// The state as named fields. The engine's own are `$tick`, `$held` and, if the game has any, `$actions`.
    fn tree(&self) -> Tree;

    /// The named fields of a saved state, even one from the middle of a step.
    fn tree_of(&self, bytes: &[u8]) -> Result<Tree, DecodeError>;

    /// As [`tree`](Self::tree), with lists cut short where there is no more `room`.
    fn tree_within(&self, room: Room) -> Tree;

    /// As [`tree_of`](Self::tree_of), with lists cut short where there is no more `room`.
    fn tree_of_within(&self, bytes: &[u8], room: Room) -> Result<Tree, DecodeError>;

    /// Sets one field. If that would make the state invalid, nothing changes.
    fn edit(&mut self, edit: &Edit) -> Result<(), EditError>;

    /// Replaces `picture` with the present frame.
    fn draw(&self, view: View, picture: &mut Picture);

    /// The same for a frame that is [`View::fraction`] of the way from the state that was
    /// [saved](Self::save) a tick `before`.
    fn draw_between(&self, before: &Snapshot, view: View, picture: &mut Picture);

    /// The sound that lasts at this tick.
    fn soundscape(&self, view: View) -> Soundscape;

    /// How hard a player's gamepad shakes at this tick.
    fn rumble(&self, player: u8) -> Rumble;

    /// The game's computer player, for a player counted from 0.
    fn bot(&self, player: u8) -> Option<Box<dyn AnyBot>>;
}

impl dyn Run {
    /// The run with its type, if it is a run of the game `G`.
    pub fn downcast<G: Game>(&self) -> Option<&Simulation<G>> {
        (self as &dyn Any).downcast_ref()
    }
}

/// Keeps [`Run`] free to grow.
pub trait Sealed {}

/// The [`Bot`](crate::Bot) of some game.
pub trait AnyBot: Send {
    /// Its input for the step after the `pending` ones. In a run of another game it is idle.
    fn play(&mut self, run: &dyn Run, pending: &[Input]) -> Input;

    /// The same with the game's named actions.
    fn play_full(&mut self, run: &dyn Run, pending: &[FullInput]) -> FullInput {
        self.play(run, &pending.iter().map(|it| it.input).collect::<Vec<_>>()).into()
    }

    /// See [`Bot::has_given_up`](crate::Bot::has_given_up).
    fn has_given_up(&self) -> bool {
        false
    }
}

/// A change to the state that no input made. It applies before the step from its tick.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The field, such as `turrets[3v1].angle`.
    pub path: String,
    /// Its new value, as the state tree shows it.
    pub value: String,
}
