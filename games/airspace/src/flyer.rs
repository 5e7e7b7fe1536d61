//! All that crosses the sky: missiles, dodgers, bombers and crates.

use dacapo_sim::space::{Sphere, Vec3};
use dacapo_sim::{Fx, State, TICKS_PER_SECOND, fx};

pub const MISSILE_RADIUS: Fx = fx(7);

/// Something in the air.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Flyer {
    /// What it is.
    pub kind: Kind,
    /// Where it is.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// Where its trail begins.
    pub(crate) origin: Vec3,
}

/// What a [`Flyer`] is.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It flies straight, and destroys what it hits.
    Missile,
    /// A missile that becomes several.
    Splitter {
        /// Where it does.
        height: Fx,
    },
    /// A missile that darts away from a sphere, and then makes for its goal again.
    Dodger {
        /// How often it still can.
        dodges: u8,
        /// The way that it is darting, in units a tick.
        dart: Vec3,
        /// For how much longer.
        dart_ticks: u8,
    },
    /// It flies level across the city, and drops missiles.
    Bomber {
        /// How many it still has.
        bombs: u8,
        /// How far it flies before it drops the next.
        run_up: Fx,
    },
    /// It sinks under a parachute. A sphere opens it, and the lasers get its shots.
    Crate,
}

impl Flyer {
    /// Where it will be in this many ticks, if it keeps its course.
    pub fn ahead(&self, ticks: i32) -> Vec3 {
        self.position + self.velocity * ticks / TICKS_PER_SECOND as i32
    }

    /// What a sphere must touch.
    pub(crate) fn body(&self) -> Sphere {
        let is_large = matches!(self.kind, Kind::Bomber { .. } | Kind::Crate);
        Sphere::new(self.position, if is_large { fx(26) } else { MISSILE_RADIUS })
    }

    /// Whether it destroys what it hits.
    pub(crate) fn is_missile(&self) -> bool {
        matches!(self.kind, Kind::Missile | Kind::Splitter { .. } | Kind::Dodger { .. })
    }
}

impl Kind {
    /// A dodger that has yet to see a sphere.
    pub fn dodger(dodges: u8) -> Self {
        Self::Dodger { dodges, dart: Vec3::ZERO, dart_ticks: 0 }
    }
}
