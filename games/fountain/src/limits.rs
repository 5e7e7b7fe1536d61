//! The player moves the garden's three limits, to see what happens at each.

use dacapo_sim::sound::Wave;
use dacapo_sim::*;

use crate::state::{Fountain, Limit};
use crate::tuning::{CAP, DROPS_MAX};

const BLIP: Cue = Cue::new(Wave::Triangle, 55, Seconds::millis(90)).volume(Fx::lit("0.4"));
const BUZZ: Cue = Cue::new(Wave::Square, 40, Seconds::millis(90)).volume(Fx::lit("0.2"));

/// One button chooses a limit, and two halve and double it.
pub fn adjust(game: &mut Fountain, step: &mut Step<Fountain>) {
    if step.setup.rules() < 2 {
        return;
    }
    if step.pressed(0, Button::Start) {
        game.chosen = game.chosen.map(Limit::next);
        step.cue(BLIP.slide(12));
    }
    let is_raised = step.pressed(0, Button::R);
    if is_raised != step.pressed(0, Button::L) {
        step.cue(move_limit(game, is_raised, step).map_or(BUZZ, note));
    }
}

/// A higher limit has a higher note.
fn note(limit: u32) -> Cue {
    let mut note = BLIP;
    note.key += fx(2 * limit.ilog2() as i32);
    note
}

/// Gives the new limit, unless it can go no farther. Lowering one evicts what no longer fits.
fn move_limit(game: &mut Fountain, is_raised: bool, step: &Step<Fountain>) -> Option<u32> {
    let chosen = game.chosen?;
    let now = game.usage(chosen).limit;
    let (first, range) = match chosen {
        Limit::Drops => (step.setup.number(&CAP).floor(), 1..=DROPS_MAX as u32),
        Limit::Things => (step.content.entity_cap, 16..=4096),
        Limit::World => (step.content.world_budget, 16..=1 << 16),
    };
    // The limit that the run began with is among the stops, so that it can be found again.
    let stops = (0..32).map(|power| 1 << power).filter(|stop| range.contains(stop));
    let stops = stops.chain([first as u32]);
    let limit = if is_raised {
        stops.filter(|&stop| stop > now).min()?
    } else {
        stops.filter(|&stop| stop < now).max()?
    };
    let nearest = game.nearest_fountain();
    let entities = &mut game.world.entities;
    let result = match chosen {
        Limit::Drops => entities.set_quota(nearest?.0, limit),
        Limit::Things => entities.set_cap(limit),
        Limit::World => entities.set_budget(limit),
    };
    result.ok().map(|()| limit)
}
