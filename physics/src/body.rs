//! `RigidBody`: where a thing is, how it moves, and what it is made of.

use alloc::vec::Vec;

use dacapo_sim::{Angle, Body, Fx, State, Tween, Vec2};

use crate::character::Character;
use crate::collider::Collider;
use crate::error::PhysicsError;
use crate::geometry::real::Real;
use crate::geometry::vector::{Pose, Vector};
use crate::limits::{self, MASS_MAX, MASS_MIN, REACH_MAX, THICKNESS_MIN};
use crate::mass::Mass;

/// What moves a body.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Nothing does: the ground, and walls.
    Static,
    /// Its velocity does, and nothing stops it: lifts and doors.
    Kinematic,
    /// Gravity, forces, contacts and joints do.
    Dynamic,
    /// It walks. See [`Character`].
    Character,
}

/// A body, to give to [`Physics::add`](crate::Physics::add).
///
/// Lengths are in the game's units, masses in kilograms, and times in seconds. Spin is in turns a
/// second, clockwise on the screen. Whatever moves a sleeping body wakes it.
///
/// ```
/// use dacapo_physics::{Collider, RigidBody, Shape};
/// use dacapo_sim::{Fx, fx, vec2};
///
/// let rubber = Collider::new(Shape::circle(fx(8))).with_restitution(Fx::lit("0.8"));
/// let ball = RigidBody::dynamic(vec2(100, 50)).with(rubber).with_velocity(vec2(60, 0));
/// ```
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct RigidBody {
    pub(crate) kind: Kind,
    /// The position of its origin, and the velocity of its center of mass. As a `Body`, it obeys
    /// `Step::push` and `Step::pull`.
    pub(crate) motion: Body,
    pub(crate) angle: Angle,
    pub(crate) spin: Fx,
    pub(crate) force: Vec2,
    pub(crate) torque: Fx,
    pub(crate) damping: Fx,
    pub(crate) spin_damping: Fx,
    pub(crate) gravity_scale: Fx,
    pub(crate) can_turn: bool,
    /// A static body is awake only for the step after it was added or moved, to wake its neighbors.
    pub(crate) is_awake: bool,
    pub(crate) still_ticks: u8,
    pub(crate) mass: Mass,
    has_given_mass: bool,
    /// Whether `mass` is that of its colliders as they now are.
    pub(crate) is_weighed: bool,
    pub(crate) colliders: Vec<Collider>,
    pub(crate) character: Option<Character>,
}

impl Kind {
    /// Whether other bodies can push it.
    #[inline]
    pub(crate) fn has_mass(self) -> bool {
        matches!(self, Self::Dynamic | Self::Character)
    }
}

/// Making a body.
impl RigidBody {
    /// A [static](Kind::Static) body with its origin at `position`, and no colliders yet.
    pub fn fixed(position: Vec2) -> Self {
        Self {
            kind: Kind::Static,
            motion: Body::at(position),
            angle: Angle::ZERO,
            spin: Fx::ZERO,
            force: Vec2::ZERO,
            torque: Fx::ZERO,
            damping: Fx::ZERO,
            spin_damping: Fx::ZERO,
            gravity_scale: Fx::ONE,
            can_turn: true,
            is_awake: true,
            still_ticks: 0,
            mass: Mass::default(),
            has_given_mass: false,
            is_weighed: false,
            colliders: Vec::new(),
            character: None,
        }
    }

    /// A [kinematic](Kind::Kinematic) one.
    pub fn kinematic(position: Vec2) -> Self {
        Self { kind: Kind::Kinematic, ..Self::fixed(position) }
    }

    /// A [dynamic](Kind::Dynamic) one.
    pub fn dynamic(position: Vec2) -> Self {
        Self { kind: Kind::Dynamic, ..Self::fixed(position) }
    }

    /// One that walks. It needs one solid collider, and can have sensors too.
    pub fn walking(position: Vec2, character: Character) -> Self {
        Self {
            kind: Kind::Character,
            character: Some(character),
            ..Self::fixed(position).upright()
        }
    }

    /// The same with one more collider, or with a plain one of this [`Shape`](crate::Shape).
    pub fn with(mut self, collider: impl Into<Collider>) -> Self {
        self.colliders.push(collider.into());
        self
    }

    /// The same, turned to this angle.
    pub fn with_angle(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    /// The same, moving.
    pub fn with_velocity(mut self, velocity: Vec2) -> Self {
        self.set_velocity(velocity);
        self
    }

    /// The same, spinning.
    pub fn with_spin(mut self, turns_a_second: Fx) -> Self {
        self.set_spin(turns_a_second);
        self
    }

    /// The same with this mass. Its colliders' densities then say only how the mass is spread.
    pub fn with_mass(mut self, kilograms: Fx) -> Self {
        (self.mass.kilograms, self.has_given_mass) = (kilograms, true);
        self
    }

    /// The same, slowed as if by air. At a rate of 1, it keeps 1/e of its speed or its spin after a
    /// second.
    pub fn with_damping(self, of_velocity: Fx, of_spin: Fx) -> Self {
        Self { damping: of_velocity, spin_damping: of_spin, ..self }
    }

    /// The same, with gravity multiplied by `scale`.
    pub fn with_gravity_scale(self, scale: Fx) -> Self {
        Self { gravity_scale: scale, ..self }
    }

    /// The same, never turning.
    pub fn upright(self) -> Self {
        Self { can_turn: false, spin: Fx::ZERO, ..self }
    }

    /// Works out its mass, and checks that it is within the [`limits`].
    pub(crate) fn finish(&mut self, meter: Fx) -> Result<(), PhysicsError> {
        if limits::within_world(self.position()) != self.position() {
            return Err(PhysicsError::TooFar);
        }
        if self.colliders.len() > usize::from(u16::MAX) {
            return Err(PhysicsError::TooManyColliders);
        }
        self.weigh(meter);
        if !self.kind.has_mass() {
            return Ok(());
        }
        self.check_shapes(meter)?;
        if self.mass.reach > REACH_MAX * meter {
            return Err(PhysicsError::TooLarge { reach: self.mass.reach, most: REACH_MAX * meter });
        }
        if !(MASS_MIN..=MASS_MAX).contains(&self.mass.kilograms) {
            return Err(PhysicsError::Mass { mass: self.mass.kilograms });
        }
        Ok(())
    }

    /// Becomes the `next` body in the memory that it has, so that a rollback has nothing to allocate.
    pub(crate) fn give_way_to(&mut self, next: Self) {
        let mut colliders = core::mem::take(&mut self.colliders);
        colliders.truncate(next.colliders.len());
        for (index, collider) in next.colliders.into_iter().enumerate() {
            match colliders.get_mut(index) {
                Some(old) => old.give_way_to(collider),
                None => colliders.push(collider),
            }
        }
        *self = Self { colliders, ..next };
    }

    pub(crate) fn weigh(&mut self, meter: Fx) {
        let given = self.mass.kilograms;
        self.mass = match self.kind.has_mass() {
            true if self.has_given_mass => {
                Mass { kilograms: given, ..Mass::of(&self.colliders, meter) }
            }
            true => Mass::of(&self.colliders, meter),
            false => Mass::immovable(&self.colliders),
        };
        self.is_weighed = true;
        self.wake();
    }

    fn check_shapes(&self, meter: Fx) -> Result<(), PhysicsError> {
        if self.colliders.iter().any(|collider| collider.shape().is_chain()) {
            return Err(PhysicsError::ChainWithMass);
        }
        if self.kind == Kind::Character && self.solids().count() != 1 {
            return Err(PhysicsError::CharacterShape);
        }
        let least = THICKNESS_MIN * meter;
        match self.solids().map(|collider| collider.shape().inner_radius().fx() * 2).min() {
            Some(thickness) if thickness + Real::TINY.fx() < least => {
                Err(PhysicsError::TooThin { thickness, least })
            }
            _ => Ok(()),
        }
    }
}

/// Reading a body.
impl RigidBody {
    /// What moves it.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Where its origin is.
    pub fn position(&self) -> Vec2 {
        self.motion.position
    }

    /// How it is turned.
    pub fn angle(&self) -> Angle {
        self.angle
    }

    /// The velocity of its center of mass. For a character who stands on something, it is measured
    /// against that floor.
    pub fn velocity(&self) -> Vec2 {
        self.motion.velocity
    }

    /// The velocity of the part of it that is at this `point` of the world.
    pub fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity() + (point - self.center()).perpendicular() * (self.spin * Real::TAU.fx())
    }

    /// Its turns a second.
    pub fn spin(&self) -> Fx {
        self.spin
    }

    /// Where its center of mass is.
    pub fn center(&self) -> Vec2 {
        self.to_world(self.mass.center)
    }

    /// Its kilograms. A static or a kinematic body has none.
    pub fn mass(&self) -> Fx {
        self.mass.kilograms
    }

    /// The radius of a ring that has its mass and is as hard to turn. Its moment of inertia is its
    /// mass times the square of this.
    pub fn radius_of_gyration(&self) -> Fx {
        self.mass.gyration
    }

    /// Whether it has come to rest, so that steps pass it by.
    pub fn is_asleep(&self) -> bool {
        !self.is_awake && self.velocity() == Vec2::ZERO
    }

    /// Where a point of it is in the world, given that point from its origin.
    pub fn to_world(&self, local: Vec2) -> Vec2 {
        self.pose().to_world(Vector::of(local)).vec2()
    }

    /// Its colliders, in the order in which they were given.
    pub fn colliders(&self) -> &[Collider] {
        &self.colliders
    }

    /// How it walks and what it touches, if it is a character.
    pub fn character(&self) -> Option<&Character> {
        self.character.as_ref()
    }

    #[inline]
    pub(crate) fn pose(&self) -> Pose {
        Pose::new(self.position(), self.angle)
    }

    /// What gravity and forces do to its center of mass.
    #[inline]
    pub(crate) fn acceleration(&self, gravity: Vec2) -> Vec2 {
        let falling = gravity * self.gravity_scale;
        if self.force == Vec2::ZERO { falling } else { falling + self.force / self.mass() }
    }

    pub(crate) fn is_dropping(&self) -> bool {
        self.character().is_some_and(|character| character.is_dropping)
    }

    pub(crate) fn solids(&self) -> impl Iterator<Item = &Collider> {
        self.colliders.iter().filter(|collider| !collider.is_sensor)
    }
}

/// Changing a body.
impl RigidBody {
    /// Puts it somewhere else at once, through whatever is in the way.
    pub fn set_position(&mut self, position: Vec2) {
        self.motion.position = limits::within_world(position);
        if let Some(character) = &mut self.character {
            character.floor = None;
        }
        self.wake();
    }

    /// Turns it about its origin at once.
    pub fn set_angle(&mut self, angle: Angle) {
        self.angle = angle;
        self.wake();
    }

    /// Sets its velocity, unless it is static. A character jumps if this points up.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        if self.kind != Kind::Static && velocity != self.velocity() {
            self.motion.velocity = velocity;
            self.wake();
        }
    }

    /// Sets its turns a second, unless it is static or upright.
    pub fn set_spin(&mut self, turns_a_second: Fx) {
        if self.kind != Kind::Static && self.can_turn && turns_a_second != self.spin {
            self.spin = turns_a_second;
            self.wake();
        }
    }

    /// Sets what gravity is multiplied by.
    pub fn set_gravity_scale(&mut self, scale: Fx) {
        if scale != self.gravity_scale {
            self.gravity_scale = scale;
            self.wake();
        }
    }

    /// Strikes its center of mass: its velocity changes by the `impulse` over its mass. A body that
    /// has not been added yet has no mass, and is left as it is.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        self.apply_impulse_at(impulse, self.center());
    }

    /// Strikes it at a `point` of the world, which also makes it spin.
    pub fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) {
        if self.kind.has_mass() && self.mass() > Fx::ZERO && self.mass.reach > Fx::ZERO {
            let change = impulse / self.mass();
            let gyration = self.mass.gyration;
            let lever = (point - self.center()) / gyration;
            self.set_velocity(self.velocity() + change);
            self.set_spin(self.spin + lever.cross(change) / gyration / Real::TAU.fx());
        }
    }

    /// Pushes its center of mass throughout the next step.
    pub fn apply_force(&mut self, force: Vec2) {
        if self.kind.has_mass() && force != Vec2::ZERO {
            self.force += force;
            self.wake();
        }
    }

    /// Pushes it at a `point` of the world throughout the next step.
    pub fn apply_force_at(&mut self, force: Vec2, point: Vec2) {
        self.apply_force(force);
        self.apply_torque((point - self.center()).cross(force));
    }

    /// Turns it clockwise throughout the next step. A torque is a force times its lever.
    pub fn apply_torque(&mut self, torque: Fx) {
        if self.kind.has_mass() && torque != Fx::ZERO {
            self.torque += torque;
            self.wake();
        }
    }

    /// Wakes it, and at the next step all that it touches.
    pub fn wake(&mut self) {
        self.is_awake = true;
        self.still_ticks = 0;
    }

    /// Its colliders, to change their surfaces and what they meet. To change a shape, see
    /// [`Physics::set_shape`](crate::Physics::set_shape).
    pub fn colliders_mut(&mut self) -> &mut [Collider] {
        self.is_weighed = false;
        self.wake();
        &mut self.colliders
    }

    /// How it walks, if it is a character.
    pub fn character_mut(&mut self) -> Option<&mut Character> {
        self.character.as_mut()
    }
}

impl Tween for RigidBody {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.motion.tween(&before.motion, fraction);
        self.angle.tween(&before.angle, fraction);
    }
}
