//! The option that both rules versions have.

use dacapo_sim::{Feat, GameOption, Invalid, OptionKind, Setup};

use crate::things::Menu;

pub const LEVEL: GameOption = GameOption::new(
    "level",
    OptionKind::Whole(0, Feat::LEVELS_MAX as i32),
    "0",
    "the one level to play; 0 begins at the home screen",
);

/// The level, from 0, if the run is of that one alone and has no home screen.
pub fn chosen_level(menu: &Menu, setup: &Setup) -> Option<u8> {
    let chosen = (setup.number(&LEVEL).floor() as u8).checked_sub(1);
    chosen.or(menu.buttons.is_empty().then_some(0))
}

/// Refuses a level beyond the last.
pub fn check_level(levels: usize, setup: &Setup) -> Result<(), Invalid> {
    let is_there = setup.number(&LEVEL).floor() as usize <= levels;
    Invalid::when(!is_there, "it has no level of that number")
}
