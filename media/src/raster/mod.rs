//! Paints pictures: anti-aliased, in layers, at the resolution of the canvas.
//!
//! The [`Renderer`] turns each item into [figures], which are in pixels, and sorts those into a [plan] of
//! bands. The [painters] then paint each band by itself, with a [brush] that works on a [vector](lanes) of
//! pixels at a time.

mod atlas;
mod brush;
mod canvas;
mod clip;
mod figures;
mod image;
mod lanes;
mod letterbox;
mod masks;
mod painters;
mod plan;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod to_pixels;

use std::num::NonZeroUsize;
use std::sync::Arc;

pub use atlas::Atlas;
use brush::Ink;
pub use canvas::Canvas;
use clip::Clip;
use dacapo_sim::picture::{Blend, Filter, Item, Metrics, Shape};
use dacapo_sim::{Fx, Picture};
use fearless_simd::Level;
use figures::{Disc, Effect, Figure, Glow, Line, Polygon, Rect, Ring, Sector, Solid, Sprite};
pub use image::{Image, ImageError, ImageHeader};
pub use letterbox::Letterbox;
use painters::Painters;
use plan::Plan;
pub use text::{FontError, OutlineFont};
use to_pixels::ToPixels;

/// A place on the canvas. The middle of the first pixel is at (0.5, 0.5).
type Point = [f32; 2];

/// Paints pictures, and keeps the masks of letters from one frame to the next.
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
    plan: Plan,
    painters: Painters,
    text: text::Typesetter,
    atlas: Atlas,
}

/// A viewport, on the canvas.
#[derive(Clone, Copy)]
struct View {
    to_pixels: ToPixels,
    clip: Clip,
}

impl Renderer {
    /// A renderer with nothing cached.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets it paint on up to this many threads, of which the caller's is one, and on 64 at most. At first it uses that alone.
    ///
    /// It starts the others now. They sleep between pictures, and end when it is dropped. The pixels are the
    /// same however many there are. A picture's effects are run on them too.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.painters = Painters::new(threads, Level::new());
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
        let whole = ToPixels::of(&letterbox);
        let frame = whole.clip(picture.size().rect()).within(Clip::of(canvas));
        canvas.set_frame(frame);
        self.plan.begin(frame, canvas.size().1);
        let background = Ink { color: picture.background().alpha(255), is_additive: false };
        self.plan.add(Figure::Rect(Rect::over(frame)), frame, background);

        let mut order = std::mem::take(&mut self.order);
        picture.sort_for_drawing(&mut order);
        let mut last = None;
        for item in order.iter().map(|&index| &picture.items()[index]) {
            let viewport = picture.viewport_of(item);
            last.take_if(|(seen, _)| !std::ptr::eq(*seen, viewport));
            let (_, view) = *last.get_or_insert_with(|| {
                let clip = whole.clip(viewport.area).within(frame);
                (viewport, View { to_pixels: whole.within(viewport), clip })
            });
            if item.color.a > 0 && !view.clip.is_empty() {
                self.add(picture, item, view, canvas);
            }
        }
        self.order = order;
        self.painters.paint(&mut self.plan, canvas);
    }

    /// Plans an item. Some must first have all that is behind them painted.
    fn add(&mut self, picture: &Picture, item: &Item, view: View, canvas: &mut Canvas) {
        let View { to_pixels, clip } = view;
        let ink = Ink { color: item.color, is_additive: item.blend == Blend::Add };
        match &item.shape {
            Shape::Effect { circle, effect, tick } => {
                let center = to_pixels.point(circle.center);
                let radius = to_pixels.length(circle.radius);
                let area = Effect::reach(center, radius).within(clip);
                if !area.is_empty() {
                    self.painters.paint(&mut self.plan, canvas);
                    let effect = Effect::new((center, radius), (effect.0, *tick), canvas, area);
                    self.plan.add(Figure::Effect(effect), clip, ink);
                }
            }
            Shape::Text { at, style, text } => {
                let line = text::Line {
                    at: to_pixels.point(*at),
                    size: to_pixels.length(style.size),
                    style: *style,
                    filter: item.filter,
                    text: picture.text_of(text),
                };
                self.text.set(&line, clip, |letter| {
                    self.plan.add(letter, clip, ink);
                    if self.plan.is_heavy() {
                        self.painters.paint(&mut self.plan, canvas);
                    }
                });
            }
            _ => {
                if let Some(figure) = figure_of(picture, item, view, &self.atlas) {
                    self.plan.add(figure, clip, ink);
                }
                // The solids of a layer share their depths, so they must be painted together.
                if self.plan.is_heavy() && !matches!(item.shape, Shape::Solid(_)) {
                    self.painters.paint(&mut self.plan, canvas);
                }
            }
        }
    }
}

/// The figure of an item that is neither an effect nor a text, unless there is nothing to be seen of it.
#[inline]
fn figure_of(picture: &Picture, item: &Item, view: View, atlas: &Atlas) -> Option<Figure> {
    let point = |point| view.to_pixels.point(point);
    let length = |length| view.to_pixels.length(length);
    let ring = |circle: &dacapo_sim::Circle, width: Fx, sector| {
        Ring::new(point(circle.center), length(circle.radius), length(width), sector)
    };
    Some(match &item.shape {
        Shape::Disc(disc) => match (point(disc.center), length(disc.radius)) {
            (_, ..=0.0) => return None,
            (center, radius @ ..=Disc::RADIUS_MAX) => Figure::Disc(Disc::new(center, radius)),
            ([x, y], radius) => {
                Figure::Rect(Rect::new([x - radius, y - radius], [x + radius, y + radius], radius)?)
            }
        },
        Shape::Glow(it) => {
            Figure::Glow(Glow { center: point(it.center), radius: length(it.radius) })
        }
        Shape::Ring { circle, width } => Figure::Ring(ring(circle, *width, None)),
        Shape::Arc { circle, width, from, turns } if *turns > Fx::ZERO => {
            Figure::Ring(ring(circle, *width, Sector::new(*from, *turns)))
        }
        Shape::Line { from, to, width } => {
            Figure::Line(Line::new(point(*from), point(*to), length(*width)))
        }
        Shape::Rect { rect, corner_radius } => {
            let corner = |corner| match (point(corner), item.filter) {
                ([x, y], Filter::Nearest) => [(x + 0.5).floor(), (y + 0.5).floor()],
                (exact, _) => exact,
            };
            Figure::Rect(Rect::new(corner(rect.min), corner(rect.max), length(*corner_radius))?)
        }
        Shape::Sprite { sprite, center, half_size, angle } => {
            let place = view.to_pixels.place(*center, *half_size, *angle);
            Figure::Sprite(Sprite::new(atlas.texture(*sprite), place, item.filter)?)
        }
        Shape::Polygon { corners } => {
            let corners = picture.corners_of(corners).iter().copied().map(point);
            Figure::Polygon(Polygon::new(corners, view.clip))
        }
        Shape::Solid(index) => {
            Figure::Solid(Solid::new(picture, *index, item.layer, view.to_pixels)?)
        }
        _ => return None,
    })
}
