//! `State` for arrays, lists, boxes and ordered maps.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::lists::{decode_items, decode_list_in_place, decode_slice_in_place, encode_slice};
use super::{DecodeError, Decoder, EditError, Key, Order, Room, Sink, State, Tree, inspect_whole};

/// An array up to this size is read with no allocation.
const STACK_BYTES_MAX: usize = 1024;

fn decode_on_stack<T: State, const N: usize>(
    from: &mut Decoder<'_>,
) -> Result<Option<[T; N]>, DecodeError> {
    let items: SmallVec<[T; N]> = from.nested(|from| (0..N).map(|_| T::decode(from)).collect())?;
    Ok(items.into_inner().ok())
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
        let items = if const { size_of::<Self>() <= STACK_BYTES_MAX } {
            decode_on_stack(from)?
        } else {
            decode_items(from, N)?.try_into().ok()
        };
        items.ok_or_else(|| from.invalid("an array of the wrong length"))
    }

    #[inline]
    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        decode_slice_in_place(self, from)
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

    #[inline]
    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        let count = from.count::<T>()?;
        decode_list_in_place(self, count, from)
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

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        let mut items = Vec::from(core::mem::take(self));
        let read = items.decode_in_place(from);
        *self = items.into();
        read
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

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        T::decode_in_place(self, from)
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

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        let start = from.clone();
        let mut is_same = from.count::<(K, V)>()? == self.len();
        for (key, value) in self.iter_mut() {
            is_same = is_same && from.take_value(key);
            if is_same {
                value.decode_in_place(from)?;
            }
        }
        // A tree cannot keep its memory for other keys.
        if !is_same {
            *from = start;
            *self = Self::decode(from)?;
        }
        Ok(())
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

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        if !from.take_value(self) {
            *self = Self::decode(from)?;
        }
        Ok(())
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.list::<T>(self)
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }
}
