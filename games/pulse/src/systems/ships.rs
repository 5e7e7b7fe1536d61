//! The ships fly, revive each other and throw sparks, as they have under all rules.

use dacapo_sim::Step;

use crate::ship::Fleet;
use crate::sparks;
use crate::state::Pulse2;

pub fn steer(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    game.fleet().steer(step, &step.content.tuning);
}

pub fn revive(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    game.fleet().revive(&step.content.tuning);
}

pub fn effects(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let Pulse2 { ships, bodies, news, clock, sparks, spark_rng, .. } = game;
    let tuning = &step.content.tuning;
    sparks::effects(Fleet { ships, bodies, news, clock }, sparks, spark_rng, step, tuning);
}
