//! What the game looks like: the maze round the tank, and the panel beside it.

mod banners;
mod battlefield;
mod blasts;
mod palette;
mod panel;
mod split;
mod sprites;

use battlefield::{battlefield, follow};
use dacapo_sim::picture::Viewport;
use dacapo_sim::{Angle, Fx, Game, Picture, View, vec2};
use palette::NIGHT;

use crate::layout::VIEW;
use crate::state::{Scene, Tanks};
use crate::tuning::Tuning;

pub fn draw(game: &Tanks, tuning: &Tuning, view: &View, picture: &mut Picture) {
    let now = view.tick + view.ticks_since_end;
    picture.set_background(NIGHT);
    if *game.scenes.top() == Scene::Title {
        let focus = game.position(0) + Angle::from_turns(now.seconds().0 / 120).direction() * 700;
        battlefield(
            game,
            Viewport::looking_at(Tanks::ABOUT.size.rect(), focus, Fx::lit("0.6")),
            now,
            picture,
        );
        return banners::title(game, view, picture);
    }
    if game.tanks.len() > 1 && view.player.is_none() {
        picture.set_hint_area(split::VIEWS);
        split::draw(game, tuning, view, picture);
        // Between two rows of views, it hides no tank.
        let lowered = vec2(0, if game.tanks.len() > 2 { 170 } else { 0 });
        return banners::banner(game, view, split::VIEWS.moved(lowered), picture);
    }
    picture.set_hint_area(VIEW);
    let tank = game.tank(view.player.unwrap_or(0));
    follow(game, tank, view, (VIEW, Fx::ONE), picture);
    panel::draw(game, tank, tuning, view, picture);
    banners::banner(game, view, VIEW, picture);
}
