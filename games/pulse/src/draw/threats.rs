//! Turrets, bullets, and the warnings that come before them.

use dacapo_sim::{Angle, Circle, Color, Entity, Fx, Picture, Vec2, fx};

use super::scene::{PALE, RED, Scene};
use crate::chart::{Attack, Pattern, Plan, Shock, Turret, Wave, Well};
use crate::limits::ARENA_RADIUS;
use crate::state::{Look, Threat};
use crate::systems::{aim, wave_line};

const SHOCK: Color = Color::hex(0xffe28a);
const WELL: Color = Color::hex(0x7dffd0);

/// A threat, with how far its warning has come and how much of it has yet to fade, from 0 to 1.
struct Shown<'a> {
    entity: Entity,
    threat: &'a Threat,
    attack: &'a Attack,
    warned: Fx,
    left: Fx,
}

fn shown<'a>(scene: &'a Scene<'_>) -> impl Iterator<Item = Shown<'a>> {
    let now = scene.game.clock.now.0;
    scene.game.threats.iter().filter_map(move |(entity, threat)| {
        let attack = threat.plan(scene.chart, scene.game.difficulty)?;
        let warned = now.progress((threat.begins - scene.chart.tuning.warning).0, threat.begins.0);
        let left = now.progress(threat.leaves.0, threat.leaves.0 - Fx::lit("0.25"));
        Some(Shown { entity, threat, attack, warned, left })
    })
}

/// All that lies on the floor, under the ships.
pub fn warnings(scene: &Scene<'_>, picture: &mut Picture) {
    for shown in shown(scene) {
        match &shown.attack.plan {
            Plan::Turret(turret) => sights(scene, &shown, turret, picture),
            Plan::Wave(wave) => corridor(&shown, wave, picture),
            Plan::Shock(shock) => shock_wave(scene, &shown, shock, picture),
            Plan::Well(well) => vortex(scene, &shown, well, picture),
        }
    }
}

pub fn turrets(scene: &Scene<'_>, picture: &mut Picture) {
    for Shown { entity, threat, attack, warned, left } in shown(scene) {
        let Plan::Turret(turret) = &attack.plan else { continue };
        let color = Look::from(turret.pattern).color();
        let flash = scene.afterglow(threat.fired_at, 160);
        // It slides in from outside, and kicks back as it fires.
        let arrived = warned.progress(Fx::ZERO, Fx::lit("0.25"));
        let foot = ARENA_RADIUS + (Fx::ONE - arrived) * 26 + flash * 6;
        let at = |degrees: i32, out: i32| {
            (threat.angle + Angle::degrees(degrees)).direction() * (foot + fx(out))
        };
        let strength = arrived * left;
        picture
            .glow(at(0, 8), fx(34) + flash * 20, color.faded(strength * (warned + flash) / 3))
            .additive();
        let body = Color::hex(0x35101c).mix(color, warned * warned).mix(PALE, flash);
        let corners = [at(-2, -4), at(-4, 28), at(4, 28), at(2, -4)];
        picture.polygon(&corners, body.faded(strength)).tag(entity);
        for side in 0..4 {
            picture.line(
                corners[side],
                corners[(side + 1) % 4],
                fx(2),
                color.mix(PALE, Fx::lit("0.35")).faded(strength),
            );
        }
    }
}

pub fn bullets(scene: &Scene<'_>, picture: &mut Picture) {
    let seen =
        |position: Vec2| position.length().progress(ARENA_RADIUS + fx(10), ARENA_RADIUS - fx(4));
    for bullet in scene.game.bullets.iter() {
        let color = Look::of(bullet.tag).color().faded(seen(bullet.position));
        let tail = bullet.position - bullet.velocity * 2;
        picture
            .glow(tail, bullet.radius * (fx(3) + scene.throb / 2), color.faded(Fx::HALF))
            .additive();
    }
    for bullet in scene.game.bullets.iter() {
        let color = Look::of(bullet.tag).color();
        let seen = seen(bullet.position);
        picture.disc(bullet.position, bullet.radius, color.faded(seen));
        picture.disc(
            bullet.position,
            bullet.radius / 2,
            color.mix(Color::WHITE, Fx::lit("0.7")).faded(seen),
        );
    }
}

/// Short lines that show where the next shot will go, and grow as it nears.
fn sights(scene: &Scene<'_>, shown: &Shown<'_>, turret: &Turret, picture: &mut Picture) {
    let Some(shot) = turret.shot(shown.threat.shots) else { return };
    let wait = scene.chart.tempo.seconds_at(shown.attack.at + shot.after) - scene.game.clock.now;
    let near = wait.0.progress(Fx::lit("0.7"), Fx::ZERO);
    let ships = scene.game.flying().map(|(_, _, body)| body.position);
    let heading = aim(turret, shown.threat, shot.after, ships);
    let muzzle = shown.threat.angle.direction() * ARENA_RADIUS;
    let length = near * if turret.pattern == Pattern::Aimed { 90 } else { 50 };
    for turn in turret.fan() {
        let tip = muzzle + (heading + turn).direction() * length;
        picture.line(muzzle, tip, fx(2), Look::from(turret.pattern).color().alpha(120).faded(near));
    }
}

/// The side that a wave will come from, and the lane through its gap.
fn corridor(shown: &Shown<'_>, wave: &Wave, picture: &mut Picture) {
    let strength = shown.warned.progress(Fx::ZERO, Fx::lit("0.3")) * shown.left;
    let outward = wave.angle.direction();
    let along = wave.angle.direction().perpendicular();
    for from in wave_line(wave) {
        let across = from.dot(along);
        let half_chord = (ARENA_RADIUS * ARENA_RADIUS - across * across).sqrt();
        let [near, far] = [half_chord, -half_chord].map(|out| along * across + outward * out);
        picture.line(near, far, fx(2), RED.alpha(34).faded(strength));
        picture.line(near, near.lerp(far, shown.warned / 7), fx(5), RED.alpha(150).faded(strength));
    }
    let rim = Circle::new(Vec2::ZERO, ARENA_RADIUS + fx(9));
    picture
        .arc(rim, fx(9), wave.angle - Angle::QUARTER, Fx::HALF, RED.faded(strength * shown.warned))
        .tag(shown.entity);
}

/// A ring closes on the middle, and then the shock spreads from it.
fn shock_wave(scene: &Scene<'_>, shown: &Shown<'_>, shock: &Shock, picture: &mut Picture) {
    let age = scene.game.clock.since(shown.threat.begins);
    if age < Fx::ZERO {
        picture.ring(
            shock.center,
            fx(10) + (Fx::ONE - shown.warned) * 70,
            fx(2),
            SHOCK.faded(shown.warned),
        );
        picture.glow(shock.center, fx(30), SHOCK.faded(shown.warned)).additive().tag(shown.entity);
        return;
    }
    let radius = age * Shock::SPEED;
    let strength = radius.progress(Shock::REACH * Fx::lit("0.7"), Fx::ZERO);
    for (behind, width, alpha) in [(0, 4, 230), (12, 20, 50), (34, 24, 18)] {
        picture
            .ring(shock.center, radius - fx(behind), fx(width), SHOCK.alpha(alpha).faded(strength))
            .additive();
    }
}

/// Arcs that wind in on the well, faint until it pulls.
fn vortex(scene: &Scene<'_>, shown: &Shown<'_>, well: &Well, picture: &mut Picture) {
    let strength = shown.left * if shown.warned < Fx::ONE { shown.warned / 3 } else { Fx::ONE };
    let time = scene.game.clock.now.0;
    picture.glow(well.center, fx(90), WELL.alpha(70).faded(strength)).additive().tag(shown.entity);
    for arm in 0..9 {
        let out = Fx::ONE - (time * Fx::lit("0.8") + Fx::ratio(arm, 9)).fract();
        let from = Angle::from_turns(time + Fx::ratio(arm * 4, 9));
        let color = WELL.faded(strength * (Fx::ONE - out));
        picture.arc(Circle::new(well.center, out * 120), fx(2), from, Fx::lit("0.3"), color);
    }
    picture.ring(well.center, fx(7), fx(2), WELL.faded(strength));
}
