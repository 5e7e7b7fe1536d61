//! What a player does with a game's named actions in one tick, and that together with their `Input`.

use core::marker::PhantomData;

use super::{Action, ActionKind, Game, Input, PLAYERS_MAX};
use crate::math::{Fx, Vec2, vec2};
use crate::state::{DecodeError, Decoder, EditError, Key, Sink, State, Tree};

/// One tick's input and actions for each player.
pub type FullInputs = [FullInput; PLAYERS_MAX as usize];

/// All that one player does in a tick. The default is idle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FullInput {
    /// What every game has.
    pub input: Input,
    /// What this game has declared.
    pub actions: Actions,
}

/// A value for each of a game's actions, in the order in which it declares them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions([ActionValue; Action::MAX]);

/// How far an action is pushed. Each part runs from -127 to 127, and only a stick uses both.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActionValue {
    /// To the right, or toward more.
    pub x: i8,
    /// Down the screen.
    pub y: i8,
}

/// The actions of the last step, as a part of the state. For a game that has none, it has no bytes.
pub(super) struct HeldActions<G>(pub [Actions; PLAYERS_MAX as usize], PhantomData<fn() -> G>);

impl FullInput {
    /// Both together.
    pub const fn new(input: Input, actions: Actions) -> Self {
        Self { input, actions }
    }
}

impl From<Input> for FullInput {
    fn from(input: Input) -> Self {
        Self::new(input, Actions::NONE)
    }
}

impl Actions {
    /// Nothing pushed.
    pub const NONE: Self = Self([ActionValue::REST; Action::MAX]);

    /// These values for some actions of the game `G`, and the rest at rest.
    ///
    /// # Panics
    /// If the game has not declared one of them.
    #[track_caller]
    pub fn of<G: Game>(values: impl IntoIterator<Item = (Action, ActionValue)>) -> Self {
        let mut actions = Self::NONE;
        for (action, value) in values {
            actions.0[G::ABOUT.place_of(&action)] = value;
        }
        actions
    }

    /// The values, by the places of their actions.
    pub fn values(&self) -> &[ActionValue] {
        &self.0
    }

    /// The same, to change.
    pub fn values_mut(&mut self) -> &mut [ActionValue] {
        &mut self.0
    }

    /// Only what the `declared` actions can be.
    pub(super) fn fitted(&self, declared: &[Action]) -> Self {
        let mut fitted = Self::NONE;
        for ((own, given), action) in fitted.0.iter_mut().zip(self.0).zip(declared) {
            *own = given.fitted(action.kind);
        }
        fitted
    }
}

impl ActionValue {
    /// Not pushed.
    pub const REST: Self = Self { x: 0, y: 0 };
    /// A button that is down, or a trigger or an axis at its most.
    pub const FULL: Self = Self { x: 127, y: 0 };

    /// That of a trigger or an axis, from -1 to 1.
    pub fn by(amount: Fx) -> Self {
        Self::toward(Vec2::new(amount, Fx::ZERO))
    }

    /// That of a stick. Each part runs from -1 to 1.
    pub fn toward(direction: Vec2) -> Self {
        let part = |it: Fx| (it.clamp(-Fx::ONE, Fx::ONE) * 127).round() as i8;
        Self { x: part(direction.x), y: part(direction.y) }
    }

    /// Whether it is pushed at all.
    pub fn is_down(self) -> bool {
        self != Self::REST
    }

    /// How far a trigger or an axis is pushed, from -1 to 1.
    pub fn amount(self) -> Fx {
        Fx::ratio(self.x.max(-127).into(), 127)
    }

    /// Where a stick points. It is never longer than 1.
    pub fn direction(self) -> Vec2 {
        (vec2(self.x.into(), self.y.into()) / 127).limited(Fx::ONE)
    }

    /// The nearest value that an action of this kind can have. It is what the rules are given.
    pub fn fitted(self, kind: ActionKind) -> Self {
        match kind {
            ActionKind::Button if self.x > 0 => Self::FULL,
            ActionKind::Button => Self::REST,
            ActionKind::Trigger => Self { x: self.x.max(0), y: 0 },
            ActionKind::Axis => Self { x: self.x.max(-127), y: 0 },
            ActionKind::Stick => Self { x: self.x.max(-127), y: self.y.max(-127) },
        }
    }
}

impl<G> HeldActions<G> {
    pub fn new(actions: [Actions; PLAYERS_MAX as usize]) -> Self {
        Self(actions, PhantomData)
    }
}

impl<G> Clone for HeldActions<G> {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl<G: Game> State for HeldActions<G> {
    fn encode(&self, out: &mut impl Sink) {
        let count = G::ABOUT.actions_in(out.rules()).len();
        self.0.iter().flat_map(|actions| &actions.0[..count]).for_each(|value| value.encode(out));
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let count = G::ABOUT.actions_in(from.rules()).len();
        let mut held = Self::new(Default::default());
        for value in held.0.iter_mut().flat_map(|actions| &mut actions.0[..count]) {
            *value = ActionValue::decode(from)?;
        }
        Ok(held)
    }

    fn inspect(&self) -> Tree {
        Tree::list(self.0.iter().map(|actions| {
            let named = G::ABOUT.actions.iter().zip(&actions.0);
            Tree::keyed(
                named.map(|(action, value)| (Key::Field(action.name.into()), value.inspect())),
            )
        }))
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }
}
