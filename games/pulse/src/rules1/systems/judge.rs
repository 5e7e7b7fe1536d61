//! Keeps the score, and ends the run.

use dacapo_sim::{Status, Step};

use crate::rules1::state::Pulse;

pub fn judge(game: &mut Pulse, step: &mut Step<Pulse>) {
    let chart = step.content;
    let clock = &game.clock;
    if game.ships.values().iter().all(|ship| ship.lives == 0) {
        game.status = Status::Lost;
    } else if clock.beat >= chart.end {
        game.status = Status::Won;
    }
    let played = clock.since(clock.start + chart.tuning.lead_in);
    for ship in game.ships.values_mut() {
        ship.score = ship.points(played, game.status, &chart.tuning);
    }
}
