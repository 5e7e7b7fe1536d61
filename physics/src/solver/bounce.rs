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
}

impl Bounce {
    pub fn new(constraint: usize, restitution: Real, closing: [Real; 2], pull: Real) -> Self {
        let points = closing.map(|closing| Point { closing, ..Point::default() });
        Self { constraint, restitution, pull, points }
    }

    /// Decides how fast each point parts, now that it has `fallen` this far. It arrived at
    /// v² = u² + 2as, so an elastic ball returns to its height.
    pub fn aim(&mut self, fallen: [Real; 2]) {
        let wide = |number: Real| i128::from(number.limited(SIZE_MAX).0);
        for (point, fallen) in self.points.iter_mut().zip(fallen) {
            let before = wide(point.closing.max(Real::ZERO)).pow(2);
            let arrival = (before + 2 * wide(self.pull) * wide(fallen)).max(0).isqrt();
            point.goal = Real(arrival as i64) * self.restitution;
        }
    }

    /// By how much a point's load changes, given its parting `speed` and its `gap`.
    pub fn change(&mut self, index: usize, speed: Real, gap: Real, mass: Factor) -> Real {
        let point = &mut self.points[index];
        // The raised corner of a tilted box has not arrived, and will not within a substep.
        if gap > point.closing {
            return Real::ZERO;
        }
        let load = (point.load + (point.goal - speed) * mass).min(SIZE_MAX).max(Real::ZERO);
        load - core::mem::replace(&mut point.load, load)
    }
}
