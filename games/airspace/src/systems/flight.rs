//! Flyers dodge, fly, split, drop bombs, and destroy what they hit.

use dacapo_sim::space::{Cuboid, Vec3, vec3};
use dacapo_sim::{Entity, Fx, Step, fx};

use super::salvos::{BOMBER_RANGE, dive};
use crate::city::{Duty, Target};
use crate::flyer::{Flyer, Kind, MISSILE_RADIUS};
use crate::state::{Airspace2, Burst, Cause, JOLT_TICKS};

const IMPACT_RADIUS: Fx = fx(62);
/// When the player is helpless, everything flies this many times as fast.
const HASTE: u32 = 3;
/// A dodger minds a sphere that will come this near.
const WARINESS: Fx = fx(16);
/// In units a tick, which is faster than a sphere grows once it has been noticed.
const DART_SPEED: Fx = fx(6);
const DART_TICKS: u8 = 18;
/// A bomber spreads its bombs over this much of its way.
const BOMB_RUN: Fx = fx(540);

/// A dodger darts straight away from a sphere, but never downward.
pub fn dodge(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    let tuning = step.content;
    let noticed_ticks = tuning.added.dodger_reaction_ticks..tuning.base.blast_ticks * 3 / 4;
    for flyer in game.flyers.values_mut() {
        let Kind::Dodger { dodges: dodges @ 1.., dart_ticks: 0, .. } = flyer.kind else { continue };
        let is_feared = |burst: &&Burst| {
            burst.cause != Cause::Impact
                && noticed_ticks.contains(&i32::from(burst.age_ticks))
                && burst.sphere.center.is_within(burst.radius_max + WARINESS, flyer.position)
        };
        let Some(burst) = game.bursts.values().iter().find(is_feared) else { continue };
        let away = flyer.position - burst.sphere.center;
        let away = away.at_height(away.y.max(Fx::ZERO) / 2);
        let dart = if away == Vec3::ZERO { vec3(1, 0, 0) } else { away }.with_length(DART_SPEED);
        flyer.kind = Kind::Dodger { dodges: dodges - 1, dart, dart_ticks: DART_TICKS };
        flyer.origin = flyer.position;
        step.cue(tuning.added.dodge_sound);
    }
}

pub fn fly(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    game.jolt_ticks = game.jolt_ticks.saturating_sub(1);
    let moves = if game.is_helpless() { HASTE } else { 1 };
    for row in 0..game.flyers.len() as usize {
        let Some((entity, _)) = game.flyers.iter().nth(row) else { return };
        for _ in 0..moves {
            advance(&mut game.flyers[entity]);
            if act(game, entity, step) == Flight::Ends {
                step.despawn(entity);
                break;
            }
        }
    }
}

#[derive(PartialEq)]
enum Flight {
    GoesOn,
    Ends,
}

fn advance(flyer: &mut Flyer) {
    if let Kind::Dodger { dart, dart_ticks: dart_ticks @ 1.., .. } = &mut flyer.kind {
        let goal = flyer.position - flyer.velocity * (flyer.position.y / flyer.velocity.y);
        *dart_ticks -= 1;
        flyer.position += *dart;
        flyer.velocity = dive(flyer.position, goal, flyer.velocity.length());
    } else {
        flyer.position = flyer.ahead(1);
    }
}

/// Does what a flyer does where it now is.
fn act(game: &mut Airspace2, entity: Entity, step: &mut Step<Airspace2>) -> Flight {
    let tuning = step.content;
    let Flyer { kind, position, velocity, .. } = game.flyers[entity];
    let ends_if = |is_over| if is_over { Flight::Ends } else { Flight::GoesOn };
    match kind {
        Kind::Crate => ends_if(position.y <= fx(12)),
        Kind::Bomber { mut bombs, mut run_up } => {
            run_up -= velocity.length() / 60;
            if bombs > 0 && run_up <= Fx::ZERO {
                bombs -= 1;
                run_up = BOMB_RUN / tuning.added.bombs;
                game.send_missile(Kind::Missile, position, tuning);
                step.cue(game.heard(tuning.added.drop_sound, position));
            }
            game.flyers[entity].kind = Kind::Bomber { bombs, run_up };
            ends_if(!position.at_height(Fx::ZERO).is_within(BOMBER_RANGE, Vec3::ZERO))
        }
        Kind::Splitter { height } if position.y <= height => {
            (0..tuning.base.warheads)
                .for_each(|_| game.send_missile(Kind::Missile, position, tuning));
            step.cue(game.heard(tuning.added.drop_sound, position));
            Flight::Ends
        }
        Kind::Missile | Kind::Splitter { .. } | Kind::Dodger { .. } => {
            let body = Cuboid::around(position, vec3(1, 1, 1) * MISSILE_RADIUS);
            let struck = game.targets().find(|(_, bounds)| bounds.touches(body)).map(|it| it.0);
            let has_landed = struck.is_some() || position.y <= Fx::ZERO;
            if has_landed {
                land(game, position, struck, step);
            }
            ends_if(has_landed)
        }
    }
}

/// A missile that hits nothing makes half the blast, and half the noise.
fn land(game: &mut Airspace2, place: Vec3, struck: Option<Target>, step: &mut Step<Airspace2>) {
    let force = if struck.is_some() { Fx::ONE } else { Fx::HALF };
    let sound = step.content.base.hit_sound;
    step.cue(game.heard(sound.volume(sound.volume * force), place));
    game.add_burst(place, IMPACT_RADIUS * force, Cause::Impact);
    match struck {
        Some(Target::House(house)) => {
            game.houses[house].stands = false;
            game.houses[house].changed = Some(step.tick);
        }
        Some(Target::Laser(laser)) => {
            game.lasers[laser].duty = Duty::Wrecked { since: step.tick };
            game.lasers[laser].shots = 0;
        }
        None => return,
    }
    game.jolt_ticks = JOLT_TICKS;
}
