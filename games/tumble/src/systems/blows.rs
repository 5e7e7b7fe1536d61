//! What shoves, throws and impacts have in common: a fighter or a prop is sent flying.

use dacapo_physics::RigidBody;
use dacapo_sim::prelude::*;

use crate::fighter::{self, JOLT_TICKS, Pose};
use crate::sounds::Sound;
use crate::state::{Hurled, PuffKind, Tumble};
use crate::tuning::*;

/// How much of an upward slant is added to every blow, so that it lifts what it hits off the floor.
const LIFT: Vec2 = Vec2::new(Fx::ZERO, Fx::lit("-0.55"));

pub fn lifted(direction: Vec2) -> Vec2 {
    (direction + LIFT).normalized()
}

/// Bruises a fighter, and sends it tumbling.
pub fn knock(game: &mut Tumble, step: &mut Step<Tumble>, seat: usize, direction: Vec2, by: Entity) {
    let position = game.position(seat);
    let speed = game.fighters[seat].knock_speed();
    let_go(game, seat);
    change_body(game, seat, Pose::Tumbling, fighter::tumbling_body(position));

    let fighter = &mut game.fighters[seat];
    fighter.timers.helpless =
        TUMBLE_TICKS + TUMBLE_TICKS_A_BRUISE * fighter.bruises.min(BRUISES_MAX);
    fighter.timers.jolt = JOLT_TICKS;
    // One blow is not counted twice.
    fighter.timers.safe = SHOVE_HIT_TICKS * 2;
    fighter.bruises = fighter.bruises.saturating_add(1).min(BRUISES_MAX);
    let (entity, bruises) = (fighter.entity, i32::from(fighter.bruises));
    hurl(game, entity, lifted(direction) * speed, by);
    game.puff(PuffKind::Spark, position - direction * 5);
    step.play(Sound::Punch.at(position).pitch(fx(2) - fx(bruises) / 2));
}

/// Sends a body off, spinning. For a while it bowls over any fighter but the one who sent it.
pub fn hurl(game: &mut Tumble, entity: Entity, velocity: Vec2, by: Entity) {
    let body = &mut game.physics[entity];
    body.set_velocity(velocity);
    body.set_spin(velocity.x / 120);
    game.hurled.insert(&game.entities, entity, Hurled { by, ticks_left: HURLED_TICKS });
}

/// Makes a fighter drop its load, and returns that.
pub fn let_go(game: &mut Tumble, seat: usize) -> Option<Entity> {
    let load = game.fighters[seat].load.take()?;
    let by = game.fighters[seat].entity;
    // It passes through its carrier until it is clear.
    game.hurled.insert(&game.entities, load, Hurled { by, ticks_left: HURLED_TICKS / 4 });
    if let Some(carried) = game.seat_of(load) {
        let carried = &mut game.fighters[carried];
        (carried.pose, carried.timers.helpless) = (Pose::Tumbling, 0);
    }
    Some(load)
}

/// Lets a body pass through an entity, or through none.
pub fn set_ignored(body: &mut RigidBody, entity: Option<Entity>) {
    body.colliders_mut().iter_mut().for_each(|collider| collider.ignores = entity);
}

pub fn change_body(game: &mut Tumble, seat: usize, pose: Pose, body: RigidBody) {
    let fighter = &mut game.fighters[seat];
    if game.physics.add(&game.entities, fighter.entity, body).is_ok() {
        fighter.pose = pose;
        (fighter.timers.shove, fighter.is_leaping) = (0, false);
    }
}
