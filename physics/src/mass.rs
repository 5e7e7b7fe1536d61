//! How heavy a body is, and how hard to turn.

use dacapo_sim::{Fx, State, Vec2};

use crate::collider::Collider;
use crate::geometry::area::Moments;

/// Inertia is kept as a length, the radius of gyration: a ring of that radius and the body's mass
/// is as hard to turn as the body. Inertia itself spans too many powers of ten for an `Fx`.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mass {
    pub kilograms: Fx,
    /// From the body's origin.
    pub center: Vec2,
    pub gyration: Fx,
    /// The distance from the center to the body's furthest solid point.
    pub reach: Fx,
    /// The same with its sensors.
    pub extent: Fx,
}

/// The radius of gyration counts as at least the reach over this, which bounds every lever.
pub const LEVER_MAX: i32 = 32;

impl Mass {
    /// That of a body which nothing can move.
    pub fn immovable(colliders: &[Collider]) -> Self {
        let [reach, extent] = reaches_from(Vec2::ZERO, colliders);
        Self { kilograms: Fx::ZERO, center: Vec2::ZERO, gyration: reach, reach, extent }
    }

    /// That of the solid colliders. A body with none is a point.
    pub fn of(colliders: &[Collider], meter: Fx) -> Self {
        let solids = || colliders.iter().filter(|collider| !collider.is_sensor);
        let Some(first) = solids().next() else { return Self::immovable(colliders) };
        let origin = first.shape().center().vec2();
        let unit = solids().map(|it| it.shape().reach_from(origin)).max().unwrap_or_default();
        let densest = solids().map(Collider::density).max().unwrap_or_default();

        let mut sum = Moments::default();
        for collider in solids() {
            let Some(hull) = collider.shape().local_hull() else { continue };
            let weight = if densest > Fx::ZERO { collider.density() / densest } else { Fx::ONE };
            sum.add(Moments::of(&hull, origin, unit), weight);
        }
        let offset = sum.first / sum.area;
        let center = origin + without_noise(offset) * unit;
        let gyration = (sum.second / sum.area - offset.dot(offset)).sqrt() * unit;
        let [reach, extent] = reaches_from(center, colliders);
        let unit_in_meters = unit / meter;
        Self {
            kilograms: densest * sum.area * unit_in_meters * unit_in_meters,
            center,
            gyration: gyration.max(reach / LEVER_MAX),
            reach,
            extent,
        }
    }
}

/// Without the sensors, and with them.
fn reaches_from(center: Vec2, colliders: &[Collider]) -> [Fx; 2] {
    [false, true].map(|has_sensors| {
        let counted = colliders.iter().filter(|it| has_sensors || !it.is_sensor);
        counted.map(|it| it.shape().reach_from(center)).max().unwrap_or_default()
    })
}

/// Lets the center of a symmetric shape be exactly its middle.
fn without_noise(offset: Vec2) -> Vec2 {
    let clean = |part: Fx| if part.abs() < Fx::ratio(1, 1 << 20) { Fx::ZERO } else { part };
    Vec2::new(clean(offset.x), clean(offset.y))
}
