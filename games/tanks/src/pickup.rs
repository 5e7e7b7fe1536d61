//! What lies in the maze to be taken.

use dacapo_sim::{Color, State, Vec2};

/// A fuel can or a crate.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pickup {
    /// Where it lies.
    pub position: Vec2,
    /// What is in it.
    pub supply: Supply,
}

/// What a pickup gives.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Supply {
    /// Most of a tankful.
    Fuel,
    /// All armour.
    Repair,
    /// Rounds that fire three shots in a fan.
    Spread,
    /// Rounds that count as three hits.
    Heavy,
    /// A while in which nothing hurts.
    Shield,
    /// Another life.
    Life,
}

impl Supply {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Fuel => "Fuel",
            Self::Repair => "Repair",
            Self::Spread => "Spread shot",
            Self::Heavy => "Heavy shot",
            Self::Shield => "Shield",
            Self::Life => "Extra life",
        }
    }

    pub(crate) fn color(self) -> Color {
        Color::hex(match self {
            Self::Fuel => 0x9df53c,
            Self::Repair | Self::Life => 0xf0f6ff,
            Self::Spread | Self::Heavy | Self::Shield => 0x4fe6ff,
        })
    }
}
