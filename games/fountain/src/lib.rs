//! `fountain`, a sandbox that never ends: walk about a garden, place fountains, and play with fire.
//!
//! Read this game first. Its state and its systems are here, the systems' work is in `rules`, and what
//! single entities do is in `habits`.

#![deny(clippy::float_arithmetic)]

mod bot;
mod draw;
mod garden;
mod habits;
mod rules;

use dacapo_sim::sound::Listener;
use dacapo_sim::stock::{self, Stock, World};
use dacapo_sim::*;
pub use garden::Garden;
pub use habits::Habit;
use rules::{arrange, rain, walk};

const CAP: GameOption =
    GameOption::new("cap", OptionKind::Whole(1, 4096), "4096", "how many drops a fountain may own");
const SPRAY: GameOption = GameOption::new(
    "spray",
    OptionKind::Whole(0, SPRAY_MAX),
    "400",
    "a new fountain's spray, in percent",
);
const SPRAY_MAX: i32 = 5000;

tuning! {
    /// The numbers behind the rules.
    pub struct Tuning {
        /// Entities in the main registry.
        entity_cap: 256 in 16..=4096,
        /// Entities and drops in all.
        world_budget: 12_000 in 16..=200_000,
        /// Units a second, each second.
        gravity: 900 in 100..=3000,
        /// Units a second.
        walk_speed: 230 in 10..=2000,
        /// Units a second.
        jump_speed: 520 in 10..=2000,
        /// Units a second.
        drop_speed: 640 in 10..=900,
        /// New flames in a tick.
        flames: 7 in 1..=100,
        /// How many hop about.
        frogs: 5 in 0..=12,
    }
}

/// A run of the game.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Fountain {
    /// All that is in the garden.
    pub world: World<Habit, Garden>,
    /// The player.
    pub walker: Entity,
    /// The spray of each fountain, in percent.
    pub sprays: Store<u16>,
    rng: Rng,
}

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
        .rules_unnamed(1)
        .options(&[CAP, SPRAY])
        .controls(&[
            Control { buttons: &[Button::Left, Button::Right], action: "walk" },
            Control { buttons: &[Button::A], action: "jump" },
            Control { buttons: &[Button::B], action: "flame" },
            Control { buttons: &[Button::Click], action: "aim it" },
            Control { buttons: &[Button::X], action: "place" },
            Control { buttons: &[Button::Y], action: "remove" },
            Control { buttons: &[Button::Up, Button::Down], action: "spray" },
        ]);

    type Content = Tuning;

    fn start(tuning: &Tuning, setup: &Setup) -> Self {
        let (world, walker) = garden::plant(tuning);
        let mut game = Self { world, walker, sprays: Store::new(), rng: Rng::new(setup.seed()) };
        game.place_fountain(vec2(480, garden::GROUND), setup);
        game
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![walk, arrange, stock::update, stock::collide, rain, stock::late_update]
    }

    fn draw(&self, _: &Tuning, view: &View, picture: &mut Picture) {
        draw::draw(self, view, picture);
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

impl Fountain {
    fn walker(&self) -> Body {
        self.world.bodies[self.walker]
    }

    fn listener(&self) -> Listener {
        Listener { position: self.walker().position, reach: fx(900) }
    }

    /// The fountain that is nearest to the walker, and where it is.
    fn nearest_fountain(&self) -> Option<(Entity, Vec2)> {
        let fountains =
            self.sprays.join(&self.world.bodies).map(|(it, _, body)| (it, body.position));
        fountains.min_by_key(|(_, place)| place.distance(self.walker().position))
    }
}
