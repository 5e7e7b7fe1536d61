//! Partners at one screen.

use dacapo_sim::{Picture, Rect, View, vec2};

use super::{panel, visor};
use crate::art::views;
use crate::state::Tanks2;
use crate::tuning::Tuning2;

pub fn draw(game: &Tanks2, tuning: &Tuning2, view: &View, picture: &mut Picture) {
    let players = game.tanks.len();
    for tank in &game.tanks {
        visor::follow(game, tank, tuning, view, views::share(tank.player, players), picture);
    }
    views::strip(players, game.level, game.bases.len() as usize, game.lives, picture);
    panel::threat(game.threat(tuning), Rect::new(108, 565, 90, 10), picture);
    for tank in &game.tanks {
        let at = views::card(tank.player, tank.color(), tank.score, picture);
        panel::armour(tank, tuning, Rect::new(0, 18, 130, 10).moved(at), picture);
        panel::fuel(tank, tuning, Rect::new(146, 18, 230, 10).moved(at), picture);
        panel::ammunition(tank, at + vec2(204, 0), picture);
    }
    panel::map(game, views::MAP, picture);
}
