//! What is in the air: shots, which walls stop, and shells, which pass over them.

use dacapo_sim::{Body, Circle, Fx, State, Tween, Vec2, fx};

/// A shot. It starts at the middle of whoever fires it, so that no muzzle can poke through a wall.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// Where it is, and how it moves.
    pub body: Body,
    /// Where it was fired, or last bounced.
    pub origin: Vec2,
    /// Whose it is.
    pub shooter: Shooter,
    /// How many hits it counts as.
    pub(crate) power: u8,
    pub(crate) bounces_left: u8,
    pub(crate) range_left: Fx,
}

/// Who has fired a shot.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shooter {
    /// A player, from 0. The shot passes through partners.
    Player(u8),
    /// A hunter. The shot passes through other enemies.
    Hunter,
    /// A base. The shot passes through its walls too.
    Base,
}

/// A siege gun's shell. Where it will land is marked for as long as it flies.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shell {
    /// Where it was fired.
    pub origin: Vec2,
    /// Where it lands.
    pub target: Vec2,
    /// How long until then.
    pub ticks_left: u16,
}

impl Shot {
    pub(crate) const RANGE: Fx = fx(480);
    pub(crate) const RADIUS: Fx = fx(4);

    pub(crate) fn new(shooter: Shooter, origin: Vec2, velocity: Vec2) -> Self {
        let body = Body { position: origin, velocity };
        Self { body, origin, shooter, power: 1, bounces_left: 0, range_left: Self::RANGE }
    }

    pub(crate) fn circle(&self) -> Circle {
        Circle::new(self.body.position, Self::RADIUS)
    }
}

impl Shell {
    /// It hurts whatever has its middle this near.
    pub(crate) const BLAST_RADIUS: Fx = fx(66);
    pub(crate) const PLATES: u8 = 2;
    /// What it does to the enemy's own side.
    pub(crate) const HITS: u8 = 3;
}

impl Tween for Shot {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.body.tween(&before.body, fraction);
    }
}
