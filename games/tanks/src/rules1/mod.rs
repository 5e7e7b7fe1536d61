//! Rules 1, which old replays and files are played by. Its state and systems never change.

mod behaviour;
mod bot;
mod draw;
mod drive;
mod invariants;
mod layers;
mod role;
mod scenes;
mod sprite;
mod state;
mod tank;
mod tuning;

use dacapo_sim::input::{Pad, Rumble};
use dacapo_sim::stock::{self, Stock, World};
use dacapo_sim::*;
use drive::{aim, drive, fire};
pub use role::Role;
use scenes::{brief, celebrate, choose, judge, recover};
use state::fade;
pub use state::{Scene, Tanks};
pub use tank::Tank;
pub use tuning::Tuning;

use crate::maze::Maze;
use crate::options::{DENSITY, LEVELS};
use crate::sounds::listener;

impl Stock for Tanks {
    type Behaviour = Role;
    type Terrain = Maze;

    fn world(&mut self) -> &mut World<Role, Maze> {
        &mut self.world
    }
}

impl Game for Tanks {
    const ABOUT: About = About::new("tanks", 1020, 720)
        .summary("Six bases, one maze, and not much fuel.")
        .rules_unnamed(1)
        .players(4)
        .options(&[DENSITY, LEVELS])
        .controls(&[
            Control::directions("drive"),
            Control { buttons: &[Button::A], action: "fire" },
            Control { buttons: &[Button::Click], action: "aim and fire" },
            Control { buttons: &[Button::L, Button::R], action: "turn turret" },
            Control { buttons: &[Button::B], action: "turret ahead" },
        ])
        .pad(&[(Pad::RightStickLeft, Button::L), (Pad::RightStickRight, Button::R)]);

    type Content = Tuning;

    fn start(tuning: &Tuning, setup: &Setup) -> Self {
        Self::new(tuning, setup)
    }

    fn systems(&self) -> &'static [System<Self>] {
        match self.scenes.top() {
            Scene::Title => systems![choose],
            Scene::Briefing { .. } => systems![brief],
            Scene::Battle { .. } => {
                systems![
                    drive,
                    aim,
                    fire,
                    stock::update,
                    stock::collide,
                    stock::late_update,
                    judge,
                    fade
                ]
            }
            Scene::Wrecked { .. } => systems![recover, fade],
            Scene::Cleared { .. } => systems![fade, celebrate],
        }
    }

    fn draw(&self, tuning: &Tuning, view: &View, picture: &mut Picture) {
        draw::draw(self, tuning, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        // A new scene puts the tanks back at their start.
        if self.scenes.ticks() <= before.scenes.ticks() {
            return;
        }
        self.world.bodies.tween(&before.world.bodies, fraction);
        for (tank, before) in self.tanks.iter_mut().zip(&before.tanks) {
            tank.hull.tween(&before.hull, fraction);
            tank.turret.tween(&before.turret, fraction);
        }
    }

    fn rumble(&self, tuning: &Tuning, player: u8) -> Rumble {
        let tank = self.tank(player);
        let is_blown_up = matches!(self.scenes.top(), Scene::Wrecked { is_out_of_fuel: false });
        let blast = Fx::ONE - Fx::ratio(self.scenes.ticks().min(30).into(), 30);
        let has_fired =
            tank.reload_ticks > 0 && tuning.reload_ticks - i32::from(tank.reload_ticks) < 4;
        Rumble::new(blast * i32::from(is_blown_up), Fx::ratio(has_fired.into(), 2))
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.status, self.scores)
    }

    fn sound(&self, _: &Tuning, view: &View, soundscape: &mut Soundscape) {
        if self.is_live() && self.status == Status::Playing {
            self.world.sound(listener(self.position(view.player.unwrap_or(0))), soundscape);
        }
    }

    tuned!();

    fn invariants(&self, _: &Tuning) -> Result<(), Invalid> {
        invariants::check(self)
    }

    fn is_live(&self) -> bool {
        matches!(self.scenes.top(), Scene::Battle { .. })
    }

    fn bot(player: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Commander::new(player)))
    }
}
