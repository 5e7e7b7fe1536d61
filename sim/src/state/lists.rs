//! Writes and reads the items of a list. Those of one known size go in one sweep.

use alloc::vec::Vec;

use super::snapshot::PIECE_BYTES;
use super::{DecodeError, Decoder, Sink, Slot, State};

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
            for piece in items.chunks(PIECE_BYTES.div_ceil(size)) {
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

/// Reads this many items.
pub(super) fn decode_items<T: State>(
    from: &mut Decoder<'_>,
    count: usize,
) -> Result<Vec<T>, DecodeError> {
    from.nested(|from| {
        // Only for items of one size is the count known to be true before they are read.
        let mut items = Vec::with_capacity(T::SIZE.map_or(0, |_| count));
        for _ in 0..count {
            items.push(T::decode(from)?);
        }
        Ok(items)
    })
}

/// Reads over each item.
#[inline]
pub(crate) fn decode_slice_in_place<T: State>(
    items: &mut [T],
    from: &mut Decoder<'_>,
) -> Result<(), DecodeError> {
    match T::SIZE {
        Some(size @ 1..) => {
            // With a decoder for each item, the compiler sees its length and drops every bounds check.
            let pieces = from.take(items.len() * size)?.chunks_exact(size);
            let mut pairs = items.iter_mut().zip(pieces);
            pairs.try_for_each(|(item, bytes)| item.decode_in_place(&mut from.of_part(bytes)))
        }
        _ => items.iter_mut().try_for_each(|item| item.decode_in_place(from)),
    }
}

/// Makes a list that of the next `count` items, reading over those that it has.
#[inline]
pub(crate) fn decode_list_in_place<T: State>(
    items: &mut Vec<T>,
    count: usize,
    from: &mut Decoder<'_>,
) -> Result<(), DecodeError> {
    items.truncate(count);
    decode_slice_in_place(items, from)?;
    while items.len() < count {
        items.push(T::decode(from)?);
    }
    Ok(())
}
