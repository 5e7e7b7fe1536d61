//! What each wave sends.

use dacapo_sim::{Fx, State, fx};

use crate::tuning::Tuning2;

/// Missiles grow no more or faster after this wave, and each other kind grows for this many waves.
const HARDEST: i32 = 30;
/// In units a second. A faster missile could pass through a house between two ticks.
const SPEED_MAX: i32 = 600;

/// What a wave has yet to send.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Raid {
    /// Those that split count as one.
    pub missiles: u16,
    /// They come with the salvos, one at a time.
    pub bombers: u16,
    /// So do these.
    pub dodgers: u16,
    /// And these, once half of the missiles have come.
    pub crates: u16,
}

impl Raid {
    /// All of a wave.
    pub fn of(wave: u16, Tuning2 { base, added }: &Tuning2) -> Self {
        let count = |first_wave: i32, waves_apart: i32| match i32::from(wave) - first_wave {
            ..0 => 0,
            since => (1 + since.min(HARDEST) / waves_apart) as u16,
        };
        Self {
            missiles: (base.missiles + base.missiles_added * hardness(wave)) as u16,
            bombers: count(added.bomber_wave, 3),
            dodgers: count(added.dodger_wave, 2),
            crates: count(added.crate_wave, 8),
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        *self == Self::default()
    }
}

/// From 0, in the first wave.
pub fn hardness(wave: u16) -> i32 {
    i32::from(wave).clamp(1, HARDEST) - 1
}

/// In units a second.
pub fn missile_speed(wave: u16, Tuning2 { base, .. }: &Tuning2) -> Fx {
    fx((base.missile_speed + base.missile_speed_added * hardness(wave)).min(SPEED_MAX))
}
