//! The last guard against passing through a wall.
//!
//! Contacts foresee where a body's own velocity takes it. But a body can be struck within the tick,
//! or be driven into a wall by one far heavier. So the middle of such a body is swept along the way
//! that it really went, and the body is put back to where that met a static or kinematic shape.

use alloc::vec::Vec;

use dacapo_sim::TICKS_PER_SECOND;

use super::meeting::platform_holds;
use super::scene::{Proxy, Scene};
use crate::body::Kind;
use crate::geometry::cast::cast;
use crate::geometry::hull::Piece;
use crate::geometry::real::Real;
use crate::geometry::separation::separation;
use crate::geometry::vector::{self, Vector};
use crate::solver::contacts::Encounter;
use crate::world::World;

pub fn stop_at_walls(world: &mut World, scene: &Scene, encounters: &[Encounter]) {
    let is_solid = |proxy: &&Proxy| !proxy.is_sensor;
    let walls: Vec<&Proxy> =
        scene.proxies.iter().filter(is_solid).filter(|proxy| !proxy.kind.has_mass()).collect();
    let mut is_pushed: Vec<bool> =
        scene.bodies.iter().map(|body| body.joint_reach.is_some()).collect();
    for row in encounters.iter().flat_map(|encounter| encounter.pair.rows) {
        is_pushed[row as usize] = true;
    }

    for proxy in scene.proxies.iter().filter(is_solid) {
        let (row, placed) = (proxy.row as usize, scene.body_of(proxy));
        if placed.kind != Kind::Dynamic || !placed.is_awake {
            continue;
        }
        let body = &world.bodies.values()[row];
        let moved = Vector::of(body.position()) - placed.pose.origin;
        let unforeseen = if is_pushed[row] { moved } else { moved - placed.drift };
        if unforeseen.rough_length() > world.settings.slop()
            && let Some(time) = first_wall(world, scene, proxy, &walls)
        {
            let gravity = world.settings.gravity;
            let body = &mut world.bodies[placed.entity];
            body.motion.position = (placed.pose.origin + moved * time).vec2();
            // It has not fallen for the rest of the tick.
            let unspent = (Real::ONE - time).fx() / TICKS_PER_SECOND as i32;
            body.motion.velocity -= body.acceleration(gravity) * unspent;
        }
    }
}

/// The part of its way after which the middle of a collider met one of the `walls`.
fn first_wall(world: &World, scene: &Scene, proxy: &Proxy, walls: &[&Proxy]) -> Option<Real> {
    let bodies = world.bodies.values();
    let shape = proxy.collider(world).shape();
    let start = scene.body_of(proxy).pose.to_world(shape.center());
    let path = vector::swept(
        vector::bounds([start], Real::ZERO),
        Vector::of(bodies[proxy.row as usize].position()) - scene.body_of(proxy).pose.origin,
    );
    let mut walls = walls
        .iter()
        .filter(|wall| wall.bounds.touches(path) && wall.filter.meets(&proxy.filter))
        .peekable();
    walls.peek()?;

    let end = bodies[proxy.row as usize].pose().to_world(shape.center());
    let core = shape.inner_radius().half().half();
    let mut earliest = None;
    for wall in walls.filter(|wall| !scene.is_kept_apart([wall.row, proxy.row])) {
        let wall_pose = scene.body_of(wall).pose;
        // The end of its way, as the wall would see it if the wall had stayed where it was.
        let end = wall_pose.to_world(bodies[wall.row as usize].pose().to_local(end));
        let area = vector::bounds([start, end], core);
        wall.collider(world).shape().pieces_near(wall_pose, area, |_, piece| {
            let (hull, middle) = (piece.hull(), Piece::point(start));
            let gap = separation(&hull.two_sided(), &middle.hull(), Vector::ZERO).gap;
            if gap <= Real::ZERO || hull.faces_away_from(start) {
                return;
            }
            // One that is nearer than that already may go half of the rest of the way.
            let middle =
                crate::geometry::hull::Hull { radius: core.min(gap.half()), ..middle.hull() };
            let Some(impact) = cast(&hull, &middle, end - start, Real::ZERO) else { return };
            let top = Vector::UP.rotated(wall_pose.rotation);
            let clearance = gap - shape.inner_radius();
            let slop = world.settings.slop();
            if !wall.is_one_way
                || platform_holds(top, impact.separation.normal, clearance, slop, false)
            {
                earliest = Some(impact.time.min(earliest.unwrap_or(Real::ONE)));
            }
        });
    }
    earliest
}
