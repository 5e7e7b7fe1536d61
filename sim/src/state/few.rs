//! `Few`: a list that allocates only once it has more than two items.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::{
    DecodeError, Decoder, EditError, Order, Room, Sink, State, Tree, encode_slice, inspect_whole,
};

/// Its bytes are those of a `Vec`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Few<T>(pub SmallVec<[T; 2]>);

impl<T> Default for Few<T> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<T: State> State for Few<T> {
    fn encode(&self, out: &mut impl Sink) {
        out.put_count(self.0.len());
        encode_slice(&self.0, out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Vec::decode(from).map(|items| Self(items.into()))
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.list::<T>(self.0.iter())
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        let item = path.first().and_then(|name| self.0.get_mut(name.parse::<usize>().ok()?));
        item.ok_or_else(|| EditError::at(path, value))?.edit(&path[1..], value)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        self.0.iter_mut().for_each(|item| item.obey(order));
    }
}
