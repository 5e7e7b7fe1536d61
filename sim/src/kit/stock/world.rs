//! `World`: the registry and the stock stores.

use super::scratch::Scratch;
use super::touching::Touching;
use super::{Behaviours, Collider, Contact, Hum, Layers, Look, Terrain};
use crate::collision::{Impact, Segment, Shape};
use crate::math::Rect;
use crate::state::{Entity, State, Transient};
use crate::world::{Body, Entities, Events, Importance, SpawnError, Store};

/// Entities with the stock components. `B` is the game's enum of behaviours.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct World<B, T = ()> {
    /// The registry.
    pub entities: Entities,
    /// Where each is, and how it moves.
    pub bodies: Store<Body>,
    /// What a body collides as, and with what.
    pub colliders: Store<Collider>,
    /// How a body is drawn.
    pub looks: Store<Look>,
    /// The steady sound that a body makes.
    pub hums: Store<Hum>,
    /// What each does.
    pub behaviours: Behaviours<B>,
    /// What is solid and no entity.
    pub terrain: T,
    /// This step's contacts, once [`move_and_collide`](super::move_and_collide) has run. Each is
    /// here once.
    pub contacts: Events<Contact>,
    /// What touched in the last step, in order.
    pub(super) touching: Touching,
    pub(super) scratch: Transient<Scratch>,
}

/// An entity that is being given its components.
pub struct Spawned<'a, B, T> {
    world: &'a mut World<B, T>,
    entity: Entity,
}

impl<B, T> World<B, T> {
    /// An empty world.
    pub fn new(terrain: T) -> Self {
        Self {
            entities: Entities::new(),
            bodies: Store::default(),
            colliders: Store::default(),
            looks: Store::default(),
            hums: Store::default(),
            behaviours: Behaviours::default(),
            terrain,
            contacts: Events::new(),
            touching: Touching::default(),
            scratch: Transient::default(),
        }
    }

    /// A new entity in the main registry.
    pub fn spawn(&mut self, importance: Importance) -> Result<Spawned<'_, B, T>, SpawnError> {
        self.entities.spawn_as(importance).map(|entity| Spawned { world: self, entity })
    }

    /// A new entity in the sub-registry of `owner`.
    pub fn spawn_under(
        &mut self,
        owner: Entity,
        importance: Importance,
    ) -> Result<Spawned<'_, B, T>, SpawnError> {
        self.entities.spawn_under(owner, importance).map(|entity| Spawned { world: self, entity })
    }
}

impl<B, T: Terrain> World<B, T> {
    /// The first thing on some `layers` that a ray touches: an entity, or with `None` the terrain.
    /// It looks at the bounds of every collider.
    pub fn cast(&self, ray: Segment, layers: Layers) -> Option<(Option<Entity>, Impact)> {
        let mut first: Option<(Option<Entity>, Impact)> = None;
        self.shapes_near(Shape::Segment(ray).bounds(), layers, |owner, shape| {
            let is_first =
                |impact: &Impact| first.is_none_or(|(_, known)| impact.part < known.part);
            first = ray.cast(shape).filter(is_first).map(|impact| (owner, impact)).or(first);
        });
        first
    }

    /// Calls `each` with the shapes on some `layers` that may touch `area`, and with their entities.
    pub fn shapes_near(
        &self,
        area: Rect,
        layers: Layers,
        mut each: impl FnMut(Option<Entity>, Shape),
    ) {
        if layers.meets(Layers::TERRAIN) {
            self.terrain.shapes_near(area, &mut |shape| each(None, shape));
        }
        let colliders = self.colliders.iter().filter(|(_, collider)| collider.layers.meets(layers));
        for (entity, collider) in colliders {
            let Some(Body { position, .. }) = self.bodies.get(entity) else { continue };
            if collider.bounds().moved(*position).touches(area) {
                collider.shapes_at(*position).for_each(|shape| each(Some(entity), shape));
            }
        }
    }
}

impl<B, T> Spawned<'_, B, T> {
    /// Its handle.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Gives it a body, which every other stock component but a behaviour needs.
    pub fn body(self, body: Body) -> Self {
        self.world.bodies.insert(&self.world.entities, self.entity, body);
        self
    }

    /// Gives it a collider.
    pub fn collider(self, collider: Collider) -> Self {
        self.world.colliders.insert(&self.world.entities, self.entity, collider);
        self
    }

    /// Gives it a look.
    pub fn look(self, look: Look) -> Self {
        self.world.looks.insert(&self.world.entities, self.entity, look);
        self
    }

    /// Makes it a source of sound.
    pub fn hum(self, hum: Hum) -> Self {
        self.world.hums.insert(&self.world.entities, self.entity, hum);
        self
    }

    /// Adds a behaviour, after any that it has.
    pub fn behaviour(self, behaviour: B) -> Self {
        self.world.behaviours.add(&self.world.entities, self.entity, behaviour);
        self
    }
}
