//! A store of one kind of component.

mod codec;
mod departed;
mod join;
mod places;
mod restore;

use alloc::vec::Vec;
use core::mem::needs_drop;
use core::ops::{Index, IndexMut};

use departed::Departed;
use places::Places;

use super::Entities;
use crate::state::Entity;

/// One kind of component, for the entities that have it.
///
/// Components are visited in the order of insertion, except that a removal moves the last one into
/// the gap, and that [`join_both_mut`](Self::join_both_mut) pairs two stores. That order is part of the state. A despawned entity leaves every store by itself.
///
/// ```
/// use dacapo_sim::{Entities, Store};
///
/// let (mut entities, mut health, mut poison) = (Entities::new(), Store::new(), Store::new());
/// let (hero, rat) = (entities.spawn()?, entities.spawn()?);
/// health.insert(&entities, hero, 10);
/// health.insert(&entities, rat, 3);
/// poison.insert(&entities, rat, 1);
///
/// for (_, health, poison) in health.join_mut(&poison) {
///     *health -= poison;
/// }
/// assert_eq!((health[hero], health[rat]), (10, 2));
/// # Ok::<(), dacapo_sim::SpawnError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Store<T> {
    owners: Vec<Entity>,
    values: Vec<T>,
    places: Places,
    departed: Departed<T>,
}

/// So many departed components may be kept, however small the store is.
const DEPARTED_FEW: usize = 64;

impl<T> Store<T> {
    /// An empty store.
    pub fn new() -> Self {
        Self {
            owners: Vec::new(),
            values: Vec::new(),
            places: Places::default(),
            departed: Departed::default(),
        }
    }

    /// Gives `entity` this component, in place of any that it had. For a dead entity it does
    /// nothing and returns false, so no component is ever without an owner.
    #[inline]
    pub fn insert(&mut self, entities: &Entities, entity: Entity, value: T) -> bool {
        let is_alive = entities.contains(entity);
        if is_alive {
            self.put(entity, value);
        }
        is_alive
    }

    #[inline]
    pub(super) fn put(&mut self, entity: Entity, value: T) {
        match self.places.occupant(entity.slot()) {
            Some((owner, row)) if owner == entity => return self.values[row] = value,
            // The slot's last owner has been evicted by the system that is still running.
            Some((evicted, _)) => self.dismiss(evicted),
            None => {}
        }
        self.push(entity, value);
    }

    #[inline]
    fn push(&mut self, entity: Entity, value: T) {
        self.places.set(entity, self.owners.len());
        self.owners.push(entity);
        self.values.push(value);
        self.make_room();
    }

    /// Removes the component of an entity that has gone, and keeps any memory that it has.
    #[inline]
    pub(super) fn dismiss(&mut self, entity: Entity) {
        if let Some(value) = self.remove(entity)
            && const { needs_drop::<T>() }
        {
            self.departed.keep(entity, value, self.places.len().max(DEPARTED_FEW));
        }
    }

    /// Lets a restore move any component between the living and the departed with no allocation.
    #[inline]
    fn make_room(&mut self) {
        if const { needs_drop::<T>() } {
            self.departed.reserve(self.values.len());
            self.owners.reserve(self.departed.len());
            self.values.reserve(self.departed.len());
        }
    }

    /// Takes the component away, and leaves the entity.
    #[inline]
    pub fn remove(&mut self, entity: Entity) -> Option<T> {
        let row = self.places.row_of(entity)?;
        self.places.set(*self.owners.last()?, row);
        self.places.clear(entity);
        self.owners.swap_remove(row);
        Some(self.values.swap_remove(row))
    }

    /// The component of `entity`, if it is alive and has one.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.values.get(self.places.row_of(entity)?)
    }

    /// The component of `entity`, to change.
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        let row = self.places.row_of(entity)?;
        self.values.get_mut(row)
    }

    /// How many entities have this component.
    pub fn len(&self) -> u32 {
        self.values.len() as u32
    }

    /// Whether none has.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Each owner with its component.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.owners.iter().copied().zip(&self.values)
    }

    /// Each owner with its component, to change.
    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Entity, &mut T)> {
        self.owners.iter().copied().zip(&mut self.values)
    }

    /// The components alone.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The components alone, to change.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.values.iter_mut()
    }
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// Panics if the entity has no such component.
impl<T> Index<Entity> for Store<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, entity: Entity) -> &T {
        let Some(value) = self.get(entity) else { missing::<T>(entity) };
        value
    }
}

impl<T> IndexMut<Entity> for Store<T> {
    #[track_caller]
    fn index_mut(&mut self, entity: Entity) -> &mut T {
        let Some(value) = self.get_mut(entity) else { missing::<T>(entity) };
        value
    }
}

#[cold]
#[track_caller]
fn missing<T>(entity: Entity) -> ! {
    panic!("entity {entity} has no {}", core::any::type_name::<T>())
}
