//! Visits the entities that two stores share.

use multiversion::multiversion;

use super::Store;
use crate::state::Entity;
use crate::world::prefix::common_prefix;

impl<T> Store<T> {
    /// The entities that are in both stores, in this one's order.
    #[inline]
    pub fn join<'a, U>(
        &'a self,
        other: &'a Store<U>,
    ) -> impl Iterator<Item = (Entity, &'a T, &'a U)> {
        self.iter().filter_map(|(entity, value)| Some((entity, value, other.get(entity)?)))
    }

    /// As [`join`](Self::join), with this store's component to change.
    #[inline]
    pub fn join_mut<'a, U>(
        &'a mut self,
        other: &'a Store<U>,
    ) -> impl Iterator<Item = (Entity, &'a mut T, &'a U)> {
        self.iter_mut().filter_map(|(entity, value)| Some((entity, value, other.get(entity)?)))
    }

    /// Calls `each` for the entities that are in both stores, with both components to change.
    ///
    /// This is the quick join. It first moves those entities to the front of both stores, in one order,
    /// and then runs down the two side by side. That changes the stores' order, the same way everywhere;
    /// it costs little while they stay paired, so pair a large store with one other alone.
    #[inline]
    pub fn join_both_mut<U>(
        &mut self,
        other: &mut Store<U>,
        each: impl FnMut(Entity, &mut T, &mut U),
    ) {
        let shared =
            if self.len() <= other.len() { self.pair_with(other) } else { other.pair_with(self) };
        side_by_side(&self.owners[..shared], &mut self.values, &mut other.values, each);
    }

    /// Returns how many entities they share. Those that are only in this store go to its end.
    fn pair_with<U>(&mut self, longer: &mut Store<U>) -> usize {
        let mut paired = 0;
        let mut end = self.owners.len();
        loop {
            let (own, other) = (&self.owners[paired..end], &longer.owners[paired..]);
            paired += common_prefix(own, other, |a, b| a.id() ^ b.id());
            while paired < end && longer.places.row_of(self.owners[end - 1]).is_none() {
                end -= 1;
            }
            if paired == end {
                return paired;
            }
            match longer.places.row_of(self.owners[paired]) {
                Some(row) => longer.swap(paired, row),
                None => self.swap(paired, end - 1),
            }
        }
    }

    pub(super) fn swap(&mut self, a: usize, b: usize) {
        self.owners.swap(a, b);
        self.values.swap(a, b);
        for row in [a, b] {
            self.places.set(self.owners[row], row);
        }
    }
}

/// `each` is compiled into this, and so has vector instructions too where the processor does.
#[multiversion(targets("x86_64+avx2"))]
fn side_by_side<T, U, F: FnMut(Entity, &mut T, &mut U)>(
    owners: &[Entity],
    ours: &mut [T],
    theirs: &mut [U],
    mut each: F,
) {
    for ((&entity, ours), theirs) in owners.iter().zip(ours).zip(theirs) {
        each(entity, ours, theirs);
    }
}
