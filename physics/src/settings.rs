//! What holds for a whole world: its gravity, its scale, and the tolerances that follow from that.

use dacapo_sim::{Fx, State, Vec2};

use crate::geometry::real::Real;
use crate::limits::{METER_MAX, SPEED_MAX, SUBSTEPS_MAX};

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[state(check = Self::check)]
pub struct Settings {
    pub gravity: Vec2,
    pub meter: Fx,
    pub substeps: u8,
    pub allows_sleep: bool,
}

impl Settings {
    fn check(&self) -> Result<(), &'static str> {
        let is_valid = (Fx::ONE..=METER_MAX).contains(&self.meter)
            && (1..=SUBSTEPS_MAX).contains(&self.substeps);
        if is_valid { Ok(()) } else { Err("physics settings out of range") }
    }

    /// A length or a speed in the game's units.
    fn meters(&self, meters: Real) -> Real {
        meters * Real::of(self.meter)
    }

    /// Shapes that are this close count as touching.
    pub fn slop(&self) -> Real {
        self.meters(const { Real::lit("0.005") })
    }

    /// Shapes that are this close get a contact, which stops them when they have closed the gap.
    pub fn margin(&self) -> Real {
        self.slop() * 4
    }

    /// The fastest that overlapping shapes are pushed apart.
    pub fn push_speed(&self) -> Real {
        self.meters(Real::ONE * 3)
    }

    /// Shapes that meet more slowly do not bounce, so that a bouncing ball comes to rest.
    pub fn bounce_speed(&self) -> Real {
        self.meters(Real::ONE)
    }

    /// A body that is slower than this counts as still.
    pub fn sleep_speed(&self) -> Real {
        self.meters(const { Real::lit("0.05") })
    }

    pub fn speed_max(&self) -> Real {
        self.meters(Real::of(SPEED_MAX))
    }
}
