//! The shipped games, and their pictures at their own sizes. `bench/web` has this file too.

use dacapo_media::{Atlas, Canvas, Image, Renderer};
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
    renderer: Renderer,
    picture: Picture,
    pub canvas: Canvas,
}

impl Painter {
    pub fn new(run: &dyn Run) -> Self {
        let about = *run.game().about();
        let sheets: Vec<_> = about
            .assets
            .iter()
            .filter_map(|it| Some((it.name, Image::decode(it.bytes).ok()?)))
            .collect();
        let sheet = |name: &str| {
            sheets.iter().find(|it| it.0 == name).map(|it| &it.1).expect("it is built in")
        };
        let mut atlas = Atlas::pack(run.sprites().iter().map(|it| (it, sheet(it.sheet.name()))));
        for typeface in run.typefaces() {
            let file = about.assets.iter().find(|it| it.name == typeface.file().name());
            atlas
                .add_typeface(&typeface, file.expect("it is built in").bytes)
                .expect("it is a font");
        }
        let mut renderer = Renderer::new();
        renderer.set_atlas(atlas);
        let canvas = Canvas::new(about.size.width, about.size.height);
        Self { renderer, picture: Picture::new(about.size), canvas }
    }

    pub fn paint(&mut self, run: &dyn Run) {
        run.draw(View::default(), &mut self.picture);
        self.renderer.render(&self.picture, &mut self.canvas);
    }
}
