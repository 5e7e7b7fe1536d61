//! The registry, which hands out entities, knows which are alive, and keeps them within budget.

mod budget;
mod codec;
mod queues;
mod rows;
mod slots;

use alloc::vec::Vec;

pub use budget::{Importance, SpawnError, Usage};
use queues::{Queues, SwarmQueue};
use rows::Rows;
use slots::{MAIN, Record, Slots};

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
    slots: Slots,
    /// For each registry, its cap or quota. It may end early, but has that of the main one.
    caps: Vec<u32>,
    budget: u32,
    swarms: Store<Rows>,
    /// Of all swarms together.
    rows: u32,
    births: u64,
    refusals: u64,
    evictions: u64,
    /// Not state: those who have gone since the last system ended, of whom stores have yet to hear.
    departed: Vec<Entity>,
    /// Nor are these, which say who is to be evicted next.
    in_registries: Queues,
    in_world: Queues,
    of_swarms: SwarmQueue,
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
        let cap = cap.min(Self::CAP_MAX);
        Self {
            slots: Slots::default(),
            caps: alloc::vec![cap],
            budget: cap.max(Self::BUDGET_DEFAULT),
            swarms: Store::default(),
            rows: 0,
            births: 0,
            refusals: 0,
            evictions: 0,
            departed: Vec::new(),
            in_registries: Queues::default(),
            in_world: Queues::worldwide(),
            of_swarms: SwarmQueue::default(),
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
        self.slots.get(entity).is_some()
    }

    /// In whose sub-registry it is.
    pub fn owner(&self, entity: Entity) -> Option<Entity> {
        self.slots.entity_in(self.slots.get(entity)?.home)
    }

    /// How much it matters, if it is alive.
    pub fn importance(&self, entity: Entity) -> Option<Importance> {
        self.slots.get(entity).map(|record| record.importance)
    }

    /// How many entities are alive, in all registries.
    #[inline]
    pub fn len(&self) -> u32 {
        self.slots.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The living, by slot.
    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.slots.iter().map(|(entity, _)| entity)
    }

    /// The registry of an owner, or with none the main one.
    #[inline]
    fn home(&self, owner: Option<Entity>) -> Result<u32, SpawnError> {
        let Some(owner) = owner else { return Ok(MAIN) };
        if self.contains(owner) { Ok(owner.slot()) } else { Err(SpawnError::NoOwner) }
    }

    #[inline]
    fn add(&mut self, owner: Option<Entity>, importance: Importance) -> Result<Entity, SpawnError> {
        let over_budget = SpawnError::OverBudget { budget: self.budget };
        if self.births == codec::BIRTHS_MAX {
            return Err(over_budget);
        }
        let home = self.home(owner)?;
        self.make_room(home, importance)?;
        let record = Record { birth: self.births, importance, home };
        let entity = self.slots.insert(record).ok_or(over_budget)?;
        self.births += 1;
        self.in_registries.push(entity, record);
        self.in_world.push(entity, record);
        Ok(entity)
    }

    /// Removes an entity, and all that it owns, however deep.
    fn remove(&mut self, entity: Entity) {
        let mut next = self.departed.len();
        self.departed.push(entity);
        while let Some(&entity) = self.departed.get(next) {
            next += 1;
            let Some(record) = self.slots.remove(entity) else { continue };
            self.in_registries.remove(entity, record);
            self.in_world.remove(entity, record);
            if let Some(swarm) = self.swarm(entity) {
                self.rows -= swarm.len();
                self.swarms.dismiss(entity);
            }
            if let Some(quota) = self.caps.get_mut(entity.slot() as usize) {
                *quota = 0;
            }
            if self.slots.members(entity.slot()) > 0 {
                self.send_members_away(entity.slot());
            }
        }
    }

    /// Adds the entities of a sub-registry to the departed, by slot.
    fn send_members_away(&mut self, home: u32) {
        self.in_registries.keep(&self.slots);
        let first = self.departed.len();
        let slots = Importance::ALL.into_iter().flat_map(|it| self.in_registries.slots(home, it));
        self.departed.extend(slots.filter_map(|slot| self.slots.entity_in(slot)));
        self.departed[first..].sort_unstable();
    }
}

impl Default for Entities {
    fn default() -> Self {
        Self::new()
    }
}
