//! Why a shape, a body or a joint was refused.

use dacapo_sim::{Entity, Fx, Invalid};

use crate::limits::{MASS_MAX, MASS_MIN};

/// Why a shape, a body or a joint was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PhysicsError {
    /// A polygon has too few corners or too many.
    #[error("a polygon needs 3 to 8 different corners, and this has {count}")]
    CornerCount {
        /// How many it has.
        count: usize,
    },
    /// A polygon has a dent, crosses itself, or has no area.
    #[error("a polygon must be convex; make a shape with a dent from several colliders")]
    NotConvex,
    /// A chain has too few points or too many.
    #[error("a chain needs 2 to 1,048,576 different points, and this has {count}")]
    ChainLength {
        /// How many it has.
        count: usize,
    },
    /// A dynamic body or a character has a chain.
    #[error("only a static or a kinematic body can have a chain")]
    ChainWithMass,
    /// A body has more colliders than a contact can name.
    #[error("a body can have at most 65,535 colliders")]
    TooManyColliders,
    /// A character does not have exactly one solid collider.
    #[error("a character needs exactly one collider that is not a sensor")]
    CharacterShape,
    /// A shape is too thin for its contacts to hold it.
    #[error("a moving shape must be at least {least:.3} units thick, and this is {thickness:.3}")]
    TooThin {
        /// In the game's units.
        thickness: Fx,
        /// The limit in those units.
        least: Fx,
    },
    /// A body is too large to turn.
    #[error("a moving body can reach {most:.0} units from its center, and this reaches {reach:.0}")]
    TooLarge {
        /// In the game's units.
        reach: Fx,
        /// The limit in those units.
        most: Fx,
    },
    /// A body is too light or too heavy.
    #[error("a mass must be from {MASS_MIN:.4} to {MASS_MAX:.0} kg, and this is {mass:.5} kg")]
    Mass {
        /// In kilograms.
        mass: Fx,
    },
    /// A body is outside of the world.
    #[error("a body must be within 10,000,000 units of the origin on each axis")]
    TooFar,
    /// The entity has been despawned.
    #[error("entity {0} is not alive")]
    DeadEntity(Entity),
    /// The entity has no body.
    #[error("entity {0} has no body")]
    NoBody(Entity),
    /// A body has no collider with this number.
    #[error("the body has no collider {0}")]
    NoCollider(u16),
    /// A joint names one body twice.
    #[error("a joint needs two different bodies")]
    SameBody,
}

/// So that `?` works in a game's `start`.
impl From<PhysicsError> for Invalid {
    fn from(error: PhysicsError) -> Self {
        Self(alloc::string::ToString::to_string(&error))
    }
}
