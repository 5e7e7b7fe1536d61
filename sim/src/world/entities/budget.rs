//! Caps, quotas and the budget: who is refused, and who is evicted.

use super::Entities;
use crate::state::{Entity, State};

/// How much an entity matters, when there is no room.
///
/// A spawn of one of the first three kinds is then refused. One of the last two evicts the oldest
/// decorative, or else minor, or else unknown entity; if there is none, it is refused too. Rows go
/// before entities of their importance. An eviction looks at every slot once.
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
    /// That of an owner, or the main one.
    Registry(Option<Entity>),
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
    fn holds(self, owner: Option<Entity>) -> bool {
        !matches!(self, Self::Registry(own) if own != owner)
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
        self.count(Scope::Registry(None), self.main.cap)
    }

    /// How full the sub-registry of `owner` is.
    pub fn usage_under(&self, owner: Entity) -> Usage {
        let quota = self.alive.get(owner.0).map_or(0, |record| record.own.cap);
        self.count(Scope::Registry(Some(owner)), quota)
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
    pub(super) fn make_room(
        &mut self,
        owner: Option<Entity>,
        importance: Importance,
    ) -> Result<(), SpawnError> {
        let cap = self.registry(owner)?.cap;
        let budget = self.budget;
        let (scope, error) = if self.used(Scope::Registry(owner)) >= cap {
            (Scope::Registry(owner), SpawnError::Full { cap })
        } else if self.used(Scope::World) >= budget {
            (Scope::World, SpawnError::OverBudget { budget })
        } else {
            return Ok(());
        };
        if importance.evicts() && self.evict(scope, owner).is_some() {
            return Ok(());
        }
        self.refusals = self.refusals.saturating_add(1);
        Err(error)
    }

    pub(super) fn is_within_limits(&self) -> bool {
        let fits =
            |owner, cap: u32| cap <= Self::CAP_MAX && self.used(Scope::Registry(owner)) <= cap;
        self.used(Scope::World) <= self.budget
            && self.budget <= Self::CAP_MAX
            && fits(None, self.main.cap)
            && self.records().all(|(entity, record)| fits(Some(entity), record.own.cap))
    }

    fn resize(&mut self, owner: Option<Entity>, cap: u32) -> Result<(), SpawnError> {
        let cap = cap.min(Self::CAP_MAX);
        self.shrink(Scope::Registry(owner), cap).ok_or(SpawnError::Full { cap })?;
        let before = core::mem::replace(&mut self.registry(owner)?.cap, cap);
        if owner.is_some() {
            self.owners = self.owners + u32::from(cap > 0) - u32::from(before > 0);
        }
        Ok(())
    }

    fn shrink(&mut self, scope: Scope, limit: u32) -> Option<()> {
        if self.used(scope) > limit {
            let usage = self.count(scope, limit);
            (usage.of(Importance::Important) + usage.of(Importance::Essential) <= limit)
                .then_some(())?;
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
            Scope::Registry(None) => self.main.members,
            Scope::Registry(Some(owner)) => {
                self.alive.get(owner.0).map_or(0, |record| record.own.members)
                    + self.swarm(owner).map_or(0, |swarm| swarm.len())
            }
        }
    }

    fn count(&self, scope: Scope, limit: u32) -> Usage {
        let mut by_importance = [0; 5];
        for record in self.alive.values().filter(|record| scope.holds(record.owner)) {
            by_importance[record.importance as usize] += 1;
        }
        for (_, rows) in self.swarms.iter().filter(|(owner, _)| scope.holds(Some(*owner))) {
            by_importance[rows.importance as usize] += rows.swarm.len();
        }
        Usage { limit, by_importance }
    }

    /// Evicts one entity or row, but neither `spared` nor any entity that it would go with.
    fn evict(&mut self, scope: Scope, spared: Option<Entity>) -> Option<()> {
        let is_spared =
            |entity| core::iter::successors(spared, |&it| self.owner(it)).any(|it| it == entity);
        let entities =
            self.records().filter(|&(entity, it)| scope.holds(it.owner) && !is_spared(entity));
        let entities =
            entities.map(|(entity, record)| (record.importance, true, record.birth, entity));
        let rows = self
            .swarms
            .iter()
            .filter(|(owner, it)| scope.holds(Some(*owner)) && !it.swarm.is_empty());
        let rows =
            rows.map(|(owner, rows)| (rows.importance, false, self.alive[owner.0].birth, owner));
        let (_, is_entity, _, victim) =
            entities.chain(rows).min().filter(|first| !first.0.evicts())?;
        if is_entity {
            self.remove(victim);
        } else {
            self.swarms[victim].swarm.remove_oldest();
            self.rows -= 1;
        }
        self.evictions = self.evictions.saturating_add(1);
        Some(())
    }
}
