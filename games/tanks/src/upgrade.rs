//! What a tank can be fitted with between two mazes.

use dacapo_sim::State;

/// A lasting improvement.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Upgrade {
    /// One more plate.
    Armour,
    /// More fuel.
    Reserve,
    /// More speed.
    Engine,
    /// A quicker reload.
    Loader,
    /// Shots bounce off one more wall.
    Ricochet,
}

impl Upgrade {
    pub(crate) const ALL: [Self; 5] =
        [Self::Armour, Self::Reserve, Self::Engine, Self::Loader, Self::Ricochet];
    /// How often a tank can have one. After that, it is worth a base's points.
    pub(crate) const RANK_MAX: u8 = 3;

    /// What a rank of those that scale a number adds to it.
    pub(crate) const fn percent(self) -> i32 {
        match self {
            Self::Reserve => 35,
            Self::Engine => 12,
            Self::Loader => 20,
            Self::Armour | Self::Ricochet => 0,
        }
    }
}
