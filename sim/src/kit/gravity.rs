//! Newton's gravity, and a step that keeps orbits closed.

use crate::math::{Fx, Vec2};
use crate::time::TICKS_PER_SECOND;
use crate::world::Body;

/// Something with a mass: a ball of even density.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attractor {
    /// Its middle.
    pub position: Vec2,
    /// Within this, its pull falls off toward the middle, and so never grows without bound.
    pub radius: Fx,
    /// Its mass.
    pub mass: Fx,
}

/// The gravitational constant: the pull of a mass of 1 at a distance of 1, in units a second squared.
///
/// Mirrored bodies move in exactly mirrored ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gravity(pub Fx);

impl Gravity {
    /// The acceleration at a point.
    pub fn at(self, point: Vec2, attractors: impl IntoIterator<Item = Attractor>) -> Vec2 {
        attractors.into_iter().fold(Vec2::ZERO, |sum, Attractor { position, radius, mass }| {
            let way = position - point;
            let distance = way.length().max(radius).max(Fx::ONE);
            let pull = Fx::wide_ratio(self.0.wide_mul(mass), distance.wide_mul(distance));
            sum + way / distance * pull
        })
    }
}

impl Body {
    /// Moves it for one tick, in a field of `acceleration`.
    ///
    /// This is the leapfrog method: half of the move, the whole change of velocity, and the other half.
    /// It is the same run backward, so an orbit neither gains nor loses energy.
    pub fn fall(&mut self, acceleration: impl FnOnce(Vec2) -> Vec2) {
        const RATE: i32 = TICKS_PER_SECOND as i32;
        self.position += self.velocity / (2 * RATE);
        self.velocity += acceleration(self.position) / RATE;
        self.position += self.velocity / (2 * RATE);
    }
}
