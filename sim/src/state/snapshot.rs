//! Where canonical bytes are written, and their hash.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::State;
use super::spill::Spill;

/// Long lists are written in pieces of about this many bytes.
pub(super) const PIECE_BYTES: usize = 1 << 14;
/// A snapshot that was this long goes through a [`Spill`] the next time.
const LARGE_BYTES: usize = 1 << 21;

/// A place to write canonical bytes.
pub trait Sink {
    /// The rules version whose layout is wanted.
    fn rules(&self) -> u16;

    /// The next `len` bytes, all of which the caller must overwrite.
    fn take(&mut self, len: usize) -> &mut [u8];

    /// Appends bytes.
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        self.take(bytes.len()).copy_from_slice(bytes);
    }

    /// Appends the length of a list, as 32 bits on every machine.
    #[inline]
    fn put_count(&mut self, count: usize) {
        self.put(&u32::try_from(count).unwrap_or(u32::MAX).to_le_bytes());
    }
}

/// A value's canonical bytes, in a buffer that is used again without allocating.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// Longer than `len`, so that a second save need not clear memory before it writes.
    buffer: Vec<u8>,
    len: usize,
    rules: u16,
    /// With this, `buffer` holds only the latest piece, and the bytes are here.
    spill: Option<Box<Spill>>,
}

impl Snapshot {
    /// An empty buffer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the bytes with those of `value` under these `rules`.
    pub fn save(&mut self, value: &impl State, rules: u16) {
        if self.bytes().len() < LARGE_BYTES {
            self.spill = None;
        } else if self.spill.is_none() {
            self.spill = Some(Box::new(Spill::new(core::mem::take(&mut self.buffer))));
        }
        self.spill.iter_mut().for_each(|spill| spill.begin());
        self.len = 0;
        self.rules = rules;
        value.encode(self);
        self.spill.iter_mut().for_each(|spill| spill.write(&self.buffer[..self.len]));
    }

    /// The bytes last saved.
    pub fn bytes(&self) -> &[u8] {
        self.spill.as_ref().map_or(&self.buffer[..self.len], |spill| spill.bytes())
    }

    /// The [`hash`] of those bytes.
    pub fn hash(&self) -> u64 {
        self.spill.as_ref().map_or_else(|| hash(self.bytes()), |spill| spill.hash())
    }

    #[cold]
    fn make_room(&mut self, more: usize) {
        if let Some(spill) = &mut self.spill {
            spill.write(&self.buffer[..core::mem::take(&mut self.len)]);
        }
        let least = if self.spill.is_some() { PIECE_BYTES } else { 4096 };
        let length = (self.len + more).next_power_of_two().max(least);
        self.buffer.resize(length.max(self.buffer.len()), 0);
    }
}

impl Sink for Snapshot {
    #[inline]
    fn rules(&self) -> u16 {
        self.rules
    }

    #[inline]
    fn take(&mut self, len: usize) -> &mut [u8] {
        if self.len + len > self.buffer.len() {
            self.make_room(len);
        }
        let start = self.len;
        self.len += len;
        &mut self.buffer[start..self.len]
    }

    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        match &mut self.spill {
            Some(spill) if bytes.len() > PIECE_BYTES => {
                spill.write(&self.buffer[..core::mem::take(&mut self.len)]);
                bytes.chunks(PIECE_BYTES).for_each(|piece| spill.write(piece));
            }
            _ => self.take(bytes.len()).copy_from_slice(bytes),
        }
    }
}

/// The canonical bytes of `value` under these `rules`.
pub fn encode(value: &impl State, rules: u16) -> Vec<u8> {
    let mut snapshot = Snapshot::new();
    snapshot.save(value, rules);
    snapshot.buffer.truncate(snapshot.len);
    snapshot.buffer
}

/// XXH3-64 with seed 0.
pub fn hash(bytes: &[u8]) -> u64 {
    twox_hash::XxHash3_64::oneshot(bytes)
}
