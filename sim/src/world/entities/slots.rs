//! Builds a slot map with chosen versions. slotmap allows that only through serde, so this is a
//! deserializer that reads from a list of versions.

use serde::de::value::{Error, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};
use slotmap::{DefaultKey, SlotMap};

/// A map in which slot N+1 is occupied at `versions[N]`, by a `T` that is read from `()`. `None` if a version is even.
pub fn occupied<T: DeserializeOwned>(versions: &[u32]) -> Option<SlotMap<DefaultKey, T>> {
    // Slot 0 is slotmap's own, and always vacant.
    let slots = [0].iter().chain(versions).map(|&version| Part::Slot(version));
    let map = SlotMap::deserialize(SeqDeserializer::new(slots)).ok()?;
    (map.len() == versions.len()).then_some(map)
}

/// A slot is stored as `(Option<value>, version)`, and is occupied if its version is odd.
enum Part {
    Slot(u32),
    Value { is_occupied: bool },
    Version(u32),
}

#[allow(clippy::disallowed_types, reason = "serde has a method for each type, floats too")]
impl<'de> Deserializer<'de> for Part {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Slot(version) => {
                let parts = [Self::Value { is_occupied: version % 2 == 1 }, Self::Version(version)];
                visitor.visit_seq(SeqDeserializer::new(parts.into_iter()))
            }
            Self::Value { is_occupied: true } => visitor.visit_some(().into_deserializer()),
            Self::Value { is_occupied: false } => visitor.visit_none(),
            Self::Version(version) => visitor.visit_u32(version),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_, Error> for Part {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
