//! `tumble`: shove and throw each other, and the furniture, into the water. First to three rounds wins.

#![deny(clippy::float_arithmetic)]

mod arena;
mod art;
mod bot;
mod content;
mod controls;
mod draw;
mod fighter;
mod files;
mod sounds;
mod state;
mod systems;
mod tuning;

use dacapo_sim::picture::{Sprite, Typeface};
use dacapo_sim::prelude::*;
use dacapo_sim::{Asset, ContentError, Fact, Source};

pub use arena::Prop;
pub use content::Arenas;
pub use controls::{AIM, GRAB, JUMP, SHOVE};
pub use fighter::{Fighter, Pose};
pub use state::{Phase, Tumble};
use systems::{carry, furniture, impacts, input, rounds, shove, walk, water};

/// The game as a value. A program that reads it need not compile the game again, as it would for `AnyGame::of`.
#[cfg(not(test))]
pub static GAME: dacapo_sim::AnyGame = dacapo_sim::AnyGame::of::<Tumble>();

impl Game for Tumble {
    const ABOUT: About = About::new("tumble", 480, 270)
        .summary("Shove your friends into the water. Use the furniture.")
        .rules_unnamed(1)
        .players(4)
        .options(&[tuning::FIGHTERS, tuning::SKILL, tuning::WINS])
        .controls(&[
            Control::directions("run"),
            Control { buttons: &[JUMP], action: "jump" },
            Control { buttons: &[SHOVE], action: "shove" },
            Control { buttons: &[GRAB], action: "grab and throw" },
        ])
        .actions(&[AIM])
        .pad(&[(Pad::RightTrigger, SHOVE), (Pad::LeftTrigger, GRAB), (Pad::LeftShoulder, JUMP)])
        .files(files::MAPS)
        .endings(&["tmx"])
        .assets(files::ALL);

    type Content = Arenas;

    fn start(arenas: &Arenas, setup: &Setup) -> Self {
        Self::new(arenas, setup)
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![
            input::read,
            walk::walk,
            shove::shove,
            carry::grab,
            carry::hold,
            furniture::drive,
            impacts::step_physics,
            impacts::bowl_over,
            impacts::get_up,
            water::rise,
            water::soak,
            rounds::judge
        ]
    }

    fn draw(&self, arenas: &Arenas, view: &View, picture: &mut Picture) {
        draw::game(self, arenas, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        if self.round == before.round {
            self.physics.tween(&before.physics, fraction);
        }
    }

    fn outcome(&self) -> Outcome {
        let status = match self.phase {
            Phase::Over { winner } if self.fighters[usize::from(winner)].is_bot => Status::Lost,
            Phase::Over { .. } => Status::Won,
            _ => Status::Playing,
        };
        let players = self.fighters.iter().filter(|fighter| !fighter.is_bot);
        Outcome::new(status, players.map(|fighter| fighter.wins.into()))
    }

    fn sound(&self, _: &Arenas, view: &View, soundscape: &mut Soundscape) {
        soundscape.music = Some(sounds::music(view));
    }

    fn rumble(&self, _: &Arenas, player: u8) -> Rumble {
        let strength = self.fighters.get(usize::from(player)).map_or(Fx::ZERO, Fighter::jolt);
        Rumble::new(strength, strength / 2)
    }

    fn read_content(source: &mut Source<'_>) -> Result<Arenas, ContentError> {
        Arenas::read(source)
    }

    fn validate(arenas: &Arenas, _: &Setup) -> Result<(), Invalid> {
        arenas.validate()
    }

    fn describe(arenas: &Arenas) -> Vec<(&'static str, Fact)> {
        arenas.describe()
    }

    fn sprites(arenas: &Arenas) -> Vec<Sprite> {
        [arenas.sprites(), art::sprites()].concat()
    }

    fn typefaces(_: &Arenas) -> Vec<Typeface> {
        vec![art::FONT.clone()]
    }

    fn samples(_: &Arenas) -> Vec<Asset> {
        sounds::SAMPLES.to_vec()
    }

    fn invariants(&self, _: &Arenas) -> Result<(), Invalid> {
        self.check()
    }

    fn is_live(&self) -> bool {
        self.phase == Phase::Fight
    }

    fn bot(player: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Autopilot::new(player)))
    }
}
