//! The shipped games, and their pictures at their own sizes. `bench/web` has this file too.

use dacapo_media::{Atlas, Canvas, Renderer};
use dacapo_sim::{AnyGame, Picture, Run, View};

pub const GAMES: &[AnyGame] = &[
    dacapo_pulse::GAME,
    dacapo_tanks::GAME,
    dacapo_orbit::GAME,
    dacapo_airspace::GAME,
    dacapo_fountain::GAME,
    dacapo_tumble::GAME,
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
