//! `Collider`: a shape, what it is made of, and what it meets.

use dacapo_sim::stock::Layers;
use dacapo_sim::{Entity, Fx, State};

use crate::geometry::shape::Shape;

/// One part of a [`RigidBody`](crate::RigidBody).
///
/// Two colliders meet if each is on a layer of the other's mask, and neither ignores the other.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collider {
    shape: Shape,
    density: Fx,
    /// From 0, which is ice, to 16. A contact has the geometric mean of its two. It is 0.6 at first.
    pub friction: Fx,
    /// The part of its speed with which it bounces back, from 0 to 1. A contact has the greater of
    /// its two. It is 0 at first.
    pub restitution: Fx,
    /// The layers that it is on: at first, layer 0.
    pub layers: Layers,
    /// The layers that it meets: at first, all.
    pub mask: Layers,
    /// An entity that it passes through, such as whoever threw it.
    pub ignores: Option<Entity>,
    /// Whether it passes through everything, and only reports contacts. A sensor adds no mass.
    pub is_sensor: bool,
    /// Whether it stops only what comes down on it from above. "Above" turns with its body.
    pub is_one_way: bool,
}

impl Collider {
    /// A solid one, of one kilogram a square meter.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            density: Fx::ONE,
            friction: const { Fx::lit("0.6") },
            restitution: Fx::ZERO,
            layers: Layers::only(0),
            mask: Layers::ALL,
            ignores: None,
            is_sensor: false,
            is_one_way: false,
        }
    }

    /// The same, with this many kilograms a square meter.
    pub fn with_density(self, density: Fx) -> Self {
        Self { density: density.max(Fx::ZERO), ..self }
    }

    /// The same, with this [`friction`](Self::friction).
    pub fn with_friction(self, friction: Fx) -> Self {
        Self { friction, ..self }
    }

    /// The same, with this [`restitution`](Self::restitution).
    pub fn with_restitution(self, restitution: Fx) -> Self {
        Self { restitution, ..self }
    }

    /// The same, on these layers.
    pub fn on_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The same, meeting only these layers.
    pub fn meeting(self, mask: Layers) -> Self {
        Self { mask, ..self }
    }

    /// The same as a [sensor](Self::is_sensor).
    pub fn sensor(self) -> Self {
        Self { is_sensor: true, ..self }
    }

    /// The same as a [one-way platform](Self::is_one_way).
    pub fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    /// Its outline.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its kilograms a square meter.
    pub fn density(&self) -> Fx {
        self.density
    }

    pub(crate) fn set_shape(&mut self, shape: &Shape) {
        self.shape.copy(shape);
    }

    /// Becomes the `next` collider, in the memory that it has.
    pub(crate) fn give_way_to(&mut self, mut next: Self) {
        self.set_shape(&next.shape);
        core::mem::swap(&mut self.shape, &mut next.shape);
        *self = next;
    }

    pub(crate) fn filter(&self, owner: Entity) -> Filter {
        Filter { owner, layers: self.layers, mask: self.mask, ignores: self.ignores }
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

/// The part of a collider that says what it meets.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub owner: Entity,
    layers: Layers,
    mask: Layers,
    ignores: Option<Entity>,
}

impl Filter {
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        let accepts = |own: &Self, other: &Self| {
            own.mask.meets(other.layers) && own.ignores != Some(other.owner)
        };
        self.owner != other.owner && accepts(self, other) && accepts(other, self)
    }
}
