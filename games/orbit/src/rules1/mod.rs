//! The game under rules 1, as it was released. Its state, content and systems never change.

mod attempt;
mod bot;
mod content;
mod draw;
mod hero;
mod read;
mod state;
mod systems;

pub use attempt::Attempt;
pub use content::Universe;
use dacapo_sim::input::{Pad, Rumble};
use dacapo_sim::picture::Sprite;
use dacapo_sim::*;
pub use hero::Hero;
use state::only_level;
pub use state::{Orbit, Scene};
use systems::{choose, drift, film, glide, run, swarm, touch};

use crate::files;
use crate::options::{LEVEL, check_level};

impl Game for Orbit {
    const ABOUT: About = About::new("orbit", 1100, 700)
        .summary("Run round planets, and swing through space.")
        .rules_unnamed(1)
        .options(&[LEVEL])
        .controls(&[
            Control { buttons: &[Button::Left, Button::Right], action: "run" },
            Control { buttons: &[Button::A], action: "jump" },
            Control { buttons: &[Button::Start], action: "enter a portal" },
            Control { buttons: &[Button::X], action: "retry" },
            Control { buttons: &[Button::Y], action: "home" },
        ])
        .pad(&[(Pad::East, Button::Start)])
        .endings(&["level", "menu"])
        .assets(files::RULES_1);

    type Content = Universe;

    fn start(universe: &Universe, setup: &Setup) -> Self {
        let only = only_level(universe, setup);
        let first = if only.is_some() {
            Scene::Play
        } else {
            Scene::Home { chosen: 0, pointer: Pointer::default() }
        };
        Self {
            scenes: Scenes::new(first),
            attempt: Attempt::new(only.unwrap_or(0), universe),
            deaths: 0,
            wreck: None,
            scores: vec![0; universe.levels.len()],
            finished: Events::new(),
            status: Status::Playing,
        }
    }

    fn systems(&self) -> &'static [System<Self>] {
        match self.scenes.top() {
            Scene::Home { .. } => systems![choose],
            Scene::Slide { .. } => systems![glide],
            Scene::Play => systems![run, drift, swarm, film, touch],
        }
    }

    fn draw(&self, universe: &Universe, view: &View, picture: &mut Picture) {
        draw::draw(self, universe, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        let (now, before) = (&mut self.attempt, &before.attempt);
        // A new attempt begins somewhere else.
        if now.ticks > before.ticks {
            now.hero.body.tween(&before.hero.body, fraction);
            now.hero.up.tween(&before.hero.up, fraction);
            now.bugs.tween(&before.bugs, fraction);
            now.comets.tween(&before.comets, fraction);
            now.camera.tween(&before.camera, fraction);
        }
    }

    fn rumble(&self, _: &Universe, _: u8) -> Rumble {
        let is_wrecked = self.wreck.is_some() && self.attempt.ticks < 15;
        Rumble::new(fx(is_wrecked.into()), Fx::ZERO)
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.status, [self.scores.iter().map(|&score| u64::from(score)).sum()])
    }

    fn sound(&self, universe: &Universe, view: &View, soundscape: &mut Soundscape) {
        let level =
            if matches!(self.scenes.top(), Scene::Home { .. }) { 0 } else { self.attempt.level };
        let played = (view.tick + view.ticks_since_end).seconds();
        soundscape.music = universe.tunes.get(&universe.level(level).music).map(|it| it.at(played));
    }

    fn read_content(source: &mut Source<'_>) -> Result<Universe, ContentError> {
        read::file(source)
    }

    fn validate(universe: &Universe, setup: &Setup) -> Result<(), Invalid> {
        universe.validate()?;
        check_level(universe.levels.len(), setup)
    }

    fn sprites(universe: &Universe) -> Vec<Sprite> {
        universe.sprites()
    }

    fn describe(universe: &Universe) -> Vec<(&'static str, Fact)> {
        universe.facts()
    }

    fn invariants(&self, universe: &Universe) -> Result<(), Invalid> {
        Invalid::unless(self.scores.len() == universe.levels.len(), "each level has a score")?;
        self.attempt.check(universe)
    }

    fn feat(&self) -> Option<Feat> {
        self.finished.read().first().copied()
    }

    fn is_live(&self) -> bool {
        matches!(self.scenes.top(), Scene::Play)
    }

    fn bot(_: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Navigator::default()))
    }
}
