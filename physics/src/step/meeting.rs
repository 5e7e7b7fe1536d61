//! Whether, and where, two colliders will meet in this tick.
//!
//! A contact is made before its bodies touch, and lets them close the gap and no more. For a fast
//! body it is measured where the body will arrive. So no speed takes a body through another, and a
//! near miss stays a miss.

use super::scene::{Proxy, Scene};
use crate::geometry::cast::cast;
use crate::geometry::hull::Hull;
use crate::geometry::manifold::{Manifold, smoothed};
use crate::geometry::real::Real;
use crate::geometry::separation::separation;
use crate::geometry::vector::{self, Vector};
use crate::world::World;

#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// Its gaps are those at the start of the tick.
    pub manifold: Manifold,
    /// How far the first body and the second were moved to find its points.
    pub shifts: [Vector; 2],
    /// The part of the tick that passes before they meet.
    pub time: Real,
}

/// Calls `each` with every segment's number and meeting, or with that of two convex colliders.
#[inline]
pub fn meetings(
    world: &World,
    scene: &Scene,
    proxies @ [first, second]: [&Proxy; 2],
    mut each: impl FnMut(u32, Meeting),
) {
    let drift = scene.body_of(second).drift - scene.body_of(first).drift;
    let margin = world.settings.margin() + first.swing + second.swing;
    let (chain, hull) = match (scene.hull(first), scene.hull(second)) {
        (Some(first), Some(second)) => {
            return meet(&first, &second, drift, margin).into_iter().for_each(|it| each(0, it));
        }
        (None, Some(hull)) => (0, hull),
        (Some(hull), None) => (1, hull),
        (None, None) => return,
    };
    let drift = if chain == 0 { drift } else { -drift };
    let convex = proxies[1 - chain];
    let center = scene.body_of(convex).pose.to_world(convex.collider(world).shape().center());
    let area = vector::swept(hull.bounds().grown(margin.fx()), drift);
    let pose = scene.body_of(proxies[chain]).pose;
    proxies[chain].collider(world).shape().pieces_near(pose, area, |index, segment| {
        if !segment.hull().faces_away_from(center)
            && let Some(mut meeting) = meet(&segment.hull(), &hull, drift, margin)
        {
            if chain == 1 {
                meeting.manifold.flip();
                meeting.shifts.reverse();
            }
            each(index, meeting);
        }
    });
}

#[inline]
fn meet(first: &Hull, second: &Hull, drift: Vector, margin: Real) -> Option<Meeting> {
    let mut found = separation(first, second, Vector::ZERO);
    let (mut time, mut shift) = (Real::ZERO, Vector::ZERO);
    if found.gap > margin {
        if found.gap + drift.dot(found.normal) > margin {
            return None;
        }
        time = cast(first, second, drift, margin).map_or(Real::ONE, |impact| impact.time);
        shift = drift * time;
        found = separation(first, second, shift);
        if found.gap > margin + margin.half() {
            return None;
        }
    }
    let found = smoothed(first, second, shift, found)?;
    let closing = (-drift.dot(found.normal)).max(Real::ZERO);
    let mut manifold = Manifold::new(first, second, shift, found, margin + closing);
    for point in manifold.points_mut() {
        point.gap -= shift.dot(found.normal);
    }
    (!manifold.points().is_empty()).then_some(Meeting {
        manifold,
        shifts: [Vector::ZERO, shift],
        time,
    })
}

/// Whether a one-way platform holds what meets it. The `normal` points out of the platform.
///
/// It holds what comes from above, and what it held in the last tick, however deep that has sunk.
pub fn platform_holds(top: Vector, normal: Vector, gap: Real, slop: Real, held: bool) -> bool {
    normal.dot(top) > Real::ONE.half() && (held || gap > -slop * 4)
}
