//! The handle of an entity.

use core::fmt;
use core::str::FromStr;

use slotmap::{DefaultKey, Key, KeyData};

use super::{DecodeError, Decoder, Sink, State, leaf};

/// A handle. Once its entity is gone it stays dead, even when the slot is used again.
///
/// As text it is the slot and that slot's version, such as `3v1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entity(pub(crate) DefaultKey);

impl Entity {
    /// The highest slot of any registry.
    pub(crate) const SLOT_MAX: u32 = 1 << 20;

    /// `None` unless a registry could hand this out: slots count from 1, and versions are odd.
    #[inline]
    pub(crate) fn from_parts(slot: u32, version: u32) -> Option<Self> {
        let is_valid = (1..=Self::SLOT_MAX).contains(&slot) && version % 2 == 1;
        is_valid.then(|| Self(KeyData::from_ffi(u64::from(version) << 32 | u64::from(slot)).into()))
    }

    /// The entity with this [`id`](Self::id), which is also its encoding.
    #[inline]
    pub(crate) fn from_id(id: u64) -> Option<Self> {
        Self::from_parts(id as u32, (id >> 32) as u32)
    }

    /// A number that no other entity of its registry has.
    #[inline]
    pub fn id(self) -> u64 {
        self.0.data().as_ffi()
    }

    #[inline]
    pub(crate) fn slot(self) -> u32 {
        self.0.data().as_ffi() as u32
    }

    #[inline]
    pub(crate) fn version(self) -> u32 {
        (self.0.data().as_ffi() >> 32) as u32
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.slot(), self.version())
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an entity such as 3v1")]
pub struct ParseEntityError;

impl FromStr for Entity {
    type Err = ParseEntityError;

    fn from_str(text: &str) -> Result<Self, ParseEntityError> {
        let parse = |(slot, version): (&str, &str)| {
            Self::from_parts(slot.parse().ok()?, version.parse().ok()?)
        };
        text.split_once('v').and_then(parse).ok_or(ParseEntityError)
    }
}

impl State for Entity {
    const SIZE: Option<usize> = Some(8);

    #[inline]
    fn encode(&self, out: &mut impl Sink) {
        (self.slot(), self.version()).encode(out);
    }

    #[inline]
    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let (slot, version) = State::decode(from)?;
        Self::from_parts(slot, version).ok_or_else(|| from.invalid("an impossible entity"))
    }

    leaf!();
}
