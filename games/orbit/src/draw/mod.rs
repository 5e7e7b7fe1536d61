//! What the game looks like. A screen is drawn into any area, so that one can slide past another.

mod effects;
mod home;
mod hud;
mod space;

use std::fmt;

use dacapo_sim::picture::Viewport;
use dacapo_sim::{Color, Fx, Game, Picture, Rect, Tick, Vec2, View, fx};

use crate::systems::SLIDE_TICKS;
use crate::{Orbit, Scene, Universe};

const SCREEN: Rect = Orbit::ABOUT.size.rect();
const PALE: Color = Color::hex(0xf0f3ff);
const DIM: Color = Color::hex(0xa3abd6);
const GOLD: Color = Color::hex(0xffd24a);
const MINT: Color = Color::hex(0x6cf5d8);

/// What every part of the picture needs to know.
#[derive(Clone, Copy)]
struct Frame<'a> {
    game: &'a Orbit,
    universe: &'a Universe,
    view: &'a View,
    now: Tick,
    area: Rect,
}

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

impl Frame<'_> {
    /// Its area, in the units of the screen.
    fn flat(&self) -> Viewport {
        Viewport { area: self.area, origin: self.area.min, zoom: Fx::ONE }
    }
}

/// Ticks as seconds, to a hundredth.
fn time(ticks: u32) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{:.2} s", Tick(ticks).seconds().0))
}
