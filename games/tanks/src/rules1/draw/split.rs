//! Partners at one screen: a view for each, over a strip that they share.

use dacapo_sim::{Picture, Rect, View};

use super::battlefield::follow;
use super::panel;
use crate::art::palette::PINK;
use crate::art::views;
use crate::rules1::state::Tanks;
use crate::rules1::tuning::Tuning;

pub fn draw(game: &Tanks, tuning: &Tuning, view: &View, picture: &mut Picture) {
    for tank in &game.tanks {
        let share = views::share(tank.player, game.tanks.len());
        follow(game, tank, view, share, picture);
        if let Some(way) = panel::way_to_base(game, tank) {
            views::signpost(share, way, PINK, picture);
        }
    }
    views::strip(game.tanks.len(), game.level, game.bases().count(), game.lives, picture);
    for tank in &game.tanks {
        let score = game.scores[usize::from(tank.player)];
        let at = views::card(tank.player, tank.color(), score, picture);
        panel::fuel(tank, tuning, Rect::new(0, 18, 376, 10).moved(at), picture);
    }
    panel::minimap(game, views::MAP, picture);
}
