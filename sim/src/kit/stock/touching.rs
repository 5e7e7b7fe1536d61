//! The pairs that touched in the last step.

use alloc::vec::Vec;

use crate::state::{
    DecodeError, Decoder, EditError, Entity, Room, Sink, State, Tree, inspect_whole,
};

/// Who touched. Of two entities, the lower is first.
pub(super) type Pair = (Entity, Option<Entity>);

/// Some pairs, in order. As state it is a plain list of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Touching {
    pairs: Vec<Pair>,
    /// For each pair, whether it has been removed; it may end early. To close each gap at once would
    /// make a step with many removals quadratic.
    is_removed: Vec<bool>,
}

impl Touching {
    pub fn iter(&self) -> impl Iterator<Item = Pair> {
        let is_removed = self.is_removed.iter().chain(core::iter::repeat(&false));
        self.pairs.iter().zip(is_removed).filter(|(_, is_removed)| !**is_removed).map(|it| *it.0)
    }

    /// The new `pairs` must be in order.
    pub fn replace(&mut self, pairs: impl Iterator<Item = Pair>) {
        self.is_removed.clear();
        self.pairs.clear();
        self.pairs.extend(pairs);
    }

    pub fn remove(&mut self, pair: Pair) {
        if let Ok(index) = self.pairs.binary_search(&pair) {
            self.is_removed.resize(self.pairs.len(), false);
            self.is_removed[index] = true;
        }
    }
}

impl State for Touching {
    fn encode(&self, out: &mut impl Sink) {
        out.put_count(self.iter().count());
        self.iter().for_each(|pair| pair.encode(out));
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Vec::decode(from).map(|pairs| Self { pairs, is_removed: Vec::new() })
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        self.is_removed.clear();
        self.pairs.decode_in_place(from)
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.list::<Pair>(self.iter())
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        *self = Self { pairs: self.iter().collect(), is_removed: Vec::new() };
        self.pairs.edit(path, value)
    }
}
