//! The song moves on.

use dacapo_sim::{Fx, Step};

use crate::rules1::state::Pulse;

pub fn keep_time(game: &mut Pulse, step: &mut Step<Pulse>) {
    let rate_before = game.clock.rate;
    game.clock.advance(step.tick + 1, step.content.timing());
    if game.clock.rate != rate_before {
        // Bullets count in ticks, so those in flight must be told that the song's pace has changed.
        let faster = game.clock.rate / rate_before;
        game.bullets.update(|bullet| {
            bullet.velocity *= faster;
            bullet.life_ticks = (Fx::ratio(bullet.life_ticks.into(), 1) / faster).round() as u32;
        });
    }
}
