//! Takes each joint apart into a pin and some axes, and measures those as the bodies move.
//!
//! | Joint | Is held by | Limits, motor and spring act on |
//! |---|---|---|
//! | Distance | Its length, unless it has any of those | Its length |
//! | Revolute | A pin | Its angle |
//! | Weld | A pin, and its angle unless it has any of those | Its angle |
//! | Prismatic | Its angle, and its offset across the axis | Its offset along the axis |
//! | Wheel | Its offset across the axis | Its offset along the axis; the motor on its angle |

use alloc::vec::Vec;

use dacapo_sim::{Angle, Fx, fx};

use super::bodies::{Bodies, Motion, Pair};
use super::coloring::Coloring;
use super::joint_axis::{Axis, Rule};
use super::joint_pin::Pin;
use super::softness::{Pass, Softness};
use super::units::SIZE_MAX;
use crate::body::RigidBody;
use crate::geometry::real::Real;
use crate::geometry::vector::Vector;
use crate::joint::{Joint, JointKind, Link};
use crate::limits::COORDINATE_MAX;

/// The places of a joint's parts in [`Link::loads`]. A pin has the first two.
mod slot {
    pub const ACROSS: usize = 0;
    pub const ANGLE: usize = 1;
    pub const LOCK_OR_SPRING: usize = 2;
    pub const MOTOR: usize = 3;
    pub const LOWEST: usize = 4;
    pub const HIGHEST: usize = 5;
}

/// The number that an axis acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Coordinate {
    Length,
    Along,
    Across,
    Angle,
}

/// Where a body with joints is now.
#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    center: Vector,
    rotation: Vector,
    /// In radians, since the tick began.
    turned: Real,
}

/// Where a part of a joint is fixed.
#[derive(Clone, Copy, Debug)]
struct Mount {
    link: u32,
    /// From each body's center of mass.
    anchors: [Vector; 2],
}

/// The rest of what it takes to measure an axis.
#[derive(Clone, Copy, Debug)]
struct AxisMount {
    mount: Mount,
    slot: usize,
    coordinate: Coordinate,
    /// The joint's axis, in the first body.
    axis: Vector,
    /// Added to the length or the offset, or to the turn in this tick, it gives the error.
    base: Real,
}

#[derive(Debug, Default)]
pub struct Joints {
    pins: Vec<Pin>,
    pin_mounts: Vec<Mount>,
    unordered_pins: Vec<(Pin, Mount)>,
    axes: Vec<Axis>,
    axis_mounts: Vec<AxisMount>,
    /// The bodies that have joints: their rows, and their frames when the tick began.
    starts: Vec<(usize, Frame)>,
    frames: Vec<Frame>,
    coloring: Coloring,
}

impl Joints {
    pub fn begin(&mut self) {
        self.unordered_pins.clear();
        self.axes.clear();
        self.axis_mounts.clear();
        self.starts.clear();
    }

    /// Notes where a body with joints is.
    pub fn add_body(&mut self, row: usize, center: Vector, rotation: Vector) {
        self.starts.push((row, Frame { center, rotation, turned: Real::ZERO }));
    }

    /// Adds the joint at this `place` of the world's list.
    pub fn add(
        &mut self,
        place: u32,
        link: &Link,
        pair: Pair,
        ends: [&RigidBody; 2],
        bodies: &Bodies,
    ) {
        let anchors =
            [link.first_anchor - ends[0].mass.center, link.second_anchor - ends[1].mass.center];
        let mount = Mount { link: place, anchors: anchors.map(Vector::of) };
        let joint = &link.joint;
        let load = |slot: usize| Real::of(link.loads[slot]).limited(SIZE_MAX);
        if joint.turns() {
            self.unordered_pins.push((Pin::new(pair, Vector { x: load(0), y: load(1) }), mount));
        }

        let angle = ends[1].angle - ends[0].angle - link.rest_angle;
        // An angle is measured the short way from `middle`, which must be within half a turn of it.
        let mut add_axis =
            |slot: usize, coordinate: Coordinate, rule: Rule, goal: Fx, middle: Fx| {
                let base = match coordinate {
                    Coordinate::Angle => {
                        let turns = (angle - Angle::from_turns(middle)).signed_turns() + middle;
                        Real::of((turns - goal).clamp(-Fx::ONE, Fx::ONE)) * Real::TAU
                    }
                    _ => -Real::of(goal).limited(Real::of(COORDINATE_MAX)),
                };
                let axis = Vector::of(link.axis.direction());
                self.axes.push(Axis::new(pair, rule, load(slot)));
                self.axis_mounts.push(AxisMount { mount, slot, coordinate, axis, base });
            };

        let (free, first_position) = match joint.kind {
            JointKind::Distance => (Coordinate::Length, link.first_position()),
            JointKind::Revolute | JointKind::Weld => (Coordinate::Angle, Fx::ZERO),
            JointKind::Prismatic | JointKind::Wheel => (Coordinate::Along, Fx::ZERO),
        };
        let Joint { limits, motor, spring, .. } = *joint;
        if let Some(spring) = spring {
            let swings = spring.hertz.clamp(Fx::ZERO, fx(60)) / bodies.units.hertz;
            let softness = Softness::new(swings, spring.damping.clamp(Fx::ZERO, fx(100)));
            let rest = spring.rest.unwrap_or(first_position);
            add_axis(slot::LOCK_OR_SPRING, free, Rule::Spring(softness), rest, rest);
        }
        if let Some(motor) = motor {
            let driven = if joint.kind == JointKind::Wheel { Coordinate::Angle } else { free };
            let (speed, force) = match driven {
                Coordinate::Angle => {
                    let radius = turning_radius(&pair, bodies).fx();
                    (motor.speed * Real::TAU.fx() * radius, motor.strength / radius)
                }
                _ => (motor.speed, motor.strength),
            };
            let acceleration = force.max(Fx::ZERO) / bodies.lighter_mass(&pair);
            let rule = Rule::Motor {
                speed: bodies.units.speed(Real::of(speed)).limited(SIZE_MAX),
                load_max: bodies.units.gain(Real::of(acceleration)),
            };
            add_axis(slot::MOTOR, driven, rule, Fx::ZERO, Fx::ZERO);
        }
        if let Some((one, other)) = limits {
            let middle = one.lerp(other, Fx::HALF);
            add_axis(slot::LOWEST, free, Rule::AtLeast, one.min(other), middle);
            add_axis(slot::HIGHEST, free, Rule::AtMost, one.max(other), middle);
        }

        let mut lock = |slot, coordinate, goal| add_axis(slot, coordinate, Rule::Lock, goal, goal);
        let is_plain = limits.is_none() && motor.is_none() && spring.is_none();
        match joint.kind {
            JointKind::Distance | JointKind::Weld if is_plain => {
                lock(slot::LOCK_OR_SPRING, free, first_position);
            }
            JointKind::Prismatic => {
                lock(slot::ANGLE, Coordinate::Angle, Fx::ZERO);
                lock(slot::ACROSS, Coordinate::Across, Fx::ZERO);
            }
            JointKind::Wheel => lock(slot::ACROSS, Coordinate::Across, Fx::ZERO),
            _ => {}
        }
    }

    /// Call this when all joints have been added.
    pub fn finish(&mut self, bodies: usize) {
        self.pins.clear();
        self.pin_mounts.clear();
        if self.starts.is_empty() {
            return;
        }
        self.frames.resize(bodies, Frame::default());
        for &place in
            self.coloring.order(bodies, self.unordered_pins.iter().map(|(pin, _)| &pin.pair))
        {
            let (pin, mount) = self.unordered_pins[place as usize];
            self.pins.push(pin);
            self.pin_mounts.push(mount);
        }
    }

    /// Works out the levers and the errors for where the bodies are now.
    pub fn measure(&mut self, bodies: &Bodies) {
        for &(row, start) in &self.starts {
            let turned = bodies.radians_turned(row);
            let center = start.center + bodies.displacement(row);
            self.frames[row] =
                Frame { center, rotation: start.rotation.rotated(rotation_of(turned)), turned };
        }
        let units = bodies.units;
        for (pin, mount) in self.pins.iter_mut().zip(&self.pin_mounts) {
            let Located { arms, between, per_gyration, .. } =
                locate(&self.frames, bodies, &pin.pair, mount);
            let error = Vector { x: units.gap(between.x), y: units.gap(between.y) };
            pin.measure([arms[0] * per_gyration[0], arms[1] * per_gyration[1]], error);
        }
        for (axis, mount) in self.axes.iter_mut().zip(&self.axis_mounts) {
            let Located { frames, arms, between, per_gyration } =
                locate(&self.frames, bodies, &axis.pair, &mount.mount);
            let along = mount.axis.rotated(frames[0].rotation);
            let direction = match mount.coordinate {
                Coordinate::Length => between.normalized(),
                Coordinate::Along => along,
                Coordinate::Across => along.perpendicular(),
                Coordinate::Angle => Vector::ZERO,
            };
            let (levers, error) = if mount.coordinate == Coordinate::Angle {
                let radius = turning_radius(&axis.pair, bodies);
                ([radius; 2], (mount.base + frames[1].turned - frames[0].turned) * radius)
            } else {
                // The first body is pushed where the second's anchor is.
                let levers = [(arms[0] + between).cross(direction), arms[1].cross(direction)];
                (levers, mount.base + direction.dot(between))
            };
            let lever = |side: usize| (levers[side] * per_gyration[side]).limited(Real::ONE * 4096);
            axis.measure(direction, [lever(0), lever(1)], units.gap(error));
        }
    }

    pub fn warm_start(&self, speeds: &mut [Motion]) {
        self.axes.iter().for_each(|axis| axis.warm_start(speeds));
        self.pins.iter().for_each(|pin| pin.warm_start(speeds));
    }

    pub fn solve(&mut self, speeds: &mut [Motion], pass: Pass) {
        let softness = Softness::of_joint();
        self.axes.iter_mut().for_each(|axis| axis.solve(speeds, pass, softness));
        match pass {
            Pass::Correct => self.pins.iter_mut().for_each(|pin| pin.solve(speeds, Some(softness))),
            Pass::Relax => self.pins.iter_mut().for_each(|pin| pin.solve(speeds, None)),
        }
    }

    /// Writes each part's load into its joint.
    pub fn report(&self, links: &mut [Link]) {
        for (pin, mount) in self.pins.iter().zip(&self.pin_mounts) {
            let loads = &mut links[mount.link as usize].loads;
            [loads[0], loads[1]] = [pin.load.x.fx(), pin.load.y.fx()];
        }
        for (axis, mount) in self.axes.iter().zip(&self.axis_mounts) {
            links[mount.mount.link as usize].loads[mount.slot] = axis.load.fx();
        }
    }
}

/// Where the two anchors of a part of a joint are now.
struct Located<'a> {
    frames: [&'a Frame; 2],
    /// From each body's center to its anchor.
    arms: [Vector; 2],
    /// From the first anchor to the second.
    between: Vector,
    per_gyration: [Real; 2],
}

#[inline(always)]
fn locate<'a>(frames: &'a [Frame], bodies: &Bodies, pair: &Pair, mount: &Mount) -> Located<'a> {
    let [first, second] = [pair.rows[0] as usize, pair.rows[1] as usize];
    let frames = [&frames[first], &frames[second]];
    let arms = [
        mount.anchors[0].rotated(frames[0].rotation),
        mount.anchors[1].rotated(frames[1].rotation),
    ];
    Located {
        frames,
        arms,
        between: frames[1].center - frames[0].center + arms[1] - arms[0],
        per_gyration: [bodies.inertias[first].per_gyration, bodies.inertias[second].per_gyration],
    }
}

/// The load with which a joint last pulled its bodies together or apart, leaving out any torque.
pub fn linear_load(link: &Link) -> Real {
    let loads = link.loads.map(Real::of);
    let along = loads[slot::LOCK_OR_SPRING] + loads[slot::LOWEST] + loads[slot::HIGHEST];
    let load = match link.joint.kind {
        JointKind::Revolute | JointKind::Weld => Vector { x: loads[0], y: loads[1] },
        JointKind::Wheel => Vector { x: loads[slot::ACROSS], y: along },
        JointKind::Distance | JointKind::Prismatic => {
            Vector { x: loads[slot::ACROSS], y: along + loads[slot::MOTOR] }
        }
    };
    load.length()
}

/// An angle is solved as an arc of this radius: the smaller radius of gyration of those bodies that
/// can be turned.
fn turning_radius(pair: &Pair, bodies: &Bodies) -> Real {
    let inertias = pair.movable_rows().into_iter().flatten().map(|row| &bodies.inertias[row]);
    let turning = inertias.filter(|inertia| inertia.per_gyration > Real::ZERO);
    turning.map(|inertia| inertia.gyration).min().unwrap_or(Real::ONE)
}

/// The cosine and the sine of a turn within a tick. Nearly all such turns are small enough for the
/// first terms of the series.
#[inline]
fn rotation_of(radians: Real) -> Vector {
    if radians.abs() > const { Real::lit("0.1") } {
        return Vector::of(Angle::from_turns((radians / Real::TAU).fx()).direction());
    }
    let square = radians * radians;
    let term = |divisor: i64| square * Real(Real::ONE.0 / divisor);
    Vector {
        x: Real::ONE - term(2) * (Real::ONE - term(12)),
        y: radians * (Real::ONE - term(6) * (Real::ONE - term(20))),
    }
}
