//! How the player moves. Right is clockwise round whatever is below. No angle is used, so that
//! mirrored input gives exactly mirrored motion.

use dacapo_sim::{Body, Circle, Fx, State, Vec2, vec2};

use crate::contact::meet;
use crate::rules1::content::Tuning;
use crate::things::{Level, Surface};

/// The player, under rules 1. [`Hero2`](crate::Hero2) is its successor.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hero {
    /// Where it is, and how it moves.
    pub body: Body,
    /// Which of the level's planets it stands on.
    pub ground: Option<u8>,
    /// Away from what it stands on or falls toward. Its length is 1.
    pub up: Vec2,
    pub(crate) faces_left: bool,
    /// For how much longer a press of jump waits for ground.
    pub(crate) jump_ticks: u8,
    /// How long this flight has been steered for.
    pub(crate) steered_ticks: u8,
    pub(crate) flown_ticks: u16,
}

/// What happened in a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Nothing,
    Jump,
    Land,
    Burn,
}

impl Hero {
    pub(crate) fn new(position: Vec2) -> Self {
        Self {
            body: Body::at(position),
            ground: None,
            up: vec2(0, -1),
            faces_left: false,
            jump_ticks: 0,
            steered_ticks: 0,
            flown_ticks: 0,
        }
    }

    /// One tick, with `lean` from -1 for left to 1. `field` is the gravity at a point.
    pub(crate) fn advance(
        &mut self,
        lean: Fx,
        level: &Level,
        tuning: &Tuning,
        field: impl FnOnce(Vec2) -> Vec2,
    ) -> Move {
        let start = self.body.position;
        let radius = level.player.thing.radius;
        self.faces_left = if lean == Fx::ZERO { self.faces_left } else { lean < Fx::ZERO };
        let wants_jump = self.jump_ticks > 0;
        self.jump_ticks = self.jump_ticks.saturating_sub(1);

        let mut happened = Move::Nothing;
        if self.ground.is_some() && wants_jump {
            self.ground = None;
            self.jump_ticks = 0;
            happened = Move::Jump;
            self.body.velocity += self.up * tuning.jump_speed;
        }
        match self.ground.and_then(|index| level.planets.get(usize::from(index))) {
            Some((planet, _)) => self.run(lean, planet.thing.circle(), radius, tuning),
            None => self.fly(lean, tuning, field),
        }
        for (index, (planet, surface)) in (0..).zip(&level.planets) {
            if *surface == Surface::Gas || self.ground == Some(index) {
                continue;
            }
            if let Some(normal) = meet(&mut self.body, start, radius, planet.thing.circle()) {
                if *surface == Surface::Lava {
                    return Move::Burn;
                }
                self.ground = Some(index);
                self.up = normal;
                happened = Move::Land;
                self.steered_ticks = 0;
                self.flown_ticks = 0;
            }
        }
        happened
    }

    /// Feet hold to the ground at any speed, and a landing's speed is kept while one leans into it.
    fn run(&mut self, lean: Fx, planet: Circle, radius: Fx, tuning: &Tuning) {
        let speed = self.body.velocity.dot(self.up.perpendicular());
        let goal = lean * tuning.run_speed;
        let is_braking = lean.signum() * speed.signum() <= 0 && speed != Fx::ZERO;
        let change = if is_braking { tuning.brake } else { tuning.run_up } / 60;
        let speed = speed + (goal - speed).min(change).max(-change);

        self.up = (self.body.position + self.up.perpendicular() * speed / 60 - planet.center)
            .normalized();
        self.body.position = planet.center + self.up * (planet.radius + radius);
        self.body.velocity = self.up.perpendicular() * speed;
    }

    fn fly(&mut self, lean: Fx, tuning: &Tuning, field: impl FnOnce(Vec2) -> Vec2) {
        let lean = if self.steered_ticks < tuning.steering_ticks { lean } else { Fx::ZERO };
        self.steered_ticks += u8::from(lean != Fx::ZERO);
        self.flown_ticks = self.flown_ticks.saturating_add(1);
        self.body.fall(|point| {
            let pull = field(point);
            self.up = if pull == Vec2::ZERO { self.up } else { -pull.normalized() };
            pull + self.up.perpendicular() * lean * tuning.steering
        });
        self.body.velocity = self.body.velocity.limited(tuning.speed_max);
    }
}
