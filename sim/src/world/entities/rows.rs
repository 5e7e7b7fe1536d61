//! Swarms that entities own. They live in the registry, so that no row can escape its count.

use super::{Entities, Importance, SpawnError};
use crate::math::Circle;
use crate::state::{Entity, State};
use crate::world::swarm::{Fate, Particle, Swarm, Sweep, Touch};

#[derive(State, Clone, Debug)]
pub struct Rows {
    pub importance: Importance,
    pub swarm: Swarm,
}

impl Entities {
    /// Gives `owner` an empty swarm, in place of any that it had. Its rows all have one
    /// `importance`, and count against the owner's [quota](Self::set_quota). The row that is evicted
    /// is the one with the least life left: the oldest, where all live as long.
    pub fn give_swarm(
        &mut self,
        owner: Entity,
        bounds: Circle,
        importance: Importance,
    ) -> Result<(), SpawnError> {
        self.home(Some(owner))?;
        match self.swarms.get_mut(owner) {
            Some(rows) => {
                self.rows -= rows.swarm.len();
                rows.importance = importance;
                rows.swarm.begin_again(bounds);
            }
            None => {
                let swarm = Swarm::new(bounds, Self::CAP_MAX);
                self.swarms.put(owner, Rows { importance, swarm });
            }
        }
        Ok(())
    }

    /// Adds a row to the swarm of `owner`.
    #[inline]
    pub fn spawn_row(&mut self, owner: Entity, particle: Particle) -> Result<(), SpawnError> {
        let rows = self.swarms.get(owner).ok_or(SpawnError::NoOwner)?;
        if !rows.swarm.can_hold(particle) {
            return Err(SpawnError::OutOfRange);
        }
        self.make_room(owner.slot(), rows.importance)?;
        let swarm = &mut self.swarms[owner].swarm;
        swarm.spawn(particle)?;
        self.rows += 1;
        if swarm.len() == 1 {
            self.of_swarms.push(owner, &self.swarms, &self.slots);
        }
        Ok(())
    }

    /// The swarm of `owner`, if it has one.
    #[inline]
    pub fn swarm(&self, owner: Entity) -> Option<&Swarm> {
        self.swarms.get(owner).map(|rows| &rows.swarm)
    }

    /// Each swarm, with its owner.
    pub fn swarms(&self) -> impl Iterator<Item = (Entity, &Swarm)> {
        self.swarms.iter().map(|(owner, rows)| (owner, &rows.swarm))
    }

    /// [Steps](Swarm::step) every swarm. `on_touch` is told the owner too.
    pub fn step_swarms(
        &mut self,
        sweep: &Sweep<'_>,
        mut on_touch: impl FnMut(Entity, Touch<'_>) -> Fate,
    ) {
        self.thin(|owner, swarm| _ = swarm.step(sweep, |touch| on_touch(owner, touch)));
    }

    /// Removes the rows for which `keep` is false.
    pub fn retain_rows(&mut self, mut keep: impl FnMut(Entity, Particle) -> bool) {
        self.thin(|owner, swarm| swarm.retain(|particle| keep(owner, particle)));
    }

    fn thin(&mut self, mut thin: impl FnMut(Entity, &mut Swarm)) {
        for (owner, Rows { swarm, .. }) in self.swarms.iter_mut() {
            self.rows -= swarm.len();
            thin(owner, swarm);
            self.rows += swarm.len();
        }
    }
}
