//! `Physics`: a world of bodies and joints, as one field of a game's state.

use core::ops::{Index, IndexMut};

use dacapo_sim::state::{DecodeError, Decoder, EditError, Order, Room, Sink, Tree};
use dacapo_sim::{Command, Entities, Entity, Fx, State, Tween, Vec2, fx};

use crate::body::RigidBody;
use crate::contact::{Contact, Touch};
use crate::error::PhysicsError;
use crate::geometry::shape::Shape;
use crate::joint::{Joint, JointId, Link};
use crate::limits::{METER_MAX, SUBSTEPS_MAX};
use crate::settings::Settings;
use crate::solver::joints::linear_load;
use crate::solver::units::Units;
use crate::step::Workspace;
use crate::world::World;

/// A world of bodies and joints. Make it a field of your game, and call [`step`](Self::step) from
/// one system. It saves, hashes, compares and rolls back as any field does.
///
/// Each body belongs to an entity, and goes when that is despawned, with its joints.
///
/// ```
/// use dacapo_physics::{Physics, RigidBody, Shape};
/// use dacapo_sim::{Entities, Rect, fx, vec2};
///
/// // Gravity is 600 units a second each second, and a meter is 32 units.
/// let mut physics = Physics::new(vec2(0, 600), fx(32));
/// let mut entities = Entities::new();
/// let (ground, ball) = (entities.spawn()?, entities.spawn()?);
/// let floor = Shape::rect(Rect::new(0, 0, 480, 20));
/// physics.add(&entities, ground, RigidBody::fixed(vec2(0, 250)).with(floor))?;
/// physics.add(&entities, ball, RigidBody::dynamic(vec2(240, 50)).with(Shape::circle(fx(8))))?;
///
/// for _ in 0..120 {
///     physics.step();
/// }
/// assert_eq!(physics[ball].position().y.round(), 242);
/// assert!(physics[ball].is_asleep());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Physics {
    pub(crate) world: World,
    workspace: Workspace,
}

/// Setting up, and stepping.
impl Physics {
    /// An empty world. `meter` says how many of your units are a meter, from 1 to 256: choose it so
    /// that a person or a crate is about one. All tolerances and [limits](crate::limits) follow it.
    pub fn new(gravity: Vec2, meter: Fx) -> Self {
        let meter = meter.clamp(Fx::ONE, METER_MAX);
        Self::of(World::new(Settings { gravity, meter, substeps: 4, allows_sleep: true }))
    }

    fn of(world: World) -> Self {
        Self { world, workspace: Workspace::default() }
    }

    /// The same, solving each tick in this many parts, from 1 to 16, and not in 4. More make stacks
    /// and joints stiffer, and take longer.
    pub fn with_substeps(mut self, substeps: u8) -> Self {
        self.world.settings.substeps = substeps.clamp(1, SUBSTEPS_MAX);
        self
    }

    /// The same, with bodies that never fall asleep.
    pub fn without_sleep(mut self) -> Self {
        self.world.settings.allows_sleep = false;
        self
    }

    /// How many units are a meter.
    pub fn meter(&self) -> Fx {
        self.world.settings.meter
    }

    /// In units a second each second.
    pub fn gravity(&self) -> Vec2 {
        self.world.settings.gravity
    }

    /// Changes gravity, which wakes everything.
    pub fn set_gravity(&mut self, gravity: Vec2) {
        if core::mem::replace(&mut self.world.settings.gravity, gravity) != gravity {
            self.world.bodies.values_mut().for_each(RigidBody::wake);
        }
    }

    /// Moves everything on by one tick.
    pub fn step(&mut self) {
        self.workspace.step(&mut self.world);
    }
}

/// Bodies.
impl Physics {
    /// Gives an entity a body. If it has one, this takes that one's place, and keeps its joints.
    pub fn add(
        &mut self,
        entities: &Entities,
        entity: Entity,
        mut body: RigidBody,
    ) -> Result<(), PhysicsError> {
        body.finish(self.meter())?;
        if !entities.contains(entity) {
            return Err(PhysicsError::DeadEntity(entity));
        }
        match self.get_mut(entity) {
            Some(old) => old.give_way_to(body),
            None => _ = self.world.bodies.insert(entities, entity, body),
        }
        Ok(())
    }

    /// Gives one of a body's colliders another shape, as when a character crouches. All else about
    /// the body stays, such as the floor that it stands on.
    pub fn set_shape(
        &mut self,
        entity: Entity,
        collider: u16,
        shape: Shape,
    ) -> Result<(), PhysicsError> {
        let meter = self.meter();
        let reshape = |body: &mut RigidBody| {
            let changed = body.colliders.get_mut(usize::from(collider));
            changed.ok_or(PhysicsError::NoCollider(collider))?.set_shape(&shape);
            body.finish(meter)
        };
        // It is tried on a copy, so that a refusal changes nothing. The body itself keeps its memory.
        let body = self.get_mut(entity).ok_or(PhysicsError::NoBody(entity))?;
        reshape(&mut body.clone())?;
        reshape(body)
    }

    /// Takes an entity's body out of the world, and removes its joints. The entity lives on. It returns
    /// whether there was a body. To add the same one again later, keep a clone of it.
    pub fn remove(&mut self, entity: Entity) -> bool {
        let has_body = self.get(entity).is_some();
        if has_body {
            // A store keeps what is despawned for a few steps, so a rollback has nothing to allocate.
            self.obey(Order::Apply(&[Command::Despawn { entity }]));
            self.world.drop_broken_joints();
        }
        has_body
    }

    /// An entity's body. `physics[entity]` is the same, for one that is known to have a body.
    pub fn get(&self, entity: Entity) -> Option<&RigidBody> {
        self.world.bodies.get(entity)
    }

    /// An entity's body, to change.
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut RigidBody> {
        self.world.bodies.get_mut(entity)
    }

    /// Every body, in an order that the state decides.
    pub fn bodies(&self) -> impl Iterator<Item = (Entity, &RigidBody)> {
        self.world.bodies.iter()
    }

    /// The contacts that began, went on or ended in the last step. Each pair of colliders comes once.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.world.contacts.chunk_by(|a, b| a.pair() == b.pair()).filter_map(Contact::of)
    }

    /// Those of one entity, each from that entity's side.
    pub fn contacts_of(&self, entity: Entity) -> impl Iterator<Item = Contact> {
        let has =
            move |touch: &Touch| touch.first.entity == entity || touch.second.entity == entity;
        let pairs = self.world.contacts.chunk_by(|a, b| a.pair() == b.pair());
        let own = pairs.filter(move |touches| has(&touches[0])).filter_map(Contact::of);
        own.map(move |contact| if contact.entity == entity { contact } else { contact.flipped() })
    }
}

/// Joints.
impl Physics {
    /// Joins two bodies as they now lie.
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId, PhysicsError> {
        let [first, second] =
            joint.entities().map(|it| self.get(it).ok_or(PhysicsError::NoBody(it)));
        if joint.first == joint.second {
            return Err(PhysicsError::SameBody);
        }
        let id = JointId(self.world.joints_added);
        let link = Link::new(id, joint, [first?, second?]);
        self.world.joints.push(link);
        self.world.joints_added = self.world.joints_added.saturating_add(1);
        self.wake_ends(joint);
        Ok(id)
    }

    /// Takes a joint out of the world, unless it has gone already.
    pub fn remove_joint(&mut self, id: JointId) -> Option<Joint> {
        let joint = self.world.joints.remove(self.world.find_joint(id)?).joint;
        self.wake_ends(joint);
        Some(joint)
    }

    /// A joint, unless it or one of its bodies has gone.
    pub fn joint(&self, id: JointId) -> Option<&Joint> {
        Some(&self.world.joints[self.world.find_joint(id)?].joint)
    }

    /// A joint, to change its limits, motor or spring. This wakes its bodies.
    pub fn joint_mut(&mut self, id: JointId) -> Option<&mut Joint> {
        let index = self.world.find_joint(id)?;
        self.wake_ends(self.world.joints[index].joint);
        Some(&mut self.world.joints[index].joint)
    }

    /// Where a joint now holds its first body and its second.
    pub fn joint_anchors(&self, id: JointId) -> Option<[Vec2; 2]> {
        self.link(id).map(|(link, bodies)| link.anchors(bodies))
    }

    /// A joint's [position](Joint): a length, or turns from -1/2 to 1/2.
    pub fn joint_position(&self, id: JointId) -> Option<Fx> {
        self.link(id).map(|(link, bodies)| link.position(bodies))
    }

    /// How hard a joint pulled or pushed at the end of the last step. To let a joint break, remove
    /// it when this is too great.
    pub fn joint_force(&self, id: JointId) -> Option<Fx> {
        let (link, bodies) = self.link(id)?;
        let masses = bodies.into_iter().map(RigidBody::mass).filter(|&mass| mass > Fx::ZERO);
        let units = Units::new(&self.world.settings);
        Some(
            units.velocity(linear_load(link)).fx() * masses.min().unwrap_or_default() * units.hertz,
        )
    }

    fn link(&self, id: JointId) -> Option<(&Link, [&RigidBody; 2])> {
        let link = &self.world.joints[self.world.find_joint(id)?];
        Some((link, self.world.bodies_of(link)?))
    }

    fn wake_ends(&mut self, joint: Joint) {
        for entity in joint.entities() {
            self.get_mut(entity)
                .filter(|body| body.kind.has_mass())
                .into_iter()
                .for_each(RigidBody::wake);
        }
    }
}

/// No gravity, and 32 units to the meter.
impl Default for Physics {
    fn default() -> Self {
        Self::new(Vec2::ZERO, fx(32))
    }
}

impl Clone for Physics {
    fn clone(&self) -> Self {
        Self::of(self.world.clone())
    }
}

/// Panics if the entity has no body.
impl Index<Entity> for Physics {
    type Output = RigidBody;

    fn index(&self, entity: Entity) -> &RigidBody {
        &self.world.bodies[entity]
    }
}

impl IndexMut<Entity> for Physics {
    fn index_mut(&mut self, entity: Entity) -> &mut RigidBody {
        &mut self.world.bodies[entity]
    }
}

impl Tween for Physics {
    fn tween(&mut self, before: &Self, fraction: Fx) {
        self.world.bodies.tween(&before.world.bodies, fraction);
    }
}

impl State for Physics {
    fn encode(&self, out: &mut impl Sink) {
        self.world.encode(out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        World::decode(from).map(Self::of)
    }

    fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
        self.world.decode_in_place(from)
    }

    fn inspect(&self) -> Tree {
        self.world.inspect()
    }

    fn inspect_within(&self, room: &mut Room) -> Tree {
        self.world.inspect_within(room)
    }

    fn edit(&mut self, path: &[&str], value: &str) -> Result<(), EditError> {
        self.world.edit(path, value)?;
        self.world.bodies.values_mut().for_each(RigidBody::wake);
        Ok(())
    }

    fn obey(&mut self, order: Order<'_>) {
        if matches!(order, Order::BeginStep | Order::Apply(_)) {
            self.world.bodies.obey(order);
        }
    }
}
