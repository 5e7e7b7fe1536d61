//! Pictures: what a game looks like, as a list of shapes in its own resolution.

mod aseprite;
mod color;
mod item;
mod nine_slice;
mod space;
mod sprite;
mod text;
mod typeface;

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

pub use aseprite::{Animation, Aseprite};
#[doc(hidden)]
pub use aseprite::{AsepriteChunk, AsepriteOutline};
pub use color::Color;
pub use item::{Blend, Filter, Item, Shape};
pub use nine_slice::NineSlice;
pub use space::{Solid, Space};
pub use sprite::{Crop, Effect, Flipbook, Shading, Sprite, SpriteId, Texel};
pub use text::{Align, Font, Metrics, TextStyle};
pub use typeface::{BitmapFont, Typeface, TypefaceId};

pub use crate::math::Size;
use crate::math::{Angle, Circle, Fx, Rect, Vec2, fx};
use crate::space::{Perspective, Pose};
use crate::state::Entity;
use crate::time::Tick;

/// A part of the picture with its own coordinates. Nothing in it is drawn outside its area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// Where it is in the picture.
    pub area: Rect,
    /// Where its (0, 0) is in the picture.
    pub origin: Vec2,
    /// How long its unit is in the picture.
    pub zoom: Fx,
}

/// How a picture is made to fill a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// As large as fits.
    #[default]
    Fit,
    /// By the largest whole number that fits, so that all of its pixels are the same size. In a window
    /// that is smaller than the picture, as large as fits.
    Whole,
}

/// A display list. Its memory is used again from frame to frame.
#[derive(Clone, Debug)]
pub struct Picture {
    size: Size,
    background: Color,
    items: Vec<Item>,
    viewports: Vec<Viewport>,
    corners: Vec<Vec2>,
    text: String,
    layer: i32,
    filter: Filter,
    scaling: Scaling,
    metrics: Option<Arc<dyn Metrics>>,
    pointer_origin: Vec2,
    hint_area: Rect,
    solids: Vec<Solid>,
    camera: Option<Perspective>,
    /// Of each box, sphere and cylinder, with its first item.
    poses: Vec<(usize, Pose)>,
}

impl Viewport {
    /// A view in `area` whose middle shows `focus`.
    pub fn looking_at(area: Rect, focus: Vec2, zoom: Fx) -> Self {
        Self { area, origin: area.center() - focus * zoom, zoom }
    }

    /// Where one of its points is in the picture.
    pub fn to_picture(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.zoom
    }

    /// Where one of its rectangles is in the picture.
    pub fn rect_to_picture(&self, rect: Rect) -> Rect {
        Rect { min: self.to_picture(rect.min), max: self.to_picture(rect.max) }
    }
}

impl Picture {
    /// An empty, black picture.
    pub fn new(size: Size) -> Self {
        let mut picture = Self {
            size,
            background: Color::BLACK,
            items: Vec::new(),
            viewports: Vec::new(),
            corners: Vec::new(),
            text: String::new(),
            layer: 0,
            filter: Filter::default(),
            scaling: Scaling::default(),
            metrics: None,
            pointer_origin: Vec2::ZERO,
            hint_area: size.rect(),
            solids: Vec::new(),
            camera: None,
            poses: Vec::new(),
        };
        picture.reset(size);
        picture
    }

    /// Empties it, for the next frame.
    pub fn reset(&mut self, size: Size) {
        self.size = size;
        self.background = Color::BLACK;
        self.layer = 0;
        self.filter = Filter::default();
        self.scaling = Scaling::default();
        self.items.clear();
        self.viewports.clear();
        self.corners.clear();
        self.text.clear();
        self.solids.clear();
        self.poses.clear();
        self.camera = None;
        self.pointer_origin = Vec2::ZERO;
        self.hint_area = size.rect();
        self.leave_viewport();
    }

    /// Makes live play measure the pointer from this point. Systems cannot know how a screen is split,
    /// so this is how they find the pointer in the same place of a player's view.
    pub fn set_pointer_origin(&mut self, origin: Vec2) {
        self.pointer_origin = origin;
    }

    /// Where the pointer's (0, 0) is.
    pub fn pointer_origin(&self) -> Vec2 {
        self.pointer_origin
    }

    /// Sets the colour behind everything.
    pub fn set_background(&mut self, color: Color) {
        self.background = color;
    }

    /// Puts the following items on `layer`. The first ones are on layer 0.
    pub fn set_layer(&mut self, layer: i16) {
        self.layer = layer.into();
    }

    /// Draws the following sprites, rectangles and bitmap letters through `filter`. The first ones are
    /// smooth.
    pub fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
    }

    /// Says how the picture is to fill a window.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.scaling = scaling;
    }

    /// How it is to fill a window.
    pub fn scaling(&self) -> Scaling {
        self.scaling
    }

    /// Puts the following items in `viewport`.
    pub fn enter_viewport(&mut self, viewport: Viewport) {
        self.viewports.push(viewport);
    }

    /// Puts the following items in the whole picture again.
    pub fn leave_viewport(&mut self) {
        self.enter_viewport(Viewport { area: self.size.rect(), origin: Vec2::ZERO, zoom: Fx::ONE });
    }

    /// A filled circle.
    pub fn disc(&mut self, center: Vec2, radius: Fx, color: Color) -> &mut Item {
        self.push(Shape::Disc(Circle::new(center, radius)), color)
    }

    /// A radial gradient, from `color` in the middle to nothing at `radius`.
    pub fn glow(&mut self, center: Vec2, radius: Fx, color: Color) -> &mut Item {
        self.push(Shape::Glow(Circle::new(center, radius)), color)
    }

    /// A stroke of `width` along a circle.
    pub fn ring(&mut self, center: Vec2, radius: Fx, width: Fx, color: Color) -> &mut Item {
        self.push(Shape::Ring { circle: Circle::new(center, radius), width }, color)
    }

    /// The part of a ring that runs clockwise `from` an angle for `turns`, from 0 to 1.
    pub fn arc(
        &mut self,
        circle: Circle,
        width: Fx,
        from: Angle,
        turns: Fx,
        color: Color,
    ) -> &mut Item {
        self.push(Shape::Arc { circle, width, from, turns }, color)
    }

    /// A stroke with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: Fx, color: Color) -> &mut Item {
        self.push(Shape::Line { from, to, width }, color)
    }

    /// A filled rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) -> &mut Item {
        self.rounded_rect(rect, Fx::ZERO, color)
    }

    /// A filled rectangle with round corners.
    pub fn rounded_rect(&mut self, rect: Rect, corner_radius: Fx, color: Color) -> &mut Item {
        self.push(Shape::Rect { rect, corner_radius }, color)
    }

    /// A filled polygon.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) -> &mut Item {
        let start = self.corners.len();
        self.corners.extend_from_slice(corners);
        self.push(Shape::Polygon { corners: start..self.corners.len() }, color)
    }

    /// A sprite that reaches `half_size` either way, and is then turned. A negative size mirrors it.
    /// The item's colour, white at first, tints it.
    pub fn sprite(
        &mut self,
        sprite: &Sprite,
        center: Vec2,
        half_size: Vec2,
        angle: Angle,
    ) -> &mut Item {
        self.push(Shape::Sprite { sprite: sprite.id(), center, half_size, angle }, Color::WHITE)
    }

    /// Passes all that is below it, within a circle, through an effect.
    pub fn effect(&mut self, circle: Circle, effect: Effect, tick: Tick) -> &mut Item {
        self.push(Shape::Effect { circle, effect: Shading(effect), tick }, Color::WHITE)
    }

    /// Tags all that `draw` adds with `entity`.
    pub fn tagged(&mut self, entity: Entity, draw: impl FnOnce(&mut Self)) {
        let first = self.items.len();
        draw(self);
        self.items.iter_mut().skip(first).for_each(|item| item.entity = Some(entity));
    }

    /// Keeps the window's hints off the game's own panels: they are shown at the foot of this area.
    pub fn set_hint_area(&mut self, area: Rect) {
        self.hint_area = area;
    }

    /// Where hints may be shown. It is the whole picture, unless that has been set.
    pub fn hint_area(&self) -> Rect {
        self.hint_area
    }

    /// Shows the whole of `other`, as wide as `area`, behind every layer of this picture.
    pub fn backdrop(&mut self, other: &Self, area: Rect) {
        let frame =
            Viewport { area, origin: area.min, zoom: area.size().x / i32::from(other.size.width) };
        let current = self.viewports[self.viewports.len() - 1];
        let behind = |layer: i32| layer.saturating_sub(1 << 17);
        self.leave_viewport();
        self.rect(area, other.background).layer = i32::MIN;
        let viewports = self.viewports.len();
        let corners = self.corners.len();
        let text = self.text.len();
        let (solids, shift) = (self.solids.len(), |range: &mut Range<usize>, by| {
            *range = range.start + by..range.end + by;
        });
        self.solids.extend(other.solids.iter().cloned().map(|mut solid| {
            if let Solid::Facet { corners: range, .. } = &mut solid {
                shift(range, corners);
            }
            solid
        }));
        self.corners.extend_from_slice(&other.corners);
        self.text.push_str(&other.text);
        self.viewports.extend(other.viewports.iter().map(|inner| Viewport {
            area: frame.rect_to_picture(inner.area),
            origin: frame.to_picture(inner.origin),
            zoom: frame.zoom * inner.zoom,
        }));
        self.items.extend(other.items.iter().cloned().map(|mut item| {
            match &mut item.shape {
                Shape::Polygon { corners: range } => shift(range, corners),
                Shape::Text { text: range, .. } => shift(range, text),
                Shape::Solid(index) => *index += solids,
                _ => {}
            }
            Item { layer: behind(item.layer), viewport: item.viewport + viewports, ..item }
        }));
        self.enter_viewport(current);
    }

    /// Its resolution.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour behind everything.
    pub fn background(&self) -> Color {
        self.background
    }

    /// The items, in the order added.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The items from the back to the front, for a host that draws them itself. Each is in the
    /// coordinates of [its viewport](Self::viewport_of), and is cut off at that viewport's edge.
    ///
    /// Within a layer, flat shapes come first, in the order added, then opaque solids, then the other
    /// solids. Solids go from far to near.
    pub fn in_drawing_order(&self) -> impl Iterator<Item = &Item> {
        let mut order = Vec::new();
        self.sort_for_drawing(&mut order);
        order.into_iter().map(|index| &self.items[index])
    }

    /// Replaces `order` with the index of each item, [in drawing order](Self::in_drawing_order).
    #[doc(hidden)]
    pub fn sort_for_drawing(&self, order: &mut Vec<usize>) {
        order.clear();
        order.extend(0..self.items.len());
        order.sort_by_key(|&index| {
            let item = &self.items[index];
            let Shape::Solid(solid) = item.shape else { return (item.layer, None) };
            // What is soft or clear must have been given all that shows through it.
            let is_clear = item.color.a < 255 || item.blend == Blend::Add;
            (item.layer, Some((is_clear, self.solid_of(solid).middle().scale)))
        });
    }

    /// The viewport of one of its items.
    pub fn viewport_of(&self, item: &Item) -> &Viewport {
        &self.viewports[item.viewport]
    }

    /// The corners of one of its polygons.
    pub fn corners_of(&self, corners: &Range<usize>) -> &[Vec2] {
        &self.corners[corners.clone()]
    }

    /// The words of one of its texts.
    pub fn text_of(&self, text: &Range<usize>) -> &str {
        &self.text[text.clone()]
    }

    /// A box round one of its items, in the picture's coordinates. That of a text is its position.
    pub fn bounds_of(&self, item: &Item) -> Rect {
        let around = |center, reach: Fx| Rect::around(center, Vec2::new(reach, reach));
        let of_corners = |corners| {
            let points = self.corners_of(corners).iter().map(|&corner| around(corner, fx(0)));
            points.reduce(Rect::union).unwrap_or_default()
        };
        let bounds = match &item.shape {
            Shape::Disc(circle) | Shape::Glow(circle) | Shape::Effect { circle, .. } => {
                around(circle.center, circle.radius)
            }
            Shape::Sprite { center, half_size, .. } => {
                around(*center, half_size.x.abs().max(half_size.y.abs()))
            }
            Shape::Ring { circle, width } | Shape::Arc { circle, width, .. } => {
                around(circle.center, circle.radius + *width / 2)
            }
            Shape::Line { from, to, width } => {
                around(*from, *width / 2).union(around(*to, *width / 2))
            }
            Shape::Rect { rect, .. } => *rect,
            Shape::Polygon { corners } => of_corners(corners),
            Shape::Solid(index) => match self.solid_of(*index) {
                Solid::Facet { corners, .. } => of_corners(corners),
                Solid::Ball { middle, radius, .. } => around(middle.point, *radius),
                Solid::Rod { ends: [a, b], width } => {
                    around(a.point, *width).union(around(b.point, *width))
                }
            },
            Shape::Text { at, style, .. } => around(*at, style.size / 2),
        };
        self.viewport_of(item).rect_to_picture(bounds)
    }

    fn push(&mut self, shape: Shape, color: Color) -> &mut Item {
        let layer = self.layer;
        let viewport = self.viewports.len() - 1;
        self.items.push_mut(Item {
            shape,
            color,
            layer,
            blend: Blend::Over,
            filter: self.filter,
            entity: None,
            viewport,
        })
    }
}
