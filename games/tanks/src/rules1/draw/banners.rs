//! The words between one scene and the next.

use dacapo_sim::{Game, Picture, Rect, Status, View};

use crate::art::banners::band;
use crate::art::palette::{GREEN, PALE, PINK};
use crate::rules1::state::{Scene, Tanks};

pub fn banner(game: &Tanks, view: &View, area: Rect, picture: &mut Picture) {
    let total = game.outcome().score();
    let is_record = view.best_score.is_some_and(|best| total > best);
    let score = format!("{} {}", if is_record { "A new high score:" } else { "Score" }, total);
    let (color, heading, detail): (_, String, String) = match (game.status, *game.scenes.top()) {
        (Status::Lost, _) => (PINK, "Game over".into(), score),
        (Status::Won, _) => (GREEN, "Victory".into(), score),
        (_, Scene::Briefing { level }) => {
            (PALE, format!("Maze {level}"), "Destroy the six bases. Each refills your fuel.".into())
        }
        (_, Scene::Wrecked { is_out_of_fuel }) => {
            let cause = if is_out_of_fuel { "Out of fuel" } else { "Destroyed" };
            (PINK, cause.into(), format!("Tanks left: {}", game.lives))
        }
        (_, Scene::Cleared { bonus }) => {
            (GREEN, "Congratulations".into(), format!("The maze is yours. Bonus {bonus}"))
        }
        _ => return,
    };
    let ticks = game.scenes.ticks().saturating_add(view.ticks_since_end);
    band(area, color, [&heading, &detail], ticks, picture);
}
