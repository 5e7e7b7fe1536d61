//! Where in a store each entity's component is.

use alloc::vec::Vec;

use crate::state::Entity;

/// A place for each slot of the registry. It may end early.
#[derive(Clone, Debug, Default)]
pub struct Places(Vec<Place>);

/// It has the owner's version too, so that one look says both where a component is and whose.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    /// No entity has version 0, which stands for no component.
    version: u32,
    row: u32,
}

impl Places {
    /// Empty ones, up to a slot.
    pub fn with_slots(last: u32) -> Self {
        Self(alloc::vec![Place::default(); last as usize + 1])
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn row_of(&self, entity: Entity) -> Option<usize> {
        let place = self.0.get(entity.slot() as usize)?;
        (place.version == entity.version()).then_some(place.row as usize)
    }

    /// Whichever entity of a slot has a component, with its row.
    #[inline]
    pub fn occupant(&self, slot: u32) -> Option<(Entity, usize)> {
        let place = self.0.get(slot as usize)?;
        Some((Entity::from_parts(slot, place.version)?, place.row as usize))
    }

    #[inline]
    pub fn set(&mut self, entity: Entity, row: usize) {
        let slot = entity.slot() as usize;
        if slot >= self.0.len() {
            self.0.resize(slot + 1, Place::default());
        }
        self.0[slot] = Place { version: entity.version(), row: row as u32 };
    }

    /// The entity must have a place.
    #[inline]
    pub fn clear(&mut self, entity: Entity) {
        self.0[entity.slot() as usize] = Place::default();
    }
}
