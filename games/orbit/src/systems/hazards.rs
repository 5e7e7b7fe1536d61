//! What kills besides creatures: fire, thorns, and empty space.

use dacapo_sim::collision::Segment;
use dacapo_sim::{Circle, Fx};

use super::motion::TAU;
use super::turn::Turn;
use crate::attempt::{Attempt, Fate};
use crate::hero::Footing;

/// While the player is adrift, the alarm sounds this often.
const ALARM_TICKS: u8 = 18;

/// The part of the player that can be hurt. It is small, so that a graze is forgiven.
pub fn core(attempt: &Attempt, turn: &Turn<'_>) -> Circle {
    Circle::new(attempt.hero.body.position, turn.course.hero_radius() * 2 / 3)
}

/// Flares, beams and the nova.
pub fn burn(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    let Turn { course, tuning, .. } = *turn;
    let core = core(attempt, turn);
    if let Some((x, nova)) = attempt.nova_x.as_mut().zip(course.features.nova) {
        *x = (*x + nova.speed / 60).max(core.center.x - tuning.nova_lag);
    }
    let is_overtaken = attempt.nova_x.is_some_and(|x| x > core.center.x);
    let is_in_flare = matches!(attempt.hero.footing, Footing::Ground(planet)
        if attempt.flare_in_s(planet, course, tuning).is_some_and(|wait_s| wait_s <= Fx::ZERO));
    let is_in_beam = course.features.beams.iter().any(|beam| {
        let hub = attempt.circle_of(beam.tip.planet, course);
        let reach = core.radius + tuning.beam_radius;
        let is_near = hub.center.is_within(hub.radius + beam.tip.height + reach, core.center);
        is_near && !attempt.globe(beam.tip.planet).is_gone && {
            let [foot, tip] = attempt.beam_ends(beam, course);
            Segment::new(foot, tip).nearest(core.center).is_within(reach, core.center)
        }
    });
    if is_overtaken || is_in_flare || is_in_beam {
        attempt.fate = Some(Fate::Burnt);
    }
}

pub fn prick(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    let core = core(attempt, turn);
    let is_pricked = turn.course.features.thorns.iter().any(|thorns| {
        let Circle { center, radius } = attempt.circle_of(thorns.perch.planet, turn.course);
        let is_low = Circle::new(center, radius + turn.tuning.thorn_height).touches(core);
        is_low && !attempt.globe(thorns.perch.planet).is_gone && {
            let aside = (core.center - center).angle() - attempt.angle_of(thorns.perch);
            aside.signed_turns().abs() <= thorns.width_turns / 2 + core.radius / 2 / (TAU * radius)
        }
    });
    if is_pricked {
        attempt.fate = Some(Fate::Struck);
    }
}

/// One who is heading nowhere is warned at once, and soon lost.
pub fn stray(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    let is_adrift = attempt.is_adrift(turn.course, turn.tuning);
    let ticks = &mut attempt.hero.adrift_ticks;
    if is_adrift && ticks.is_multiple_of(ALARM_TICKS) {
        (turn.play)("alarm");
    }
    *ticks = if is_adrift { ticks.saturating_add(1) } else { ticks.saturating_sub(3) };
    if is_adrift && *ticks >= turn.tuning.adrift_ticks_max {
        attempt.fate = Some(Fate::Lost);
    }
}
