//! `orbit`, a gravity platformer: run round planets, leap, dive, and swing through space to the portal.
//! Text files define its levels, its menu and its assets.
//!
//! [`Orbit2`] is the game. It hands replays and files of rules 1 over to [`Orbit`].

#![deny(clippy::float_arithmetic)]

mod attempt;
mod bot;
mod contact;
mod content;
mod course;
mod draw;
mod files;
mod hero;
mod options;
mod pose;
mod read;
mod rules1;
mod state;
mod systems;
mod things;
mod tuning;

pub use attempt::{Attempt as Attempt2, Fate, Globe};
pub use content::Galaxy;
pub use course::Course;
use dacapo_sim::input::{Pad, Rumble};
use dacapo_sim::picture::Sprite;
use dacapo_sim::*;
pub use hero::{Footing, Hero as Hero2};
use options::{LEVEL, check_level, chosen_level};
use pose::Pose;
pub use rules1::{Attempt, Hero, Orbit, Scene, Universe};
pub use state::{Orbit2, Scene as Scene2};
use systems::camera::{far_end, film};
use systems::flow::{conclude, go_on, leave, play, revive, slide, tell};
use systems::home::choose;
pub use things::Level;

/// The game as a value. A program that reads it need not compile the game again, as it would for `AnyGame::of`.
#[cfg(not(test))]
pub static GAME: AnyGame = AnyGame::of::<Orbit2>();

impl Game for Orbit2 {
    const ABOUT: About = About::new("orbit", 1100, 700)
        .summary("Run round planets, and swing through space.")
        .rules(2, 2)
        .rules_unnamed(1)
        .options(&[LEVEL])
        .controls(&[
            Control { buttons: &[Button::Left, Button::Right], action: "run" },
            Control { buttons: &[Button::A], action: "jump; in flight, dive" },
            Control { buttons: &[Button::Start], action: "go on" },
            Control { buttons: &[Button::X], action: "retry" },
            Control { buttons: &[Button::Y], action: "home" },
        ])
        .pad(&[(Pad::East, Button::Start)])
        .endings(&["level", "menu"])
        .assets(files::RULES_2);

    const EARLIER: Option<&'static AnyGame> = Some(&AnyGame::of::<Orbit>());

    type Content = Galaxy;

    fn start(galaxy: &Galaxy, setup: &Setup) -> Self {
        let only = chosen_level(&galaxy.menu, setup);
        let level = only.unwrap_or(0);
        let attempt = Attempt2::new(level, galaxy.course(level));
        let camera = far_end(&attempt, galaxy);
        let first = match only {
            Some(_) => Scene2::Slide { from: camera, is_tour: true },
            None => Scene2::Home { chosen: 0, pointer: Pointer::default() },
        };
        Self {
            scenes: Scenes::new(first),
            attempt,
            camera,
            deaths: 0,
            results: vec![None; galaxy.courses.len()],
            finished: Events::new(),
            status: Status::Playing,
        }
    }

    fn systems(&self) -> &'static [System<Self>] {
        match self.scenes.top() {
            Scene2::Home { .. } => systems![choose],
            Scene2::Slide { .. } => systems![slide],
            Scene2::Play => systems![play, film, conclude],
            Scene2::Wreck => systems![revive, leave],
            Scene2::Cleared => systems![go_on],
            Scene2::Ending => systems![tell],
        }
    }

    fn draw(&self, galaxy: &Galaxy, view: &View, picture: &mut Picture) {
        draw::draw(self, galaxy, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        if self.scenes.top() == before.scenes.top() {
            self.camera.tween(&before.camera, fraction);
        }
        let (now, before) = (&mut self.attempt, &before.attempt);
        // A new attempt begins somewhere else.
        if now.ticks > before.ticks {
            now.hero.body.tween(&before.hero.body, fraction);
            now.hero.tilt.tween(&before.hero.tilt, fraction);
            now.bugs.tween(&before.bugs, fraction);
            now.comets.tween(&before.comets, fraction);
            if let (Some(x), Some(before)) = (&mut now.nova_x, &before.nova_x) {
                x.tween(before, fraction);
            }
            for (globe, before) in now.globes.iter_mut().zip(&before.globes) {
                globe.body.tween(&before.body, fraction);
                globe.turn.tween(&before.turn, fraction);
            }
            for (beetle, before) in now.beetles.iter_mut().zip(&before.beetles) {
                beetle.angle.tween(&before.angle, fraction);
            }
        }
    }

    fn rumble(&self, _: &Galaxy, _: u8) -> Rumble {
        let hero = &self.attempt.hero;
        let has_landed = hero.is_settled() && (1..5).contains(&hero.footing_ticks);
        match self.scenes.top() {
            Scene2::Wreck => Rumble::new(Fx::ONE, Fx::ZERO),
            Scene2::Play if has_landed || hero.adrift_ticks > 0 => Rumble::new(Fx::ZERO, Fx::HALF),
            _ => Rumble::default(),
        }
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(
            self.status,
            [self.results.iter().flatten().map(|it| u64::from(it.score)).sum()],
        )
    }

    fn sound(&self, galaxy: &Galaxy, view: &View, soundscape: &mut Soundscape) {
        let (name, ticks) = match self.scenes.top() {
            Scene2::Home { .. } => ("drift", view.tick),
            Scene2::Ending => ("ending", Tick(self.scenes.ticks())),
            _ => (&*galaxy.course(self.attempt.level).level.music, view.tick),
        };
        let played = (ticks + view.ticks_since_end).seconds();
        soundscape.music = galaxy.library.tunes.get(name).map(|it| it.at(played));
    }

    fn read_content(source: &mut Source<'_>) -> Result<Galaxy, ContentError> {
        read::galaxy::file(source)
    }

    fn validate(galaxy: &Galaxy, setup: &Setup) -> Result<(), Invalid> {
        galaxy.validate()?;
        check_level(galaxy.courses.len(), setup)
    }

    fn sprites(galaxy: &Galaxy) -> Vec<Sprite> {
        galaxy.sprites()
    }

    fn describe(galaxy: &Galaxy) -> Vec<(&'static str, Fact)> {
        galaxy.facts()
    }

    fn invariants(&self, galaxy: &Galaxy) -> Result<(), Invalid> {
        let levels = galaxy.courses.len();
        Invalid::unless(self.results.len() == levels, "each level has a result")?;
        Invalid::unless(usize::from(self.attempt.level) < levels, "the level is there")?;
        self.attempt.check(galaxy.course(self.attempt.level))
    }

    fn feat(&self) -> Option<Feat> {
        self.finished.read().first().copied()
    }

    fn ghost(&self) -> Option<Ghost> {
        let is_under_way =
            matches!(self.scenes.top(), Scene2::Slide { .. } | Scene2::Play | Scene2::Wreck);
        let Attempt2 { level, ticks, ref hero, .. } = self.attempt;
        let ghost = Ghost::new(level, ticks, hero.body.position).angle(hero.tilt);
        (is_under_way || self.feat().is_some()).then(|| ghost.pose(Pose::of(hero).to_bits()))
    }

    fn is_live(&self) -> bool {
        matches!(self.scenes.top(), Scene2::Play)
    }

    fn bot(_: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Navigator::default()))
    }
}
