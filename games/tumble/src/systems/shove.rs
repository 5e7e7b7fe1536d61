//! A shove sends flying whatever the mitt lands on.

use dacapo_physics::{Hit, Kind, Shape};
use dacapo_sim::prelude::*;

use super::blows;
use crate::controls::SHOVE;
use crate::fighter::Pose;
use crate::sounds::Sound;
use crate::state::{PuffKind, Tumble};
use crate::tuning::*;

/// What a shove adds to the shover's own speed.
const LUNGE_SPEED: Fx = fx(70);
/// What it gives to furniture that is fixed in place: a mass times a speed.
const IMPULSE: Fx = fx(9000);

pub fn shove(game: &mut Tumble, step: &mut Step<Tumble>) {
    // All mitts land before any takes effect, so two who shove each other both fly.
    let mut landed = Vec::new();
    for seat in game.seats_in_play() {
        let position = game.position(seat);
        let fighter = &mut game.fighters[seat];
        if fighter.pose != Pose::Upright || fighter.load.is_some() {
            continue;
        }
        if fighter.pressed(SHOVE) && fighter.timers.shove == 0 {
            fighter.timers.shove = SHOVE_TICKS;
            step.push(fighter.entity, Vec2::new(fighter.aim.x * LUNGE_SPEED, Fx::ZERO));
            step.play(Sound::Swish.at(position));
        }
        if fighter.timers.shove > SHOVE_TICKS - SHOVE_HIT_TICKS {
            let (entity, aim) = (fighter.entity, fighter.aim);
            landed.extend(within_reach(game, seat).into_iter().map(|hit| (hit, entity, aim)));
        }
    }
    for (hit, by, aim) in landed {
        match game.seat_of(hit.entity) {
            Some(seat) if game.fighters[seat].can_be_hit() => {
                blows::knock(game, step, seat, aim, by);
            }
            Some(_) => {}
            None => strike_prop(game, step, hit, aim, by),
        }
    }
}

/// What a fighter's mitt would land on.
pub fn within_reach(game: &Tumble, seat: usize) -> Vec<Hit> {
    let fighter = &game.fighters[seat];
    let mitt = game.position(seat) + fighter.aim * REACH;
    game.physics.query().ignoring(fighter.entity).overlapping(
        &Shape::circle(MITT_RADIUS),
        mitt,
        Angle::ZERO,
    )
}

fn strike_prop(game: &mut Tumble, step: &mut Step<Tumble>, hit: Hit, aim: Vec2, by: Entity) {
    let is_struck_already = game.hurled.get(hit.entity).is_some_and(|hurled| hurled.by == by);
    let is_carried = game.fighters.iter().any(|fighter| fighter.load == Some(hit.entity));
    if is_struck_already || is_carried || game.physics[hit.entity].kind() != Kind::Dynamic {
        return;
    }
    if game.loose.get(hit.entity).is_some() {
        blows::hurl(game, hit.entity, (aim + blows::lifted(aim)) * THROW_SPEED * 2 / 5, by);
        game.puff(PuffKind::Spark, hit.point);
        step.play(Sound::Knock.at(hit.point));
    } else if hit.normal.dot(aim) < -Fx::HALF {
        game.physics[hit.entity]
            .apply_impulse_at(aim * IMPULSE / i32::from(SHOVE_HIT_TICKS), hit.point);
    }
}
