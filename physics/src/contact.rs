//! Contacts: what the game is told, and what one step remembers for the next.

use dacapo_sim::stock::Phase;
use dacapo_sim::{Entity, Fx, State, Vec2};

/// Two colliders that touch, or have just stopped touching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// One of the two entities.
    pub entity: Entity,
    /// The other. When a contact ends, either may have been despawned.
    pub other: Entity,
    /// Which of the entity's colliders it is.
    pub collider: u16,
    /// Which of the other's.
    pub other_collider: u16,
    /// Whether they began to touch in the last step, went on, or stopped.
    pub phase: Phase,
    /// Whether either collider is a sensor.
    pub is_sensor: bool,
    /// Where they touch.
    pub point: Vec2,
    /// From the entity toward the other.
    pub normal: Vec2,
    /// How hard they pushed each other apart in the last step: a mass times a change of velocity.
    pub impulse: Fx,
    /// How fast they were closing before the step. It suits the loudness of a knock.
    pub speed: Fx,
}

impl Contact {
    /// The same from the side of the other entity.
    pub(crate) fn flipped(self) -> Self {
        Self {
            entity: self.other,
            other: self.entity,
            collider: self.other_collider,
            other_collider: self.collider,
            normal: -self.normal,
            ..self
        }
    }

    /// The contact of a pair of colliders, from their touches: one, or one for each segment of a
    /// chain. Its point is that of the hardest.
    pub(crate) fn of(touches: &[Touch]) -> Option<Self> {
        let hardest = touches.iter().max_by_key(|touch| (touch.is_touching, touch.impulse))?;
        let phase = match (hardest.was_touching, hardest.is_touching) {
            (false, false) => return None,
            (false, true) => Phase::Begin,
            (true, true) => Phase::Stay,
            (true, false) => Phase::End,
        };
        Some(Self {
            entity: hardest.first.entity,
            other: hardest.second.entity,
            collider: hardest.first.index,
            other_collider: hardest.second.index,
            phase,
            is_sensor: hardest.is_sensor,
            point: hardest.point,
            normal: hardest.normal,
            impulse: touches.iter().map(|touch| touch.impulse).sum(),
            speed: hardest.speed,
        })
    }
}

/// Names a collider. The order is that of the entities' slots.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ColliderId {
    pub entity: Entity,
    pub index: u16,
}

/// Two convex pieces that touch or are about to. A world keeps them in the order of their pairs.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    pub first: ColliderId,
    pub second: ColliderId,
    /// Which segment, if one of them is a chain.
    pub segment: u32,
    pub is_sensor: bool,
    /// Whether any pieces of the two colliders touched in the step before.
    pub was_touching: bool,
    pub is_touching: bool,
    pub point: Vec2,
    pub normal: Vec2,
    pub impulse: Fx,
    pub speed: Fx,
    pub warm_start: WarmStart,
}

/// What a contact gave in the last substep, in the solver's units. The next step starts from it,
/// which is what lets a tall stack stand.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WarmStart {
    /// How many points the solver had. None, for a sensor or a contact that has ended.
    pub points: u8,
    pub first: Fx,
    pub second: Fx,
    pub friction: Fx,
}

impl Touch {
    /// One that has found nothing yet.
    #[inline]
    pub fn new((first, second): (ColliderId, ColliderId), was_touching: bool) -> Self {
        Self {
            first,
            second,
            segment: 0,
            is_sensor: false,
            was_touching,
            is_touching: false,
            point: Vec2::ZERO,
            normal: Vec2::ZERO,
            impulse: Fx::ZERO,
            speed: Fx::ZERO,
            warm_start: WarmStart::default(),
        }
    }

    /// The record that tells the game, for one step, that this has ended.
    pub fn ended(&self) -> Self {
        let Self { is_sensor, point, normal, .. } = *self;
        Self { is_sensor, point, normal, ..Self::new(self.pair(), true) }
    }

    #[inline]
    pub fn pair(&self) -> (ColliderId, ColliderId) {
        (self.first, self.second)
    }

    /// Whether the two bodies can push each other through it.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.warm_start.points > 0
    }
}
