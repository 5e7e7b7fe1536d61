//! `State` for arrays, lists, boxes and ordered maps.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::vec::Vec;

use super::snapshot::Slot;
use super::{DecodeError, Decoder, EditError, Key, Order, Room, Sink, State, Tree, inspect_whole};

/// Writes items with no count before them.
#[inline]
pub(crate) fn encode_slice<T: State>(items: &[T], out: &mut impl Sink) {
    encode_field(items, |item| item, out);
}

/// Writes one field of each item, with no count before them.
#[inline]
pub(crate) fn encode_field<T, F: State>(
    items: &[T],
    field: impl Fn(&T) -> &F,
    out: &mut impl Sink,
) {
    match F::SIZE {
        Some(0) => {}
        Some(size) => {
            let rules = out.rules();
            for piece in items.chunks(super::snapshot::PIECE_BYTES.div_ceil(size)) {
                let rooms = out.take(piece.len() * size).chunks_exact_mut(size);
                piece
                    .iter()
                    .zip(rooms)
                    .for_each(|(item, room)| field(item).encode(&mut Slot { room, rules }));
            }
        }
        None => items.iter().for_each(|item| field(item).encode(out)),
    }
}

fn decode_items<T: State>(from: &mut Decoder<'_>, count: usize) -> Result<Vec<T>, DecodeError> {
    from.nested(|from| {
        // Only for items of one size is the count known to be true before they are read.
        let mut items = Vec::with_capacity(T::SIZE.map_or(0, |_| count));
        for _ in 0..count {
            items.push(T::decode(from)?);
        }
        Ok(items)
    })
}

fn edit_item<T: State>(items: &mut [T], path: &[&str], value: &str) -> Result<(), EditError> {
    let item = path.first().and_then(|index| items.get_mut(index.parse::<usize>().ok()?));
    item.ok_or_else(|| EditError::at(path, value))?.edit(&path[1..], value)
}

impl<T: State, const N: usize> State for [T; N] {
    const SIZE: Option<usize> = match T::SIZE {
        Some(size) => Some(size * N),
        None => None,
    };

    #[inline]
    fn encode(&self, out: &mut impl Sink) {
        encode_slice(self, out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        decode_items(from, N)?.try_into().map_err(|_| from.invalid("an array of the wrong length"))
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.list::<T>(self)
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        edit_item(self, path, value)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        self.iter_mut().for_each(|item| item.obey(order));
    }
}

impl<T: State> State for Vec<T> {
    #[inline]
    fn encode(&self, out: &mut impl Sink) {
        out.put_count(self.len());
        encode_slice(self, out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let count = from.count::<T>()?;
        decode_items(from, count)
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.list::<T>(self)
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        edit_item(self, path, value)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        self.iter_mut().for_each(|item| item.obey(order));
    }
}

impl<T: State> State for VecDeque<T> {
    fn encode(&self, out: &mut impl Sink) {
        let (front, back) = self.as_slices();
        out.put_count(self.len());
        encode_slice(front, out);
        encode_slice(back, out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Vec::decode(from).map(Self::from)
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.list::<T>(self)
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        edit_item(self.make_contiguous(), path, value)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        self.iter_mut().for_each(|item| item.obey(order));
    }
}

impl<T: State> State for Box<T> {
    fn encode(&self, out: &mut impl Sink) {
        T::encode(self, out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        from.reserve(size_of::<T>() as u64)?;
        from.nested(T::decode).map(Self::new)
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        T::inspect_within(self, room)
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        T::edit(self, path, value)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        T::obey(self, order);
    }
}

impl<K: State + Ord, V: State> State for BTreeMap<K, V> {
    fn encode(&self, out: &mut impl Sink) {
        out.put_count(self.len());
        for (key, value) in self {
            key.encode(out);
            value.encode(out);
        }
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let entries = Vec::<(K, V)>::decode(from)?;
        if !entries.is_sorted_by(|a, b| a.0 < b.0) {
            return Err(from.invalid("keys out of order"));
        }
        Ok(entries.into_iter().collect())
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.keyed(self, |(key, value), room| (Key::item(key), value.inspect_within(room)))
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        let named = |key: &K| path.first() == Some(&Key::item(key).name());
        let entry = self.iter_mut().find(|(key, _)| named(key));
        entry.ok_or_else(|| EditError::at(path, value))?.1.edit(&path[1..], value)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        self.values_mut().for_each(|value| value.obey(order));
    }
}

impl<T: State + Ord> State for BTreeSet<T> {
    fn encode(&self, out: &mut impl Sink) {
        out.put_count(self.len());
        self.iter().for_each(|item| item.encode(out));
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Ok(BTreeMap::<T, ()>::decode(from)?.into_keys().collect())
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.list::<T>(self)
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }
}
