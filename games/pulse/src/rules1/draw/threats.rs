//! Turrets, bullets, and the warnings that come before them.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Swarm, Vec2, fx};

use crate::chart::classic::{Pattern, Wave};
use crate::draw::forces::{shock_wave, vortex};
use crate::draw::rim;
use crate::draw::scene::{Phase, Scene};
use crate::limits::ARENA_RADIUS;
use crate::rules1::attack::{Attack, Plan, Turret};
use crate::rules1::chart::Chart;
use crate::rules1::state::{Look, Pulse, Threat};
use crate::rules1::systems::{aim, wave_line};
use crate::ship::flying;

const RED: Color = Color::hex(0xff2d48);

pub struct Shown<'a> {
    threat: &'a Threat,
    attack: &'a Attack,
    phase: Phase,
}

pub fn shown<'a>(scene: &Scene<'_>, game: &'a Pulse, chart: &'a Chart) -> Vec<Shown<'a>> {
    let shown = game.threats.iter().filter_map(|(entity, threat)| {
        let attack = threat.plan(chart, game.difficulty)?;
        Some(Shown { threat, attack, phase: scene.phase(entity, threat.begins, threat.leaves) })
    });
    shown.collect()
}

/// All that lies on the floor, under the ships.
pub fn warnings(scene: &Scene<'_>, threats: &[Shown<'_>], picture: &mut Picture) {
    for shown in threats {
        match &shown.attack.plan {
            Plan::Turret(turret) => sights(scene, shown, turret, picture),
            Plan::Wave(wave) => corridor(&shown.phase, wave, picture),
            Plan::Shock(shock) => shock_wave(scene, &shown.phase, shock, picture),
            Plan::Well(well) => vortex(scene, &shown.phase, well, picture),
        }
    }
}

pub fn turrets(scene: &Scene<'_>, threats: &[Shown<'_>], picture: &mut Picture) {
    for Shown { threat, attack, phase } in threats {
        if let Plan::Turret(turret) = &attack.plan {
            let color = Look::from(turret.pattern).color();
            rim::turret(scene, phase, threat.angle, threat.fired_at, color, picture);
        }
    }
}

pub fn bullets(scene: &Scene<'_>, bullets: &Swarm, picture: &mut Picture) {
    let seen =
        |position: Vec2| position.length().progress(ARENA_RADIUS + fx(10), ARENA_RADIUS - fx(4));
    for bullet in bullets.iter() {
        let color = Look::of(bullet.tag).color().faded(seen(bullet.position));
        let tail = bullet.position - bullet.velocity * 2;
        picture
            .glow(tail, bullet.radius * (fx(3) + scene.throb / 2), color.faded(Fx::HALF))
            .additive();
    }
    for bullet in bullets.iter() {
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
    let wait = scene.tempo.seconds_at(shown.attack.at + shot.after) - scene.clock.now;
    let near = wait.0.progress(Fx::lit("0.7"), Fx::ZERO);
    let ships = flying(scene.ships, scene.bodies);
    let heading = aim(turret, shown.threat, shot.after, ships);
    let muzzle = shown.threat.angle.direction() * ARENA_RADIUS;
    let length = near * if turret.pattern == Pattern::Aimed { 90 } else { 50 };
    for turn in turret.fan() {
        let tip = muzzle + (heading + turn).direction() * length;
        picture.line(muzzle, tip, fx(2), Look::from(turret.pattern).color().alpha(120).faded(near));
    }
}

/// The side that a wave will come from, and the lane through its gap.
fn corridor(shown: &Phase, wave: &Wave, picture: &mut Picture) {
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

impl Look {
    fn color(self) -> Color {
        match self {
            Self::Aimed => RED,
            Self::Fan => Color::hex(0xff4a2b),
            Self::Spiral => Color::hex(0xff2d78),
            Self::Wave => Color::hex(0xf01838),
        }
    }
}
