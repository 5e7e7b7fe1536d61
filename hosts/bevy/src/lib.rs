//! Runs a Dacapo game inside Bevy: alone, online with rollback, or from a replay.
//!
//! Dacapo keeps the game's state, and Bevy shows it. Add a [`DacapoPlugin`], and insert a
//! [`Runner`] as non-send data whenever a game is to begin. Then:
//!
//! | To | Use, in a system |
//! |---|---|
//! | Give input | `ResMut<LocalInputs>` and, for named actions, `ResMut<LocalActions>`, before [`AdvanceRunner`] |
//! | Draw | `NonSend<Runner<G, E>>`, after it |
//! | Set off particles, rumble and sounds | `MessageReader` of [`Happened`], [`Retracted`], [`Cued`] and [`Played`] |
//! | Learn of a crash, a damaged replay or a peer who never came | `MessageReader<Failed>` |
//!
//! Removing the runner, or ending the app, completes its replay.

use std::marker::PhantomData;

use bevy_app::{App, Plugin, Update};
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
pub use dacapo_net::{GameEvent, Phase, Runner, RunnerError, ToFloat};
use dacapo_sim::input::{Actions, FullInput};
use dacapo_sim::sound::Sample;
use dacapo_sim::{Cue, Game, Inputs, PLAYERS_MAX};

/// Advances a `Runner<G, E>` once a frame, while there is one. It follows real time: to pause, call
/// [`Runner::set_paused`].
pub struct DacapoPlugin<G, E = ()>(PhantomData<fn() -> (G, E)>);

/// The set, in `Update`, in which the runner takes its ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AdvanceRunner;

/// What each player at this screen is doing. Online, only the first counts.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct LocalInputs(pub Inputs);

/// The same for the game's named actions.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct LocalActions(pub [Actions; PLAYERS_MAX as usize]);

/// One of the game's [own events](Runner::with_events). A rollback never repeats it.
#[derive(Message, Clone, Debug)]
pub struct Happened<E: Send + Sync + 'static>(pub GameEvent<E>);

/// An event that had [happened](Happened), and that a rollback has taken back.
#[derive(Message, Clone, Debug)]
pub struct Retracted<E: Send + Sync + 'static>(pub GameEvent<E>);

/// A synthesized sound that the game has set off.
#[derive(Message, Clone, Copy, Debug)]
pub struct Cued(pub Cue);

/// A recorded sound that the game has set off.
#[derive(Message, Clone, Copy, Debug)]
pub struct Played(pub Sample);

/// Why the runner has stopped.
#[derive(Message, Clone, Debug)]
pub struct Failed(pub RunnerError);

impl<G, E> Default for DacapoPlugin<G, E> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<G: Game, E: Clone + PartialEq + Send + Sync + 'static> Plugin for DacapoPlugin<G, E> {
    fn build(&self, app: &mut App) {
        app.init_resource::<LocalInputs>()
            .init_resource::<LocalActions>()
            .add_message::<Happened<E>>()
            .add_message::<Retracted<E>>()
            .add_message::<Cued>()
            .add_message::<Played>()
            .add_message::<Failed>()
            .add_systems(Update, advance::<G, E>.in_set(AdvanceRunner));
    }
}

fn advance<G: Game, E: Clone + PartialEq + Send + Sync + 'static>(
    runner: Option<NonSendMut<Runner<G, E>>>,
    time: Res<Time<Real>>,
    (inputs, actions): (Res<LocalInputs>, Res<LocalActions>),
    mut happened: MessageWriter<Happened<E>>,
    mut retracted: MessageWriter<Retracted<E>>,
    (mut cued, mut played): (MessageWriter<Cued>, MessageWriter<Played>),
    mut failed: MessageWriter<Failed>,
) {
    let Some(mut runner) = runner else { return };
    let held: Vec<_> =
        std::iter::zip(inputs.0, actions.0).map(|it| FullInput::new(it.0, it.1)).collect();
    if let Err(error) = runner.advance_full(time.elapsed(), &held) {
        failed.write(Failed(error));
    }
    happened.write_batch(runner.events().iter().cloned().map(Happened));
    retracted.write_batch(runner.retracted().iter().cloned().map(Retracted));
    cued.write_batch(runner.cues().iter().copied().map(Cued));
    played.write_batch(runner.samples().iter().copied().map(Played));
}
