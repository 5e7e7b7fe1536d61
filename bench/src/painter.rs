//! The shipped games, and their pictures at their own sizes. `bench/web` has this file too.

use dacapo_media::{Atlas, Canvas, Renderer};
use dacapo_sim::{AnyGame, Picture, Run, View};

pub const GAMES: &[AnyGame] = &[
    AnyGame::of::<dacapo_pulse::Pulse2>(),
    AnyGame::of::<dacapo_tanks::Tanks2>(),
    AnyGame::of::<dacapo_orbit::Orbit2>(),
    AnyGame::of::<dacapo_airspace::Airspace2>(),
    AnyGame::of::<dacapo_fountain::Fountain>(),
    AnyGame::of::<dacapo_tumble::Tumble>(),
];

pub struct Painter {
    pub renderer: Renderer,
    picture: Picture,
    pub canvas: Canvas,
}

impl Painter {
    pub fn new(run: &dyn Run) -> Self {
        let about = *run.game().about();
        let mut renderer = Renderer::new();
        renderer.set_atlas(Atlas::built_in(run));
        let canvas = Canvas::new(about.size.width, about.size.height);
        Self { renderer, picture: Picture::new(about.size), canvas }
    }

    pub fn paint(&mut self, run: &dyn Run) {
        run.draw(View::default(), &mut self.picture);
        self.renderer.render(&self.picture, &mut self.canvas);
    }
}
