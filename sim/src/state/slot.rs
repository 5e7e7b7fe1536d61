//! Writes a value of known size into room that is taken for it in one piece.

use super::{Sink, State};

/// A larger value is written field by field, so that a sink need not find room for all of it.
pub(super) const SLOT_BYTES_MAX: usize = 256;

/// The room for one value of known size. The compiler sees its length, and drops every bounds check.
pub struct Slot<'a> {
    pub(super) room: &'a mut [u8],
    pub(super) rules: u16,
}

impl<'a> Slot<'a> {
    /// Whether the size of a `T` is known, and small.
    pub const fn suits<T: State>() -> bool {
        matches!(T::SIZE, Some(1..=SLOT_BYTES_MAX))
    }

    /// The next bytes of `out`, for a type that [`suits`](Self::suits).
    #[inline]
    pub fn take_for<T: State>(out: &'a mut impl Sink) -> Self {
        Self { rules: out.rules(), room: out.take(T::SIZE.unwrap_or(0)) }
    }
}

impl Sink for Slot<'_> {
    #[inline]
    fn rules(&self) -> u16 {
        self.rules
    }

    #[inline]
    fn take(&mut self, len: usize) -> &mut [u8] {
        let (taken, rest) = core::mem::take(&mut self.room).split_at_mut(len);
        self.room = rest;
        taken
    }
}

/// Within [`State::encode`], runs the code that writes the fields to `out`. If `Self` suits a [`Slot`], then
/// `out` is one there: each field would otherwise have to wait for the sink to count the one before.
#[doc(hidden)]
#[macro_export]
macro_rules! __in_one_piece {
    ($out:ident, $write_fields:block) => {
        if const { $crate::state::Slot::suits::<Self>() } {
            let $out = &mut $crate::state::Slot::take_for::<Self>($out);
            $write_fields
        } else $write_fields
    };
}
pub use __in_one_piece as in_one_piece;
