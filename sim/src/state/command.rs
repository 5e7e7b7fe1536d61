//! Changes that wait until the system that asked for them has ended.

use super::Entity;
use crate::math::{Fx, Vec2};

/// A change to an entity, given through [`Step`](crate::Step). Commands apply in the order given,
/// when their system ends. One for a dead entity does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Removes it from the registry and from every store.
    Despawn {
        /// Which.
        entity: Entity,
    },
    /// Adds to the velocity of its [`Body`](crate::Body).
    Push {
        /// Which.
        entity: Entity,
        /// What is added.
        velocity: Vec2,
    },
    /// Adds to the velocity of its [`Body`](crate::Body), towards a point.
    Pull {
        /// Which.
        entity: Entity,
        /// Where to.
        toward: Vec2,
        /// How much is added. A negative speed repels.
        speed: Fx,
    },
}

impl Command {
    /// The entity that it is for.
    pub fn entity(&self) -> Entity {
        let (Self::Despawn { entity } | Self::Push { entity, .. } | Self::Pull { entity, .. }) =
            self;
        *entity
    }
}
