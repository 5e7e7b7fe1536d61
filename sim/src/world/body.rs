//! The component that push and pull commands act on.

use crate::math::Vec2;
use crate::state::{Command, DecodeError, Decoder, EditError, Order, Sink, State, Tree};
use crate::time::TICKS_PER_SECOND;

/// Where an entity is and how it moves. Pushes and pulls reach it as a component, or as a field of
/// one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Body {
    /// Where it is.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
}

impl Body {
    /// A body at rest.
    pub const fn at(position: Vec2) -> Self {
        Self { position, velocity: Vec2::ZERO }
    }

    /// Moves it for one tick.
    pub fn advance(&mut self) {
        self.position += self.velocity / TICKS_PER_SECOND as i32;
    }
}

impl State for Body {
    const SIZE: Option<usize> = <(Vec2, Vec2)>::SIZE;

    #[inline]
    fn encode(&self, out: &mut impl Sink) {
        (self.position, self.velocity).encode(out);
    }

    #[inline]
    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        State::decode(from).map(|(position, velocity)| Self { position, velocity })
    }

    #[inline]
    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        self.position.decode_in_place(from)?;
        self.velocity.decode_in_place(from)
    }

    fn inspect(&self) -> Tree {
        Tree::record(
            "",
            [("position", self.position.inspect()), ("velocity", self.velocity.inspect())],
        )
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        match path {
            ["position", rest @ ..] => self.position.edit(rest, value),
            ["velocity", rest @ ..] => self.velocity.edit(rest, value),
            _ => Err(EditError::at(path, value)),
        }
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        match order {
            Order::ApplyToOwner(&Command::Push { velocity, .. }) => self.velocity += velocity,
            Order::ApplyToOwner(&Command::Pull { toward, speed, .. }) => {
                self.velocity += (toward - self.position).with_length(speed);
            }
            _ => {}
        }
    }
}
