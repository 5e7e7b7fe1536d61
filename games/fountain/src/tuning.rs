//! The options, and the numbers behind the rules.

use dacapo_sim::*;

pub const CAP: GameOption = GameOption::new(
    "cap",
    OptionKind::Whole(1, DROPS_MAX),
    "4096",
    "how many drops a fountain may own",
);
pub const SPRAY: GameOption = GameOption::new(
    "spray",
    OptionKind::Whole(0, SPRAY_MAX),
    "400",
    "a new fountain's spray, in percent",
);
pub const DROPS_MAX: i32 = 4096;
pub const SPRAY_MAX: i32 = 5000;

tuning! {
    /// The numbers behind the rules.
    pub struct Tuning {
        /// Entities in the main registry.
        entity_cap: 256 in 16..=4096,
        /// Entities and drops in all.
        world_budget: 12_000 in 16..=200_000,
        /// Units a second, each second.
        gravity: 900 in 100..=3000,
        /// Units a second.
        walk_speed: 230 in 10..=2000,
        /// Units a second.
        jump_speed: 520 in 10..=2000,
        /// Units a second.
        drop_speed: 640 in 10..=900,
        /// New flames in a tick.
        flames: 7 in 1..=100,
        /// How many hop about.
        frogs: 5 in 0..=12,
    }
}
