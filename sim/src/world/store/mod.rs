//! A store of one kind of component.

mod join;

use alloc::string::ToString;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::Entities;
use crate::state::{
    Command, DecodeError, Decoder, EditError, Entity, Key, Order, Room, Sink, State, Tree,
    encode_slice, inspect_whole,
};

const NO_ROW: u32 = u32::MAX;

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
    /// For each slot of the registry, where its component is.
    rows: Vec<u32>,
}

impl<T> Store<T> {
    /// An empty store.
    pub fn new() -> Self {
        Self { owners: Vec::new(), values: Vec::new(), rows: Vec::new() }
    }

    /// Gives `entity` this component, in place of any that it had. For a dead entity it does
    /// nothing and returns false, so no component is ever without an owner.
    pub fn insert(&mut self, entities: &Entities, entity: Entity, value: T) -> bool {
        let is_alive = entities.contains(entity);
        if is_alive {
            self.put(entity, value);
        }
        is_alive
    }

    pub(super) fn put(&mut self, entity: Entity, value: T) {
        if let Some(old) = self.get_mut(entity) {
            *old = value;
            return;
        }
        let slot = entity.slot() as usize;
        self.rows.resize(self.rows.len().max(slot + 1), NO_ROW);
        // The slot's last owner may have been evicted by the system that is still running.
        if let Some(&evicted) = self.owners.get(self.rows[slot] as usize) {
            self.remove(evicted);
        }
        self.rows[slot] = self.len();
        self.owners.push(entity);
        self.values.push(value);
    }

    /// Takes the component away, and leaves the entity.
    pub fn remove(&mut self, entity: Entity) -> Option<T> {
        let row = self.row_of(entity)?;
        self.rows[entity.slot() as usize] = NO_ROW;
        self.owners.swap_remove(row);
        if let Some(moved) = self.owners.get(row) {
            self.rows[moved.slot() as usize] = row as u32;
        }
        Some(self.values.swap_remove(row))
    }

    /// The component of `entity`, if it is alive and has one.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.values.get(self.row_of(entity)?)
    }

    /// The component of `entity`, to change.
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        let row = self.row_of(entity)?;
        self.values.get_mut(row)
    }

    #[inline]
    fn row_of(&self, entity: Entity) -> Option<usize> {
        let row = *self.rows.get(entity.slot() as usize)? as usize;
        (*self.owners.get(row)? == entity).then_some(row)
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

/// The owners in order, then their components.
impl<T: State> State for Store<T> {
    fn encode(&self, out: &mut impl Sink) {
        self.owners.encode(out);
        encode_slice(&self.values, out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let owners = Vec::<Entity>::decode(from)?;
        let slot_max = owners.iter().map(|owner| owner.slot()).max().unwrap_or(0);
        from.reserve(4 * u64::from(slot_max) + owners.len() as u64 * size_of::<T>() as u64)?;
        let mut rows = alloc::vec![NO_ROW; slot_max as usize + 1];
        for (row, owner) in (0..).zip(&owners) {
            if core::mem::replace(&mut rows[owner.slot() as usize], row) != NO_ROW {
                return Err(from.invalid("two components in one entity's slot"));
            }
        }
        let values = from.nested(|from| owners.iter().map(|_| T::decode(from)).collect())?;
        Ok(Self { owners, values, rows })
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        room.keyed(self.iter(), |(owner, value), room| {
            (Key::Entity(owner.to_string()), value.inspect_within(room))
        })
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        let component = path.first().and_then(|name| self.get_mut(name.parse().ok()?));
        component.ok_or_else(|| EditError::at(path, value))?.edit(&path[1..], value)
    }

    #[inline]
    fn obey(&mut self, order: Order<'_>) {
        match order {
            Order::ApplyToOwner(_) | Order::Settle(_) | Order::CountRegistries(_) => return,
            Order::BeginStep | Order::EndStep => {}
            Order::Apply(commands) => {
                for command in commands {
                    if let Command::Despawn { entity } = *command {
                        self.remove(entity);
                    } else if let Some(value) = self.get_mut(command.entity()) {
                        value.obey(Order::ApplyToOwner(command));
                    }
                }
            }
        }
        // A component may hold stores or events of its own. Where none does, this compiles away.
        self.values.obey(order);
    }
}
