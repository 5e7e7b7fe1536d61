//! The boss: a crowned eye that swells on the beat, and watches the nearest ship.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Seconds, Vec2, fx};

use super::light::Shown;
use super::outline::{corners, dashed_ring, star, stroke};
use super::scene::{PALE, Scene};
use crate::chart::attack::{BOSS_FADE, Plan};
use crate::chart::boss::Boss;
use crate::ship::flying;

pub fn boss(scene: &Scene<'_>, shown: &Shown<'_>, picture: &mut Picture) {
    let Plan::Boss(boss) = &shown.attack.plan else { return };
    let Shown { phase, color, .. } = shown;
    let after = scene.clock.beat - shown.attack.at;
    let center = boss.position(after);
    let radius = boss.size / 2;
    let turned = Angle::from_turns(scene.clock.beat.0 / 24);
    if phase.warned < Fx::ONE {
        let falling = Circle::new(center, radius * (fx(4) - phase.warned * 3));
        stroke(&corners(falling, boss.sides, turned), fx(3), color.faded(phase.warned), picture);
        picture.disc(center, radius * phase.warned, color.faded(phase.warned / 3));
    } else if after >= boss.life {
        let fallen_at = shown.threat.leaves - Seconds(BOSS_FADE);
        wreck(
            center,
            boss,
            scene.clock.since(fallen_at).progress(BOSS_FADE, Fx::ZERO),
            *color,
            picture,
        );
    } else {
        let (landing, strided) = boss.next_landing(after);
        dashed_ring(
            Circle::new(landing, radius),
            fx(2),
            turned,
            color.faded(strided * 2 / 3),
            picture,
        );
        picture.tagged(phase.entity, |picture| {
            body(scene, Circle::new(center, radius), boss, turned, *color, picture);
        });
        let left = after.0.progress(boss.life.0, Fx::ZERO);
        picture.arc(Circle::new(center, radius * 3 / 5), fx(3), -Angle::QUARTER, left, PALE);
    }
}

fn body(
    scene: &Scene<'_>,
    outline: Circle,
    boss: &Boss,
    turned: Angle,
    color: Color,
    picture: &mut Picture,
) {
    let Circle { center, radius } = outline;
    let scaled = |part: Fx| Circle::new(center, radius * part);
    let swell = Fx::ONE + scene.throb / 5;
    let dark = color.mix(Color::BLACK, Fx::lit("0.8"));
    picture.glow(center, radius * swell * 5 / 2, color.alpha(120)).additive();
    let spikes = star(scaled(swell * 6 / 5), boss.sides * 2, Fx::lit("0.66"), -turned);
    picture.polygon(&spikes, color.mix(Color::BLACK, Fx::lit("0.35")));
    let crown = star(scaled(swell * 6 / 5), boss.sides, Fx::lit("0.62"), turned);
    picture.polygon(&crown, color);
    stroke(&crown, fx(2), color.mix(Color::WHITE, Fx::lit("0.7")), picture);
    picture.disc(center, radius * 2 / 3, dark);

    let ships = flying(scene.ships, scene.bodies).map(|ship| ship - center);
    let gaze = ships.min_by_key(|way| way.dot(*way)).unwrap_or_default().limited(radius / 6);
    picture.disc(center, radius * 9 / 20, Color::WHITE);
    picture.disc(center + gaze, radius * (Fx::lit("0.27") - scene.throb / 16), color);
    picture.disc(center + gaze, radius * (Fx::lit("0.16") - scene.throb / 16), dark);
    // Its lid is a frown.
    let lid = [(-5, -3), (0, -1), (5, -3), (3, -5), (-3, -5)];
    picture.polygon(&lid.map(|(x, y)| center + Vec2::new(radius * x, radius * y) / 10), dark);
}

/// Its pieces fly apart, with this much of their time `left`.
fn wreck(center: Vec2, boss: &Boss, left: Fx, color: Color, picture: &mut Picture) {
    let flown = Fx::ONE - left * left * left;
    picture.ring(center, flown * 330, left * 14, PALE.faded(left / 2));
    for piece in 0..24 {
        let angle = Angle::degrees(piece * 137);
        let place = center + angle.direction() * flown * (60 + piece * 53 % 200);
        let outline =
            corners(Circle::new(place, boss.size * left / 7), 3, angle + Angle::from_turns(flown));
        stroke(&outline, fx(2), color.mix(PALE, Fx::HALF).faded(left), picture);
    }
}
