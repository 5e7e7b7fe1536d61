//! The game as it was released. Its state, systems and content are frozen, so that old replays verify.

mod bot;
mod city;
mod draw;
mod state;
mod systems;

use dacapo_sim::*;
pub use state::{Airspace, Blast, Form, Laser, Look, Marker, Missile, Task};
use systems::{aim, bloom, command, fall, judge, launch, turn};

use crate::base_tuning::{Tuning, WAVES, check_sizes};
use crate::music;

impl Game for Airspace {
    const ABOUT: About = About::new("airspace", 1000, 760)
        .summary("Three lasers, and a sky full of missiles.")
        .rules_unnamed(1)
        .options(&[WAVES])
        .controls(&[
            Control { buttons: &[Button::Click], action: "hold to raise, let go to fire" },
            Control::directions("choose a dot"),
            Control { buttons: &[Button::A], action: "raise and fire" },
        ]);

    type Content = Tuning;

    fn start(tuning: &Tuning, setup: &Setup) -> Self {
        Self::new(tuning, setup)
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![aim, command, turn, launch, fall, bloom, judge]
    }

    fn draw(&self, tuning: &Tuning, view: &View, picture: &mut Picture) {
        draw::draw(self, tuning, view, picture);
    }

    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.transforms.tween(&before.transforms, fraction);
        for (_, blast, before) in self.blasts.join_mut(&before.blasts) {
            blast.radius.tween(&before.radius, fraction);
        }
        if let (Some(height), Some(before)) = (&mut self.marker.height, &before.marker.height) {
            height.tween(before, fraction);
        }
    }

    fn outcome(&self) -> Outcome {
        Outcome::new(self.status, [self.score])
    }

    fn sound(&self, tuning: &Tuning, view: &View, soundscape: &mut Soundscape) {
        soundscape.music = Some(music::THEME.at(music::position(view)).volume(music::volume(view)));
        soundscape.buses.extend([tuning.near_bus, tuning.far_bus]);
        let height = self.marker.height.filter(|_| self.status == Status::Playing);
        soundscape.drones.extend(height.map(music::marker_hum));
    }

    tuned!(check_sizes);

    fn invariants(&self, _: &Tuning) -> Result<(), Invalid> {
        self.check()
    }

    fn is_live(&self) -> bool {
        self.lull_ticks == 0
    }

    fn bot(_: u8) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Gunner::default()))
    }
}
