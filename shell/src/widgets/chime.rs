//! The sounds of the menus.

use dacapo_sim::sound::Wave;
use dacapo_sim::{Cue, Fx, Seconds};

use crate::context::Context;

#[derive(Clone, Copy)]
pub enum Chime {
    Move,
    Confirm,
    Back,
    Fault,
    /// One beat of a countdown.
    Count,
}

impl Chime {
    pub fn play(self, context: &mut Context) {
        let (wave, keys, millis, slide): (_, &[i32], _, _) = match self {
            Self::Move => (Wave::Triangle, &[81], 45, 0),
            Self::Confirm => (Wave::Triangle, &[76, 83], 160, 0),
            Self::Back => (Wave::Triangle, &[69], 110, -5),
            Self::Fault => (Wave::Square, &[45], 200, -2),
            Self::Count => (Wave::Sine, &[76], 120, 0),
        };
        for &key in keys {
            let cue = Cue::new(wave, key, Seconds::millis(millis)).slide(slide);
            context.desk.cue(cue.volume(Fx::lit("0.2")));
        }
    }
}
