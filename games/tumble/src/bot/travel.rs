//! How a bot gets to a place, and keeps out of the water.

use dacapo_sim::prelude::*;

use super::sight::Sight;
use crate::controls::{Controls, JUMP};

/// How high and how far two jumps can be trusted to go.
const CLIMB_MAX: Fx = fx(84);
const LEAP_MAX: i32 = 112;

/// Steers its feet toward `goal`.
pub fn head_for(sight: &Sight, goal: Vec2, controls: &mut Controls) {
    let (feet, velocity) = (sight.feet, sight.body.velocity());
    let is_in_danger =
        !sight.is_standing() && !sight.is_safe(feet + Vec2::new(velocity.x / 6, Fx::ZERO));
    let goal = if is_in_danger { refuge(sight) } else { next_stop(sight, goal) };
    let (across, rise) = (goal.x - feet.x, feet.y - goal.y);
    let ahead = vec2(across.signum(), 0);
    controls.run(across / 12);

    let wants_to_jump = if sight.is_standing() {
        let is_at_edge = !sight.is_safe(feet + ahead * 14);
        let can_leap = || {
            let mut places = (32..=LEAP_MAX).step_by(16).map(|far| feet + ahead * far);
            across.abs() > fx(24) && places.any(|place| sight.is_safe(place - vec2(0, 32)))
        };
        if is_at_edge && !can_leap() {
            controls.run(Fx::ZERO);
        } else if rise < fx(-20) && across.abs() < fx(24) && sight.is_safe(feet + vec2(0, 24)) {
            return get_down(sight, controls);
        }
        let is_blocked = across.abs() > fx(24)
            && velocity.x.abs() < fx(30)
            && sight.game.ticks.is_multiple_of(8);
        (is_at_edge && can_leap()) || is_blocked || (rise > fx(20) && across.abs() < fx(56))
    } else {
        let is_falling_short =
            rise > fx(-12) && (is_in_danger || rise > fx(4) && across.abs() < fx(56));
        velocity.y > fx(20) && sight.me.has_air_jump && is_falling_short
    };
    // The button must be let go before it can be pressed again.
    if sight.me.is_leaping || wants_to_jump && !sight.me.controls.input.holds(JUMP) {
        controls.hold(JUMP);
    }
}

/// Drops through a platform, and walks on in case it is solid.
fn get_down(sight: &Sight, controls: &mut Controls) {
    let side = if sight.mood.is_multiple_of(2) { 1 } else { -1 };
    let is_safe = sight.is_safe(sight.feet + vec2(side * 20, 0));
    controls.run(Fx::HALF * side * i32::from(is_safe));
    controls.input.stick.y = 110;
    if sight.game.ticks.is_multiple_of(20) {
        controls.hold(JUMP);
    }
}

/// The ledge that is easiest to reach from the air.
fn refuge(sight: &Sight) -> Vec2 {
    let drift = sight.feet + Vec2::new(sight.body.velocity().x / 4, Fx::ZERO);
    let effort =
        |ledge: &Vec2| (ledge.x - drift.x).abs() + (drift.y - ledge.y).max(Fx::ZERO) * 3 / 2;
    sight.ledges(drift.x).min_by_key(effort).unwrap_or(sight.feet)
}

/// The goal, or if that is too high, a ledge on the way to it.
fn next_stop(sight: &Sight, goal: Vec2) -> Vec2 {
    if sight.feet.y - goal.y <= CLIMB_MAX {
        return goal;
    }
    let steps = sight
        .ledges(goal.x)
        .filter(|ledge| (fx(-4)..=CLIMB_MAX).contains(&(sight.feet.y - ledge.y)));
    steps
        .min_by_key(|ledge| (ledge.x - goal.x).abs() + (ledge.y - goal.y).abs() * 2)
        .unwrap_or(goal)
}
