//! What each entity in the maze remembers. What it does is in `behaviour`.

use dacapo_sim::*;

use crate::maze::Cell;

/// The behaviours of rules 1. Under rules 2, [`Tanks2`](crate::Tanks2) has a store for each kind of thing.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Role {
    /// It launches enemies, and mends its walls.
    Base(Base),
    /// It goes from cell to cell.
    Roam(Roam),
    /// It aims and fires.
    Gun(Gun),
    /// It flies until it hits something.
    Shot(Shot),
}

#[derive(State, Clone, Copy, Debug)]
pub struct Base {
    /// The hits that each wall can still take: east, south, west and north.
    pub walls: [u8; 4],
    pub(crate) heal_ticks: u16,
    pub(crate) launch_ticks: u16,
}

#[derive(State, Clone, Copy, Debug)]
pub struct Roam {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) home: Cell,
    pub(crate) cell: Cell,
    /// How long it has been in that cell.
    pub cell_ticks: u16,
    pub age_ticks: u16,
}

#[derive(State, Clone, Copy, Debug, Default)]
pub struct Gun {
    pub angle: Angle,
    /// From 0 to 1, when it fires.
    pub charge: Fx,
}

#[derive(State, Clone, Copy, Debug)]
pub struct Shot {
    pub origin: Vec2,
    /// Where it was before its last move.
    pub last_place: Vec2,
}

pub const ENEMY_RADIUS: Fx = fx(16);
