//! The objects of an object layer, and the collision shapes of a tile.

use alloc::string::String;
use alloc::vec::Vec;

use dacapo_sim::{Angle, Rect, State, Vec2};

use super::cells::PlacedTile;
use super::properties::Properties;

/// Something that has been placed freely on a map, such as a door, a path or the start of a level.
///
/// It is in the map's coordinates, with the offsets of its layer and groups added. It has all that its
/// template gives it, and a tile object also has the class and the properties of its tile, unless it
/// has its own.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub(super) id: u32,
    pub(super) name: String,
    pub(super) class: String,
    pub(super) shape: ObjectShape,
    pub(super) position: Vec2,
    pub(super) center: Vec2,
    pub(super) size: Vec2,
    pub(super) rotation: Angle,
    pub(super) is_visible: bool,
    /// 255 is opaque.
    pub(super) opacity: u8,
    pub(super) properties: Properties,
}

/// The form of an object. One with no points of its own has the object's
/// [`size`](Object::size) round its [`center`](Object::center), and is turned by its
/// [`rotation`](Object::rotation).
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle. A text object is one too.
    Rectangle,
    /// An ellipse or a circle.
    Ellipse,
    /// A rectangle whose shorter sides are half circles.
    Capsule,
    /// A place with no size.
    Point,
    /// The corners of a closed shape, in the order drawn. They have been moved and turned already.
    Polygon(Vec<Vec2>),
    /// The points of an open line, in the order drawn. They have been moved and turned already.
    Polyline(Vec<Vec2>),
    /// A tile, which is stretched to the object's size.
    Tile(PlacedTile),
}

impl Object {
    /// The number that Tiled has given it, by which properties refer to it.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, which older versions of Tiled call its type. It is empty if there is none.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its form.
    pub fn shape(&self) -> &ObjectShape {
        &self.shape
    }

    /// The X and Y that Tiled shows: the top left corner of a rectangle or an ellipse, and usually the
    /// bottom left corner of a tile.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Its middle, after it has been turned. That is the place for a body.
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// Its width and height, before it has been turned.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How far it is turned, clockwise.
    pub fn rotation(&self) -> Angle {
        self.rotation
    }

    /// An upright rectangle that holds it. It is the smallest one, unless the object is turned.
    pub fn bounds(&self) -> Rect {
        let Vec2 { x: cos, y: sin } = self.rotation.direction();
        let half = self.size / 2;
        let across = half.dot(Vec2::new(cos.abs(), sin.abs()));
        let down = half.dot(Vec2::new(sin.abs(), cos.abs()));
        Rect::around(self.center, Vec2::new(across, down))
    }

    /// Whether it is shown in Tiled, if its layer is.
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Its tile, if it is a tile object.
    pub fn tile(&self) -> Option<PlacedTile> {
        if let ObjectShape::Tile(placed) = self.shape { Some(placed) } else { None }
    }

    /// Those of a polygon or a polyline.
    pub(super) fn points(&self) -> &[Vec2] {
        match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points,
            _ => &[],
        }
    }
}
