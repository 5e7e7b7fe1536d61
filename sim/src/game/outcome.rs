//! How a run stands, and how well a level was played.

use core::fmt;

use super::PLAYERS_MAX;
use crate::math::{Angle, Vec2};
use crate::state::State;

/// How a run stands.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether it goes on.
    pub status: Status,
    /// A score for each player.
    pub scores: [u64; PLAYERS_MAX as usize],
}

/// Whether a run goes on.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// It does.
    #[default]
    Playing,
    /// It ended well.
    Won,
    /// It ended badly.
    Lost,
}

/// How well a level was played.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feat {
    /// Which level, from 0. Bests are kept for the first [`LEVELS_MAX`](Self::LEVELS_MAX).
    pub level: u8,
    /// More is better.
    pub score: u32,
    /// Fewer is better.
    pub ticks: u32,
}

/// One tick of an attempt at a level: enough to draw the player again beside a later attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ghost {
    /// Which level, as in its [`Feat`].
    pub level: u8,
    /// The level's clock. It is 0 at the start of an attempt, and never runs backward within one.
    pub ticks: u32,
    /// Where the player is.
    pub position: Vec2,
    /// How the player is turned.
    pub angle: Angle,
    /// Whatever else the game needs to draw the player, such as a frame of an animation.
    pub pose: u32,
}

impl Ghost {
    /// The player at a `position`, so many `ticks` into a `level`.
    pub fn new(level: u8, ticks: u32, position: Vec2) -> Self {
        Self { level, ticks, position, angle: Angle::ZERO, pose: 0 }
    }

    /// The same, turned by an angle.
    pub fn angle(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    /// The same in a pose.
    pub fn pose(self, pose: u32) -> Self {
        Self { pose, ..self }
    }
}

impl Feat {
    /// How many levels have bests.
    pub const LEVELS_MAX: usize = 32;
}

impl Outcome {
    /// An outcome with the players' scores in order.
    pub fn new(status: Status, scores: impl IntoIterator<Item = u64>) -> Self {
        let mut scores = scores.into_iter();
        Self { status, scores: core::array::from_fn(|_| scores.next().unwrap_or(0)) }
    }

    /// Whether the run has been won or lost.
    pub fn is_over(&self) -> bool {
        self.status != Status::Playing
    }

    /// The score of all players together.
    pub fn score(&self) -> u64 {
        self.score_of(PLAYERS_MAX)
    }

    /// The score of the players who take part, whatever a game has put in the other places.
    pub fn score_of(&self, players: u8) -> u64 {
        self.scores.iter().take(players.into()).fold(0, |sum, &score| sum.saturating_add(score))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}
