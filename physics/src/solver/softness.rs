//! How a constraint gives way, as a damped spring that is stable at any stiffness.
//!
//! With ω = 2π times the spring's hertz, ζ its damping and h the substep, an implicit step of the
//! spring comes to this, whatever the masses:
//!
//! ```text
//! a = 2ζ + hω        rate = hω / a        firmness = hωa / (1 + hωa)
//! load ← firmness × (load − mass × (speed + rate × error))
//! ```

use dacapo_sim::Fx;

use crate::geometry::real::Real;

/// The two passes of a substep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Before the bodies move: constraints work to remove their errors.
    Correct,
    /// After: they only stop what would make their errors worse.
    Relax,
}

#[derive(Clone, Copy, Debug)]
pub struct Softness {
    /// The part of an error that is corrected in a substep.
    pub rate: Real,
    /// The part of a rigid constraint's load that this one gives.
    pub firmness: Real,
}

impl Softness {
    /// Corrects nothing, and does not give way.
    pub const RIGID: Self = Self { rate: Real::ZERO, firmness: Real::ONE };

    /// Between two bodies that move: one swing in eight substeps, and heavily damped.
    pub fn of_contact() -> Self {
        Self::new(Fx::ratio(1, 8), Fx::from_int(10))
    }

    /// Twice as stiff, so that a wall wins against what presses a body into it.
    pub fn of_wall() -> Self {
        Self::new(Fx::ratio(1, 4), Fx::from_int(10))
    }

    pub fn of_joint() -> Self {
        Self::new(Fx::ratio(1, 4), Fx::from_int(2))
    }

    pub fn new(swings_a_substep: Fx, damping: Fx) -> Self {
        let phase = swings_a_substep * Real::TAU.fx();
        let a = damping * 2 + phase;
        Self { rate: Real::of(phase / a), firmness: Real::of(phase * a / (Fx::ONE + phase * a)) }
    }
}
