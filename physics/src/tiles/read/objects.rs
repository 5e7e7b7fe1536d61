//! Turns the `tiled` crate's objects into ours.

use alloc::vec::Vec;

use dacapo_sim::{Angle, Color, Fx, Rect, Vec2, vec2};
use tiled::{ObjectAlignment, ObjectData};

use super::values;
use crate::tiles::cells::PlacedTile;
use crate::tiles::object::{Object, ObjectShape};
use crate::tiles::tile::Tile;

/// The tile of a tile object.
#[derive(Clone, Copy)]
pub struct ObjectTile<'a> {
    pub placed: PlacedTile,
    pub tile: &'a Tile,
    pub alignment: ObjectAlignment,
}

/// An object of a layer that has this `offset`.
pub fn convert(data: &ObjectData, offset: Vec2, tile: Option<ObjectTile<'_>>) -> Object {
    let position = offset + values::point(data.x, data.y);
    let rotation = Angle::from_turns(values::number(data.rotation) / 360);
    let in_map = |point: Vec2| position + point.rotated(rotation);
    let (mut shape, mut rect) = shape_of(&data.shape, in_map);
    let mut class = data.user_type.clone();
    let mut properties = values::properties(&data.properties);
    if let Some(ObjectTile { placed, tile, alignment }) = tile {
        shape = ObjectShape::Tile(placed);
        rect = aligned(rect.size(), tile.size(), alignment);
        if class.is_empty() {
            class.clone_from(&tile.class);
        }
        for (name, value) in &tile.properties.0 {
            properties.0.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
    Object {
        id: data.id(),
        name: data.name.clone(),
        class,
        shape,
        position,
        center: in_map(rect.center()),
        size: rect.size(),
        rotation,
        is_visible: data.visible,
        opacity: Color::WHITE.faded(values::number(data.opacity)).a,
        properties,
    }
}

/// The shape, and the rectangle round it before it is turned, measured from the object's position.
fn shape_of(shape: &tiled::ObjectShape, in_map: impl Fn(Vec2) -> Vec2) -> (ObjectShape, Rect) {
    use tiled::ObjectShape::{Capsule, Ellipse, Point, Polygon, Polyline, Rect as Rectangle, Text};
    let sized = |width, height| Rect { min: Vec2::ZERO, max: values::point(width, height) };
    match *shape {
        Rectangle { width, height } | Text { width, height, .. } => {
            (ObjectShape::Rectangle, sized(width, height))
        }
        Ellipse { width, height } => (ObjectShape::Ellipse, sized(width, height)),
        Capsule { width, height } => (ObjectShape::Capsule, sized(width, height)),
        Point(..) => (ObjectShape::Point, Rect::default()),
        Polygon { ref points } | Polyline { ref points } => {
            let points: Vec<_> = points.iter().map(|&(x, y)| values::point(x, y)).collect();
            let rect = points.iter().map(|&min| Rect { min, max: min }).reduce(Rect::union);
            let is_closed = matches!(shape, Polygon { .. });
            let make = if is_closed { ObjectShape::Polygon } else { ObjectShape::Polyline };
            (make(points.into_iter().map(in_map).collect()), rect.unwrap_or_default())
        }
    }
}

/// The rectangle of a tile object, measured from its position. Old maps state no size for it.
fn aligned(stated: Vec2, own: Vec2, alignment: ObjectAlignment) -> Rect {
    let side = |stated, own| if stated == Fx::ZERO { own } else { stated };
    let size = Vec2::new(side(stated.x, own.x), side(stated.y, own.y));
    let halves = match alignment {
        ObjectAlignment::TopLeft => vec2(0, 0),
        ObjectAlignment::Top => vec2(1, 0),
        ObjectAlignment::TopRight => vec2(2, 0),
        ObjectAlignment::Left => vec2(0, 1),
        ObjectAlignment::Center => vec2(1, 1),
        ObjectAlignment::Right => vec2(2, 1),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => vec2(0, 2),
        ObjectAlignment::Bottom => vec2(1, 2),
        ObjectAlignment::BottomRight => vec2(2, 2),
    };
    let min = -Vec2::new(size.x * halves.x, size.y * halves.y) / 2;
    Rect { min, max: min + size }
}
