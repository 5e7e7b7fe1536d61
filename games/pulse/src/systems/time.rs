//! The song moves on, and the count-in is heard.

use dacapo_sim::sound::Wave;
use dacapo_sim::{Cue, Fx, Seconds, Step};

use crate::state::Pulse2;

const COUNT: Cue = Cue::new(Wave::Triangle, 76, Seconds::millis(160)).volume(Fx::lit("0.6"));
const GO: Cue = Cue::new(Wave::Triangle, 88, Seconds::millis(420)).volume(Fx::lit("0.6"));

pub fn keep_time(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let seconds_left = |game: &Pulse2| (game.counted_in_at - game.clock.now).0.floor();
    let before = seconds_left(game);
    game.clock.advance(step.tick + 1, step.content.backing.timing());
    match seconds_left(game) {
        left if left == before => {}
        -1 => step.cue(GO),
        0.. => step.cue(COUNT),
        _ => {}
    }
}
