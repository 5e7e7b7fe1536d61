//! Keeps the score, and ends the run.

use dacapo_sim::{Status, Step};

use crate::state::Pulse;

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
        let seconds = (played - ship.fallen.0).floor().max(0) as u32;
        let lives = if game.status == Status::Won { ship.lives.into() } else { 0 };
        let earned = [
            (ship.grazes, chart.tuning.graze_score),
            (seconds, chart.tuning.second_score),
            (ship.revives, chart.tuning.revive_score),
            (lives, chart.tuning.life_score),
        ];
        let points = earned.map(|(count, each)| u64::from(count) * u64::from(each));
        ship.score = points.into_iter().fold(0, u64::saturating_add);
    }
}
