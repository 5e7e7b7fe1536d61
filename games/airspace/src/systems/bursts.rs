//! Spheres bloom. A flyer that one touches becomes a sphere too, and so a chain.

use dacapo_sim::{Entity, Fx, Step, fx};

use crate::flyer::{Flyer, Kind};
use crate::state::{Airspace2, Burst, Cause};

pub fn bloom(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    let tuning = step.content;
    for (entity, burst) in game.bursts.iter_mut() {
        burst.age_ticks = burst.age_ticks.saturating_add(1);
        burst.sphere.radius = burst.radius_max * tuning.bloom(burst.age_ticks.into());
        if i32::from(burst.age_ticks) >= tuning.base.blast_ticks {
            step.despawn(entity);
        }
    }
}

pub fn catch(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    for row in 0..game.flyers.len() as usize {
        let Some((entity, &flyer)) = game.flyers.iter().nth(row) else { return };
        let catches = |(_, burst): &(Entity, &Burst)| {
            burst.cause != Cause::Impact
                && burst.sphere.radius > Fx::ZERO
                && burst.sphere.touches(flyer.body())
        };
        let Some((burst, _)) = game.bursts.iter().find(catches) else { continue };
        step.despawn(entity);
        if flyer.kind == Kind::Crate {
            open_crate(game, flyer, step);
        } else {
            destroy(game, flyer, burst, step);
        }
    }
}

fn destroy(game: &mut Airspace2, flyer: Flyer, by: Entity, step: &mut Step<Airspace2>) {
    let tuning = step.content;
    let (worth, size) = match flyer.kind {
        Kind::Bomber { .. } => (tuning.added.bomber_score, Fx::ratio(4, 3)),
        Kind::Dodger { .. } => (tuning.added.dodger_score, Fx::ratio(3, 4)),
        _ => (tuning.base.missile_score, Fx::ratio(3, 4)),
    };
    let link = game.bursts[by].chain.saturating_add(1);
    game.bursts[by].chain = link;
    let points = worth as u32 * u32::from(link);
    game.score = game.score.saturating_add(points.into());
    game.add_burst(flyer.position, size * tuning.base.blast_radius, Cause::Kill { points, link });

    // Each link of a chain sounds higher than the last.
    let mut sound = tuning.base.burst_sound;
    sound.key += fx(3 * i32::from(link.min(8) - 1));
    step.cue(game.heard(sound, flyer.position));
}

/// Each shot goes to the standing laser that has fewest.
fn open_crate(game: &mut Airspace2, flyer: Flyer, step: &mut Step<Airspace2>) {
    for _ in 0..step.content.added.crate_shots {
        let standing = game.lasers.iter_mut().filter(|laser| laser.stands());
        if let Some(laser) = standing.min_by_key(|laser| laser.shots) {
            laser.shots = laser.shots.saturating_add(1);
        }
    }
    game.add_burst(flyer.position, fx(40), Cause::Supplies);
    step.cue(step.content.added.gift_sound);
}
