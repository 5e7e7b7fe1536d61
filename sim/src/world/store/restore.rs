//! Reads a saved store over the present one.

use core::mem::needs_drop;

use super::Store;
use crate::state::{
    DecodeError, Decoder, Entity, State, decode_list_in_place, decode_slice_in_place,
};
use crate::world::prefix::common_prefix;

/// The bytes of an owner.
type Saved = [u8; 8];

/// The row of an owner whose component has yet to be found.
const AWAITED: usize = u32::MAX as usize;
const IMPOSSIBLE: &str = "an impossible entity";

impl<T: State> Store<T> {
    pub(super) fn restore(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        let saved = from.list_bytes::<Entity>()?.as_chunks().0;
        if const { needs_drop::<T>() } {
            return self.read_each_into_its_own(saved, from);
        }
        self.take_up_owners(saved).ok_or_else(|| from.invalid(IMPOSSIBLE))?;
        decode_list_in_place(&mut self.values, saved.len(), from)
    }

    /// For components with memory. The one that an owner had before is sure to have enough.
    fn read_each_into_its_own(
        &mut self,
        saved: &[Saved],
        from: &mut Decoder<'_>,
    ) -> Result<(), DecodeError> {
        self.bring_back(saved).ok_or_else(|| from.invalid(IMPOSSIBLE))?;
        let mut row = 0;
        loop {
            let next = self.next_difference(saved, row);
            decode_slice_in_place(&mut self.values[row..next], from)?;
            row = next;
            let Some(owner) = saved.get(row).and_then(owner_of) else { break };
            match self.places.row_of(owner) {
                Some(AWAITED) => {
                    let value = match self.departed.take_any() {
                        Some(mut spare) => spare.decode_in_place(from).map(|()| spare)?,
                        None => T::decode(from)?,
                    };
                    self.push(owner, value);
                    self.swap(row, self.owners.len() - 1);
                }
                Some(later) if later > row => {
                    self.swap(row, later);
                    self.values[row].decode_in_place(from)?;
                }
                _ => return Err(from.invalid(IMPOSSIBLE)),
            }
            row += 1;
        }
        while let Some(&owner) = self.owners[saved.len()..].last() {
            self.dismiss(owner);
        }
        Ok(())
    }
}

impl<T> Store<T> {
    /// The first row, from this one on, whose owner is not the saved one.
    #[inline]
    fn next_difference(&self, saved: &[Saved], row: usize) -> usize {
        row + common_prefix(self.owners.get(row..).unwrap_or_default(), &saved[row..], differ)
    }

    /// Gives the saved owners that have gone their components again, in rows at the end. Those
    /// whose component is no longer kept stay [`AWAITED`]. `None` if an owner is impossible.
    fn bring_back(&mut self, saved: &[Saved]) -> Option<()> {
        let mut is_any_awaited = false;
        let mut row = self.next_difference(saved, 0);
        while let Some(bytes) = saved.get(row) {
            let owner = owner_of(bytes)?;
            row = self.next_difference(saved, row + 1);
            match self.places.occupant(owner.slot()) {
                Some((_, AWAITED)) => return None,
                Some((occupant, _)) if occupant == owner => continue,
                Some((successor, _)) => self.dismiss(successor),
                None => {}
            }
            self.places.set(owner, AWAITED);
            is_any_awaited = true;
        }
        if is_any_awaited {
            self.departed.offer(|owner, value| {
                if let Some(value) = value.take_if(|_| self.places.row_of(owner) == Some(AWAITED)) {
                    self.places.set(owner, self.owners.len());
                    self.owners.push(owner);
                    self.values.push(value);
                }
            });
        }
        Some(())
    }

    /// Makes these the owners, and touches only the rows that differ. `None` if one is impossible.
    fn take_up_owners(&mut self, saved: &[Saved]) -> Option<()> {
        let gone = self.owners.drain(saved.len().min(self.owners.len())..);
        gone.for_each(|owner| self.places.clear(owner));
        let mut row = 0;
        loop {
            row = self.next_difference(saved, row);
            let Some(old) = self.owners.get_mut(row) else { break };
            // An earlier row may have taken its slot already.
            if self.places.row_of(*old) == Some(row) {
                self.places.clear(*old);
            }
            *old = owner_of(&saved[row])?;
            self.places.set(*old, row);
            row += 1;
        }
        for (row, bytes) in saved.iter().enumerate().skip(row) {
            self.owners.push(owner_of(bytes)?);
            self.places.set(self.owners[row], row);
        }
        Some(())
    }
}

#[inline]
fn owner_of(bytes: &Saved) -> Option<Entity> {
    Entity::from_id(u64::from_le_bytes(*bytes))
}

#[inline]
fn differ(owner: &Entity, bytes: &Saved) -> u64 {
    owner.id() ^ u64::from_le_bytes(*bytes)
}
