//! The recorded sounds, and the music.

use std::sync::LazyLock;

use dacapo_sim::Asset;
use dacapo_sim::prelude::*;
use dacapo_sim::sound::{Music, Notation, Tune};
use dacapo_sim::text::Text;

use crate::files;

/// In the order of [`SAMPLES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Jump,
    Land,
    Swish,
    Punch,
    Grab,
    Knock,
    Clang,
    Boing,
    Splash,
    Bell,
    Cheer,
}

pub static SAMPLES: LazyLock<[Asset; 11]> = LazyLock::new(|| {
    ["jump", "land", "swish", "punch", "grab", "knock", "clang", "boing", "splash", "bell", "cheer"]
        .map(|name| files::asset(&format!("{name}.wav")))
});

static THEME: LazyLock<Tune> = LazyLock::new(|| {
    let mut notation = Notation::default();
    let voices = Text::decode(include_bytes!("../assets/theme.tune"));
    voices.rows().try_for_each(|mut row| notation.add_voice(&mut row)).expect("the tune is valid");
    notation.finish()
});

impl Sound {
    pub fn sample(self) -> Sample {
        Sample::of(&SAMPLES[self as usize]).volume(Fx::lit("0.7"))
    }

    /// From a place in the arena. Its pitch varies a little with the place, so that it does not tire.
    pub fn at(self, position: Vec2) -> Sample {
        let pan = (position.x / 400 - Fx::lit("0.6")).clamp(-Fx::ONE, Fx::ONE);
        self.sample().pan(pan).pitch((position.x / 7).fract() * 2 - Fx::ONE)
    }
}

pub fn music(view: &View) -> Music {
    THEME
        .at(Tick(view.tick.0.saturating_add(view.ticks_since_end)).seconds())
        .volume(Fx::lit("0.6"))
}
