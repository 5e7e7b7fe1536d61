//! The range in which the physics works. Sizes and speeds are in meters, whatever a meter is in the
//! game's own units.

use dacapo_sim::{Fx, Vec2, fx};

/// How far from the origin anything can be on each axis, in the game's units. It stops there.
pub const COORDINATE_MAX: Fx = fx(10_000_000);
/// The most of the game's units in a meter. The fewest is 1.
pub const METER_MAX: Fx = fx(256);
/// How thin a solid shape of a dynamic body or a character can be, in meters.
pub const THICKNESS_MIN: Fx = Fx::lit("0.02");
/// How far a dynamic body or a character can reach from its center of mass, in meters.
pub const REACH_MAX: Fx = fx(100);
/// The least mass of a dynamic body or a character, in kilograms.
pub const MASS_MIN: Fx = Fx::lit("0.0001");
/// The greatest mass, in kilograms.
pub const MASS_MAX: Fx = fx(1_000_000);
/// The highest speed, in meters a second. It also limits how fast a body's rim turns.
pub const SPEED_MAX: Fx = fx(256);
/// The fastest spin, in turns a second.
pub const SPIN_MAX: Fx = fx(15);
/// The most parts that a tick can be solved in.
pub const SUBSTEPS_MAX: u8 = 16;

pub(crate) fn within_world(point: Vec2) -> Vec2 {
    let within = |coordinate: Fx| coordinate.clamp(-COORDINATE_MAX, COORDINATE_MAX);
    Vec2::new(within(point.x), within(point.y))
}
