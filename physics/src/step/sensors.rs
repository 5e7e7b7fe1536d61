//! Tests the sensors, once everything has moved.

use super::scene::Scene;
use crate::geometry::cast::cast;
use crate::geometry::manifold::meeting_point;
use crate::geometry::real::Real;
use crate::geometry::vector::{self, Vector};
use crate::world::World;

/// `sensed` has the place of each pair's contact, and the pair's places among the proxies.
pub fn sense(world: &mut World, scene: &Scene, sensed: &[(usize, (u32, u32))]) {
    for &(place, pair) in sensed {
        let mut touch = world.contacts[place];
        let mut proxies = scene.proxies_of(pair);
        let is_flipped = scene.hull(proxies[1]).is_none();
        if is_flipped {
            proxies.reverse();
        }
        let poses = proxies.map(|proxy| world.bodies.values()[proxy.row as usize].pose());
        let [shape, convex] = proxies.map(|proxy| proxy.collider(world).shape());
        let Some(convex) = convex.placed(poses[1]) else { continue };

        // Looking back along its way finds what passed right through within the tick.
        let moved =
            [0, 1].map(|side| poses[side].origin - scene.body_of(proxies[side]).pose.origin);
        let back = if touch.was_touching { Vector::ZERO } else { moved[0] - moved[1] };
        let area = vector::swept(convex.hull().bounds(), back);
        shape.pieces_near(poses[0], area, |_, piece| {
            let (hull, convex) = (piece.hull(), convex.hull());
            if let Some(impact) = cast(&hull, &convex, back, Real::ZERO) {
                let normal = impact.separation.normal;
                touch.is_touching = true;
                touch.normal = if is_flipped { -normal } else { normal }.vec2();
                touch.point =
                    meeting_point(&hull, &convex, back * impact.time, impact.separation).vec2();
            }
        });
        world.contacts[place] = touch;
    }
}
