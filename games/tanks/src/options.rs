//! The options, which all rules share.

use dacapo_sim::{GameOption, OptionKind};

pub const DENSITY: GameOption = GameOption::new(
    "density",
    OptionKind::Whole(0, 5),
    "0",
    "how many walls there are; 0 asks on the title screen",
);
pub const LEVELS: GameOption = GameOption::new(
    "levels",
    OptionKind::Whole(0, 99),
    "0",
    "how many mazes win the game; 0 goes on for ever",
);
