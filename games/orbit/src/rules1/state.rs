//! `Orbit`: all that changes during a run.

use dacapo_sim::*;

use crate::options::chosen_level;
use crate::rules1::attempt::Attempt;
use crate::rules1::content::Universe;

/// A run of the game under rules 1. [`Orbit2`](crate::Orbit2) is its successor.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Orbit {
    /// Which screen is up.
    pub scenes: Scenes<Scene>,
    /// The level that is being played, or is about to be.
    pub attempt: Attempt,
    /// In all.
    pub deaths: u32,
    /// Where the last one was, and when.
    pub(crate) wreck: Option<(Vec2, Tick)>,
    /// The best score that each level has given in this run.
    pub(crate) scores: Vec<u32>,
    pub(crate) finished: Events<Feat>,
    pub(crate) status: Status,
}

/// A screen of the game under rules 1. [`Scene2`](crate::Scene2) is its successor.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub enum Scene {
    /// The menu, which lies under all others.
    Home {
        /// The level that Enter would begin.
        chosen: u8,
        /// Where the pointer last was.
        pointer: Pointer,
    },
    /// The next level slides in.
    Slide {
        /// What slides out, if that is not the menu.
        from: Option<Box<Attempt>>,
    },
    /// Live play.
    Play,
}

/// The level, from 0, if the run is of that one alone and has no home screen.
pub fn only_level(universe: &Universe, setup: &Setup) -> Option<u8> {
    chosen_level(&universe.menu, setup)
}
