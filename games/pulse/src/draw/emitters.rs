//! Turrets and flowers, which do no harm themselves, and show where their next shot will go.

use dacapo_sim::{Angle, Circle, Fx, Picture, Vec2, fx};

use super::light::Shown;
use super::outline::{star, stroke};
use super::rim;
use super::scene::{PALE, Scene};
use crate::chart::attack::Plan;
use crate::chart::boss::Origin;
use crate::chart::classic::Pattern;
use crate::chart::guns::Flower;
use crate::limits::ARENA_RADIUS;
use crate::ship::flying;
use crate::systems::volley;

/// The sights of a shot grow for so many seconds before it.
const SIGHTING: Fx = Fx::lit("0.7");

pub fn on_floor(scene: &Scene<'_>, shown: &Shown<'_>, picture: &mut Picture) {
    sights(scene, shown, picture);
    if let Plan::Flower(flower) = &shown.attack.plan {
        bud(scene, shown, flower, picture);
    }
}

pub fn on_rim(scene: &Scene<'_>, shown: &Shown<'_>, picture: &mut Picture) {
    let Shown { phase, color, .. } = shown;
    let angle = place_on_rim(scene, shown);
    match &shown.attack.plan {
        Plan::Turret(turret) if turret.origin == Origin::Arena => {
            rim::turret(scene, phase, angle, shown.threat.fired_at, *color, picture);
        }
        Plan::Beam(beam) if beam.arms == 1 && beam.place.offset.length() > ARENA_RADIUS - fx(5) => {
            rim::turret(scene, phase, beam.place.offset.angle(), phase.begins, *color, picture);
        }
        Plan::Wave(_) | Plan::Shape(_) if phase.warned < Fx::ONE => {
            let turns =
                Fx::ratio(1, if matches!(shown.attack.plan, Plan::Wave(_)) { 3 } else { 9 });
            let rim = Circle::new(Vec2::ZERO, ARENA_RADIUS + fx(7));
            picture.arc(
                rim,
                fx(9),
                angle - Angle::from_turns(turns / 2),
                turns,
                color.faded(phase.warned),
            );
        }
        _ => {}
    }
}

/// The side of the arena that an attack comes from, or else the way that it is turned.
pub fn place_on_rim(scene: &Scene<'_>, shown: &Shown<'_>) -> Angle {
    match (&shown.attack.plan, shown.attack.plan.gun()) {
        (_, Some(gun)) => gun.angle_at(scene.clock.beat - shown.attack.at),
        (Plan::Wave(wave), _) => wave.angle,
        (Plan::Shape(shape), _) => shape.center(Fx::ZERO).angle(),
        _ => Angle::ZERO,
    }
}

/// Short lines that grow as the next shot nears.
fn sights(scene: &Scene<'_>, shown: &Shown<'_>, picture: &mut Picture) {
    let attack = shown.attack;
    let Some(shot) =
        attack.plan.gun().and_then(|gun| gun.rhythm.shot(shown.threat.shots, gun.life))
    else {
        return;
    };
    let near = (-scene.clock.since(scene.tempo.seconds_at(attack.at + shot.after)))
        .progress(SIGHTING, Fx::ZERO);
    if near == Fx::ZERO {
        return;
    }
    let is_aimed = matches!(&attack.plan, Plan::Turret(turret) if turret.pattern == Pattern::Aimed);
    let length = near * if is_aimed { 100 } else { 52 };
    let (muzzle, ways) = volley(shown.stage, attack, shot.after, flying(scene.ships, scene.bodies));
    for way in ways {
        picture.line(
            muzzle + way * length / 3,
            muzzle + way * length,
            fx(2),
            shown.color.alpha(110).faded(near),
        );
    }
}

fn bud(scene: &Scene<'_>, shown: &Shown<'_>, flower: &Flower, picture: &mut Picture) {
    if flower.place.origin == Origin::Boss && flower.place.offset == Vec2::ZERO {
        return;
    }
    let Shown { phase, color, .. } = shown;
    let center = shown.stage.position(flower.place, scene.clock.beat);
    let flash = scene.afterglow(shown.threat.fired_at, 200);
    let strength = phase.warned.progress(Fx::ZERO, Fx::HALF) * phase.left;
    picture
        .glow(center, fx(44) + flash * 26, color.alpha(90).faded(strength))
        .additive()
        .tag(phase.entity);
    if phase.warned < Fx::ONE {
        picture.ring(
            center,
            fx(18) + (Fx::ONE - phase.warned) * 90,
            fx(2),
            color.faded(phase.warned),
        );
    }
    let points = if flower.petals >= 3 { flower.petals } else { flower.gun.count.clamp(4, 8) };
    let turned = flower.gun.angle_at(scene.clock.beat - shown.attack.at);
    let outline = star(Circle::new(center, fx(20) + flash * 7), points, Fx::HALF, turned);
    stroke(&outline, fx(2), color.mix(PALE, flash).faded(strength), picture);
}
