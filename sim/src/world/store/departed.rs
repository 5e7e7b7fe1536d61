//! The components of entities that have gone, kept a little while for their memory.
//!
//! A rollback brings back what the guessed ticks despawned. With its component at hand, the restore
//! has nothing to allocate. None of this is state, and a component with no memory is never kept.

use alloc::vec::Vec;

use crate::state::{Entity, STEPS_KEPT};

/// From the first to go to the last.
#[derive(Debug)]
pub struct Departed<T> {
    list: Vec<Kept<T>>,
    /// The steps since the old ones were last dropped.
    steps: u32,
}

#[derive(Debug)]
struct Kept<T> {
    owner: Entity,
    /// `None` only while it is being handed back.
    value: Option<T>,
    /// Whether it is dropped next.
    is_old: bool,
}

impl<T> Departed<T> {
    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn reserve(&mut self, more: usize) {
        self.list.reserve(more);
    }

    /// Keeps a component. Once there are twice as many as `enough`, the older half are dropped.
    pub fn keep(&mut self, owner: Entity, value: T, enough: usize) {
        if self.list.len() >= 2 * enough {
            self.list.drain(..enough);
        }
        self.list.push(Kept { owner, value: Some(value), is_old: false });
    }

    /// Each is kept for at least [`STEPS_KEPT`] steps, and at most twice as many.
    pub fn count_step(&mut self) {
        self.steps = (self.steps + 1) % STEPS_KEPT;
        if self.steps == 0 {
            self.list.retain_mut(|kept| !core::mem::replace(&mut kept.is_old, true));
        }
    }

    /// Offers each component to be taken, the latest first, since wrong guesses use a handle again.
    pub fn offer(&mut self, mut take: impl FnMut(Entity, &mut Option<T>)) {
        self.list.iter_mut().rev().for_each(|kept| take(kept.owner, &mut kept.value));
        self.list.retain(|kept| kept.value.is_some());
    }

    pub fn take_any(&mut self) -> Option<T> {
        self.list.pop()?.value
    }
}

impl<T> Default for Departed<T> {
    fn default() -> Self {
        Self { list: Vec::new(), steps: 0 }
    }
}

/// A copy begins with none.
impl<T> Clone for Departed<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
