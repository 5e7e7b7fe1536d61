//! `tanks`: drive a tank through a maze, and destroy the six bases that fill it with enemies.
//!
//! [`Tanks2`] is the game. [`Tanks`] plays the replays and files of rules 1.

#![deny(clippy::float_arithmetic)]

mod art;
mod base;
mod bot;
mod draw;
mod effect;
mod enemy;
mod fort;
mod invariants;
mod layout;
mod maze;
mod music;
mod options;
mod pickup;
mod routes;
mod rules1;
mod shot;
mod sight;
mod sounds;
mod state;
mod steering;
mod systems;
mod tally;
mod tank;
mod threat;
mod title;
mod tuning;
mod upgrade;

pub use base::Base;
pub use bot::Pilot;
use dacapo_sim::input::Rumble;
use dacapo_sim::*;
pub use enemy::{Duty, Enemy, Kind};
pub use maze::{Cell, Maze};
pub use pickup::{Pickup, Supply};
pub use rules1::{Role, Scene, Tank, Tanks, Tuning};
pub use shot::{Shell, Shooter, Shot};
pub use state::{Scene2, Tanks2};
use systems::{attacks, bases, drive, flight, guns, muster, roam, scenes, supplies, upkeep};
pub use tally::Tally;
pub use tank::Tank2;
pub use threat::Threat;
pub use tuning::Tuning2;
pub use upgrade::Upgrade;

/// The game as a value. A program that reads it need not compile the game again, as it would for `AnyGame::of`.
#[cfg(not(test))]
pub static GAME: AnyGame = AnyGame::of::<Tanks2>();

impl Game for Tanks2 {
    const ABOUT: About = Tanks::ABOUT.rules(2, 2).rules_unnamed(1).controls(&[
        Control::directions("drive"),
        Control { buttons: &[Button::A], action: "fire" },
        Control { buttons: &[Button::Click], action: "aim and fire" },
        Control { buttons: &[tank::BOOST], action: "boost" },
        Control { buttons: &[Button::L, Button::R], action: "turn turret" },
        Control { buttons: &[Button::B], action: "turret ahead" },
    ]);

    const EARLIER: Option<&'static AnyGame> = Some(&AnyGame::of::<Tanks>());

    type Content = Tuning2;

    fn start(tuning: &Tuning2, setup: &Setup) -> Self {
        let mut game = Self::empty(tuning, setup);
        muster::lay_out(&mut game, tuning, setup);
        game
    }

    fn systems(&self) -> &'static [System<Self>] {
        match self.scenes.top() {
            Scene2::Title => systems![scenes::choose],
            Scene2::Briefing => systems![scenes::brief],
            Scene2::Battle => systems![
                drive::drive,
                guns::aim,
                guns::fire,
                supplies::collect,
                supplies::burn_fuel,
                roam::lay_scent,
                roam::roam,
                attacks::attack,
                bases::watch,
                bases::launch,
                bases::mend,
                bases::fire_volleys,
                flight::fly_shots,
                flight::land_shells,
                upkeep::recover,
                upkeep::keep_time,
                upkeep::fade,
                scenes::judge
            ],
            Scene2::Defeated => systems![upkeep::fade, scenes::concede],
            Scene2::Cleared { .. } => systems![upkeep::fade, scenes::celebrate],
            Scene2::Refit { .. } => systems![scenes::refit],
        }
    }

    fn draw(&self, tuning: &Tuning2, view: &View, picture: &mut Picture) {
        draw::draw(self, tuning, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        if self.is_live() && before.is_live() {
            self.tanks.tween(&before.tanks, fraction);
            self.enemies.tween(&before.enemies, fraction);
            self.shots.tween(&before.shots, fraction);
        }
    }

    fn rumble(&self, _: &Tuning2, player: u8) -> Rumble {
        if self.is_live() { self.tank(player).rumble() } else { Rumble::default() }
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.status, self.tanks.iter().map(|tank| tank.score))
    }

    fn sound(&self, tuning: &Tuning2, view: &View, soundscape: &mut Soundscape) {
        music::play(self, tuning, view, soundscape);
    }

    tuned!();

    fn invariants(&self, tuning: &Tuning2) -> Result<(), Invalid> {
        invariants::check(self, tuning)
    }

    fn is_live(&self) -> bool {
        *self.scenes.top() == Scene2::Battle
    }

    fn bot(player: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Pilot::new(player)))
    }
}
