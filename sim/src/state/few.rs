//! `Few`: a list that allocates only once it has more than two items.

use smallvec::SmallVec;

use super::{
    DecodeError, Decoder, EditError, Order, Room, Sink, State, Tree, decode_slice_in_place,
    encode_slice, inspect_whole,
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
        let count = from.count::<T>()?;
        from.nested(|from| (0..count).map(|_| T::decode(from)).collect()).map(Self)
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        let count = from.count::<T>()?;
        self.0.truncate(count);
        decode_slice_in_place(&mut self.0, from)?;
        (self.0.len()..count).try_for_each(|_| T::decode(from).map(|item| self.0.push(item)))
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
