//! What the game looks like. Whatever can hurt is red, and nothing else is.

mod arena;
mod hud;
mod results;
mod scene;
mod ships;
mod threats;

use dacapo_sim::picture::Viewport;
use dacapo_sim::{Fx, Game, Picture, Rect, View};
use scene::{MIDDLE, Scene};

use crate::chart::Chart;
use crate::state::Pulse;

pub fn draw(game: &Pulse, chart: &Chart, view: &View, picture: &mut Picture) {
    let scene = Scene::new(game, chart, view);
    picture.set_background(scene.tint(70, 11 + (scene.throb * 4).round()));
    picture.set_hint_area(Rect::new(110, 0, 580, 796));
    let area = Pulse::ABOUT.size.rect();
    picture.enter_viewport(Viewport { area, origin: MIDDLE + scene.shake(), zoom: Fx::ONE });
    arena::floor(&scene, picture);
    threats::warnings(&scene, picture);
    ships::ships(&scene, picture);
    threats::bullets(&scene, picture);
    arena::rim(&scene, picture);
    threats::turrets(&scene, picture);
    ships::hit_boxes(&scene, picture);
    picture.leave_viewport();
    hud::hud(&scene, picture);
    if game.outcome().is_over() {
        results::results(&scene, picture);
    }
}
