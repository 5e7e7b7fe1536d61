//! The rules, in the order in which they apply.

mod announce;
mod collide;
mod fire;
mod forces;
mod judge;
mod time;

use announce::announce;
use collide::collide;
use dacapo_sim::{Step, System, systems};
use fire::fire;
pub use fire::{aim, wave_line};
use forces::forces;
use judge::judge;
use time::keep_time;

use crate::rules1::state::Pulse;
use crate::ship::Fleet;
use crate::sparks;

pub const ALL: &[System<Pulse>] =
    systems![keep_time, announce, forces, steer, collide, revive, fire, judge, effects];

fn steer(game: &mut Pulse, step: &mut Step<Pulse>) {
    game.fleet().steer(step, &step.content.tuning);
}

fn revive(game: &mut Pulse, step: &mut Step<Pulse>) {
    game.fleet().revive(&step.content.tuning);
}

fn effects(game: &mut Pulse, step: &mut Step<Pulse>) {
    let Pulse { ships, bodies, news, clock, sparks, spark_rng, .. } = game;
    let tuning = &step.content.tuning;
    sparks::effects(Fleet { ships, bodies, news, clock }, sparks, spark_rng, step, tuning);
}
