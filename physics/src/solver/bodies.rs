//! Bodies as the solver has them, each in the row that it has in the world's store.

use alloc::vec::Vec;

use dacapo_sim::{Angle, Fx, Vec2};

use super::units::Units;
use crate::body::RigidBody;
use crate::geometry::real::Real;
use crate::geometry::vector::Vector;
use crate::limits::SPIN_MAX;
use crate::settings::Settings;

/// A body counts as at most a million times as heavy as another.
const SHARE_MIN: Real = Real(1 << 12);
/// The radius of gyration counts as at least the distance to a joint's anchor over this.
const JOINT_LEVER_MAX: i32 = 128;

/// A speed and a spin, or their sum over some substeps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub linear: Vector,
    pub spin: Real,
}

/// What does not change about a body within a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Inertia {
    /// Zero if nothing can push it.
    pub mass: Real,
    pub gyration: Real,
    /// Zero if it cannot spin.
    pub per_gyration: Real,
    /// What gravity and forces add in a substep.
    pub gain: Motion,
    /// What damping leaves of its speed and its spin in a substep, if it has any.
    kept: Option<[Real; 2]>,
    spin_max: Real,
}

/// The two bodies of a constraint.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pair {
    pub rows: [u32; 2],
    /// The lighter mass over each one's own. It is zero for a body that cannot be pushed.
    pub shares: [Real; 2],
}

#[derive(Debug, Default)]
pub struct Bodies {
    pub units: Units,
    pub inertias: Vec<Inertia>,
    pub speeds: Vec<Motion>,
    /// How far each has gone in this tick.
    pub travels: Vec<Motion>,
    /// The rows of those that are awake and not static.
    moving: Vec<u32>,
    speed_max: Real,
    gravity: Vec2,
    gyration_min: Real,
}

impl Bodies {
    pub fn begin(&mut self, settings: &Settings) {
        self.units = Units::new(settings);
        self.speed_max = self.units.speed(settings.speed_max());
        self.gravity = settings.gravity;
        self.gyration_min = settings.slop();
        self.inertias.clear();
        self.speeds.clear();
        self.travels.clear();
        self.moving.clear();
    }

    /// Adds a body that stays where it is.
    pub fn add_still(&mut self) {
        self.inertias.push(Inertia::default());
        self.speeds.push(Motion::default());
        self.travels.push(Motion::default());
    }

    /// Adds a body that has this `velocity` in the world, and joints this far from its center.
    pub fn add_moving(&mut self, body: &RigidBody, velocity: Vector, joint_reach: Real) {
        let units = self.units;
        let gyration = Real::of(body.mass.gyration.max(joint_reach.fx() / JOINT_LEVER_MAX));
        let gyration = gyration.max(self.gyration_min);
        let mut inertia = Inertia { gyration, ..Inertia::default() };
        let mut speed = Motion { linear: units.speeds(velocity), spin: Real::ZERO };
        if body.can_turn {
            let speed_of = |turns: Fx| units.speed(Real::of(turns) * Real::TAU * gyration);
            inertia.per_gyration = gyration.inverse();
            inertia.spin_max = speed_of(SPIN_MAX).min(self.speed_max);
            speed.spin = speed_of(body.spin);
        }
        if body.kind.has_mass() {
            inertia.mass = Real::of(body.mass());
            inertia.gain = self.gain(body, gyration);
            let kept = |rate: Fx| Real::of(Fx::ONE + rate.max(Fx::ZERO) / units.hertz).inverse();
            let rates = [body.damping, body.spin_damping];
            inertia.kept = (rates != [Fx::ZERO; 2]).then(|| rates.map(kept));
        }
        self.moving.push(self.speeds.len() as u32);
        self.inertias.push(inertia);
        self.speeds.push(speed);
        self.travels.push(Motion::default());
    }

    fn gain(&self, body: &RigidBody, gyration: Real) -> Motion {
        let gain = |acceleration: Fx| self.units.gain(Real::of(acceleration));
        let Vec2 { x, y } = body.acceleration(self.gravity);
        let is_twisted = body.can_turn && body.torque != Fx::ZERO;
        Motion {
            linear: Vector { x: gain(x), y: gain(y) },
            spin: if is_twisted {
                gain(body.torque / gyration.fx() / body.mass())
            } else {
                Real::ZERO
            },
        }
    }

    /// `None` if neither body can be pushed.
    #[inline]
    pub fn pair(&self, rows: [u32; 2]) -> Option<Pair> {
        let [first, second] = rows.map(|row| self.inertias[row as usize].mass);
        let shares = match (first > Real::ZERO, second > Real::ZERO) {
            (false, false) => return None,
            _ if rows[0] == rows[1] => return None,
            (true, false) => [Real::ONE, Real::ZERO],
            (false, true) => [Real::ZERO, Real::ONE],
            _ if first == second => [Real::ONE; 2],
            _ if first < second => [Real::ONE, (first / second).max(SHARE_MIN)],
            _ => [(second / first).max(SHARE_MIN), Real::ONE],
        };
        Some(Pair { rows, shares })
    }

    /// The mass that a load of this pair is a speed of.
    #[inline]
    pub fn lighter_mass(&self, pair: &Pair) -> Fx {
        let lighter = usize::from(pair.shares[0] < pair.shares[1]);
        self.inertias[pair.rows[lighter] as usize].mass.fx()
    }

    pub fn accelerate(&mut self) {
        for &row in &self.moving {
            let (speed, inertia) = (&mut self.speeds[row as usize], &self.inertias[row as usize]);
            speed.linear += inertia.gain.linear;
            speed.spin += inertia.gain.spin;
            if let Some([linear, spin]) = inertia.kept {
                *speed = Motion { linear: speed.linear * linear, spin: speed.spin * spin };
            }
        }
    }

    /// Moves every body for one substep.
    pub fn advance(&mut self) {
        for &row in &self.moving {
            let row = row as usize;
            let (speed, travel) = (&mut self.speeds[row], &mut self.travels[row]);
            speed.limit(self.speed_max, self.inertias[row].spin_max);
            travel.linear += speed.linear;
            travel.spin += speed.spin;
        }
    }

    pub fn limit_speeds(&mut self) {
        for &row in &self.moving {
            self.speeds[row as usize].limit(self.speed_max, self.inertias[row as usize].spin_max);
        }
    }

    /// In the game's units a second.
    pub fn velocity(&self, row: usize) -> Vector {
        self.units.velocities(self.speeds[row].linear)
    }

    /// In turns a second.
    pub fn spin(&self, row: usize) -> Fx {
        let radians = self.units.velocity(self.speeds[row].spin) * self.inertias[row].per_gyration;
        turns(radians)
    }

    /// How far its center of mass has moved.
    pub fn displacement(&self, row: usize) -> Vector {
        self.units.lengths(self.travels[row].linear)
    }

    /// How far it has turned, in radians.
    pub fn radians_turned(&self, row: usize) -> Real {
        self.units.length(self.travels[row].spin) * self.inertias[row].per_gyration
    }

    pub fn turn(&self, row: usize) -> Angle {
        Angle::from_turns(turns(self.radians_turned(row)))
    }
}

fn turns(radians: Real) -> Fx {
    radians.fx() * const { Fx::lit("0.1591549431") }
}

impl Motion {
    #[inline]
    fn limit(&mut self, speed_max: Real, spin_max: Real) {
        self.spin = self.spin.limited(spin_max);
        if self.linear.rough_length() > speed_max {
            self.linear = Vector::of(self.linear.vec2().limited(speed_max.fx()));
        }
    }
}

impl Pair {
    #[inline]
    pub fn has_wall(&self) -> bool {
        self.shares.contains(&Real::ZERO)
    }

    #[inline]
    pub fn movable_rows(&self) -> [Option<usize>; 2] {
        [0, 1].map(|side| (self.shares[side] > Real::ZERO).then_some(self.rows[side] as usize))
    }
}

/// Lets `work` change the speeds of two bodies, which it is given as local values.
#[inline(always)]
pub fn with_speeds(speeds: &mut [Motion], rows: [u32; 2], work: impl FnOnce(&mut [Motion; 2])) {
    let [first, second] = rows.map(|row| row as usize);
    let mut both = [speeds[first], speeds[second]];
    work(&mut both);
    [speeds[first], speeds[second]] = both;
}
