//! Sparks and sounds for what has just happened. Nothing here changes the outcome.

use dacapo_sim::sound::Wave;
use dacapo_sim::swarm::{Fate, Particle, Sweep};
use dacapo_sim::{Cue, Fx, Seconds, Step, Vec2, fx};

use crate::limits::ARENA_RADIUS;
use crate::state::{Look, News, Pulse};

const DASH: Cue = Cue::new(Wave::Noise, 72, Seconds::millis(220)).slide(18).volume(Fx::lit("0.3"));
const GRAZE: Cue = Cue::new(Wave::Noise, 105, Seconds::millis(45)).volume(Fx::lit("0.16"));
const PUSH: Cue = Cue::new(Wave::Sine, 50, Seconds::millis(300)).slide(-18).volume(Fx::lit("0.7"));
const REVIVE: Cue = Cue::new(Wave::Triangle, 64, Seconds::millis(500)).slide(24).volume(Fx::HALF);
const HIT: [Cue; 2] = [
    Cue::new(Wave::Noise, 84, Seconds::millis(600)).slide(-40).volume(Fx::lit("0.9")),
    Cue::new(Wave::Square, 57, Seconds::millis(450)).slide(-26).volume(Fx::HALF),
];

pub fn effects(game: &mut Pulse, step: &mut Step<Pulse>) {
    game.sparks.step(&Sweep::default(), |_| Fate::Keep);
    let mut scatter = |position: Vec2, look: Look, count: u32, speed: i32, radius: i32| {
        for _ in 0..count {
            let rng = &mut game.spark_rng;
            let velocity = rng.angle().direction() * rng.between(Fx::lit("0.3"), Fx::ONE) * speed;
            let life_ticks = 10 + rng.below(12);
            let tag = look as u32;
            let _ = game.sparks.spawn(Particle {
                position,
                velocity,
                radius: fx(radius),
                life_ticks,
                tag,
            });
        }
    };
    for &news in game.news.read() {
        let (at, cues, look, count, speed): (_, &[Cue], _, _, _) = match news {
            News::Dash(at) => (at, &[DASH], Look::Ship, 6, 3),
            News::Graze(at) => (at, &[GRAZE], Look::Graze, 3, 3),
            News::Hit(at) => (at, &HIT, Look::Ship, 28, 9),
            News::Revive(at) => (at, &[REVIVE], Look::Graze, 24, 6),
            News::Push(at) => (at, &[PUSH], Look::Graze, 8, 4),
        };
        scatter(at, look, count, speed, 3);
        cues.iter().for_each(|cue| step.cue(cue.pan(at.x / ARENA_RADIUS / 2)));
    }
    for (_, ship, body) in game.ships.join(&game.bodies) {
        if game.clock.since(ship.dashed_at) < step.content.tuning.dash.0 {
            scatter(body.position, Look::Ship, 1, 0, 13);
        }
    }
}
