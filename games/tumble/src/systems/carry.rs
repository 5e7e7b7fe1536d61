//! Picking up, carrying and throwing: furniture and fighters alike.

use dacapo_sim::prelude::*;

use super::{blows, shove};
use crate::controls::{GRAB, JUMP, SHOVE};
use crate::fighter::{self, Pose};
use crate::sounds::Sound;
use crate::state::Tumble;
use crate::tuning::*;

/// Where a load is held, from the carrier's middle.
const OVERHEAD: Vec2 = vec2(0, -17);
/// A load that a wall keeps this far from its place is dropped.
const SLACK: Fx = fx(40);

pub fn grab(game: &mut Tumble, step: &mut Step<Tumble>) {
    for seat in game.seats_in_play() {
        let fighter = &game.fighters[seat];
        if fighter.pose != Pose::Upright {
            continue;
        }
        if fighter.load.is_some() && (fighter.pressed(GRAB) || fighter.pressed(SHOVE)) {
            throw(game, step, seat);
        } else if fighter.pressed(GRAB) && fighter.timers.shove == 0 {
            pick_up(game, step, seat);
        }
    }
}

fn pick_up(game: &mut Tumble, step: &mut Step<Tumble>, seat: usize) {
    let can_lift = |&entity: &Entity| match game.seat_of(entity) {
        Some(other) => game.fighters[other].can_be_hit(),
        None => {
            let is_taken = game.fighters.iter().any(|fighter| fighter.load == Some(entity));
            game.loose.get(entity).is_some() && !is_taken
        }
    };
    let position = game.position(seat);
    let near = shove::within_reach(game, seat).into_iter().map(|hit| hit.entity).filter(can_lift);
    let Some(load) = near.min_by_key(|&entity| game.physics[entity].position().distance(position))
    else {
        // A grab at nothing leaves the fighter open for a moment.
        game.fighters[seat].timers.shove = SHOVE_TICKS - SHOVE_HIT_TICKS;
        return step.play(Sound::Swish.at(position).pitch(fx(-5)));
    };
    if let Some(other) = game.seat_of(load) {
        blows::let_go(game, other);
        blows::change_body(game, other, Pose::Held, fighter::tumbling_body(game.position(other)));
        game.fighters[other].timers.helpless = HELD_TICKS;
    }
    game.hurled.remove(load);
    game.fighters[seat].load = Some(load);
    blows::set_ignored(&mut game.physics[load], Some(game.fighters[seat].entity));
    step.play(Sound::Grab.at(position));
}

fn throw(game: &mut Tumble, step: &mut Step<Tumble>, seat: usize) {
    let Some(load) = blows::let_go(game, seat) else { return };
    let fighter = &mut game.fighters[seat];
    fighter.timers.shove = SHOVE_TICKS - SHOVE_HIT_TICKS;
    let (by, aim) = (fighter.entity, fighter.aim);
    step.play(Sound::Swish.at(game.position(seat)).pitch(fx(-3)));
    match game.seat_of(load) {
        Some(other) => {
            blows::knock(game, step, other, aim, by);
            blows::set_ignored(&mut game.physics[load], Some(by));
        }
        None => blows::hurl(game, load, aim * THROW_SPEED - vec2(0, 40), by),
    }
}

/// A load stays a dynamic body, and is steered by its velocity, so walls still stop it.
pub fn hold(game: &mut Tumble, _: &mut Step<Tumble>) {
    for seat in game.seats_in_play() {
        let Some(load) = game.fighters[seat].load else { continue };
        let carrier = &game.physics[game.fighters[seat].entity];
        let (pace, goal) = (carrier.velocity(), carrier.position() + OVERHEAD);
        let body = &mut game.physics[load];
        let away = goal - body.position();
        body.set_velocity(pace + away * 20);
        body.set_spin(-body.angle().signed_turns() * 10);

        let is_free = game.seat_of(load).is_some_and(|other| {
            let other = &mut game.fighters[other];
            if [JUMP, SHOVE, GRAB].into_iter().any(|button| other.pressed(button)) {
                other.timers.helpless = other.timers.helpless.saturating_sub(WRIGGLE_TICKS);
            }
            other.timers.helpless == 0
        });
        if is_free || away.length() > SLACK {
            blows::let_go(game, seat);
        }
    }
}
