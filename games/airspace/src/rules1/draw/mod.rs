//! What the game looks like.

mod air;
mod city;
mod hud;

use dacapo_sim::{Fx, Picture, Rect, View};

use super::state::Airspace;
use crate::base_tuning::Tuning;
use crate::dots::camera;
use crate::scenery::ground;
use crate::scenery::stage::Stage;

pub fn draw(game: &Airspace, tuning: &Tuning, view: &View, picture: &mut Picture) {
    let stage = Stage { tuning, view, camera: camera() };
    picture.set_hint_area(Rect::new(140, 0, 720, 760));
    ground::sky(stage, tuning.haze_color, 760, Fx::ZERO, picture);
    ground::disc(stage, picture);
    city::draw(game, stage, picture);
    air::draw(game, stage, picture);
    hud::draw(game, stage, picture);
}
