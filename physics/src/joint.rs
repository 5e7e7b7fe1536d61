//! `Joint`: what holds two bodies together.

use dacapo_sim::{Angle, Entity, Fx, State, Vec2};

use crate::body::RigidBody;
use crate::geometry::vector::Vector;

/// Names a joint. No other joint of its world ever has the same.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JointId(pub(crate) u64);

/// A joint, to give to [`Physics::add_joint`](crate::Physics::add_joint). Its points and its axis
/// are given in the world, for the bodies as they lie when it is added.
///
/// Each joint has one position, which its limits, its motor and its spring act on.
///
/// | Joint | Its position | Suits |
/// |---|---|---|
/// | [`distance`](Self::distance) | The distance between its points | Rods, ropes and bungees |
/// | [`revolute`](Self::revolute) | The turns of the second body against the first | Hinges |
/// | [`prismatic`](Self::prismatic) | How far the second body has slid | Pistons |
/// | [`weld`](Self::weld) | As for a revolute joint | Things that break or bend |
/// | [`wheel`](Self::wheel) | As for a prismatic joint; but its motor turns the wheel | Cars |
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Joint {
    pub(crate) kind: JointKind,
    pub(crate) first: Entity,
    pub(crate) second: Entity,
    pub(crate) first_point: Vec2,
    pub(crate) second_point: Vec2,
    pub(crate) axis: Angle,
    /// The lowest and the highest position. For turns, they must be less than one turn apart.
    pub limits: Option<(Fx, Fx)>,
    /// Drives it.
    pub motor: Option<Motor>,
    /// Pulls it toward a position.
    pub spring: Option<Spring>,
    /// Whether its two bodies collide with each other. At first they do not.
    pub collides: bool,
}

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    Distance,
    Revolute,
    Prismatic,
    Weld,
    Wheel,
}

/// Drives a joint at a speed, as far as its strength allows. With a speed of zero it is friction.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motor {
    /// In units or turns a second.
    pub speed: Fx,
    /// The most force or torque that it uses.
    pub strength: Fx,
}

/// Pulls a joint toward a position. It swings at the same rate whatever the bodies weigh.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spring {
    /// Its swings a second, up to 60.
    pub hertz: Fx,
    /// At 0 it swings on; at 1 it just does not overshoot.
    pub damping: Fx,
    /// The position that it pulls toward. With none, that is where the joint was when it was added.
    pub rest: Option<Fx>,
}

impl Joint {
    /// Keeps a point of each body at their present distance. With limits, a motor or a spring, the
    /// distance is free to change: limits from zero make a rope.
    pub fn distance(first: Entity, second: Entity, first_point: Vec2, second_point: Vec2) -> Self {
        Self { second_point, ..Self::new(JointKind::Distance, first, second, first_point) }
    }

    /// Lets the bodies turn about a `pivot`.
    pub fn revolute(first: Entity, second: Entity, pivot: Vec2) -> Self {
        Self::new(JointKind::Revolute, first, second, pivot)
    }

    /// Lets a `point` of the second body slide along an `axis` of the first, without turning.
    pub fn prismatic(first: Entity, second: Entity, point: Vec2, axis: Angle) -> Self {
        Self { axis, ..Self::new(JointKind::Prismatic, first, second, point) }
    }

    /// Holds the bodies together at a `point`. With limits, a motor or a spring, it bends there.
    pub fn weld(first: Entity, second: Entity, point: Vec2) -> Self {
        Self::new(JointKind::Weld, first, second, point)
    }

    /// Lets a `wheel` turn about its `hub`, which slides along an `axis` of the `chassis`.
    pub fn wheel(chassis: Entity, wheel: Entity, hub: Vec2, axis: Angle) -> Self {
        Self { axis, ..Self::new(JointKind::Wheel, chassis, wheel, hub) }
    }

    fn new(kind: JointKind, first: Entity, second: Entity, point: Vec2) -> Self {
        Self {
            kind,
            first,
            second,
            first_point: point,
            second_point: point,
            axis: Angle::ZERO,
            limits: None,
            motor: None,
            spring: None,
            collides: false,
        }
    }

    /// The same with [`limits`](Self::limits).
    pub fn with_limits(self, lowest: Fx, highest: Fx) -> Self {
        Self { limits: Some((lowest, highest)), ..self }
    }

    /// The same with a motor.
    pub fn with_motor(self, motor: Motor) -> Self {
        Self { motor: Some(motor), ..self }
    }

    /// The same with a spring.
    pub fn with_spring(self, spring: Spring) -> Self {
        Self { spring: Some(spring), ..self }
    }

    /// The same, with its bodies colliding with each other.
    pub fn colliding(self) -> Self {
        Self { collides: true, ..self }
    }

    /// The entities of its first body and its second.
    pub fn entities(&self) -> [Entity; 2] {
        [self.first, self.second]
    }

    /// Whether its position is a number of turns, and not a length.
    pub(crate) fn turns(&self) -> bool {
        matches!(self.kind, JointKind::Revolute | JointKind::Weld)
    }
}

impl Motor {
    /// One with this [`speed`](Self::speed) and [`strength`](Self::strength).
    pub const fn new(speed: Fx, strength: Fx) -> Self {
        Self { speed, strength }
    }
}

impl Spring {
    /// One with this [`hertz`](Self::hertz) and [`damping`](Self::damping).
    pub const fn new(hertz: Fx, damping: Fx) -> Self {
        Self { hertz, damping, rest: None }
    }

    /// The same, pulling toward this position.
    pub const fn toward(self, rest: Fx) -> Self {
        Self { rest: Some(rest), ..self }
    }
}

/// A joint that has been added: where it is fixed to each body, and how hard it last pulled.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub id: JointId,
    pub joint: Joint,
    /// From the origin of each body.
    pub first_anchor: Vec2,
    pub second_anchor: Vec2,
    /// The axis, in the first body.
    pub axis: Angle,
    /// The angle of the second body against the first when the joint was added.
    pub rest_angle: Angle,
    /// What each part of the joint gave in the last substep, to start the next from.
    pub loads: [Fx; 6],
}

impl Link {
    pub fn new(id: JointId, joint: Joint, [first, second]: [&RigidBody; 2]) -> Self {
        Self {
            id,
            joint,
            first_anchor: first.pose().to_local(Vector::of(joint.first_point)).vec2(),
            second_anchor: second.pose().to_local(Vector::of(joint.second_point)).vec2(),
            axis: joint.axis - first.angle,
            rest_angle: second.angle - first.angle,
            loads: [Fx::ZERO; 6],
        }
    }

    /// Where its two anchors are in the world.
    pub fn anchors(&self, [first, second]: [&RigidBody; 2]) -> [Vec2; 2] {
        [first.to_world(self.first_anchor), second.to_world(self.second_anchor)]
    }

    /// Its position when it was added.
    pub fn first_position(&self) -> Fx {
        self.joint.first_point.distance(self.joint.second_point)
    }

    pub fn position(&self, bodies @ [first, second]: [&RigidBody; 2]) -> Fx {
        let [start, end] = self.anchors(bodies);
        match self.joint.kind {
            JointKind::Distance => start.distance(end),
            JointKind::Revolute | JointKind::Weld => {
                (second.angle - first.angle - self.rest_angle).signed_turns()
            }
            JointKind::Prismatic | JointKind::Wheel => {
                (end - start).dot((first.angle + self.axis).direction())
            }
        }
    }
}
