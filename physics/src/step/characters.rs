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

/// Lifts off their floors the characters who jump, drop or are pulled up, and those whose floor has
/// gone.
pub fn take_off(world: &mut World) {
    for entity in walkers(world) {
        let body = &world.bodies[entity];
        let Some(character) = body.character() else { continue };
        let Some(floor) = character.floor else { continue };
        let ground = world.bodies.get(floor.entity);
        let collider = ground.and_then(|ground| ground.colliders.get(usize::from(floor.collider)));
        let is_dropping = character.is_dropping && collider.is_some_and(|it| it.is_one_way);
        let stance = Stance::of(character);
        let up = stance.up.vec2();
        let rising = body.velocity().dot(up);
        let is_jumping = rising > Real::TINY.fx();
        let is_lifted = body.acceleration(world.settings.gravity).dot(up) > Fx::ZERO;
        let is_leaving = is_jumping || is_lifted || is_dropping || collider.is_none();

        let mut added = world.floor_velocity(body);
        let walking = stance.along_floor(Vector::of(body.velocity()), Vector::of(floor.normal));
        let climbing = walking.vec2().dot(up);
        if is_jumping {
            // A sinking floor takes nothing from a jump, and a slope cannot overtake it.
            added -= up * added.dot(up).min(Fx::ZERO);
            added += if climbing >= rising { up * climbing } else { Vec2::ZERO };
        } else if is_dropping {
            added += up * climbing.min(Fx::ZERO);
        }
        let body = &mut world.bodies[entity];
        body.motion.velocity += if is_leaving { added } else { Vec2::ZERO };
        if let Some(character) = &mut body.character {
            character.is_dropping = is_dropping;
            character.floor = Some(floor).filter(|_| !is_leaving);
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
    let wall_reach = fastest_wall(scene);
    for entity in walkers {
        let Some(row) = scene.row(entity) else { continue };
        let is_pushed =
            |&(own, place): &(u32, usize)| own as usize == row && world.contacts[place].is_touching;
        let is_jostled = scene.bodies[row].joint_reach.is_some() || jostled.iter().any(is_pushed);
        let plan = plan(world, scene, row, solver, is_jostled);
        follow(world, scene, entity, plan, wall_reach, obstacles);
    }
}

/// How far a kinematic body can have gone past a character in this tick.
fn fastest_wall(scene: &Scene) -> Real {
    let walls = scene.bodies.iter().filter(|body| body.kind == Kind::Kinematic);
    walls.map(|body| body.drift.rough_length()).max().unwrap_or_default()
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
    let is_hoisted = placed.joint_reach.is_some() && rising > world.settings.sleep_speed() * 2;
    let is_thrown =
        (is_jostled || ground.kind == Kind::Dynamic) && rising > world.settings.push_speed();
    if is_hoisted || is_thrown {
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
    wall_reach: Real,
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
    let area =
        area.grown((stance.reach(plan.motion) + Real::of(body.mass.reach) + wall_reach).fx());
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
                (true, _) if mover.is_jammed_against(found.piece) => Solidity::Jammed,
                (true, _) => Solidity::Loose,
                (false, true) => Solidity::OneWay(Vector::UP.rotated(found.body.pose().rotation)),
                (false, false) => Solidity::Solid,
            };
            if !scene.is_kept_apart(rows.map(|row| row as u32)) {
                obstacles.push(Obstacle { id: found.id, piece: *found.piece, solidity, moved });
            }
        },
    );

    let of_old_floor = world.floor_velocity(body);
    mover.walk(obstacles, &plan, character.is_dropping);
    // A velocity is measured against the floor while there is one. But the wobble of a loose floor
    // at the moment of landing must not set the character sliding.
    let change = match (plan.floor, mover.floor) {
        (Some(_), None) => of_old_floor,
        (None, Some(floor)) => {
            let ground = &world.bodies[floor.entity];
            let of_floor = Vector::of(ground.velocity_at(floor.point)).without(stance.up);
            let is_wobble = ground.kind.has_mass()
                && of_floor.rough_length() < world.settings.push_speed()
                && (mover.velocity - of_floor).rough_length() > mover.velocity.rough_length();
            if is_wobble { Vec2::ZERO } else { -of_floor.vec2() }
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
