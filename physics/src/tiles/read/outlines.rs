//! Merges the collision shapes of a map's tiles into outlines.
//!
//! Each shape becomes a clockwise polygon on a grid of 1/256 pixel, and `i_overlay` finds their union
//! with whole numbers alone.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use dacapo_sim::{Angle, Fx, Invalid, Rect, Source, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;

use super::crossings::{self, Point, cross};
use super::place::warn;
use crate::tiles::cells::PlacedTile;
use crate::tiles::limits::{CELLS_MAX, POINTS_MAX};
use crate::tiles::map::{Outline, TileMap};
use crate::tiles::object::{Object, ObjectShape};
use crate::tiles::tile::Tile;
use crate::tiles::validate::{at_most, is_near};

/// In all cells together, before rows of rectangles are joined.
const SHAPES_MAX: usize = CELLS_MAX;
const STEPS_PER_PIXEL: i32 = 256;
/// The corners of the polygon that stands for an ellipse.
const ROUND_CORNERS: i64 = 16;
/// Crossings are counted in squares with this many cells along a side.
const SQUARE_CELLS: i32 = 4;

/// A collision shape, clockwise, measured from the bottom left corner of its cell.
struct Polygon {
    corners: Vec<Point>,
    is_upright_rectangle: bool,
}

/// The shapes of one class, in the map's coordinates.
#[derive(Default)]
struct Solid {
    polygons: Vec<Vec<Point>>,
    /// Whether the last is an upright rectangle, which the next may lengthen.
    ends_in_rectangle: bool,
}

pub fn merge(map: &TileMap, source: &mut Source<'_>) -> Result<Vec<Outline>, Invalid> {
    let solids = collect(map, source)?;
    let cell = map.grid.cell_width.max(map.grid.cell_height);
    let square = i32::from(cell) * SQUARE_CELLS * STEPS_PER_PIXEL;
    crossings::check(solids.values().map(|solid| &solid.polygons[..]), square)?;
    let mut outlines = Vec::new();
    for (class, solid) in solids {
        outlines.extend(union(&solid.polygons).into_iter().map(|corners| Outline {
            class: class.into(),
            points: corners.into_iter().map(in_pixels).collect(),
        }));
    }
    Ok(outlines)
}

fn collect<'a>(
    map: &'a TileMap,
    source: &mut Source<'_>,
) -> Result<BTreeMap<&'a str, Solid>, Invalid> {
    let mut solids = BTreeMap::<_, Solid>::new();
    let mut known = BTreeMap::new();
    let mut warned = BTreeSet::new();
    let mut shapes = 0;
    let mut corners = 0;
    for layer in map.colliding_layers() {
        let to_foot = layer.style.offset + Vec2::new(Fx::ZERO, map.cell_size().y);
        for (cell, placed) in layer.tiles() {
            let Some(tile) = map.tile(placed).filter(|tile| !tile.shapes.is_empty()) else {
                continue;
            };
            let foot = map.cell_rect(cell).min + to_foot;
            is_near([foot], "a tile with a collision shape")?;
            let polygons = known.entry(placed).or_insert_with(|| {
                let polygons = polygons_of(tile, placed);
                if polygons.len() < solid_shapes(tile).count() && warned.insert(placed.index) {
                    warn_of_flat_shape(tile, source);
                }
                polygons
            });
            shapes += polygons.len();
            at_most(shapes, SHAPES_MAX, "collision shapes in its cells")?;
            let solid = solids.entry(tile.class.as_str()).or_default();
            for polygon in polygons.iter() {
                corners += solid.add(polygon, in_steps(foot));
                at_most(corners, POINTS_MAX, "corners in the collision shapes of its cells")?;
            }
        }
    }
    Ok(solids)
}

fn warn_of_flat_shape(Tile { id, tileset, .. }: &Tile, source: &mut Source<'_>) {
    let why = "has a collision shape with no area, such as a polyline, which is ignored";
    warn(source, format_args!("tile {id} of the tileset `{tileset}` {why}"));
}

impl Solid {
    /// It says how many corners it has gained. A row of rectangles becomes one, to leave less to merge.
    fn add(&mut self, polygon: &Polygon, foot: Point) -> usize {
        let moved = |corner: &Point| Point::new(corner.x + foot.x, corner.y + foot.y);
        let corners: Vec<_> = polygon.corners.iter().map(moved).collect();
        if self.ends_in_rectangle
            && polygon.is_upright_rectangle
            && let Some(last) = self.polygons.last_mut()
            && [last[1], last[2]] == [corners[0], corners[3]]
        {
            last[1..3].copy_from_slice(&corners[1..3]);
            return 0;
        }
        self.ends_in_rectangle = polygon.is_upright_rectangle;
        self.polygons.push(corners);
        polygon.corners.len()
    }
}

/// A point on a tile marks something, such as where a torch burns.
fn solid_shapes(tile: &Tile) -> impl Iterator<Item = &Object> {
    tile.shapes.iter().filter(|shape| shape.shape != ObjectShape::Point)
}

fn polygons_of(tile: &Tile, placed: PlacedTile) -> Vec<Polygon> {
    let size = tile.size();
    let middle = tile.rect_in_cell(placed).center();
    let polygon = |shape: &Object| {
        let is_round = matches!(shape.shape, ObjectShape::Ellipse | ObjectShape::Capsule);
        let place = |corner: Vec2| {
            let tidy = Vec2::new(snapped(corner.x, size.x), snapped(corner.y, size.y));
            // Rounding before the flip keeps a shape and its mirror image alike.
            let corner = in_pixels(in_steps(if is_round { corner } else { tidy }));
            in_steps(middle + placed.flip(corner - size / 2))
        };
        Polygon::new(corners_of(shape).into_iter().map(place).collect())
    };
    solid_shapes(tile).filter_map(polygon).collect()
}

/// A shape that was drawn freehand misses the edge of its tile by a little, which would leave a gap.
fn snapped(distance: Fx, side: Fx) -> Fx {
    [Fx::ZERO, side]
        .into_iter()
        .find(|edge| (distance - *edge).abs() < Fx::HALF)
        .unwrap_or(distance)
}

fn corners_of(shape: &Object) -> Vec<Vec2> {
    let half = shape.size / 2;
    let round = (0..ROUND_CORNERS).map(|step| Angle::ratio(step, ROUND_CORNERS).direction());
    let corners: Vec<_> = match &shape.shape {
        ObjectShape::Polygon(corners) => return corners.clone(),
        ObjectShape::Rectangle => Rect::around(Vec2::ZERO, half).corners().into(),
        ObjectShape::Ellipse => {
            round.map(|way| Vec2::new(way.x * half.x, way.y * half.y)).collect()
        }
        ObjectShape::Capsule => {
            let radius = half.x.min(half.y);
            let centers = Rect::around(Vec2::ZERO, half).grown(-radius).corners();
            // A quarter circle round each, from the one at the top left.
            let quarters = (0..).zip(centers).flat_map(|(quarter, center)| {
                let first = (quarter + 2) * ROUND_CORNERS / 4;
                let steps = first..=first + ROUND_CORNERS / 4;
                steps.map(move |step| {
                    center + Angle::ratio(step, ROUND_CORNERS).direction() * radius
                })
            });
            quarters.collect()
        }
        ObjectShape::Point | ObjectShape::Polyline(_) | ObjectShape::Tile(_) => Vec::new(),
    };
    corners.into_iter().map(|corner| shape.center + corner.rotated(shape.rotation)).collect()
}

impl Polygon {
    /// There is none if the corners enclose nothing.
    fn new(mut corners: Vec<Point>) -> Option<Self> {
        let first = *corners.first()?;
        let parts = corners.windows(2).map(|edge| i128::from(cross(first, edge[0], edge[1])));
        match parts.sum() {
            0_i128 => return None,
            ..0 => corners.reverse(),
            _ => {}
        }
        start_at_top_left(&mut corners);
        let is_upright_rectangle = matches!(corners[..], [a, b, c, d] if a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x);
        Some(Self { corners, is_upright_rectangle })
    }
}

/// The loops round all that is in any of the polygons, in an order that owes nothing to the library.
fn union(polygons: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let mut overlay = Overlay::new(polygons.iter().map(Vec::len).sum());
    polygons.iter().for_each(|polygon| overlay.add_contour(polygon, ShapeType::Subject));
    // Its y runs up, so its counter-clockwise outer loops are clockwise on our screen.
    let shapes = overlay.overlay(OverlayRule::Subject, FillRule::NonZero);
    let mut loops: Vec<_> = shapes.into_iter().flatten().collect();
    loops.iter_mut().for_each(|corners| start_at_top_left(corners));
    loops.sort_by(|a, b| a.iter().map(reading_order).cmp(b.iter().map(reading_order)));
    loops
}

fn start_at_top_left(corners: &mut [Point]) {
    let first = (0..corners.len()).min_by_key(|&index| reading_order(&corners[index]));
    corners.rotate_left(first.unwrap_or(0));
}

fn reading_order(point: &Point) -> (i32, i32) {
    (point.y, point.x)
}

fn in_steps(point: Vec2) -> Point {
    let Vec2 { x, y } = point * STEPS_PER_PIXEL;
    Point::new(x.round(), y.round())
}

fn in_pixels(point: Point) -> Vec2 {
    dacapo_sim::vec2(point.x, point.y) / STEPS_PER_PIXEL
}
