//! `airspace`: defend a city from missiles, in three dimensions.

#![deny(clippy::float_arithmetic)]

mod bot;
mod city;
mod dots;
mod draw;
mod state;
mod systems;
mod tuning;

use std::sync::LazyLock;

#[doc(hidden)]
pub use city::{LASER_SITES, plan_houses};
use dacapo_sim::sound::{Drone, Notation, Tune, Wave};
use dacapo_sim::text::Text;
use dacapo_sim::*;
#[doc(hidden)]
pub use dots::{Dot, camera};
pub use state::{Airspace, Blast, Form, Laser, Look, Marker, Missile, Task};
use systems::{aim, bloom, command, fall, judge, launch, turn};
pub use tuning::Tuning;
use tuning::WAVES;

static THEME: LazyLock<Tune> = LazyLock::new(|| {
    let text = Text::decode(include_bytes!("theme.tune"));
    let mut notation = Notation::default();
    text.rows().try_for_each(|mut row| notation.add_voice(&mut row)).expect("the theme is valid");
    notation.finish()
});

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
        let fading = fx(view.ticks_since_end.min(999) as i32).progress(fx(240), Fx::ZERO);
        let played = (view.tick + view.ticks_since_end).seconds();
        soundscape.music = Some(THEME.at(played).volume(fading * 4 / 5));
        soundscape.buses.extend([tuning.near_bus, tuning.far_bus]);
        // The ear follows the marker too.
        let height = self.marker.height.filter(|_| self.status == Status::Playing);
        let hum =
            height.map(|height| Drone::new(0, Wave::Sine, fx(57) + height / 22, Fx::lit("0.14")));
        soundscape.drones.extend(hum);
    }

    tuned!(tuning::check_sizes);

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
