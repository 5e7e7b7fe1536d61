//! What a body collides as, and with what.

use core::ops::BitOr;

use crate::collision::Shape;
use crate::math::{Rect, Vec2};
use crate::state::{Entity, Few, State};

/// The shapes of a body, from its position.
///
/// Two colliders meet if each is on a layer of the other's mask, at most one is static, and neither
/// ignores the other.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collider {
    /// How it moves.
    pub kind: Kind,
    /// The layers that it is on.
    pub layers: Layers,
    /// The layers that it meets.
    pub mask: Layers,
    /// An entity that it passes through, such as whoever fired it. That may be dead by now; the
    /// slot's next entity is not ignored.
    pub ignores: Option<Entity>,
    shapes: Few<Shape>,
}

/// How a collider moves.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It does not, whatever its velocity. It stops solid ones.
    Static,
    /// It slides along terrain, and along static and solid ones, and loses its speed toward them.
    Solid,
    /// It passes through everything, and only makes contacts.
    Sensor,
}

/// A set of up to 32 layers.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layers(u32);

/// What is solid and no entity, such as a map of tiles. It is on [`Layers::TERRAIN`].
pub trait Terrain: State {
    /// Calls `each` with every shape that may touch `area`, in an order that the state decides.
    fn shapes_near(&self, area: Rect, each: &mut dyn FnMut(Shape));
}

/// No terrain.
impl Terrain for () {
    fn shapes_near(&self, _: Rect, _: &mut dyn FnMut(Shape)) {}
}

impl Collider {
    /// One on these `layers`, which meets all.
    pub fn new(kind: Kind, layers: Layers, shapes: impl IntoIterator<Item = Shape>) -> Self {
        let shapes = Few(shapes.into_iter().collect());
        Self { kind, layers, mask: Layers::ALL, ignores: None, shapes }
    }

    /// The same, meeting only these layers.
    pub fn meeting(self, mask: Layers) -> Self {
        Self { mask, ..self }
    }

    /// The same, passing through an entity.
    pub fn ignoring(self, entity: Entity) -> Self {
        Self { ignores: Some(entity), ..self }
    }

    /// Replaces its shapes.
    pub fn set_shapes(&mut self, shapes: impl IntoIterator<Item = Shape>) {
        self.shapes.0.clear();
        self.shapes.0.extend(shapes);
    }

    /// Its shapes, for a body at `position`.
    pub fn shapes_at(&self, position: Vec2) -> impl Iterator<Item = Shape> + Clone {
        self.shapes.0.iter().map(move |shape| shape.moved(position))
    }

    /// The smallest box round its shapes, from its body's position.
    pub fn bounds(&self) -> Rect {
        self.shapes.0.iter().map(|shape| shape.bounds()).reduce(Rect::union).unwrap_or_default()
    }
}

impl Layers {
    /// None.
    pub const NONE: Self = Self(0);
    /// All.
    pub const ALL: Self = Self(u32::MAX);
    /// Layer 0, which the terrain is on.
    pub const TERRAIN: Self = Self::only(0);

    /// One layer, from 0 to 31.
    pub const fn only(layer: u8) -> Self {
        Self(1 << (layer % 32))
    }

    /// Whether the two share a layer.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
