//! The three kinds of enemy. What they do is in `systems`.

use dacapo_sim::{Angle, Body, Circle, Color, Entity, Fx, Rng, State, Tween, Vec2, fx, vec2};

use crate::maze::Cell;
use crate::tuning::Tuning2;

/// How far from the middle of a corridor an enemy may drive.
const LANE_MAX: i32 = 11;

/// A vehicle that a base has launched.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Enemy {
    /// What it is.
    pub kind: Kind,
    /// Where it is, and how it moves.
    pub body: Body,
    /// Which way it faces.
    pub heading: Angle,
    /// Which way its gun points.
    pub aim: Angle,
    /// The hits that it can still take.
    pub hits_left: u8,
    /// What it is doing.
    pub duty: Duty,
    /// How much longer it does that.
    pub duty_ticks: u16,
    /// How long it does that in all.
    pub(crate) duty_length: u16,
    /// The player whom it has last seen.
    pub(crate) target: u8,
    /// Its base, with which it falls.
    pub(crate) home: Entity,
    /// It drives from one cell to the next, so it never touches a wall.
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// Its own offset from the middle of each cell.
    pub(crate) lane: Vec2,
    /// How long it has waited for a cell to be free.
    pub(crate) waited_ticks: u16,
    pub(crate) flash_ticks: u8,
}

/// What an enemy is.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Quick and frail. It seeks with a searchlight, then runs off and raises the alarm.
    Scout,
    /// It finds its way to a tank, takes aim along a line, and fires a burst.
    Hunter,
    /// Slow and tough. It lobs shells over the walls, but not at what is close.
    Siege,
}

/// Every enemy goes round these in order, so no attack comes without a warning.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duty {
    /// It has no target.
    Seeking,
    /// It shows what it is about to do.
    Warning,
    /// It does it.
    Attacking,
    /// It cannot attack again yet.
    Resting,
}

impl Enemy {
    /// How far a scout's searchlight reaches.
    pub(crate) const BEAM_LENGTH: Fx = fx(270);
    /// How far it reaches to either side.
    pub(crate) const BEAM_DEGREES: i32 = 32;
    /// From one shot or shell of an attack to the next.
    pub(crate) const ROUND_TICKS: u16 = 8;

    pub(crate) fn new(
        kind: Kind,
        cell: Cell,
        home: Entity,
        tuning: &Tuning2,
        rng: &mut Rng,
    ) -> Self {
        let lane = vec2(rng.int(-LANE_MAX..=LANE_MAX), rng.int(-LANE_MAX..=LANE_MAX));
        let heading = Angle::QUARTER * rng.int(0..=3);
        Self {
            kind,
            body: Body::at(cell.center() + lane),
            heading,
            aim: heading,
            hits_left: kind.hits(tuning),
            duty: Duty::Seeking,
            duty_ticks: 0,
            duty_length: 0,
            target: 0,
            home,
            from: cell,
            to: cell,
            lane,
            waited_ticks: 0,
            flash_ticks: 0,
        }
    }

    pub(crate) fn begin(&mut self, duty: Duty, ticks: u16) {
        self.duty = duty;
        self.duty_ticks = ticks;
        self.duty_length = ticks;
    }

    /// How much of its duty is done, from 0 to 1.
    pub(crate) fn progress(&self) -> Fx {
        fx(self.duty_ticks.into()).progress(fx(self.duty_length.max(1).into()), Fx::ZERO)
    }

    /// Whether a hunter's aim is fixed, so that it is time to move. It is, for half of the warning.
    pub fn is_locked(&self) -> bool {
        self.duty == Duty::Attacking
            || (self.duty == Duty::Warning && self.duty_ticks <= self.duty_length / 2)
    }

    pub(crate) fn circle(&self) -> Circle {
        Circle::new(self.body.position, self.kind.radius())
    }
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::Scout, Self::Hunter, Self::Siege];

    pub(crate) fn hits(self, tuning: &Tuning2) -> u8 {
        [1, tuning.hunter_hits, tuning.siege_hits][self as usize] as u8
    }

    pub(crate) fn speed(self, tuning: &Tuning2) -> i32 {
        tuning.enemy_speed * [9, 6, 2][self as usize] / 6
    }

    pub(crate) fn points(self, tuning: &Tuning2) -> i32 {
        tuning.enemy_score * [1, 2, 3][self as usize]
    }

    pub(crate) fn radius(self) -> Fx {
        fx([16, 19, 24][self as usize])
    }

    pub(crate) fn color(self) -> Color {
        Color::hex([0xffdf3d, 0xff4b2e, 0xb46bff][self as usize])
    }
}

impl Tween for Enemy {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.body.tween(&before.body, fraction);
        self.heading.tween(&before.heading, fraction);
        self.aim.tween(&before.aim, fraction);
    }
}
