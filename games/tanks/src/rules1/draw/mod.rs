//! What the game looks like: the maze round the tank, and the panel beside it.

mod banners;
mod battlefield;
mod panel;
mod split;
mod sprites;

use battlefield::{battlefield, follow};
use dacapo_sim::{Fx, Game, Picture, View};

use crate::art::palette::NIGHT;
use crate::art::{self, views};
use crate::layout::VIEW;
use crate::rules1::state::{Scene, Tanks};
use crate::rules1::tuning::Tuning;

pub fn draw(game: &Tanks, tuning: &Tuning, view: &View, picture: &mut Picture) {
    let now = view.tick + view.ticks_since_end;
    picture.set_background(NIGHT);
    if *game.scenes.top() == Scene::Title {
        battlefield(game, views::drifting(game.position(0), now), now, picture);
        return art::banners::title(game.density, Tanks::ABOUT.summary, view, picture);
    }
    if game.tanks.len() > 1 && view.player.is_none() {
        split::draw(game, tuning, view, picture);
        return banners::banner(game, view, views::banner_area(game.tanks.len()), picture);
    }
    picture.set_hint_area(VIEW);
    let tank = game.tank(view.player.unwrap_or(0));
    follow(game, tank, view, (VIEW, Fx::ONE), picture);
    panel::draw(game, tank, tuning, view, picture);
    banners::banner(game, view, VIEW, picture);
}
