//! The solver's units, in which all that it handles is a speed.
//!
//! | Quantity | Is held as |
//! |---|---|
//! | A velocity | Meters a second with about 25 bits of fraction, which leaves room to multiply in 64 |
//! | A spin | The speed of a point at the body's radius of gyration |
//! | A length | The speed that covers it in one substep |
//! | An impulse, or "load" | The speed that it would give the lighter of its two bodies |
//!
//! So precision depends on the ratios of masses and of sizes, and not on the masses and sizes.

use dacapo_sim::TICKS_PER_SECOND;

use crate::geometry::real::Real;
use crate::geometry::vector::Vector;
use crate::settings::Settings;

/// About 4,096 meters a second. No load, gap or goal is larger, so no product overflows.
pub const SIZE_MAX: Real = Real(1 << 37);

#[derive(Clone, Copy, Debug, Default)]
pub struct Units {
    shift: u32,
    /// Substeps a second.
    pub hertz: i32,
    gap_of_length: Real,
    length_of_gap: Real,
    substep_seconds: Real,
}

impl Units {
    pub fn new(settings: &Settings) -> Self {
        let meter = settings.meter.round().max(1) as u32;
        let shift = 7 + meter.next_power_of_two().ilog2();
        let hertz = i32::from(settings.substeps) * TICKS_PER_SECOND as i32;
        let gap_of_length = Real((Real::ONE * hertz).0 >> shift);
        Self {
            shift,
            hertz,
            gap_of_length,
            length_of_gap: Real::ONE / gap_of_length,
            substep_seconds: Real::ONE / (Real::ONE * hertz),
        }
    }

    /// From the game's units a second.
    #[inline]
    pub fn speed(&self, velocity: Real) -> Real {
        Real((velocity.0 >> (self.shift - 1)).wrapping_add(1) >> 1)
    }

    /// To the game's units a second.
    #[inline]
    pub fn velocity(&self, speed: Real) -> Real {
        Real(speed.0 << self.shift)
    }

    #[inline]
    pub fn speeds(&self, velocity: Vector) -> Vector {
        Vector { x: self.speed(velocity.x), y: self.speed(velocity.y) }
    }

    #[inline]
    pub fn velocities(&self, speed: Vector) -> Vector {
        Vector { x: self.velocity(speed.x), y: self.velocity(speed.y) }
    }

    /// What an acceleration adds in one substep.
    #[inline]
    pub fn gain(&self, acceleration: Real) -> Real {
        self.speed(acceleration * self.substep_seconds).limited(SIZE_MAX)
    }

    #[inline]
    pub fn gap(&self, length: Real) -> Real {
        (length * self.gap_of_length).limited(SIZE_MAX)
    }

    #[inline]
    pub fn length(&self, gap: Real) -> Real {
        gap * self.length_of_gap
    }

    #[inline]
    pub fn lengths(&self, gap: Vector) -> Vector {
        Vector { x: self.length(gap.x), y: self.length(gap.y) }
    }
}
