//! `airspace`: defend a city from missiles, in three dimensions.
//!
//! [`Airspace2`] is the game. [`Airspace`] plays rules 1, for the replays and files that were made under them.

#![deny(clippy::float_arithmetic)]

mod base_tuning;
mod bot;
mod city;
mod dots;
mod draw;
mod flyer;
mod forecast;
mod music;
mod plan;
mod raid;
mod rules1;
mod scenery;
mod sounds;
mod state;
mod systems;
mod tuning;

pub use base_tuning::Tuning;
pub use city::{Duty, House, Turret};
use dacapo_sim::input::Rumble;
use dacapo_sim::*;
#[doc(hidden)]
pub use dots::{Dot, camera};
pub use flyer::{Flyer, Kind};
pub use forecast::Threat;
#[doc(hidden)]
pub use plan::{LASER_SITES, plan_houses};
pub use raid::Raid;
pub use rules1::{Airspace, Blast, Form, Laser, Look, Marker, Missile, Task};
pub use state::{Airspace2, Burst, Phase, Sight};
use systems::{aim, bursts, flight, lasers, salvos, waves};
pub use tuning::{Additions, Tuning2};

/// The game as a value. A program that reads it need not compile the game again, as it would for `AnyGame::of`.
#[cfg(not(test))]
pub static GAME: AnyGame = AnyGame::of::<Airspace2>();

impl Game for Airspace2 {
    const ABOUT: About = About::new("airspace", 1000, 760)
        .summary("Three lasers, and a sky full of missiles.")
        .rules(2, 2)
        .rules_unnamed(1)
        .options(&[base_tuning::WAVES, tuning::START])
        .controls(&[
            Control { buttons: &[Button::Click], action: "hold to raise, let go to fire" },
            Control::directions("choose a dot"),
            Control { buttons: &[Button::A], action: "raise and fire" },
            Control { buttons: &[Button::L, Button::R], action: "turn" },
        ]);

    const EARLIER: Option<&'static AnyGame> = Some(&AnyGame::of::<Airspace>());

    type Content = Tuning2;

    fn start(tuning: &Tuning2, setup: &Setup) -> Self {
        Self::new(tuning, setup)
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![
            systems::camera::turn,
            aim::point,
            aim::steer,
            aim::raise,
            lasers::command,
            lasers::fire,
            salvos::launch,
            flight::dodge,
            flight::fly,
            bursts::bloom,
            bursts::catch,
            waves::award,
            waves::advance
        ]
    }

    fn draw(&self, tuning: &Tuning2, view: &View, picture: &mut Picture) {
        draw::draw(self, tuning, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.heading.tween(&before.heading, fraction);
        for (_, flyer, before) in self.flyers.join_mut(&before.flyers) {
            flyer.position.tween(&before.position, fraction);
        }
        for (_, burst, before) in self.bursts.join_mut(&before.bursts) {
            burst.sphere.radius.tween(&before.sphere.radius, fraction);
        }
        for (laser, before) in self.lasers.iter_mut().zip(&before.lasers) {
            laser.yaw.tween(&before.yaw, fraction);
            laser.pitch.tween(&before.pitch, fraction);
        }
        if let (Some(height), Some(before)) = (&mut self.marker.height, &before.marker.height) {
            height.tween(before, fraction);
        }
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.status, [self.score])
    }

    fn sound(&self, tuning: &Tuning2, view: &View, soundscape: &mut Soundscape) {
        sounds::sound(self, tuning, view, soundscape);
    }

    /// A hit on the city is heavy, and a new sphere in the air is light.
    fn rumble(&self, _: &Tuning2, _: u8) -> Rumble {
        if self.status != Status::Playing {
            return Rumble::default();
        }
        let is_new = |it: &Burst| it.age_ticks < 6 && it.cause != state::Cause::Impact;
        let light = if self.bursts.values().iter().any(is_new) { Fx::HALF } else { Fx::ZERO };
        Rumble::new(self.jolt(), light)
    }

    tuned!(Tuning2::check);

    fn invariants(&self, _: &Tuning2) -> Result<(), Invalid> {
        self.check()
    }

    fn is_live(&self) -> bool {
        self.phase == Phase::Raid
    }

    fn bot(_: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Gunner::default()))
    }
}
