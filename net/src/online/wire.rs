//! One machine's input as ggrs sends it. Each of its seats has the eight bytes of `Input`, and then two
//! for each named action that a game could have.
//!
//! The zeros at the end are left off. So one player of a game that has no actions sends eight bytes.

use std::fmt;

use dacapo_sim::input::{Action, ActionValue, FullInput};
use dacapo_sim::{PLAYERS_MAX, state};
use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub const INPUT_BYTES_MIN: usize = 8;
pub const SEAT_BYTES: usize = INPUT_BYTES_MIN + 2 * Action::MAX;
pub const INPUT_BYTES_MAX: usize = SEAT_BYTES * PLAYERS_MAX as usize;

#[derive(Clone, Copy, PartialEq)]
pub struct WireInput([u8; INPUT_BYTES_MAX]);

impl WireInput {
    pub fn new(seats: &[FullInput]) -> Self {
        let mut bytes = seats.iter().flat_map(write_seat);
        Self(std::array::from_fn(|_| bytes.next().unwrap_or(0)))
    }

    /// The machine's seats, in order.
    pub fn seats(&self) -> impl Iterator<Item = FullInput> {
        self.0.as_chunks().0.iter().map(read_seat)
    }
}

pub fn write_seat(held: &FullInput) -> [u8; SEAT_BYTES] {
    let actions = held.actions.values().iter().flat_map(|it| [it.x, it.y]).map(i8::cast_unsigned);
    let mut bytes = state::encode(&held.input, 1).into_iter().chain(actions);
    std::array::from_fn(|_| bytes.next().unwrap_or(0))
}

/// Every peer reads nonsense in the same way: as idle.
pub fn read_seat(bytes: &[u8; SEAT_BYTES]) -> FullInput {
    let (input, actions) = bytes.split_at(INPUT_BYTES_MIN);
    let mut held = FullInput::default();
    held.input = state::decode(input, 1).unwrap_or_default();
    for (value, &[x, y]) in held.actions.values_mut().iter_mut().zip(actions.as_chunks().0) {
        *value = ActionValue { x: x.cast_signed(), y: y.cast_signed() };
    }
    held
}

/// How many bytes there are before the zeros at the end.
pub fn used_length(bytes: &[u8]) -> usize {
    bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)
}

impl Default for WireInput {
    fn default() -> Self {
        Self([0; INPUT_BYTES_MAX])
    }
}

impl Serialize for WireInput {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = &self.0[..used_length(&self.0).max(INPUT_BYTES_MIN)];
        let mut tuple = serializer.serialize_tuple(bytes.len())?;
        bytes.iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}

impl<'de> Deserialize<'de> for WireInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(INPUT_BYTES_MAX, UntilTheEnd)
    }
}

/// ggrs frames each input, and hands over that one's bytes alone.
struct UntilTheEnd;

impl<'de> Visitor<'de> for UntilTheEnd {
    type Value = WireInput;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the bytes of an input")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<WireInput, A::Error> {
        let mut input = WireInput::default();
        let sent = std::iter::from_fn(|| bytes.next_element().ok().flatten());
        input.0.iter_mut().zip(sent).for_each(|(byte, sent)| *byte = sent);
        Ok(input)
    }
}
