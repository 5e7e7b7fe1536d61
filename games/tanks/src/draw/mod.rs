//! What the game looks like: the maze round the tank, the panel beside it, and the screens between.

mod banners;
mod battlefield;
mod effects;
mod enemies;
mod icons;
mod panel;
mod refit;
mod split;
mod statistics;
mod visor;
mod warnings;

use dacapo_sim::{Fx, Game, Picture, View};

use crate::art::palette::NIGHT;
use crate::art::{self, views};
use crate::layout::VIEW;
use crate::state::{Scene2, Tanks2};
use crate::tuning::Tuning2;

pub fn draw(game: &Tanks2, tuning: &Tuning2, view: &View, picture: &mut Picture) {
    picture.set_background(NIGHT);
    let backdrop = |picture: &mut Picture| {
        let viewport = views::drifting(game.tank(0).body.position, view.tick);
        battlefield::draw(game, tuning, viewport, view, picture);
    };
    match *game.scenes.top() {
        Scene2::Title => {
            backdrop(picture);
            art::banners::title(game.density, Tanks2::ABOUT.summary, view, picture);
            banners::rogues(view, picture);
        }
        Scene2::Refit { offer, picks, settled } => {
            backdrop(picture);
            refit::draw(game, offer, picks, settled, view, picture);
        }
        _ => battle(game, tuning, view, picture),
    }
    if game.outcome().is_over() {
        statistics::draw(game, tuning, view, picture);
    }
}

fn battle(game: &Tanks2, tuning: &Tuning2, view: &View, picture: &mut Picture) {
    if game.tanks.len() > 1 && view.player.is_none() {
        split::draw(game, tuning, view, picture);
        return banners::announce(game, view, views::banner_area(game.tanks.len()), picture);
    }
    picture.set_hint_area(VIEW);
    let tank = game.tank(view.player.unwrap_or(0));
    visor::follow(game, tank, tuning, view, (VIEW, Fx::ONE), picture);
    panel::draw(game, tank, tuning, view, picture);
    banners::announce(game, view, VIEW, picture);
}
