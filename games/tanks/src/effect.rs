//! What is only for show: blasts, the marks that they leave, and words that float up.

use dacapo_sim::{Angle, Color, State, TICKS_PER_SECOND, Tick, Vec2};

use crate::pickup::Supply;

#[derive(State, Clone, Copy, Debug)]
pub struct Effect {
    pub show: Show,
    pub position: Vec2,
    pub color: Color,
    pub since: Tick,
}

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
    /// They fly this way.
    Sparks(Angle),
    Blast,
    GreatBlast,
    Scorch,
    /// A scout's call, or a base's answer.
    Signal,
    Points(u32),
    Taken(Supply),
}

impl Effect {
    /// The most that there are. A new one then takes the place of the oldest.
    pub const MAX: usize = 96;
}

impl Show {
    pub fn length_ticks(self) -> u32 {
        match self {
            Self::Sparks(_) => 14,
            Self::Blast => 34,
            Self::GreatBlast | Self::Signal => 44,
            Self::Points(_) | Self::Taken(_) => 70,
            Self::Scorch => 20 * TICKS_PER_SECOND,
        }
    }
}
