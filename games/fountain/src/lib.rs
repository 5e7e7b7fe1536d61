//! `fountain`, a sandbox that never ends: walk about a garden, place fountains, and play with fire.
//!
//! Read this game first. Its list of systems is here, and their work is in `rules` and `limits`. The
//! state is in `state`, and what single entities do is in `habits`.

#![deny(clippy::float_arithmetic)]

mod bot;
mod draw;
mod garden;
mod habits;
mod limits;
mod rules;
mod state;
mod tuning;

use dacapo_sim::stock::{self, Stock, World};
use dacapo_sim::*;
pub use garden::Garden;
use limits::adjust;
use rules::{arrange, rain, walk};
use state::plant;
pub use state::{Fountain, Habit, Limit};
pub use tuning::Tuning;
use tuning::{CAP, SPRAY};

/// The game as a value. A program that reads it need not compile the game again, as it would for `AnyGame::of`.
#[cfg(not(test))]
pub static GAME: AnyGame = AnyGame::of::<Fountain>();

impl Stock for Fountain {
    type Behaviour = Habit;
    type Terrain = Garden;

    fn world(&mut self) -> &mut World<Habit, Garden> {
        &mut self.world
    }
}

impl Game for Fountain {
    const ABOUT: About = About::new("fountain", garden::WIDTH as u16, garden::HEIGHT as u16)
        .summary("A garden of fountains, fire and frogs.")
        .rules(1, 2)
        .rules_unnamed(1)
        .unscored()
        .options(&[CAP, SPRAY])
        .controls(&[
            Control { buttons: &[Button::Left, Button::Right], action: "walk" },
            Control { buttons: &[Button::A], action: "jump" },
            Control { buttons: &[Button::B], action: "flame" },
            Control { buttons: &[Button::Click], action: "aim it" },
            Control { buttons: &[Button::X], action: "place" },
            Control { buttons: &[Button::Y], action: "remove" },
            Control { buttons: &[Button::Up, Button::Down], action: "spray" },
            Control { buttons: &[Button::L], action: "less room" },
            Control { buttons: &[Button::R], action: "more room" },
            Control { buttons: &[Button::Start], action: "next limit" },
        ]);

    type Content = Tuning;

    fn start(tuning: &Tuning, setup: &Setup) -> Self {
        let (world, walker) = plant(tuning);
        let rng = Rng::new(setup.seed());
        let chosen = (setup.rules() >= 2).then_some(Limit::Drops);
        let mut game = Self { world, walker, sprays: Store::new(), rng, chosen };
        game.place_fountain(vec2(480, garden::GROUND), setup);
        game
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![walk, arrange, adjust, stock::update, stock::collide, rain, stock::late_update]
    }

    fn draw(&self, _: &Tuning, view: &View, picture: &mut Picture) {
        draw::draw(self, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.world.bodies.tween(&before.world.bodies, fraction);
    }

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }

    fn sound(&self, _: &Tuning, _: &View, soundscape: &mut Soundscape) {
        self.world.sound(self.listener(), soundscape);
    }

    tuned!();

    fn invariants(&self, _: &Tuning) -> Result<(), Invalid> {
        let World { entities, bodies, .. } = &self.world;
        let usages = entities.swarms().map(|(fountain, _)| entities.usage_under(fountain));
        let mut usages = usages.chain([entities.usage(), entities.world_usage()]);
        Invalid::unless(usages.all(|it| it.total() <= it.limit), "no budget is exceeded")?;
        let is_inside = |body: &Body| garden::is_open(body.position);
        let is_there =
            entities.contains(self.walker) && bodies.get(self.walker).is_some_and(is_inside);
        Invalid::unless(is_there, "the walker is in the garden, and not in its ground")
    }

    fn bot(_: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Gardener::default()))
    }
}
