//! The music, and the marker's hum.

use std::sync::LazyLock;

use dacapo_sim::sound::{Drone, Notation, Tune, Wave};
use dacapo_sim::text::Text;
use dacapo_sim::{Fx, Seconds, View, fx};

const THEME_VOICES: &[u8] = include_bytes!("theme.tune");
const RAID_VOICES: &[u8] = include_bytes!("raid.tune");

pub static THEME: LazyLock<Tune> = LazyLock::new(|| tune(THEME_VOICES));
/// The theme with more voices.
pub static RAID: LazyLock<Tune> = LazyLock::new(|| tune(&[THEME_VOICES, RAID_VOICES].concat()));

fn tune(voices: &[u8]) -> Tune {
    let text = Text::decode(voices);
    let mut notation = Notation::default();
    text.rows().try_for_each(|mut row| notation.add_voice(&mut row)).expect("the tune is valid");
    notation.finish()
}

/// The music plays on after the run has ended.
pub fn position(view: &View) -> Seconds {
    (view.tick + view.ticks_since_end).seconds()
}

/// It fades in the four seconds after the end.
pub fn volume(view: &View) -> Fx {
    fx(view.ticks_since_end.min(999) as i32).progress(fx(240), Fx::ZERO) * 4 / 5
}

/// It rises with the marker, so that the ear follows too.
pub fn marker_hum(height: Fx) -> Drone {
    Drone::new(0, Wave::Sine, fx(57) + height / 22, Fx::lit("0.14"))
}
