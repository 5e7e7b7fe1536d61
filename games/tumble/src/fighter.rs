//! A fighter, and its two bodies: one that walks, and one that tumbles.

use dacapo_physics::{Character, Collider, RigidBody, Shape};
use dacapo_sim::prelude::*;

use crate::controls::Controls;
use crate::tuning::{KNOCK_SPEED, KNOCK_SPEED_A_BRUISE};

/// From its middle to its feet.
pub const HALF_HEIGHT: Fx = fx(8);
const KILOGRAMS: Fx = fx(40);
/// How long a gamepad shakes after a blow.
pub const JOLT_TICKS: u8 = 14;

/// One seat of the match.
#[derive(State, Clone, Debug)]
pub struct Fighter {
    /// It has a body until it is out.
    pub entity: Entity,
    /// Whether no player has this seat.
    pub is_bot: bool,
    /// The rounds that it has won.
    pub wins: u8,
    /// What it is doing.
    pub pose: Pose,
    /// The blows that it has taken in this round. Each makes it fly further.
    pub bruises: u8,
    /// What it carries.
    pub load: Option<Entity>,
    pub(crate) controls: Controls,
    pub(crate) last_controls: Controls,
    /// Where its mitt points.
    pub(crate) aim: Vec2,
    pub(crate) faces_left: bool,
    pub(crate) has_air_jump: bool,
    /// Whether it is going up from a jump, which letting go of the button cuts short.
    pub(crate) is_leaping: bool,
    pub(crate) timers: Timers,
}

/// What a fighter is doing.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pose {
    /// It obeys its controls.
    Upright,
    /// It has been hit, and rolls about.
    Tumbling,
    /// Another carries it.
    Held,
    /// It has fallen into the water.
    Out,
}

/// Each counts the ticks that are left.
#[derive(State, Clone, Copy, Debug, Default)]
pub struct Timers {
    /// Of tumbling, or of being held.
    pub helpless: u8,
    pub safe: u8,
    pub shove: u8,
    pub jolt: u8,
    /// In which it can still jump from the floor that it has left.
    pub footing: u8,
    /// In which a press of the jump button still waits for a floor.
    pub jump_wish: u8,
}

impl Fighter {
    pub(crate) fn new(entity: Entity, is_bot: bool, wins: u8, faces_left: bool) -> Self {
        Self {
            entity,
            is_bot,
            wins,
            pose: Pose::Upright,
            bruises: 0,
            load: None,
            controls: Controls::default(),
            last_controls: Controls::default(),
            aim: vec2(if faces_left { -1 } else { 1 }, 0),
            faces_left,
            has_air_jump: true,
            is_leaping: false,
            timers: Timers::default(),
        }
    }

    /// Whether a button has gone down in this tick.
    pub(crate) fn pressed(&self, button: Button) -> bool {
        self.controls.input.holds(button) && !self.last_controls.input.holds(button)
    }

    pub(crate) fn can_be_hit(&self) -> bool {
        matches!(self.pose, Pose::Upright | Pose::Tumbling) && self.timers.safe == 0
    }

    /// How fast a blow sends it off.
    pub(crate) fn knock_speed(&self) -> Fx {
        KNOCK_SPEED + KNOCK_SPEED_A_BRUISE * i32::from(self.bruises)
    }

    /// From 1 as it is hit, down to 0.
    pub(crate) fn jolt(&self) -> Fx {
        Fx::ratio(self.timers.jolt.into(), JOLT_TICKS.into())
    }
}

impl Timers {
    pub fn count_down(&mut self) {
        let Self { helpless, safe, shove, jolt, footing, jump_wish } = self;
        for timer in [helpless, safe, shove, jolt, footing, jump_wish] {
            *timer = timer.saturating_sub(1);
        }
    }
}

pub fn walking_body(position: Vec2) -> RigidBody {
    RigidBody::walking(position, Character::side_on(fx(5)))
        .with(Shape::capsule(vec2(0, -2), vec2(0, 2), fx(6)))
        .with_mass(KILOGRAMS)
}

pub fn tumbling_body(position: Vec2) -> RigidBody {
    let fur = Collider::new(Shape::circle(fx(6))).with_restitution(Fx::lit("0.45"));
    RigidBody::dynamic(position).with(fur).with_mass(KILOGRAMS).with_damping(Fx::lit("0.7"), fx(2))
}
