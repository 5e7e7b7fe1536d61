//! Paints pictures: anti-aliased, in layers, at the resolution of the canvas.

mod atlas;
mod brush;
mod canvas;
mod discs;
mod effect;
mod image;
mod letterbox;
mod limit;
mod masks;
mod polygon;
mod shapes;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod solids;
mod sprite;
mod text;

use std::sync::Arc;

pub use atlas::Atlas;
use brush::{Brush, Clip};
pub use canvas::Canvas;
use dacapo_sim::picture::{Blend, Filter, Item, Metrics, Shape};
use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Vec2};
pub use image::{Image, ImageError, ImageHeader};
pub use letterbox::Letterbox;
pub use text::{FontError, OutlineFont};

use crate::real;

/// A place on the canvas. The middle of the first pixel is at (0.5, 0.5).
type Point = [f32; 2];

/// Paints pictures, and keeps the masks of discs and letters from one frame to the next.
///
/// ```
/// use dacapo_media::{Canvas, Renderer};
/// use dacapo_sim::picture::Size;
/// use dacapo_sim::{Color, Picture, fx, vec2};
///
/// let mut picture = Picture::new(Size::new(100, 100));
/// picture.disc(vec2(50, 50), fx(20), Color::hex(0x3388ff));
///
/// let mut canvas = Canvas::new(200, 200);
/// Renderer::new().render(&picture, &mut canvas);
/// assert_eq!(canvas.pixel(100, 100), Some(0x3388ff));
/// ```
#[derive(Default)]
pub struct Renderer {
    order: Vec<usize>,
    discs: discs::Discs,
    polygons: polygon::Polygons,
    text: text::TextPainter,
    atlas: Atlas,
    /// What an effect reads.
    backdrop: Vec<u32>,
    depth_buffer: solids::DepthBuffer,
}

/// From a viewport's coordinates to pixels.
#[derive(Clone, Copy)]
struct ToPixels {
    origin: [f64; 2],
    scale: f64,
}

impl Renderer {
    /// A renderer with nothing cached.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives it the sprites and fonts to draw from. A sprite that is not among them is drawn as a
    /// placeholder, and a text whose font is not in a built-in one.
    pub fn set_atlas(&mut self, atlas: Atlas) {
        Arc::make_mut(&mut self.text.fonts).own = atlas.fonts.clone();
        self.atlas = atlas;
    }

    /// The sprites that it draws from.
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// The widths of the letters that it has now, for [`Picture::set_metrics`].
    pub fn metrics(&self) -> Arc<dyn Metrics> {
        self.text.fonts.clone()
    }

    /// The letters that it has had to draw since this was last asked, and that none of its fonts has.
    pub fn take_missing_letters(&mut self) -> Vec<char> {
        std::mem::take(&mut self.text.missing).into_iter().collect()
    }

    /// Gives it a font for letters that no other has.
    pub fn add_fallback_font(&mut self, font: OutlineFont) {
        Arc::make_mut(&mut self.text.fonts).fallbacks.push(font);
    }

    /// Replaces all of `canvas` with `picture`, as large as fits, between black bars.
    pub fn render(&mut self, picture: &Picture, canvas: &mut Canvas) {
        let letterbox = Letterbox::scaled(picture.size(), picture.scaling(), canvas.size());
        let whole = ToPixels { origin: letterbox.origin(), scale: letterbox.scale() };
        let frame = whole.clip(picture.size().rect()).within(Clip::of(canvas));
        if frame != Clip::of(canvas) {
            canvas.clear(Color::BLACK);
        }
        Brush::new(canvas, frame, picture.background().alpha(255), false).fill();

        let mut order = std::mem::take(&mut self.order);
        picture.sort_for_drawing(&mut order);
        self.depth_buffer.begin_frame();
        let mut last = None;
        for item in order.iter().map(|&index| &picture.items()[index]) {
            let viewport = picture.viewport_of(item);
            last.take_if(|(seen, _, _)| !std::ptr::eq(*seen, viewport));
            let (_, clip, to_pixels) = *last.get_or_insert_with(|| {
                let to_pixels = ToPixels {
                    origin: whole.wide_point(viewport.origin),
                    scale: whole.scale * real(viewport.zoom),
                };
                (viewport, whole.clip(viewport.area).within(frame), to_pixels)
            });
            if item.color.a > 0 && !clip.is_empty() {
                if let Shape::Solid(_) = item.shape {
                    self.depth_buffer.enter(item.layer, canvas.size());
                }
                let is_additive = item.blend == Blend::Add;
                self.paint(
                    picture,
                    item,
                    to_pixels,
                    Brush::new(canvas, clip, item.color, is_additive),
                );
            }
        }
        self.order = order;
    }

    fn paint(&mut self, picture: &Picture, item: &Item, to_pixels: ToPixels, mut brush: Brush<'_>) {
        let brush = &mut brush;
        match &item.shape {
            Shape::Disc(disc) => {
                self.discs.paint(
                    brush,
                    to_pixels.point(disc.center),
                    to_pixels.length(disc.radius),
                );
            }
            Shape::Glow(disc) => {
                shapes::glow(brush, to_pixels.point(disc.center), to_pixels.length(disc.radius));
            }
            Shape::Ring { circle, width } => {
                let radius = to_pixels.length(circle.radius);
                let width = to_pixels.length(*width);
                shapes::ring(brush, to_pixels.point(circle.center), radius, width, |_| 1.0);
            }
            Shape::Arc { circle, width, from, turns } => {
                let radius = to_pixels.length(circle.radius);
                let width = to_pixels.length(*width);
                shapes::ring(
                    brush,
                    to_pixels.point(circle.center),
                    radius,
                    width,
                    sector(*from, *turns),
                );
            }
            Shape::Line { from, to, width } => {
                shapes::line(
                    brush,
                    to_pixels.point(*from),
                    to_pixels.point(*to),
                    to_pixels.length(*width),
                );
            }
            Shape::Rect { rect, corner_radius } => {
                let mut corners = [rect.min, rect.max].map(|corner| to_pixels.point(corner));
                if item.filter == Filter::Nearest {
                    corners = corners.map(|corner| corner.map(|along| (along + 0.5).floor()));
                }
                shapes::rect(brush, corners[0], corners[1], to_pixels.length(*corner_radius));
            }
            Shape::Sprite { sprite, center, half_size, angle } => {
                let place = to_pixels.place(*center, *half_size, *angle);
                sprite::paint(brush, self.atlas.texture(*sprite), &place, item.filter, item.color);
            }
            Shape::Effect { circle, effect, tick } => {
                let (center, radius) =
                    (to_pixels.point(circle.center), to_pixels.length(circle.radius));
                effect::paint(brush, center, radius, (effect.0, *tick), &mut self.backdrop);
            }
            Shape::Polygon { corners } => {
                let corners =
                    picture.corners_of(corners).iter().map(|&corner| to_pixels.point(corner));
                self.polygons.paint(brush, corners);
            }
            Shape::Text { at, style, text } => {
                let line = text::Line {
                    at: to_pixels.point(*at),
                    size: to_pixels.length(style.size),
                    style: *style,
                    text: picture.text_of(text),
                };
                self.text.paint(brush, &line, item);
            }
            Shape::Solid(index) => {
                self.depth_buffer.paint(
                    brush,
                    picture,
                    picture.solid_of(*index),
                    to_pixels,
                    item.color,
                );
            }
            _ => {}
        }
    }
}

impl ToPixels {
    fn wide_point(self, point: Vec2) -> [f64; 2] {
        [self.origin[0] + real(point.x) * self.scale, self.origin[1] + real(point.y) * self.scale]
    }

    fn point(self, point: Vec2) -> Point {
        self.wide_point(point).map(|along| along as f32)
    }

    fn length(self, length: Fx) -> f32 {
        (real(length) * self.scale) as f32
    }

    fn place(self, center: Vec2, half_size: Vec2, angle: Angle) -> sprite::Place {
        let way = angle.direction();
        let is_square_on = way.x == Fx::ZERO || way.y == Fx::ZERO;
        let reach =
            if way.x == Fx::ZERO { [half_size.y, half_size.x] } else { [half_size.x, half_size.y] };
        let reach = Vec2::new(reach[0].abs(), reach[1].abs());
        sprite::Place {
            center: self.point(center),
            half_size: [half_size.x, half_size.y].map(|it| self.length(it)),
            turn: [way.x, way.y].map(|it| real(it) as f32),
            corners: (is_square_on && self.scale > 0.0)
                .then(|| [center - reach, center + reach].map(|corner| self.point(corner))),
        }
    }

    fn clip(self, rect: Rect) -> Clip {
        let [[left, top], [right, bottom]] =
            [rect.min, rect.max].map(|corner| self.point(corner).map(|along| along.round() as i32));
        Clip { left, top, right, bottom }
    }
}

/// How much of the pixel at an offset from a circle's middle lies within a sector of it.
fn sector(from: Angle, turns: Fx) -> impl Fn(Point) -> f32 {
    let unit = |angle: Angle| [real(angle.cos()) as f32, real(angle.sin()) as f32];
    let (start, end) = (unit(from), unit(from + Angle::from_turns(turns)));
    move |[x, y]| {
        let past_start = (0.5 + start[0] * y - start[1] * x).clamp(0.0, 1.0);
        let before_end = (0.5 - end[0] * y + end[1] * x).clamp(0.0, 1.0);
        match turns {
            _ if turns <= Fx::ZERO => 0.0,
            _ if turns <= Fx::HALF => (past_start + before_end - 1.0).max(0.0),
            _ if turns < Fx::ONE => (past_start + before_end).min(1.0),
            _ => 1.0,
        }
    }
}
