//! Caps, quotas and the budget: who is refused, and who is evicted.

use super::Entities;
use super::slots::MAIN;
use crate::state::{Entity, State};

/// How much an entity matters, when there is no room.
///
/// A spawn of one of the first three kinds is then refused. One of the last two evicts the oldest
/// decorative, or else minor, or else unknown entity; if there is none, it is refused too. Rows go
/// before entities of their importance.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    /// Particles.
    Decorative,
    /// Enemy shots and drops.
    Minor,
    /// None was given.
    #[default]
    Unknown,
    /// Enemies, and things to interact with.
    Important,
    /// Players.
    Essential,
}

/// There is no room for one more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpawnError {
    /// The cap, or the owner's quota, is reached.
    #[error("the cap of {cap} is reached")]
    Full {
        /// How many may be alive at once.
        cap: u32,
    },
    /// The budget of the whole world is spent.
    #[error("the world's budget of {budget} is spent")]
    OverBudget {
        /// How many entities and rows there may be in all.
        budget: u32,
    },
    /// The owner is gone, or has no swarm for a row.
    #[error("its owner is gone, or has no swarm")]
    NoOwner,
    /// A swarm cannot hold this position, speed or size.
    #[error("it is too far away, too fast or too large for a swarm")]
    OutOfRange,
}

/// How full a registry is, or the whole world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// Its cap, quota or budget.
    pub limit: u32,
    by_importance: [u32; 5],
}

#[derive(Clone, Copy)]
enum Scope {
    Registry(u32),
    World,
}

impl Importance {
    /// From the first to be evicted.
    pub const ALL: [Self; 5] =
        [Self::Decorative, Self::Minor, Self::Unknown, Self::Important, Self::Essential];

    fn evicts(self) -> bool {
        self >= Self::Important
    }
}

impl Usage {
    /// Its entities and rows of one importance.
    pub fn of(&self, importance: Importance) -> u32 {
        self.by_importance[importance as usize]
    }

    /// All of them.
    pub fn total(&self) -> u32 {
        self.by_importance.iter().sum()
    }
}

impl Scope {
    fn holds(self, home: u32) -> bool {
        !matches!(self, Self::Registry(own) if own != home)
    }
}

impl Entities {
    /// Changes the cap of the main registry. See [`set_quota`](Self::set_quota).
    pub fn set_cap(&mut self, cap: u32) -> Result<(), SpawnError> {
        self.resize(None, cap)
    }

    /// Changes how many entities and rows `owner` may own, which is 0 at first. What no longer fits
    /// is evicted. If that would not be enough, it fails and changes nothing.
    pub fn set_quota(&mut self, owner: Entity, quota: u32) -> Result<(), SpawnError> {
        self.resize(Some(owner), quota)
    }

    /// Changes how many entities and rows there may be in all. See [`set_quota`](Self::set_quota).
    pub fn set_budget(&mut self, budget: u32) -> Result<(), SpawnError> {
        let budget = budget.min(Self::CAP_MAX);
        self.shrink(Scope::World, budget).ok_or(SpawnError::OverBudget { budget })?;
        self.budget = budget;
        Ok(())
    }

    /// How full the main registry is.
    pub fn usage(&self) -> Usage {
        self.count(Scope::Registry(MAIN), self.cap(MAIN))
    }

    /// How full the sub-registry of `owner` is.
    pub fn usage_under(&self, owner: Entity) -> Usage {
        let Ok(home) = self.home(Some(owner)) else { return Usage::default() };
        self.count(Scope::Registry(home), self.cap(home))
    }

    /// How full the whole world is.
    pub fn world_usage(&self) -> Usage {
        self.count(Scope::World, self.budget)
    }

    /// How many spawns have been refused for want of room.
    pub fn refusals(&self) -> u64 {
        self.refusals
    }

    /// How many entities and rows have been evicted.
    pub fn evictions(&self) -> u64 {
        self.evictions
    }

    #[inline]
    pub(super) fn cap(&self, home: u32) -> u32 {
        self.caps.get(home as usize).copied().unwrap_or(0)
    }

    pub(super) fn put_cap(&mut self, home: u32, cap: u32) {
        self.caps.resize(self.caps.len().max(home as usize + 1), 0);
        self.caps[home as usize] = cap;
    }

    #[inline]
    pub(super) fn make_room(
        &mut self,
        home: u32,
        importance: Importance,
    ) -> Result<(), SpawnError> {
        let (cap, budget) = (self.cap(home), self.budget);
        let (scope, error) = if self.used(Scope::Registry(home)) >= cap {
            (Scope::Registry(home), SpawnError::Full { cap })
        } else if self.used(Scope::World) >= budget {
            (Scope::World, SpawnError::OverBudget { budget })
        } else {
            return Ok(());
        };
        if importance.evicts() && self.evict(scope, self.slots.entity_in(home)).is_some() {
            return Ok(());
        }
        self.refusals = self.refusals.saturating_add(1);
        Err(error)
    }

    pub(super) fn is_within_limits(&self) -> bool {
        let fits = |home: u32| {
            (self.used(Scope::Registry(home))..=Self::CAP_MAX).contains(&self.cap(home))
        };
        (self.used(Scope::World)..=Self::CAP_MAX).contains(&self.budget)
            && fits(MAIN)
            && self.iter().map(Entity::slot).all(fits)
    }

    fn resize(&mut self, owner: Option<Entity>, cap: u32) -> Result<(), SpawnError> {
        let (home, cap) = (self.home(owner)?, cap.min(Self::CAP_MAX));
        self.shrink(Scope::Registry(home), cap).ok_or(SpawnError::Full { cap })?;
        self.put_cap(home, cap);
        Ok(())
    }

    fn shrink(&mut self, scope: Scope, limit: u32) -> Option<()> {
        if self.used(scope) > limit && self.count_unevictable(scope) > limit {
            return None;
        }
        while self.used(scope) > limit {
            self.evict(scope, None)?;
        }
        Some(())
    }

    #[inline]
    fn used(&self, scope: Scope) -> u32 {
        match scope {
            Scope::World => self.len() + self.rows,
            Scope::Registry(home) => {
                let swarm = self.slots.entity_in(home).and_then(|owner| self.swarm(owner));
                self.slots.members(home) + swarm.map_or(0, |swarm| swarm.len())
            }
        }
    }

    fn count(&self, scope: Scope, limit: u32) -> Usage {
        let mut by_importance = [0; 5];
        for (_, record) in self.slots.iter().filter(|(_, record)| scope.holds(record.home)) {
            by_importance[record.importance as usize] += 1;
        }
        for (_, rows) in self.swarms.iter().filter(|(owner, _)| scope.holds(owner.slot())) {
            by_importance[rows.importance as usize] += rows.swarm.len();
        }
        Usage { limit, by_importance }
    }

    /// How many entities and rows matter too much to be evicted.
    fn count_unevictable(&mut self, scope: Scope) -> u32 {
        let kinds = Importance::ALL.into_iter().filter(|it| it.evicts());
        let Scope::Registry(home) = scope else {
            let usage = self.world_usage();
            return kinds.map(|it| usage.of(it)).sum();
        };
        self.in_registries.keep(&self.slots);
        let entities = kinds.flat_map(|it| self.in_registries.slots(home, it)).count();
        let rows = self.slots.entity_in(home).and_then(|owner| self.swarms.get(owner));
        entities as u32 + rows.filter(|it| it.importance.evicts()).map_or(0, |it| it.swarm.len())
    }

    /// Evicts one entity or row, but neither `spared` nor any entity that it would go with.
    fn evict(&mut self, scope: Scope, spared: Option<Entity>) -> Option<()> {
        let entity = self.first_entity(scope, spared);
        let goes_first = |rows: &Importance| entity.is_none_or(|(other, _)| *rows <= other);
        match self.first_swarm(scope).filter(|(importance, _)| goes_first(importance)) {
            Some((_, owner)) => {
                self.swarms[owner].swarm.remove_oldest();
                self.rows -= 1;
            }
            None => self.remove(entity?.1),
        }
        self.evictions = self.evictions.saturating_add(1);
        Some(())
    }

    /// The first entity that may be evicted.
    #[inline]
    fn first_entity(
        &mut self,
        scope: Scope,
        spared: Option<Entity>,
    ) -> Option<(Importance, Entity)> {
        let (queues, home) = match scope {
            Scope::Registry(home) => (&mut self.in_registries, home),
            Scope::World => (&mut self.in_world, MAIN),
        };
        queues.keep(&self.slots);
        let slots = &self.slots;
        let owner = |&entity: &Entity| slots.entity_in(slots.get(entity)?.home);
        let is_spared = |entity| core::iter::successors(spared, owner).any(|it| it == entity);
        Importance::ALL.into_iter().filter(|it| !it.evicts()).find_map(|importance| {
            let mut entities = queues.slots(home, importance).filter_map(|it| slots.entity_in(it));
            Some((importance, entities.find(|&entity| !is_spared(entity))?))
        })
    }

    /// The owner of the first swarm from which a row may be evicted.
    #[inline]
    fn first_swarm(&mut self, scope: Scope) -> Option<(Importance, Entity)> {
        let owner = match scope {
            Scope::Registry(home) => self.slots.entity_in(home)?,
            Scope::World => self.of_swarms.first(&self.swarms, &self.slots)?,
        };
        let rows = self.swarms.get(owner).filter(|rows| !rows.swarm.is_empty())?;
        (!rows.importance.evicts()).then_some((rows.importance, owner))
    }
}
