//! The registry, which hands out entities, knows which are alive, and keeps them within budget.

mod budget;
mod codec;
mod rows;
mod slots;

use alloc::vec::Vec;

pub use budget::{Importance, SpawnError, Usage};
use rows::Rows;
use slotmap::{DefaultKey, SlotMap};

use super::Store;
use crate::state::Entity;

/// A game's entities. Keep one in the state, beside a [`Store`] for each component. Remove an entity
/// with [`Step::despawn`](crate::Step::despawn).
///
/// The main registry has a cap. An entity can own a sub-registry of other entities and of swarm
/// rows, which count against its quota instead, and go when it goes. One budget bounds them all.
/// Where there is no room, [`Importance`] decides.
///
/// A registry that was restored from bytes hands out the same handles as the one that was saved.
///
/// ```
/// use dacapo_sim::{Entities, Importance};
///
/// let mut entities = Entities::with_cap(1);
/// let spark = entities.spawn_as(Importance::Decorative)?;
/// assert!(entities.spawn_as(Importance::Minor).is_err());
///
/// let hero = entities.spawn_as(Importance::Essential)?;
/// assert!(!entities.contains(spark));
///
/// entities.set_quota(hero, 3)?;
/// let pet = entities.spawn_under(hero, Importance::Minor)?;
/// assert_eq!(entities.owner(pet), Some(hero));
/// # Ok::<(), dacapo_sim::SpawnError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Entities {
    alive: SlotMap<DefaultKey, Record>,
    /// The last owner of each vacant slot, next to be used last. It mirrors slotmap's free list,
    /// which cannot be read, and which decides the next handles.
    freed: Vec<Entity>,
    /// The bytes of each slot, kept up to date so that saving them is one copy.
    encoded: Vec<[u8; 12]>,
    /// How many have a quota.
    owners: u32,
    main: Registry,
    budget: u32,
    swarms: Store<Rows>,
    /// Of all swarms together.
    rows: u32,
    births: u64,
    refusals: u64,
    evictions: u64,
    /// Not state: those who have gone since the last system ended, of whom stores have yet to hear.
    departed: Vec<Entity>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    /// How many were spawned before it.
    birth: u64,
    importance: Importance,
    owner: Option<Entity>,
    own: Registry,
}

#[derive(Clone, Copy, Debug, Default)]
struct Registry {
    cap: u32,
    /// Its entities, without its rows.
    members: u32,
}

impl Entities {
    /// The cap of [`new`](Self::new).
    pub const CAP_DEFAULT: u32 = 512;
    /// The budget at first, unless the cap is higher.
    pub const BUDGET_DEFAULT: u32 = 1 << 16;
    /// The highest cap, quota or budget. A higher one counts as this.
    pub const CAP_MAX: u32 = Entity::SLOT_MAX;

    /// An empty registry.
    pub fn new() -> Self {
        Self::with_cap(Self::CAP_DEFAULT)
    }

    /// An empty registry with another cap.
    pub fn with_cap(cap: u32) -> Self {
        let main = Registry { cap: cap.min(Self::CAP_MAX), members: 0 };
        let budget = main.cap.max(Self::BUDGET_DEFAULT);
        Self {
            alive: SlotMap::new(),
            freed: Vec::new(),
            encoded: Vec::new(),
            owners: 0,
            main,
            budget,
            swarms: Store::default(),
            rows: 0,
            births: 0,
            refusals: 0,
            evictions: 0,
            departed: Vec::new(),
        }
    }

    /// A new entity of unknown importance, with no components.
    pub fn spawn(&mut self) -> Result<Entity, SpawnError> {
        self.spawn_as(Importance::Unknown)
    }

    /// A new entity in the main registry.
    pub fn spawn_as(&mut self, importance: Importance) -> Result<Entity, SpawnError> {
        self.add(None, importance)
    }

    /// A new entity in the sub-registry of `owner`, which needs a [quota](Self::set_quota).
    pub fn spawn_under(
        &mut self,
        owner: Entity,
        importance: Importance,
    ) -> Result<Entity, SpawnError> {
        self.add(Some(owner), importance)
    }

    /// Whether `entity` is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.alive.contains_key(entity.0)
    }

    /// In whose sub-registry it is.
    pub fn owner(&self, entity: Entity) -> Option<Entity> {
        self.alive.get(entity.0)?.owner
    }

    /// How much it matters, if it is alive.
    pub fn importance(&self, entity: Entity) -> Option<Importance> {
        self.alive.get(entity.0).map(|record| record.importance)
    }

    /// How many entities are alive, in all registries.
    pub fn len(&self) -> u32 {
        self.alive.len() as u32
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.alive.is_empty()
    }

    /// The living, by slot.
    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.alive.keys().map(Entity)
    }

    fn records(&self) -> impl Iterator<Item = (Entity, &Record)> {
        self.alive.iter().map(|(key, record)| (Entity(key), record))
    }

    /// With no owner, the main one.
    fn registry(&mut self, owner: Option<Entity>) -> Result<&mut Registry, SpawnError> {
        let Some(owner) = owner else { return Ok(&mut self.main) };
        self.alive.get_mut(owner.0).map(|record| &mut record.own).ok_or(SpawnError::NoOwner)
    }

    fn add(&mut self, owner: Option<Entity>, importance: Importance) -> Result<Entity, SpawnError> {
        if self.births == codec::BIRTHS_MAX {
            return Err(SpawnError::OverBudget { budget: self.budget });
        }
        self.make_room(owner, importance)?;
        self.registry(owner)?.members += 1;
        let record = Record { birth: self.births, importance, owner, own: Registry::default() };
        self.births += 1;
        self.freed.pop();
        let entity = Entity(self.alive.insert(record));
        self.encode_slot(entity, record.word());
        Ok(entity)
    }

    /// Removes an entity, and all that it owns, however deep. Each owner costs a look at every slot.
    fn remove(&mut self, entity: Entity) {
        let mut next = self.departed.len();
        self.departed.push(entity);
        while let Some(&entity) = self.departed.get(next) {
            next += 1;
            let Some(record) = self.alive.remove(entity.0) else { continue };
            self.freed.push(entity);
            self.encode_slot(entity, 0);
            self.owners -= u32::from(record.own.cap > 0);
            self.rows -= self.swarms.remove(entity).map_or(0, |rows| rows.swarm.len());
            if let Ok(registry) = self.registry(record.owner) {
                registry.members -= 1;
            }
            let owned = self.alive.iter().filter(|(_, other)| other.owner == Some(entity));
            self.departed.extend(owned.take(record.own.members as usize).map(|it| Entity(it.0)));
        }
    }
}

impl Default for Entities {
    fn default() -> Self {
        Self::new()
    }
}
