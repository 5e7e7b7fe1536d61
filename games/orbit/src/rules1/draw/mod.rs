//! What the game looks like. A screen is drawn into any area, so that one can slide past another.

mod frame;
mod home;
mod hud;
mod space;

use dacapo_sim::{Color, Fx, Picture, Vec2, View, fx};
use frame::{Frame, SCREEN};

use crate::rules1::content::Universe;
use crate::rules1::state::{Orbit, Scene};
use crate::rules1::systems::SLIDE_TICKS;

pub fn draw(game: &Orbit, universe: &Universe, view: &View, picture: &mut Picture) {
    let frame = Frame { game, universe, view, now: view.tick + view.ticks_since_end, area: SCREEN };
    picture.set_background(Color::hex(0x090b22));
    match game.scenes.top() {
        Scene::Home { chosen, .. } => home::draw(frame, *chosen, picture),
        Scene::Play => space::draw(frame, &game.attempt, picture),
        Scene::Slide { from } => {
            let part = Fx::ratio(game.scenes.ticks().into(), SLIDE_TICKS.into()).min(Fx::ONE);
            let eased = part * part * (fx(3) - part * 2);
            let shifted = |screens: Fx| Frame {
                area: SCREEN.moved(Vec2::new(SCREEN.size().x * screens, Fx::ZERO)),
                ..frame
            };
            match from {
                Some(attempt) => space::draw(shifted(-eased), attempt, picture),
                None => home::draw(shifted(-eased), game.attempt.level, picture),
            }
            space::draw(shifted(Fx::ONE - eased), &game.attempt, picture);
        }
    }
}
