//! Reads canonical bytes that may have come from anyone.

use super::State;
use super::comparer::strip_value;

/// How deep lists and boxes may nest, so that bytes cannot overflow the stack.
const DEPTH_MAX: u32 = 64;
/// Decoded lists may take this much memory, and [`MEMORY_PER_BYTE`] more for each byte read.
const MEMORY_BASE: u64 = 256 << 20;
const MEMORY_PER_BYTE: u64 = 8;

/// Bytes that are not the encoding of any value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found} at byte {offset}")]
#[non_exhaustive]
pub struct DecodeError {
    /// How far decoding had come.
    pub offset: usize,
    /// What was wrong.
    pub found: &'static str,
}

/// A position in canonical bytes.
#[derive(Clone, Debug)]
pub struct Decoder<'a> {
    rest: &'a [u8],
    len: usize,
    rules: u16,
    depth: u32,
    memory_left: u64,
}

/// The value whose canonical bytes under these `rules` are exactly `bytes`.
pub fn decode<T: State>(bytes: &[u8], rules: u16) -> Result<T, DecodeError> {
    let mut from = Decoder::new(bytes, rules);
    let value = T::decode(&mut from)?;
    from.finish().map(|()| value)
}

impl<'a> Decoder<'a> {
    /// The start of `bytes`, laid out as these `rules` have them.
    pub fn new(bytes: &'a [u8], rules: u16) -> Self {
        let memory_left = MEMORY_BASE + MEMORY_PER_BYTE * bytes.len() as u64;
        Self { rest: bytes, len: bytes.len(), rules, depth: 0, memory_left }
    }

    /// A decoder of the bytes of one item, which have just been taken from this one.
    #[inline]
    pub(super) fn of_part(&self, bytes: &'a [u8]) -> Self {
        Self { rest: bytes, len: self.len - self.rest.len(), ..*self }
    }

    /// The rules version whose layout is being read.
    #[inline]
    pub fn rules(&self) -> u16 {
        self.rules
    }

    /// An error at the present position.
    #[inline]
    pub fn invalid(&self, found: &'static str) -> DecodeError {
        DecodeError { offset: self.len - self.rest.len(), found }
    }

    /// Whether no bytes are left.
    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// Fails if any bytes are left.
    pub fn finish(self) -> Result<(), DecodeError> {
        if self.is_done() { Ok(()) } else { Err(self.invalid("bytes left over")) }
    }

    /// The next `len` bytes.
    #[inline]
    pub fn take(&mut self, len: usize) -> Result<&'a [u8], DecodeError> {
        self.rest.split_off(..len).ok_or_else(|| self.invalid("an early end"))
    }

    /// The next `N` bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], DecodeError> {
        let (array, rest) =
            self.rest.split_first_chunk().ok_or_else(|| self.invalid("an early end"))?;
        self.rest = rest;
        Ok(*array)
    }

    /// Moves past the next byte if it is this tag of an enum. `#[derive(State)]` calls it.
    #[doc(hidden)]
    #[inline]
    pub fn take_tag(&mut self, tag: u8) -> bool {
        self.rest.strip_prefix(&[tag]).map(|rest| self.rest = rest).is_some()
    }

    /// Moves past the next bytes if they are those of this value.
    pub(super) fn take_value(&mut self, value: &impl State) -> bool {
        strip_value(self.rest, value, self.rules).map(|rest| self.rest = rest).is_some()
    }

    /// The bytes of all the items of a list, each of which has a known size.
    pub(crate) fn list_bytes<T: State>(&mut self) -> Result<&'a [u8], DecodeError> {
        let count = self.count::<T>()?;
        self.take(count * const { T::SIZE.expect("the items have a known size") })
    }

    /// The length of a list of `T`, once it is clear that the list can be there and be held.
    #[inline]
    pub fn count<T: State>(&mut self) -> Result<usize, DecodeError> {
        let count = u64::from(u32::decode(self)?);
        if count.saturating_mul(T::SIZE.unwrap_or(0) as u64) > self.rest.len() as u64 {
            return Err(self.invalid("a list that is longer than its bytes"));
        }
        // An item with no size still takes time to read.
        self.reserve(count.saturating_mul(size_of::<T>().max(8) as u64))?;
        Ok(count as usize)
    }

    /// Accounts for memory that is about to be allocated, so that a few bytes cannot ask for much.
    #[inline]
    pub fn reserve(&mut self, bytes: u64) -> Result<(), DecodeError> {
        let left = self.memory_left.checked_sub(bytes);
        self.memory_left = left.ok_or_else(|| self.invalid("a list that is too long"))?;
        Ok(())
    }

    /// Reads something that may hold more of its own kind.
    pub fn nested<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, DecodeError>,
    ) -> Result<T, DecodeError> {
        if self.depth == DEPTH_MAX {
            return Err(self.invalid("values nested too deep"));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }
}
