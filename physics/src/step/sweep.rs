//! The last guard against passing through a wall.
//!
//! Contacts foresee where a body's own velocity takes it. But a body can be struck within the tick,
//! or be driven into a wall by one far heavier. So the middle of each shape is swept along the way
//! that it really went, and its body is put back to where that met a static or kinematic shape.

use alloc::vec::Vec;

use dacapo_sim::{TICKS_PER_SECOND, Tween};

use super::meeting::platform_holds;
use super::scene::{Proxy, Scene};
use crate::body::Kind;
use crate::geometry::cast::cast;
use crate::geometry::hull::{Hull, Piece};
use crate::geometry::real::Real;
use crate::geometry::separation::separation;
use crate::geometry::vector::{self, Vector};
use crate::world::World;

/// An acceleration over this is how far it carries a body in a tick.
const FALL_DIVISOR: i32 = 5760;

/// `pairs` are those that the tick foresaw.
pub fn stop_at_walls(world: &mut World, scene: &Scene, pairs: &[(u32, u32)]) {
    let is_wall = |proxy: &Proxy| !proxy.is_sensor && !proxy.kind.has_mass();
    let is_loose =
        |proxy: &Proxy| !proxy.is_sensor && proxy.kind == Kind::Dynamic && proxy.is_awake;
    let mut stops: Vec<(u32, Real)> = Vec::new();
    let mut sweep = |loose: &Proxy, wall: &Proxy| {
        stops.extend(time_of_impact(world, scene, loose, wall).map(|time| (loose.row, time)));
    };
    for &pair in pairs {
        match scene.proxies_of(pair) {
            [wall, loose] | [loose, wall] if is_wall(wall) && is_loose(loose) => sweep(loose, wall),
            _ => {}
        }
    }

    // A body that has left the way that was foreseen may have met any wall.
    let mut walls = None;
    for loose in scene.proxies.iter().filter(|proxy| is_loose(proxy)) {
        let placed = scene.body_of(loose);
        let body = &world.bodies.values()[loose.row as usize];
        let astray = Vector::of(body.position()) - placed.pose.origin - placed.drift;
        let fallen = Vector::of(world.settings.gravity * body.gravity_scale / FALL_DIVISOR);
        if (astray - fallen).rough_length() > world.settings.slop() * 2 {
            let path = vector::swept(loose.bounds, astray);
            let all = || scene.proxies.iter().filter(|proxy| is_wall(proxy)).collect::<Vec<_>>();
            let near =
                walls.get_or_insert_with(all).iter().filter(|wall| wall.bounds.touches(path));
            near.filter(|wall| wall.may_meet(loose) && !scene.is_kept_apart([wall.row, loose.row]))
                .for_each(|wall| sweep(loose, wall));
        }
    }

    stops.sort_unstable();
    stops.dedup_by_key(|(row, _)| *row);
    for (row, time) in stops {
        let (placed, gravity) = (&scene.bodies[row as usize], world.settings.gravity);
        let body = &mut world.bodies[placed.entity];
        let part = time.fx();
        body.motion.position = placed.pose.origin.vec2().lerp(body.position(), part);
        let first_angle = placed.pose.rotation.vec2().angle();
        body.angle.tween(&first_angle, part);
        // It has not fallen for the rest of the tick.
        let unspent = (Real::ONE - time).fx() / TICKS_PER_SECOND as i32;
        body.motion.velocity -= body.acceleration(gravity) * unspent;
    }
}

/// The part of its way after which the middle of a `loose` collider met a `wall`.
fn time_of_impact(world: &World, scene: &Scene, loose: &Proxy, wall: &Proxy) -> Option<Real> {
    let bodies = world.bodies.values();
    let shape = loose.collider(world).shape();
    let wall_pose = scene.body_of(wall).pose;
    let start = scene.body_of(loose).pose.to_world(shape.center());
    let mut end = bodies[loose.row as usize].pose().to_world(shape.center());
    if scene.body_of(wall).is_moving() {
        // As the wall would see it, if the wall had stayed where it was.
        end = wall_pose.to_world(bodies[wall.row as usize].pose().to_local(end));
    }

    let core = shape.inner_radius().half().half();
    let middle = Piece::point(start);
    let mut earliest = None;
    wall.collider(world).shape().pieces_near(
        wall_pose,
        vector::bounds([start, end], core),
        |_, piece| {
            let hull = piece.hull();
            let gap = separation(&hull.two_sided(), &middle.hull(), Vector::ZERO).gap;
            if gap <= Real::ZERO || hull.faces_away_from(start) {
                return;
            }
            // One that is nearer than that already may go hardly any nearer.
            let middle = Hull { radius: core.min(gap - Real(gap.0 / 64)), ..middle.hull() };
            let Some(impact) = cast(&hull, &middle, end - start, Real::ZERO) else { return };
            let (normal, top) = (impact.separation.normal, Vector::UP.rotated(wall_pose.rotation));
            let is_held = || {
                platform_holds(
                    top,
                    normal,
                    gap - shape.inner_radius(),
                    world.settings.slop(),
                    false,
                )
            };
            if (end - start).dot(normal) < Real::ZERO && (!wall.is_one_way || is_held()) {
                earliest = Some(impact.time.min(earliest.unwrap_or(Real::ONE)));
            }
        },
    );
    earliest
}
