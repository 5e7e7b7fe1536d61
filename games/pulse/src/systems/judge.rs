//! Keeps the score, and ends the run.

use dacapo_sim::{Status, Step};

use super::sections::is_clean;
use crate::state::Pulse2;

pub fn judge(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let chart = step.content;
    let have_all_fallen = game.ships.values().iter().all(|ship| ship.lives == 0);
    if have_all_fallen && game.is_casual {
        game.rewinding = Some(0);
    } else if have_all_fallen {
        game.status = Status::Lost;
    } else if game.clock.beat >= chart.end() {
        game.status = Status::Won;
        game.clean_sections = game.clean_sections.saturating_add(is_clean(game, chart).into());
    }
    let played = game.clock.since(game.clock.start + chart.tuning.lead_in);
    let bonus = u64::from(game.clean_sections) * u64::from(chart.clean_score);
    let cost = u64::from(game.rewinds) * u64::from(chart.rewind_cost);
    for ship in game.ships.values_mut() {
        let points = ship.points(played, game.status, &chart.tuning);
        ship.score = points.saturating_add(bonus).saturating_sub(cost);
    }
}
