//! A character's two lives within a tick.
//!
//! To the solver it is an upright dynamic body, so it pushes crates, weighs on bridges and is
//! knocked about, all by its true mass. But the solver does not move it. The mover does, exactly,
//! once all else has moved: by the character's own velocity if no body has pushed it, and otherwise
//! by what the solver found.

use alloc::vec::Vec;

use dacapo_sim::{Entity, Fx, TICKS_PER_SECOND, Vec2};

use super::meeting::Meeting;
use super::scene::{Placed, Proxy, Scene};
use crate::body::{Kind, RigidBody};
use crate::geometry::real::Real;
use crate::geometry::vector::{self, Vector};
use crate::limits;
use crate::mover::obstacle::{Obstacle, Solidity};
use crate::mover::stance::Stance;
use crate::mover::{Mover, Plan};
use crate::solver::Solver;
use crate::world::World;

/// What a contact is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The floor that it stands on, or a step that it can walk up.
    Footing,
    /// A floor that it comes down on.
    Landing,
    /// A body that it carries on its head.
    Load,
    /// Anything else.
    Bump,
}

/// Lifts off their floors the characters who jump, and those whose floor has gone.
pub fn take_off(world: &mut World) {
    for entity in walkers(world) {
        let body = &world.bodies[entity];
        let Some(character) = body.character().filter(|it| it.floor.is_some()) else { continue };
        let up = Stance::of(character).up.vec2();
        let is_jumping = body.velocity().dot(up) > Real::TINY.fx();
        let has_floor =
            character.floor.is_some_and(|floor| world.bodies.get(floor.entity).is_some());
        if is_jumping || character.is_dropping || !has_floor {
            // A sinking floor takes nothing from a jump.
            let of_floor = world.floor_velocity(body);
            let sinking = if is_jumping { of_floor.dot(up).min(Fx::ZERO) } else { Fx::ZERO };
            let body = &mut world.bodies[entity];
            body.motion.velocity += of_floor - up * sinking;
            body.character.iter_mut().for_each(|character| character.floor = None);
        }
    }
}

/// Makes a floor push a character straight up, so that the solver does not slide it down a slope or
/// stop it at a step. The character is on this `side` of the meeting.
pub fn adapt_contact(
    world: &World,
    own: &Proxy,
    other: &Proxy,
    side: usize,
    meeting: &mut Meeting,
) -> Role {
    let body = &world.bodies.values()[own.row as usize];
    let (Some(character), Some(hull)) =
        (body.character(), own.collider(world).shape().placed(body.pose()))
    else {
        return Role::Bump;
    };
    let stance = Stance::of(character);
    let sense = Real::ONE * if side == 0 { -1 } else { 1 };
    let manifold = &mut meeting.manifold;
    let outward = manifold.normal * sense;
    let is_low = |point: Vector| {
        let height = hull.hull().extent(-stance.up, point - meeting.shifts[side]);
        height <= stance.step_height + world.settings.slop()
    };
    let is_step = character.floor.is_some()
        && !other.kind.has_mass()
        && manifold.points().iter().all(|point| is_low(point.position));
    if !is_step && !stance.can_stand_on(outward) {
        let is_overhead = other.kind.has_mass() && stance.can_stand_on(-outward);
        return if is_overhead { Role::Load } else { Role::Bump };
    }
    manifold.normal = stance.up * sense;
    if !other.kind.has_mass() {
        manifold.points_mut().iter_mut().for_each(|point| point.gap = point.gap.max(Real::ZERO));
    }
    if character.floor.is_some() { Role::Footing } else { Role::Landing }
}

/// Moves each character. `jostled` has the contacts through which bodies may have pushed them.
pub fn walk(
    world: &mut World,
    scene: &Scene,
    solver: &Solver,
    jostled: &[(u32, usize)],
    obstacles: &mut Vec<Obstacle>,
) {
    // The lowest goes first, so that whoever stands on its head is carried along.
    let mut walkers = walkers(world);
    walkers.sort_by_key(|&entity| core::cmp::Reverse(world.bodies[entity].position().y));
    for entity in walkers {
        let Some(row) = scene.row(entity) else { continue };
        let is_pushed = |&(own, place): &(u32, usize)| {
            own as usize == row && world.contacts[place].impulse > Fx::ZERO
        };
        let is_jostled = scene.bodies[row].joint_reach.is_some() || jostled.iter().any(is_pushed);
        let plan = plan(world, scene, row, solver, is_jostled);
        follow(world, scene, entity, plan, obstacles);
    }
}

fn walkers(world: &World) -> Vec<Entity> {
    let bodies = world.bodies.iter();
    bodies.filter(|(_, body)| body.kind == Kind::Character).map(|(entity, _)| entity).collect()
}

/// How the character in this `row` would move if no wall were in its way.
fn plan(world: &World, scene: &Scene, row: usize, solver: &Solver, is_jostled: bool) -> Plan {
    const TICKS: i32 = TICKS_PER_SECOND as i32;
    let (body, placed) = (&world.bodies.values()[row], &scene.bodies[row]);
    let of_floor = placed.velocity.vec2() - body.velocity();
    let solved = solver.bodies.velocity(row).vec2();
    let (velocity, motion) = if is_jostled {
        (solved - of_floor, solver.bodies.displacement(row).vec2() - of_floor / TICKS)
    } else {
        let kept = Fx::ONE / (Fx::ONE + body.damping.max(Fx::ZERO) / TICKS);
        let velocity = (body.velocity() + body.acceleration(world.settings.gravity) / TICKS) * kept;
        let velocity = velocity.limited(world.settings.speed_max().fx());
        (velocity, (body.velocity() + velocity) / (2 * TICKS))
    };
    let mut plan = Plan { velocity: Vector::of(velocity), motion: Vector::of(motion), floor: None };

    let Some(character) = body.character() else { return plan };
    let Some(floor) = character.floor else { return plan };
    let Some(floor_row) = scene.row(floor.entity) else { return plan };
    let (ground, before) = (&world.bodies.values()[floor_row], &scene.bodies[floor_row]);
    // A seesaw that stops short, or a blow from below, throws it into the air.
    let rising = Stance::of(character).up.dot(Vector::of(solved - ground.velocity_at(floor.point)));
    if (is_jostled || ground.kind == Kind::Dynamic) && rising > world.settings.push_speed() {
        plan.velocity = Vector::of(solved);
        plan.motion = solver.bodies.displacement(row);
    } else {
        plan.floor = Some((floor, displacement(ground, before, Vector::of(floor.point))));
    }
    plan
}

/// How far the part of a body that was at `point` has moved in this tick.
fn displacement(body: &RigidBody, before: &Placed, point: Vector) -> Vector {
    let local = before.pose.to_local(point);
    body.pose().to_world(local) - before.pose.to_world(local)
}

fn follow(
    world: &mut World,
    scene: &Scene,
    entity: Entity,
    plan: Plan,
    obstacles: &mut Vec<Obstacle>,
) {
    let body = &world.bodies[entity];
    let (Some(character), Some(collider)) = (body.character(), body.solids().next()) else {
        return;
    };
    let Some(piece) = collider.shape().placed(body.pose()) else { return };
    let center = body.pose().to_world(collider.shape().center());
    let stance = Stance::of(character);
    let mut mover = Mover::new(piece, center, stance, world.settings.slop());

    let filter = collider.filter(entity);
    let area = vector::swept(piece.hull().bounds(), plan.carry());
    let area = area.grown((stance.reach(plan.motion) + Real::of(body.mass.reach)).fx());
    obstacles.clear();
    world.pieces_near(
        area,
        |id, other| !other.is_sensor && filter.meets(&other.filter(id.entity)),
        |found| {
            let rows =
                [entity, found.id.entity].map(|entity| scene.row(entity).unwrap_or_default());
            let moved = displacement(found.body, &scene.bodies[rows[1]], center);
            let solidity = match (found.body.kind.has_mass(), found.collider.is_one_way) {
                (_, true) if character.is_dropping || mover.was_inside(found.piece, moved) => {
                    return;
                }
                (true, _) => Solidity::Loose,
                (false, true) => Solidity::OneWay(Vector::UP.rotated(found.body.pose().rotation)),
                (false, false) => Solidity::Solid,
            };
            if !scene.is_kept_apart(rows.map(|row| row as u32)) {
                obstacles.push(Obstacle {
                    entity: found.id.entity,
                    piece: *found.piece,
                    solidity,
                    moved,
                });
            }
        },
    );

    let of_old_floor = world.floor_velocity(body);
    mover.walk(obstacles, &plan, character.is_dropping);
    // A velocity is measured against the floor while there is one. But the wobble of a loose floor
    // at the moment of landing must not set the character sliding.
    let change = match (plan.floor, mover.floor) {
        (Some(_), None) => of_old_floor,
        (None, Some(floor)) if world.bodies[floor.entity].kind == Kind::Kinematic => {
            let of_floor = world.bodies[floor.entity].velocity_at(floor.point);
            -Vector::of(of_floor).without(stance.up).vec2()
        }
        _ => Vec2::ZERO,
    };

    let body = &mut world.bodies[entity];
    body.motion.position = limits::within_world(body.position() + mover.offset.vec2());
    body.motion.velocity = mover.velocity.vec2() + change;
    (body.force, body.torque) = (Vec2::ZERO, Fx::ZERO);
    if let Some(character) = &mut body.character {
        character.floor = mover.floor;
        character.wall = mover.wall;
        character.ceiling = mover.ceiling;
        character.is_crushed = mover.is_crushed;
        character.is_dropping = false;
    }
}
