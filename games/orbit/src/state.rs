//! `Orbit2`: all that changes during a run.

use dacapo_sim::*;

use crate::attempt::Attempt;
use crate::content::Galaxy;

/// The camera takes this long from a level's portal to its start, and this long back from a death.
pub const TOUR_TICKS: u32 = 110;
pub const SLIDE_TICKS: u32 = 30;
pub const WRECK_TICKS: u32 = 24;
/// The ending shows each of its lines for this long, and then the tally.
pub const LINE_TICKS: u32 = 210;

/// A run of the game.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Orbit2 {
    /// Which screen is up.
    pub scenes: Scenes<Scene>,
    /// The level that is being played, or is about to be.
    pub attempt: Attempt,
    /// What is seen.
    pub camera: Camera,
    /// In all.
    pub deaths: u32,
    /// The best score and the best time that each level has given in this run.
    pub results: Vec<Option<Feat>>,
    pub(crate) finished: Events<Feat>,
    pub(crate) status: Status,
}

/// A screen of the game. The level's clock runs only in `Play`.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scene {
    /// The menu, which lies under all others.
    Home {
        /// The level that Enter would begin.
        chosen: u8,
        /// Where the pointer last was.
        pointer: Pointer,
    },
    /// The camera slides to the player.
    Slide {
        /// Where it began.
        from: Camera,
        /// Whether it shows a new level from end to start, and does not come back from a death.
        is_tour: bool,
    },
    /// Live play.
    Play,
    /// The moment after a death.
    Wreck,
    /// A level's results.
    Cleared,
    /// What follows the last level.
    Ending,
}

/// How long the ending's lines last.
pub fn story_ticks(galaxy: &Galaxy) -> u32 {
    galaxy.ending.len() as u32 * LINE_TICKS
}
