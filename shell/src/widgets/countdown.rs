//! `Countdown`: three beats, before play goes on.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Angle, Circle, Fx, fx};

use super::chime::Chime;
use super::ui::Ui;
use crate::context::Context;

const BEAT_TICKS: u32 = 30;

pub struct Countdown {
    ticks_left: u32,
}

impl Countdown {
    pub fn new() -> Self {
        Self { ticks_left: 3 * BEAT_TICKS }
    }

    /// Returns whether it has run out.
    pub fn tick(&mut self, context: &mut Context) -> bool {
        if self.ticks_left.is_multiple_of(BEAT_TICKS) {
            Chime::Count.play(context);
        }
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.ticks_left == 0
    }

    /// It keeps to the top, so that it hides nothing that the player is looking for.
    pub fn draw(&self, ui: &mut Ui) {
        let circle = Circle::new(ui.begin_overlay().cut_top(110).middle(), fx(36));
        let share = Fx::ratio((self.ticks_left % BEAT_TICKS).into(), BEAT_TICKS.into());
        ui.picture.disc(circle.center, circle.radius, ui.theme.panel.alpha(200));
        ui.picture.arc(circle, fx(5), -Angle::QUARTER, share, ui.theme.accent);
        let beat = (self.ticks_left / BEAT_TICKS + 1).min(3);
        ui.picture.text(circle.center, TextStyle::center(48), ui.theme.text, beat);
    }
}
