//! When a moving hull first meets another.
//!
//! A separation gives a line that the two hulls lie on either side of. They cannot meet before they
//! have closed the gap to that line, so the moving one is advanced that far and measured again.
//! This is Newton's method: it never overshoots, and flat sides take a step or two.

use super::hull::Hull;
use super::real::Real;
use super::separation::{Separation, separation};
use super::vector::Vector;

/// Only a circle that grazes another takes more than a few.
pub const ADVANCES_MAX: u32 = 32;

#[derive(Clone, Copy, Debug)]
pub struct Impact {
    /// The part of the motion that comes before it.
    pub time: Real,
    pub separation: Separation,
}

/// Moves `moving` along `motion` until it touches `still`. It counts as there when it is `near`.
pub fn cast(still: &Hull, moving: &Hull, motion: Vector, near: Real) -> Option<Impact> {
    let still = &still.two_sided();
    let near = near + precision(motion);
    let mut impact =
        Impact { time: Real::ZERO, separation: separation(still, moving, Vector::ZERO) };
    for _ in 0..ADVANCES_MAX {
        let Separation { gap, normal, .. } = impact.separation;
        if gap <= near {
            break;
        }
        let closing = -motion.dot(normal);
        if gap - precision(motion) > closing * (Real::ONE - impact.time) {
            return None;
        }
        impact.time = (impact.time + gap / closing).min(Real::ONE);
        impact.separation = separation(still, moving, motion * impact.time);
    }
    Some(impact)
}

/// How exactly a point along `motion` can be named.
pub fn precision(motion: Vector) -> Real {
    Real::TINY + Real(motion.rough_length().0 >> 30)
}
