//! Sleep. An island is a set of dynamic bodies that contacts and joints connect. It sleeps when all
//! of it has been still for a while, and wakes as a whole.
//!
//! Islands are found afresh when they are needed, so all that is saved is which bodies sleep.

use dacapo_sim::{Fx, Vec2};

use super::meeting::meetings;
use super::scene::Scene;
use crate::body::Kind;
use crate::geometry::real::Real;
use crate::geometry::vector::Vector;
use crate::solver::contacts::Encounter;
use crate::solver::islands::Islands;
use crate::world::World;

/// Half a second.
const STILL_TICKS_TO_SLEEP: u8 = 30;

/// Wakes each island that something awake is about to touch, or that has lost a support.
/// Returns whether there was any.
pub fn wake(islands: &mut Islands, world: &mut World, scene: &Scene, pairs: &[(u32, u32)]) -> bool {
    let is_sleeper = |row: usize| scene.bodies[row].is_sleeper();
    if !(0..scene.bodies.len()).any(is_sleeper) {
        return false;
    }
    islands.reset(scene.bodies.len());
    let touches = world.contacts.iter().filter(|touch| touch.is_solid());
    let touched = touches.map(|touch| [touch.first, touch.second].map(|id| scene.row(id.entity)));
    let jointed = scene.joint_rows.iter().map(|rows| rows.map(|row| Some(row as usize)));
    for rows in touched.chain(jointed) {
        let stirs = |row: Option<usize>| row.is_none_or(|row| scene.bodies[row].is_awake);
        match rows.map(|row| row.filter(|&row| is_sleeper(row))) {
            [Some(first), Some(second)] => islands.join(first, second),
            [Some(sleeper), None] if stirs(rows[1]) => islands.mark(sleeper),
            [None, Some(sleeper)] if stirs(rows[0]) => islands.mark(sleeper),
            _ => {}
        }
    }
    for &pair in pairs {
        let proxies = scene.proxies_of(pair);
        let sleeper = proxies.iter().map(|proxy| proxy.row as usize).find(|&row| is_sleeper(row));
        if let Some(sleeper) = sleeper.filter(|_| !proxies.iter().any(|proxy| proxy.is_sensor)) {
            meetings(world, scene, proxies, |_, _| islands.mark(sleeper));
        }
    }

    let mut has_woken = false;
    for (row, body) in world.bodies.values_mut().enumerate() {
        if is_sleeper(row) && islands.is_marked(row) {
            body.wake();
            has_woken = true;
        }
    }
    has_woken
}

/// Counts how long each body has been still, and puts to sleep the islands that have earned it.
pub fn fall_asleep(
    islands: &mut Islands,
    world: &mut World,
    scene: &Scene,
    encounters: &[Encounter],
) {
    let sleep_speed = world.settings.sleep_speed();
    let mut is_any_drowsy = false;
    for (body, placed) in world.bodies.values_mut().zip(&scene.bodies) {
        match body.kind {
            Kind::Static | Kind::Kinematic => {
                body.is_awake = body.velocity() != Vec2::ZERO || body.spin != Fx::ZERO;
            }
            Kind::Dynamic if placed.is_awake && world.settings.allows_sleep => {
                let rim_speed = Real::of(body.spin.abs()) * Real::TAU * Real::of(body.mass.reach);
                let speed = Vector::of(body.velocity()).rough_length() + rim_speed;
                // A body that is being pushed out of an overlap moves without any velocity.
                let moved = Vector::of(body.position()) - placed.pose.origin;
                let is_still = speed.max(moved.rough_length() * 30) < sleep_speed;
                body.still_ticks = if is_still { body.still_ticks.saturating_add(1) } else { 0 };
                is_any_drowsy |= body.still_ticks >= STILL_TICKS_TO_SLEEP;
            }
            Kind::Dynamic | Kind::Character => {}
        }
    }
    if !is_any_drowsy {
        return;
    }

    islands.reset(scene.bodies.len());
    let bodies = world.bodies.values();
    let touched = encounters.iter().map(|encounter| encounter.pair.rows);
    for rows in touched.chain(scene.joint_rows.iter().copied()) {
        let [first, second] = rows.map(|row| row as usize);
        if bodies[first].is_awake && bodies[second].is_awake {
            islands.join(first, second);
        }
    }
    for (link, rows) in world.joints.iter().zip(&scene.joint_rows) {
        if link.joint.motor.is_some_and(|motor| motor.speed != Fx::ZERO) {
            rows.iter().for_each(|&row| islands.mark(row as usize));
        }
    }
    for (row, body) in bodies.iter().enumerate() {
        if body.kind != Kind::Dynamic || body.still_ticks < STILL_TICKS_TO_SLEEP {
            islands.mark(row);
        }
    }
    for (row, body) in world.bodies.values_mut().enumerate() {
        if !islands.is_marked(row) {
            body.is_awake = false;
            (body.motion.velocity, body.spin) = (Vec2::ZERO, Fx::ZERO);
        }
    }
}
