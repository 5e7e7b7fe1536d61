//! Where everything is when a tick begins, and where it is heading.

use alloc::vec::Vec;
use core::ops::Range;

use dacapo_sim::{Entity, Fx, Rect, TICKS_PER_SECOND, Vec2};

use crate::body::{Kind, RigidBody};
use crate::collider::{Collider, Filter};
use crate::contact::ColliderId;
use crate::geometry::hull::{Corner, Hull};
use crate::geometry::real::Real;
use crate::geometry::vector::{self, Pose, Vector};
use crate::limits::{self, MASS_MAX, MASS_MIN, SPIN_MAX};
use crate::settings::Settings;
use crate::world::World;

/// The most margin, as a multiple of the usual, that a body gets for its spin.
const SWING_MAX: i32 = 16;

/// A body, in the row that it has in the world's store.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub entity: Entity,
    pub kind: Kind,
    pub is_awake: bool,
    pub pose: Pose,
    pub center: Vector,
    /// Against the world, even for a character.
    pub velocity: Vector,
    /// How far that takes it in this tick.
    pub drift: Vector,
    /// How far from its center its joints are, if it has any.
    pub joint_reach: Option<Real>,
}

/// A collider.
#[derive(Clone, Debug)]
pub struct Proxy {
    /// Round all that it may touch in this tick.
    pub bounds: Rect,
    pub row: u32,
    pub index: u16,
    pub filter: Filter,
    pub kind: Kind,
    pub is_awake: bool,
    pub is_sensor: bool,
    pub is_one_way: bool,
    pub friction: Real,
    pub restitution: Real,
    /// How far its spin may carry a point of it in this tick.
    pub swing: Real,
    radius: Real,
    /// Its part of the scene's corners. A chain has none there.
    corners: Range<u32>,
}

#[derive(Debug, Default)]
pub struct Scene {
    pub bodies: Vec<Placed>,
    /// In the order of their ids.
    pub proxies: Vec<Proxy>,
    /// The rows of each joint's bodies.
    pub joint_rows: Vec<[u32; 2]>,
    corners: Vec<Corner>,
    rows_by_slot: Vec<Option<u32>>,
    /// The pairs of bodies that a joint keeps from colliding, sorted.
    kept_apart: Vec<u64>,
}

impl Placed {
    pub fn is_moving(&self) -> bool {
        self.is_awake && self.kind != Kind::Static
    }

    pub fn is_sleeper(&self) -> bool {
        !self.is_awake && self.kind == Kind::Dynamic
    }
}

impl Proxy {
    #[inline]
    pub fn id(&self) -> ColliderId {
        ColliderId { entity: self.filter.owner, index: self.index }
    }

    #[inline]
    pub fn may_meet(&self, other: &Self) -> bool {
        let is_of_use = if self.is_sensor || other.is_sensor {
            self.kind != Kind::Static || other.kind != Kind::Static
        } else {
            self.kind.has_mass() || other.kind.has_mass()
        };
        (self.is_awake || other.is_awake) && is_of_use && self.filter.meets(&other.filter)
    }

    pub fn collider<'a>(&self, world: &'a World) -> &'a Collider {
        &world.bodies.values()[self.row as usize].colliders[usize::from(self.index)]
    }
}

impl Scene {
    pub fn place(&mut self, world: &mut World) {
        self.bodies.clear();
        self.rows_by_slot.clear();
        for (row, (entity, body)) in (0..).zip(world.bodies.iter_mut()) {
            keep_in_range(body, &world.settings);
            let pose = body.pose();
            self.bodies.push(Placed {
                entity,
                kind: body.kind,
                is_awake: body.is_awake,
                pose,
                center: pose.to_world(Vector::of(body.mass.center)),
                velocity: Vector::of(body.velocity()),
                drift: Vector::ZERO,
                joint_reach: None,
            });
            if self.rows_by_slot.len() <= slot(entity) {
                self.rows_by_slot.resize(slot(entity) + 1, None);
            }
            self.rows_by_slot[slot(entity)] = Some(row);
        }
        self.place_joints(world);

        self.proxies.clear();
        self.corners.clear();
        for slot in 0..self.rows_by_slot.len() {
            if let Some(row) = self.rows_by_slot[slot] {
                self.place_colliders(world, row);
            }
        }
    }

    fn place_joints(&mut self, world: &World) {
        self.joint_rows.clear();
        self.kept_apart.clear();
        for link in &world.joints {
            let [Some(first), Some(second)] = link.joint.entities().map(|entity| self.row(entity))
            else {
                unreachable!("joints without bodies were dropped when the step began");
            };
            let rows = [first as u32, second as u32];
            self.joint_rows.push(rows);
            if !link.joint.collides {
                self.kept_apart.push(pair_key(rows));
            }
            for (row, anchor) in [(first, link.first_anchor), (second, link.second_anchor)] {
                let lever = Vector::of(anchor) - Vector::of(world.bodies.values()[row].mass.center);
                let reach = &mut self.bodies[row].joint_reach;
                *reach = Some(lever.rough_length()).max(*reach);
            }
        }
        self.kept_apart.sort_unstable();
    }

    fn place_colliders(&mut self, world: &World, row: u32) {
        let body = &world.bodies.values()[row as usize];
        let placed = &mut self.bodies[row as usize];
        if body.kind == Kind::Character {
            let velocity = body.velocity() + world.floor_velocity(body);
            placed.velocity = Vector::of(velocity.limited(world.settings.speed_max().fx()));
        }
        placed.drift = Vector::of(placed.velocity.vec2() / TICKS_PER_SECOND as i32);
        let margin = world.settings.margin();
        let radians = Real::of(body.spin.abs()) * const { Real::lit("0.10472") };
        let swing = (radians * Real::of(body.mass.extent)).min(margin * SWING_MAX);

        for (index, collider) in (0..=u16::MAX).zip(&body.colliders) {
            let start = self.corners.len();
            let (shape, pose) = (collider.shape(), placed.pose);
            let (bounds, swing) = match shape.local_hull() {
                Some(hull) => {
                    self.corners.extend(hull.corners.iter().map(|corner| corner.placed(pose)));
                    let points = self.corners[start..].iter().map(|corner| corner.point);
                    let is_wheel =
                        matches!(&self.corners[start..], [only] if only.point == placed.center);
                    let swing = if is_wheel { Real::ZERO } else { swing };
                    (vector::bounds(points, hull.radius + margin.half() + swing), swing)
                }
                None => (shape.chain_bounds(pose).grown((margin + swing).fx()), swing),
            };
            self.proxies.push(Proxy {
                bounds: vector::swept(bounds, placed.drift),
                row,
                index,
                filter: collider.filter(placed.entity),
                kind: body.kind,
                is_awake: placed.is_awake,
                is_sensor: collider.is_sensor,
                is_one_way: collider.is_one_way,
                friction: Real::of(collider.friction).clamp(Real::ZERO, Real::ONE * 16),
                restitution: Real::of(collider.restitution).clamp(Real::ZERO, Real::ONE),
                swing,
                radius: Real::of(shape.radius()),
                corners: start as u32..self.corners.len() as u32,
            });
        }
    }

    /// Whether a joint keeps the bodies in these rows from colliding.
    #[inline]
    pub fn is_kept_apart(&self, rows: [u32; 2]) -> bool {
        !self.kept_apart.is_empty()
            && rows.iter().all(|&row| self.bodies[row as usize].joint_reach.is_some())
            && self.kept_apart.binary_search(&pair_key(rows)).is_ok()
    }

    /// The row of an entity's body, if it has one.
    #[inline]
    pub fn row(&self, entity: Entity) -> Option<usize> {
        let row = (*self.rows_by_slot.get(slot(entity))?)? as usize;
        (self.bodies[row].entity == entity).then_some(row)
    }

    #[inline]
    pub fn body_of(&self, proxy: &Proxy) -> &Placed {
        &self.bodies[proxy.row as usize]
    }

    #[inline]
    pub fn proxies_of(&self, (first, second): (u32, u32)) -> [&Proxy; 2] {
        [&self.proxies[first as usize], &self.proxies[second as usize]]
    }

    /// `None` for a chain.
    #[inline]
    pub fn hull(&self, proxy: &Proxy) -> Option<Hull<'_>> {
        let corners = &self.corners[proxy.corners.start as usize..proxy.corners.end as usize];
        (!corners.is_empty()).then_some(Hull { corners, radius: proxy.radius, neighbors: None })
    }
}

/// One number for two rows, whichever comes first.
#[inline]
fn pair_key([first, second]: [u32; 2]) -> u64 {
    u64::from(first.max(second)) << 32 | u64::from(first.min(second))
}

/// The low half of an entity's id is its slot, which no two living entities share.
#[inline]
fn slot(entity: Entity) -> usize {
    entity.id() as u32 as usize
}

/// Limits what the game has set, and wakes a body that `Step::push` has given a velocity.
fn keep_in_range(body: &mut RigidBody, settings: &Settings) {
    if !body.is_weighed {
        body.weigh(settings.meter);
        if body.kind.has_mass() {
            body.mass.kilograms = body.mass().clamp(MASS_MIN, MASS_MAX);
        }
    }
    body.motion.position = limits::within_world(body.position());
    if body.kind == Kind::Static {
        (body.motion.velocity, body.spin) = (Vec2::ZERO, Fx::ZERO);
        return;
    }
    let speed_max = settings.speed_max().fx();
    if body.velocity().x.abs() + body.velocity().y.abs() > speed_max {
        body.motion.velocity = body.velocity().limited(speed_max);
    }
    body.spin = if body.can_turn { body.spin.clamp(-SPIN_MAX, SPIN_MAX) } else { Fx::ZERO };
    let rim_speed = body.spin.abs() * Real::TAU.fx() * body.mass.reach;
    if rim_speed > speed_max {
        body.spin *= speed_max / rim_speed;
    }
    let is_moving = body.velocity() != Vec2::ZERO || body.spin != Fx::ZERO;
    let may_sleep = !body.kind.has_mass() || (body.kind == Kind::Dynamic && settings.allows_sleep);
    if !body.is_awake && (is_moving || !may_sleep) {
        body.wake();
    }
}
