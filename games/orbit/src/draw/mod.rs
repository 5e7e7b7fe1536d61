//! What the game looks like. `effects`, `scenery` and `style` serve rules 1 too.

mod cards;
mod creatures;
pub mod effects;
mod ending;
mod frame;
mod home;
mod hud;
mod planets;
mod props;
mod robot;
pub mod scenery;
mod space;
pub mod style;

use dacapo_sim::{Color, Picture, View};
use frame::Frame;

use crate::content::Galaxy;
use crate::state::{Orbit2, Scene};

pub fn draw(game: &Orbit2, galaxy: &Galaxy, view: &View, picture: &mut Picture) {
    let frame = Frame::new(game, galaxy, view);
    picture.set_background(Color::hex(0x090b22));
    match game.scenes.top() {
        Scene::Home { chosen, .. } => home::draw(frame, *chosen, picture),
        Scene::Ending => ending::draw(frame, picture),
        Scene::Cleared => {
            space::draw(frame, picture);
            cards::results(frame, picture);
        }
        Scene::Slide { is_tour: true, .. } => {
            space::draw(frame, picture);
            cards::title(frame, picture);
        }
        Scene::Slide { .. } | Scene::Play | Scene::Wreck => {
            space::draw(frame, picture);
            hud::draw(frame, picture);
        }
    }
}
