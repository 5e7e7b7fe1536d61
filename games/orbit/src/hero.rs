//! `Hero`: the player.

use dacapo_sim::{Angle, Body, Fx, State, Vec2, vec2};

const TAKE_OFF_TICKS: u16 = 30;

/// The player.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hero {
    /// Where it is, and how it moves.
    pub body: Body,
    /// What it stands on or makes for.
    pub footing: Footing,
    /// Away from what it stands on or falls toward. Its length is 1.
    pub up: Vec2,
    /// How long it has been heading nowhere. It is warned meanwhile, and soon lost.
    pub adrift_ticks: u8,
    /// Clockwise, over the ground.
    pub(crate) speed: Fx,
    /// What the player last asked for, from -1 for left to 1.
    pub(crate) lean: Fx,
    pub(crate) faces_left: bool,
    /// How it is shown turned, which follows `up` smoothly. Zero is upright.
    pub(crate) tilt: Angle,
    /// Where its legs are in their cycle.
    pub(crate) stride: Angle,
    /// For how much longer a press of jump waits for ground.
    pub(crate) jump_ticks: u8,
    /// How long this flight has been steered for.
    pub(crate) steered_ticks: u8,
    /// How long ago it landed, took off or bounced.
    pub(crate) footing_ticks: u16,
}

/// What the player stands on or makes for. Planets and flowers count from 0, in the level's order.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Footing {
    /// It falls freely.
    Air,
    /// It stands on this planet.
    Ground(u8),
    /// It dives at this planet.
    Dive(u8),
    /// It sits in this flower.
    Flower(u8),
}

impl Hero {
    pub(crate) fn new(position: Vec2) -> Self {
        Self {
            body: Body::at(position),
            footing: Footing::Air,
            up: vec2(0, -1),
            adrift_ticks: 0,
            speed: Fx::ZERO,
            lean: Fx::ZERO,
            faces_left: false,
            tilt: Angle::ZERO,
            stride: Angle::ZERO,
            jump_ticks: 0,
            steered_ticks: 0,
            footing_ticks: 0,
        }
    }

    /// Begins a new flight or stay, with steering and breath to spare.
    pub(crate) fn take_footing(&mut self, footing: Footing) {
        self.footing = footing;
        self.footing_ticks = 0;
        self.steered_ticks = 0;
        self.adrift_ticks = 0;
    }

    /// Whether it has just taken off, and is moving away from a place.
    pub(crate) fn is_leaving(&self, place: Vec2) -> bool {
        let is_receding = (place - self.body.position).dot(self.body.velocity) <= Fx::ZERO;
        self.footing == Footing::Air && self.footing_ticks < TAKE_OFF_TICKS && is_receding
    }

    /// Whether it stands or sits, and so can jump.
    pub(crate) fn is_settled(&self) -> bool {
        matches!(self.footing, Footing::Ground(_) | Footing::Flower(_))
    }
}
