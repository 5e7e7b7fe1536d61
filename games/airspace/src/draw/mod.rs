//! What the game looks like.

mod air;
mod city;
mod frame;
mod ground;
mod hud;

use dacapo_sim::{Picture, Rect, View};
use frame::Frame;

use crate::dots::camera;
use crate::state::Airspace;
use crate::tuning::Tuning;

pub fn draw(game: &Airspace, tuning: &Tuning, view: &View, picture: &mut Picture) {
    let frame = Frame { game, tuning, view, camera: camera() };
    picture.set_hint_area(Rect::new(140, 0, 720, 760));
    ground::draw(frame, picture);
    city::draw(frame, picture);
    air::draw(frame, picture);
    hud::draw(frame, picture);
}
