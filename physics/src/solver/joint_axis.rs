//! `Axis`: a part of a joint that acts on one number, such as an angle or a length.

use super::bodies::{Motion, Pair, with_speeds};
use super::softness::{Pass, Softness};
use super::units::SIZE_MAX;
use crate::geometry::real::Real;
use crate::geometry::vector::Vector;

/// What an axis does about its error.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// Keeps it at zero.
    Lock,
    /// Keeps it from falling below zero.
    AtLeast,
    /// Keeps it from rising above zero.
    AtMost,
    /// Pulls it toward zero.
    Spring(Softness),
    /// Changes it at a speed, with no more than this load.
    Motor { speed: Real, load_max: Real },
}

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub pair: Pair,
    pub load: Real,
    rule: Rule,
    /// The way in which it pushes the second body. It is zero for an angle.
    direction: Vector,
    /// What each body's spin adds to the speed of its point.
    levers: [Real; 2],
    mass: Real,
    error: Real,
}

impl Axis {
    pub fn new(pair: Pair, rule: Rule, load: Real) -> Self {
        let zero = Real::ZERO;
        Self {
            pair,
            load,
            rule,
            direction: Vector::ZERO,
            levers: [zero; 2],
            mass: zero,
            error: zero,
        }
    }

    pub fn measure(&mut self, direction: Vector, levers: [Real; 2], error: Real) {
        let sliding = direction.dot(direction);
        let yields = |side: usize| (sliding + levers[side] * levers[side]) * self.pair.shares[side];
        self.mass = (yields(0) + yields(1)).inverse();
        if self.mass == Real::ZERO {
            self.load = Real::ZERO;
        }
        (self.direction, self.levers, self.error) = (direction, levers, error);
    }

    pub fn warm_start(&self, speeds: &mut [Motion]) {
        with_speeds(speeds, self.pair.rows, |speeds| self.push(speeds, self.load));
    }

    /// `lock` is how a lock or a limit gives way while it corrects.
    pub fn solve(&mut self, speeds: &mut [Motion], pass: Pass, lock: Softness) {
        let lock = if pass == Pass::Correct { lock } else { Softness::RIGID };
        // A limit that has not been reached lets the error change by as much as is left.
        let limit = |is_reached: bool| {
            if is_reached { lock } else { Softness { rate: Real::ONE, firmness: Real::ONE } }
        };
        let (softness, goal, least, most) = match self.rule {
            Rule::Lock => (lock, Real::ZERO, -SIZE_MAX, SIZE_MAX),
            Rule::AtLeast => (limit(self.error <= Real::ZERO), Real::ZERO, Real::ZERO, SIZE_MAX),
            Rule::AtMost => (limit(self.error >= Real::ZERO), Real::ZERO, -SIZE_MAX, Real::ZERO),
            Rule::Spring(_) if pass == Pass::Relax => return,
            Rule::Spring(softness) => (softness, Real::ZERO, -SIZE_MAX, SIZE_MAX),
            Rule::Motor { speed, load_max } => (Softness::RIGID, speed, -load_max, load_max),
        };
        with_speeds(speeds, self.pair.rows, |speeds| {
            let [first, second] = &*speeds;
            let speed = self.direction.dot(second.linear - first.linear)
                + Real::sum_of_products(self.levers[1], second.spin, -self.levers[0], first.spin);
            let excess = speed - goal + self.error * softness.rate;
            let load = ((self.load - excess * self.mass) * softness.firmness).min(most).max(least);
            self.push(speeds, load - self.load);
            self.load = load;
        });
    }

    fn push(&self, [first, second]: &mut [Motion; 2], load: Real) {
        let [to_first, to_second] = self.pair.shares.map(|share| load * share);
        first.linear -= self.direction * to_first;
        first.spin -= self.levers[0] * to_first;
        second.linear += self.direction * to_second;
        second.spin += self.levers[1] * to_second;
    }
}
