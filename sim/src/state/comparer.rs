//! Finds whether some bytes begin with those of a value.

use smallvec::SmallVec;

use super::slot::SLOT_BYTES_MAX;
use super::{Sink, State};

/// A sink that keeps nothing, and holds what it is given against other bytes.
struct Comparer<'a> {
    /// The bytes that have yet to be matched; `None` once some have differed.
    rest: Option<&'a [u8]>,
    /// What was handed out last, to be written over.
    taken: SmallVec<[u8; SLOT_BYTES_MAX]>,
    rules: u16,
}

/// What follows the encoding of `value` in `bytes`, if they begin with it.
pub fn strip_value<'a>(bytes: &'a [u8], value: &impl State, rules: u16) -> Option<&'a [u8]> {
    let mut comparer = Comparer { rest: Some(bytes), taken: SmallVec::new(), rules };
    value.encode(&mut comparer);
    comparer.put(&[]);
    comparer.rest
}

impl Sink for Comparer<'_> {
    fn rules(&self) -> u16 {
        self.rules
    }

    fn take(&mut self, len: usize) -> &mut [u8] {
        self.put(&[]);
        self.taken.resize(len, 0);
        &mut self.taken
    }

    fn put(&mut self, bytes: &[u8]) {
        self.rest = self.rest.and_then(|it| it.strip_prefix(&self.taken[..])?.strip_prefix(bytes));
        self.taken.clear();
    }
}
