//! Planets travel, spin, crumble and come back.

use dacapo_sim::{Angle, Body};

use super::turn::Turn;
use crate::attempt::Attempt;
use crate::hero::Footing;

/// Where a planet is depends only on the clock, so a ghost's planets are the player's.
pub fn wheel(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    let seconds = attempt.seconds();
    let planets = turn.course.level.planets.iter().zip(&turn.course.features.habits);
    for (((planet, _), habits), globe) in planets.zip(&mut attempt.globes) {
        let position = planet.thing.position + habits.offset(seconds);
        globe.body = Body { position, velocity: (position - globe.body.position) * 60 };
        globe.turn = Angle::from_turns(habits.spin_turns * seconds);
    }
}

/// A brittle planet cracks at the first touch, and falls apart under whoever is still on it. It does not
/// come back round the player.
pub fn crumble(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    for (index, habits) in (0..).zip(&turn.course.features.habits) {
        let Some(crumble_s) = habits.crumble_s else { continue };
        let mut globe = *attempt.globe(index);
        let is_in_the_way =
            attempt.circle_of(index, turn.course).touches(attempt.hero_circle(turn.course));
        match globe.cracked_at.map(|when| attempt.seconds_since(when)) {
            None if attempt.hero.footing == Footing::Ground(index) => {
                globe.cracked_at = Some(attempt.ticks);
                (turn.play)("crack");
            }
            Some(age_s) if age_s >= crumble_s && !globe.is_gone => {
                globe.is_gone = true;
                (turn.play)("crumble");
                if [Footing::Ground(index), Footing::Dive(index)].contains(&attempt.hero.footing) {
                    attempt.hero.take_footing(Footing::Air);
                }
            }
            Some(age_s) if age_s >= crumble_s + turn.tuning.regrow_s && !is_in_the_way => {
                globe.is_gone = false;
                globe.cracked_at = None;
            }
            _ => {}
        }
        attempt.globes[usize::from(index)] = globe;
    }
}
