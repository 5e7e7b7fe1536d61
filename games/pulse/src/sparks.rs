//! Sparks and sounds for what has just happened. Nothing here changes the outcome, but it is state,
//! under both versions of the rules.

use dacapo_sim::sound::Wave;
use dacapo_sim::swarm::{Fate, Particle, Sweep};
use dacapo_sim::{Cue, Fx, Game, Rng, Seconds, Step, Swarm, Vec2, fx};

use crate::chart::tuning::Tuning;
use crate::limits::ARENA_RADIUS;
use crate::ship::{Fleet, News};

pub const SPARKS_MAX: u32 = 256;
/// The tags of sparks.
pub const BLUE: u32 = 4;
pub const GOLD: u32 = 5;

const DASH: Cue = Cue::new(Wave::Noise, 72, Seconds::millis(220)).slide(18).volume(Fx::lit("0.3"));
const GRAZE: Cue = Cue::new(Wave::Noise, 105, Seconds::millis(45)).volume(Fx::lit("0.16"));
const PUSH: Cue = Cue::new(Wave::Sine, 50, Seconds::millis(300)).slide(-18).volume(Fx::lit("0.7"));
const REVIVE: Cue = Cue::new(Wave::Triangle, 64, Seconds::millis(500)).slide(24).volume(Fx::HALF);
const HIT: [Cue; 2] = [
    Cue::new(Wave::Noise, 84, Seconds::millis(600)).slide(-40).volume(Fx::lit("0.9")),
    Cue::new(Wave::Square, 57, Seconds::millis(450)).slide(-26).volume(Fx::HALF),
];

pub fn effects<G: Game>(
    fleet: Fleet<'_>,
    sparks: &mut Swarm,
    rng: &mut Rng,
    step: &mut Step<G>,
    tuning: &Tuning,
) {
    sparks.step(&Sweep::default(), |_| Fate::Keep);
    let mut scatter = |position: Vec2, tag: u32, count: u32, speed: i32, radius: i32| {
        for _ in 0..count {
            let velocity = rng.angle().direction() * rng.between(Fx::lit("0.3"), Fx::ONE) * speed;
            let life_ticks = 10 + rng.below(12);
            let _ =
                sparks.spawn(Particle { position, velocity, radius: fx(radius), life_ticks, tag });
        }
    };
    for &news in fleet.news.read() {
        let (at, cues, tag, count, speed): (_, &[Cue], _, _, _) = match news {
            News::Dash(at) => (at, &[DASH], BLUE, 6, 3),
            News::Graze(at) => (at, &[GRAZE], GOLD, 3, 3),
            News::Hit(at) => (at, &HIT, BLUE, 28, 9),
            News::Revive(at) => (at, &[REVIVE], GOLD, 24, 6),
            News::Push(at) => (at, &[PUSH], GOLD, 8, 4),
        };
        scatter(at, tag, count, speed, 3);
        cues.iter().for_each(|cue| step.cue(cue.pan(at.x / ARENA_RADIUS / 2)));
    }
    for (_, ship, body) in fleet.ships.join(fleet.bodies) {
        if fleet.clock.since(ship.dashed_at) < tuning.dash.0 {
            scatter(body.position, BLUE, 1, 0, 13);
        }
    }
}
