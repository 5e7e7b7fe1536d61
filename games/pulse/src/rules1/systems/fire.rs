//! Turrets and waves fire, on the tick that is nearest to their note.

use dacapo_sim::swarm::Particle;
use dacapo_sim::{Angle, Beat, Fx, Step, Swarm, Vec2, fx};

use crate::chart::classic::Wave;
use crate::limits::ARENA_RADIUS;
use crate::rules1::attack::{Plan, Turret};
use crate::rules1::state::{Look, Pulse, Threat};
use crate::ship::flying;

/// A wave's bullets are this far apart, which no hit box fits through.
const WAVE_SPACING: i32 = 20;
const WAVE_BULLET_RADIUS: Fx = fx(8);

pub fn fire(game: &mut Pulse, step: &mut Step<Pulse>) {
    let chart = step.content;
    let due = game.clock.due(&chart.tempo);
    let before = game.bullets.len();
    let mut gun = Gun { bullets: &mut game.bullets, step: game.clock.step() };
    for threat in game.threats.values_mut() {
        let Some(attack) = threat.plan(chart, game.difficulty).filter(|attack| attack.at <= due)
        else {
            continue;
        };
        match &attack.plan {
            Plan::Turret(turret) => {
                if let Some(shot) =
                    turret.shot(threat.shots).filter(|shot| attack.at + shot.after <= due)
                {
                    let ships = flying(&game.ships, &game.bodies);
                    let heading = aim(turret, threat, shot.after, ships);
                    gun.volley(turret, threat.angle, heading, Fx::ratio(shot.percent.into(), 100));
                    threat.shots = threat.shots.saturating_add(1);
                    threat.fired_at = game.clock.now;
                }
            }
            Plan::Wave(wave) if threat.shots == 0 => {
                gun.wave(wave);
                threat.shots = 1;
                threat.fired_at = game.clock.now;
            }
            _ => {}
        }
    }
    game.bullets_fired = game.bullets_fired.saturating_add(game.bullets.len() - before);
}

/// Where a turret points, this long `after` its first beat.
pub fn aim(
    turret: &Turret,
    threat: &Threat,
    after: Beat,
    ships: impl Iterator<Item = Vec2>,
) -> Angle {
    let muzzle = threat.angle.direction() * ARENA_RADIUS;
    let swept = after.0.progress(Fx::ZERO, turret.life.0);
    turret.pattern.heading(muzzle, threat.angle + Angle::HALF, swept, turret.spin, ships)
}

/// Where a wave's bullets begin: on a line that touches the rim, but for the gap.
pub fn wave_line(wave: &Wave) -> impl Iterator<Item = Vec2> {
    let outward = wave.angle.direction();
    let edge = wave.width / 2 + WAVE_BULLET_RADIUS;
    let side = move |way: i32| (0..32).map(move |index| (edge + fx(index * WAVE_SPACING)) * way);
    let places = side(-1).chain(side(1)).map(move |from_gap| wave.gap + from_gap);
    places.filter(|along| along.abs() < ARENA_RADIUS).map(move |along| {
        outward * (ARENA_RADIUS + WAVE_BULLET_RADIUS) + outward.perpendicular() * along
    })
}

struct Gun<'a> {
    bullets: &'a mut Swarm,
    /// The song's seconds in a tick.
    step: Fx,
}

impl Gun<'_> {
    fn volley(&mut self, turret: &Turret, place: Angle, heading: Angle, force: Fx) {
        let muzzle = place.direction() * ARENA_RADIUS;
        let look = Look::from(turret.pattern);
        for turn in turret.fan() {
            self.shoot(muzzle, heading + turn, turret.speed * force, turret.size / 2, look);
        }
    }

    fn wave(&mut self, wave: &Wave) {
        for from in wave_line(wave) {
            self.shoot(from, wave.angle + Angle::HALF, wave.speed, WAVE_BULLET_RADIUS, Look::Wave);
        }
    }

    fn shoot(&mut self, position: Vec2, heading: Angle, speed: Fx, radius: Fx, look: Look) {
        // It expires as it clears the rim: past the point nearest the middle, by half a chord.
        let direction = heading.direction();
        let rim = ARENA_RADIUS + radius;
        let miss = position.cross(direction);
        let distance = (rim * rim - miss * miss).sqrt() - position.dot(direction);
        let pace = speed * self.step;
        let life_ticks = (distance / pace).round().max(1) as u32;
        // With the swarm full there are enough bullets already.
        let _ = self.bullets.spawn(Particle {
            position,
            velocity: direction * pace,
            radius,
            life_ticks,
            tag: look as u32,
        });
    }
}
