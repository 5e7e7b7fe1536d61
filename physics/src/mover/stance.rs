//! `Stance`: a character's settings, in the form that the mover uses.

use dacapo_sim::{Angle, Fx};

use crate::character::Character;
use crate::geometry::real::Real;
use crate::geometry::vector::Vector;
use crate::limits::COORDINATE_MAX;

#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// Zero for a character who is seen from above.
    pub up: Vector,
    pub step_height: Real,
    pub snap_distance: Real,
    /// The cosine and the sine of the steepest floor.
    slope: Vector,
}

impl Stance {
    pub fn of(character: &Character) -> Self {
        let turns = character.slope_max.signed_turns().abs().min(Fx::ratio(80, 360));
        let length = |length: Fx| Real::of(length.clamp(Fx::ZERO, COORDINATE_MAX));
        Self {
            up: character.up.map_or(Vector::ZERO, |up| Vector::of(up.direction())),
            step_height: length(character.step_height),
            snap_distance: length(character.snap_distance),
            slope: Vector::of(Angle::from_turns(turns).direction()),
        }
    }

    pub fn has_floors(&self) -> bool {
        self.up != Vector::ZERO
    }

    pub fn can_stand_on(&self, normal: Vector) -> bool {
        self.up.dot(normal) + Real::TINY >= self.slope.x
    }

    /// How far the steepest floor rises over a `motion`.
    pub fn climb(&self, motion: Vector) -> Real {
        self.up.cross(motion).abs() * (self.slope.y / self.slope.x)
    }

    /// How far from its start a character may get to, or feel for a floor.
    pub fn reach(&self, motion: Vector) -> Real {
        motion.rough_length() * 2 + self.climb(motion) * 2 + self.step_height + self.snap_distance
    }

    /// The same `motion` across, with what rise or fall keeps it on a floor.
    pub fn along_floor(&self, motion: Vector, normal: Vector) -> Vector {
        let across = motion.without(self.up);
        across - self.up * (across.dot(normal) / self.up.dot(normal))
    }

    /// What is left of a `motion` in the air, or from above, that meets something other than a floor.
    pub fn along_wall(&self, motion: Vector, normal: Vector) -> Vector {
        if motion.dot(normal) >= Real::ZERO {
            return motion;
        }
        if self.up.dot(normal) <= Real::TINY {
            return motion.without(normal);
        }
        // Pressing against a steep slope neither climbs it nor slows the fall.
        let vertical = self.up * self.up.dot(motion);
        let side = self.up.perpendicular();
        vertical - side * (vertical.dot(normal) / side.dot(normal))
    }
}
