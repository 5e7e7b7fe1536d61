//! Typed messages from one system to those after it.

use alloc::vec::Vec;

use crate::state::{
    DecodeError, Decoder, EditError, Order, Room, Sink, State, Tree, inspect_whole,
};

/// What has happened in this step, in the order sent. Keep one in the state for each type of event.
///
/// Any number of later systems can read it, and so can `draw`. It empties as the next step begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Events<T>(Vec<T>);

impl<T> Events<T> {
    /// No events.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds an event after those already sent.
    pub fn send(&mut self, event: T) {
        self.0.push(event);
    }

    /// This step's events so far.
    pub fn read(&self) -> &[T] {
        &self.0
    }
}

impl<T> Default for Events<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: State> State for Events<T> {
    fn encode(&self, out: &mut impl Sink) {
        self.0.encode(out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Vec::decode(from).map(Self)
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        self.0.decode_in_place(from)
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        self.0.inspect_within(room)
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        if let Order::BeginStep = order {
            self.0.clear();
        }
    }
}
