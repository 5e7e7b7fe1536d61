//! Stars, shards, flags and the portal.

use dacapo_sim::{Circle, Fx, fx};

use super::turn::Turn;
use crate::attempt::{Attempt, Fate};
use crate::course::Spot;
use crate::hero::Footing;

/// Stars and shards are taken from this much further than they touch.
const GRASP: Fx = fx(30);

pub fn collect(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    let Turn { course, tuning, .. } = *turn;
    let grasp = Circle::new(attempt.hero.body.position, course.hero_radius() + GRASP);
    for index in 0..attempt.stars.len() {
        if attempt.stars[index].is_none()
            && is_near(index, grasp, attempt, turn)
            && attempt.star_circle(index, course, tuning).touches(grasp)
        {
            attempt.stars[index] = Some(attempt.ticks);
            (turn.play)("star");
        }
    }
    for (index, &perch) in course.features.shards.iter().enumerate() {
        if attempt.shards[index].is_none()
            && Circle::new(attempt.place_of(perch, course), tuning.shard_radius).touches(grasp)
        {
            attempt.shards[index] = Some(attempt.ticks);
            (turn.play)(if attempt.locks(course) == 0 { "open" } else { "shard" });
        }
    }
}

/// Rules out the stars of far planets, without working out where they have turned to.
fn is_near(star: usize, grasp: Circle, attempt: &Attempt, turn: &Turn<'_>) -> bool {
    let later = star.checked_sub(turn.course.level.stars.len());
    let Some(Spot::On(perch)) = later.map(|it| turn.course.features.stars[it]) else { return true };
    let Circle { center, radius } = attempt.circle_of(perch.planet, turn.course);
    Circle::new(center, radius + perch.height + turn.tuning.star_radius).touches(grasp)
}

/// A landing anywhere on a flag's planet raises it, unless a shard has been left behind. So a death
/// always leads back to where every shard can still be reached.
pub fn raise_flag(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    let Footing::Ground(planet) = attempt.hero.footing else { return };
    let here =
        turn.course.features.flags.iter().position(|it| it.planet == planet).map(|it| it as u8);
    let is_earned = attempt.fate.is_none() && !attempt.has_missed_a_shard(planet, turn.course);
    if here.is_some() && here != attempt.flag && is_earned {
        attempt.flag = here;
        (turn.play)("flag");
    }
}

pub fn enter(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    let own = attempt.hero_circle(turn.course);
    let is_there = turn.course.level.portals.iter().any(|portal| portal.circle().touches(own));
    if is_there && attempt.locks(turn.course) == 0 {
        attempt.fate = Some(Fate::Through);
    }
}
