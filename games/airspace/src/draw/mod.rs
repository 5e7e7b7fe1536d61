//! What the game looks like.

mod banners;
mod bursts;
mod city;
mod flyers;
mod frame;
mod hud;
mod marker;
mod sky;
mod smoke;
mod warnings;

use dacapo_sim::{Angle, Fx, Picture, Rect, View};
use frame::Frame;

use crate::dots::turned_camera;
use crate::scenery::ground;
use crate::scenery::stage::Stage;
use crate::state::Airspace2;
use crate::tuning::Tuning2;

pub fn draw(game: &Airspace2, tuning: &Tuning2, view: &View, picture: &mut Picture) {
    let jolt = if view.reduce_flashing { Fx::ZERO } else { game.jolt() };
    let shake = Angle::from_turns(Angle::ratio(view.tick.0.into(), 6).sin() * jolt / 600);
    let stage = Stage { tuning: &tuning.base, view, camera: turned_camera(game.heading + shake) };
    let frame = Frame { game, tuning, stage, threats: &game.threats() };
    // At the foot of the picture, hints would cover the nearest dots.
    picture.set_hint_area(Rect::new(190, 0, 620, 112));
    sky::draw(frame, picture);
    ground::disc(stage, picture);
    city::draw(frame, picture);
    bursts::draw(frame, picture);
    bursts::draw_scores(frame, picture);
    flyers::draw(frame, picture);
    warnings::draw(frame, picture);
    marker::draw(frame, picture);
    hud::draw(frame, picture);
    banners::draw(frame, picture);
}
