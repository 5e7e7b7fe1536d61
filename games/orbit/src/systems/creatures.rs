//! Beetles walk, comets fall and bugs swarm, and each may meet the player.

use dacapo_sim::{Angle, Body, Circle, Fx, Vec2};

use super::hazards::core;
use super::motion::TAU;
use super::turn::Turn;
use crate::attempt::{Attempt, Fate, Walker};
use crate::contact::meet;
use crate::hero::Footing;
use crate::things::Surface;

/// A bug's wings bear all but this part of its weight.
const BUG_WEIGHT: Fx = Fx::lit("0.2");

fn is_dazed(walker: &Walker, now: u32, turn: &Turn<'_>) -> bool {
    walker
        .stomped_at
        .is_some_and(|when| now.saturating_sub(when) < u32::from(turn.tuning.daze_ticks))
}

/// With each life that a king loses, it turns round and goes faster.
pub fn walk(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    for (beetle, walker) in turn.course.features.beetles.iter().zip(&mut attempt.beetles) {
        if walker.lives > 0 && !is_dazed(walker, attempt.ticks, turn) {
            let lost = i32::from(beetle.lives.saturating_sub(walker.lives));
            let speed =
                beetle.speed * (Fx::ONE + turn.tuning.king_rage * lost) * (1 - lost % 2 * 2);
            let round = TAU * turn.course.radius_of(beetle.perch.planet);
            walker.angle += Angle::from_turns(speed / 60 / round);
        }
    }
}

/// Comets fall toward the planets.
pub fn drift(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    for (index, (comet, _)) in turn.course.level.comets.iter().enumerate() {
        let mut body = attempt.comets[index];
        body.fall(|point| attempt.field(point, turn.course, turn.tuning));
        body.velocity = body.velocity.limited(turn.tuning.speed_max);
        keep_out(&mut body, attempt.comets[index].position, comet.thing.radius, attempt, turn);
        attempt.comets[index] = body;
    }
}

/// Bugs flock, and make for the player, or with no scent for where they began.
pub fn swarm(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    if attempt.bugs.is_empty() {
        return;
    }
    let Turn { course, tuning, .. } = *turn;
    let prey = attempt.hero.body.position;
    attempt.flock.steer(&mut attempt.bugs, &tuning.instincts);
    for (index, bug) in course.level.bugs.iter().enumerate() {
        let mut body = attempt.bugs[index];
        let start = body.position;
        let goal = if start.is_within(tuning.bug_scent, prey) { prey } else { bug.position };
        body.fall(|point| {
            attempt.field(point, course, tuning) * BUG_WEIGHT
                + (goal - point).with_length(tuning.bug_chase)
        });
        body.velocity = body.velocity.limited(tuning.bug_speed);
        keep_out(&mut body, start, bug.radius, attempt, turn);
        attempt.bugs[index] = body;
    }
}

fn keep_out(body: &mut Body, start: Vec2, radius: Fx, attempt: &Attempt, turn: &Turn<'_>) {
    for (_, circle, _) in attempt.planets(turn.course).filter(|it| it.2 != Surface::Gas) {
        meet(body, start, radius, circle);
    }
}

/// A beetle is stomped by one who comes down on it. Any other touch of a creature kills.
pub fn clash(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    let Turn { course, tuning, .. } = *turn;
    let core = core(attempt, turn);
    let comets = course.level.comets.iter().map(|it| &it.0.thing).zip(&attempt.comets);
    let mut flying = course.level.bugs.iter().zip(&attempt.bugs).chain(comets);
    if flying.any(|(thing, body)| Circle::new(body.position, thing.radius * 3 / 4).touches(core)) {
        attempt.fate = Some(Fate::Struck);
    }
    for (index, beetle) in course.features.beetles.iter().enumerate() {
        let walker = attempt.beetles[index];
        let ground = *attempt.globe(beetle.perch.planet);
        if walker.lives == 0 || ground.is_gone || is_dazed(&walker, attempt.ticks, turn) {
            continue;
        }
        let shell = attempt.beetle_circle(index, course, tuning);
        if !shell.touches(Circle::new(core.center, course.hero_radius() * 5 / 4)) {
            continue;
        }
        let hero = &mut attempt.hero;
        let up = (core.center - ground.body.position).normalized();
        if !hero.is_settled() && (hero.body.velocity - ground.body.velocity).dot(up) < Fx::ZERO {
            hero.body.velocity = ground.body.velocity + up * tuning.stomp_speed;
            hero.take_footing(Footing::Air);
            attempt.beetles[index] =
                Walker { lives: walker.lives - 1, stomped_at: Some(attempt.ticks), ..walker };
            (turn.play)("stomp");
            if beetle.is_king() && attempt.locks(course) == 0 {
                (turn.play)("open");
            }
        } else if Circle::new(shell.center, shell.radius * 4 / 5).touches(core) {
            attempt.fate = Some(Fate::Struck);
        }
    }
}
