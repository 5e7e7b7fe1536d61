//! One tick of a level: its rules, in order.

use dacapo_sim::Vec2;

use super::turn::{Controls, Turn};
use super::{creatures, hazards, motion, pickups, planets};
use crate::attempt::{Attempt, Fate};
use crate::course::Course;
use crate::tuning::Tuning;

pub fn advance(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    advance_hero(attempt, turn);
    creatures::walk(attempt, turn);
    creatures::drift(attempt, turn);
    creatures::swarm(attempt, turn);
    creatures::clash(attempt, turn);
    pickups::collect(attempt, turn);
    pickups::raise_flag(attempt, turn);
    pickups::enter(attempt, turn);
}

/// The rules that decide where a flight leads.
fn advance_hero(attempt: &mut Attempt, turn: &mut Turn<'_>) {
    attempt.ticks = attempt.ticks.saturating_add(1);
    planets::wheel(attempt, turn);
    planets::crumble(attempt, turn);
    motion::obey(attempt, turn);
    motion::travel(attempt, turn);
    hazards::burn(attempt, turn);
    hazards::prick(attempt, turn);
    hazards::stray(attempt, turn);
}

/// Where a flight leads.
pub struct Forecast {
    /// The player's place at each tick.
    pub path: Vec<Vec2>,
    /// Whether it comes to ground, a flower or a portal.
    pub arrives: bool,
    /// Whether it comes down on the planet that it set out from.
    pub returns: bool,
    pub is_deadly: bool,
}

/// The flight that is under way, or that a jump would begin, if the player keeps leaning as they do.
/// It takes no account of beetles, bugs and comets.
pub fn forecast(attempt: &Attempt, course: &Course, tuning: &Tuning, ticks: usize) -> Forecast {
    let mut ahead = attempt.clone();
    let controls = Controls { lean: attempt.hero.lean, jumps: attempt.hero.is_settled() };
    let mut turn = Turn { course, tuning, controls, play: &mut |_| () };
    let mut path = Vec::new();
    let mut arrives = false;
    while path.len() < ticks && ahead.fate.is_none() && !arrives {
        advance_hero(&mut ahead, &mut turn);
        pickups::enter(&mut ahead, &mut turn);
        turn.controls.jumps = false;
        path.push(ahead.hero.body.position);
        arrives = ahead.hero.is_settled() || ahead.fate == Some(Fate::Through);
    }
    let returns = arrives && ahead.fate.is_none() && ahead.hero.footing == attempt.hero.footing;
    Forecast {
        path,
        arrives,
        returns,
        is_deadly: ahead.fate.is_some_and(|fate| fate != Fate::Through),
    }
}
