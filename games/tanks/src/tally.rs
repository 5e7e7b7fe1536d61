//! `Tally`: a player's statistics.

use dacapo_sim::State;

/// What a player has done in the whole run.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Shots that they have fired.
    pub shots: u32,
    /// Those that struck an enemy or a base.
    pub hits: u32,
    /// Enemies that they have destroyed, by [`Kind`](crate::Kind).
    pub kills: [u32; 3],
    /// Bases that they have destroyed.
    pub bases: u32,
    /// Fuel cans that they have taken.
    pub cans: u32,
    /// Crates that they have taken.
    pub crates: u32,
    /// How often they have driven from one cell to another.
    pub cells: u32,
    /// How often a scout has marked them.
    pub marks: u32,
    /// Armour that they have lost.
    pub plates_lost: u32,
    /// Lives that they have lost to the enemy.
    pub wrecks: u32,
    /// Lives that they have lost to an empty fuel tank.
    pub times_dry: u32,
}

/// Adds one.
pub fn count(counter: &mut u32) {
    *counter = counter.saturating_add(1);
}
