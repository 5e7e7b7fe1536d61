//! Restitution: once a tick has stopped two bodies, they are sent apart again.

use super::factor::Factor;
use super::units::SIZE_MAX;
use crate::geometry::real::Real;

#[derive(Clone, Copy, Debug)]
pub struct Bounce {
    /// The place of its constraint.
    pub constraint: usize,
    restitution: Real,
    /// How much gravity and forces add to the closing speed in a substep.
    pull: Real,
    points: [Point; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Point {
    /// How fast it was closing when the tick began.
    closing: Real,
    /// How fast it should part.
    goal: Real,
    load: Real,
    load_max: Real,
}

impl Bounce {
    pub fn new(constraint: usize, restitution: Real, closing: [Real; 2], pull: Real) -> Self {
        let points = closing.map(|closing| Point { closing, ..Point::default() });
        Self { constraint, restitution, pull, points }
    }

    /// Decides how a point bounces, now that it has `fallen` this far and taken this `impulse`.
    ///
    /// It arrived at v² = u² + 2as, so an elastic ball returns to its height. It gives back no more
    /// than its share of the impulse that stopped it, so that bounces in a heap add no energy.
    pub fn aim(&mut self, index: usize, fallen: Real, impulse: Real) {
        let point = &mut self.points[index];
        let wide = |number: Real| i128::from(number.limited(SIZE_MAX).0);
        let squared =
            wide(point.closing.max(Real::ZERO)).pow(2) + 2 * wide(self.pull) * wide(fallen);
        point.goal = Real(squared.max(0).isqrt() as i64) * self.restitution;
        point.load_max = (impulse * self.restitution).min(SIZE_MAX);
    }

    /// By how much a point's load changes, given its parting `speed`.
    pub fn change(&mut self, index: usize, speed: Real, mass: Factor) -> Real {
        let point = &mut self.points[index];
        let load = (point.load + (point.goal - speed) * mass).min(point.load_max).max(Real::ZERO);
        load - core::mem::replace(&mut point.load, load)
    }
}
