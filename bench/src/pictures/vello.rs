//! Draws a picture with vello_cpu. It leaves out solids, effects and the letters of a game's own fonts.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use ab_glyph::{Font as _, FontRef, ScaleFont};
use dacapo_media::Atlas;
use dacapo_sim::picture::{Align, Blend, Filter, Font, Item, Shape, Size, SpriteId, TextStyle};
use dacapo_sim::{Angle, Color, Fx, Picture, Vec2};
use vello_common::paint::{Tint, TintMode};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, Affine, BezPath, Circle, Point, Rect, RoundedRect};
use vello_cpu::peniko::{BlendMode, Blob, Compose, FontData, Gradient, ImageQuality};
use vello_cpu::peniko::{ImageSampler, Mix};
use vello_cpu::{Glyph, Image, ImageSource, Pixmap, RenderContext, RenderSettings, Resources};

/// How far a curve may stray, in pixels.
const TOLERANCE: f64 = 0.1;
/// A glow is a gradient of this many straight pieces.
const GLOW_PIECES: usize = 8;
/// A text's baseline is this share of its size below its position.
const BASELINE: f64 = 0.31;

pub struct Vello {
    context: RenderContext,
    resources: Resources,
    sprites: BTreeMap<SpriteId, Arc<Pixmap>>,
    /// The proportional font, and the one of fixed width.
    fonts: [(FontData, FontRef<'static>); 2],
    /// It is made once, and moved and scaled to each disc and glow.
    unit_circle: BezPath,
    path: BezPath,
    pub pixmap: Pixmap,
}

impl Vello {
    pub fn new(Size { width, height }: Size, atlas: &Atlas, threads: usize) -> Self {
        // It counts the threads that it starts, and starts none to work on the caller's alone.
        let num_threads = if threads == 1 { 0 } else { threads as u16 };
        let settings = RenderSettings { num_threads, ..RenderSettings::default() };
        let sprite = |(id, size, bytes): (SpriteId, Size, Vec<u8>)| {
            let mut pixmap = Pixmap::new(size.width, size.height);
            pixmap.data_as_u8_slice_mut().copy_from_slice(&bytes);
            pixmap.recompute_may_have_transparency();
            (id, Arc::new(pixmap))
        };
        let font = |bytes: &'static [u8]| {
            let metrics = FontRef::try_from_slice(bytes).expect("it is a font");
            (FontData::new(Blob::new(Arc::new(bytes)), 0), metrics)
        };
        Self {
            context: RenderContext::new_with(width, height, settings),
            resources: Resources::new(),
            sprites: atlas.textures().map(sprite).collect(),
            fonts: [epaint_default_fonts::UBUNTU_LIGHT, epaint_default_fonts::HACK_REGULAR]
                .map(font),
            unit_circle: kurbo::Shape::to_path(&Circle::new(Point::ZERO, 1.0), TOLERANCE / 400.0),
            path: BezPath::new(),
            pixmap: Pixmap::new(width, height),
        }
    }

    /// The picture must have the shape of the pixmap, so that there are no black bars to paint or to clip at.
    pub fn render(&mut self, picture: &Picture) {
        let canvas = Rect::new(0.0, 0.0, self.pixmap.width().into(), self.pixmap.height().into());
        let whole = Affine::scale(canvas.height() / f64::from(picture.size().height));

        self.context.reset();
        self.context.set_paint(color(picture.background().alpha(255)));
        self.context.fill_rect(&canvas);
        let mut clip = canvas;
        for item in picture.in_drawing_order().filter(|item| may_show(picture, item)) {
            let viewport = picture.viewport_of(item);
            let area = whole.transform_rect_bbox(rect(viewport.area)).round().intersect(canvas);
            if area != clip {
                self.change_clip(clip != canvas, Some(area).filter(|area| *area != canvas));
                clip = area;
            }
            let view = Affine::scale(real(viewport.zoom));
            self.draw(picture, item, whole * view.then_translate(point(viewport.origin).to_vec2()));
        }
        self.change_clip(clip != canvas, None);
        self.context.flush();
        self.context.render(&mut self.pixmap, &mut self.resources);
    }

    fn change_clip(&mut self, has_one: bool, next: Option<Rect>) {
        if has_one {
            self.context.pop_clip();
        }
        if let Some(area) = next {
            self.context.reset_transform();
            self.context.push_clip_rect(&area);
        }
    }

    fn draw(&mut self, picture: &Picture, item: &Item, view: Affine) {
        let compose = if item.blend == Blend::Add { Compose::Plus } else { Compose::SrcOver };
        self.context.set_blend_mode(BlendMode::new(Mix::Normal, compose));
        self.context.set_paint(color(item.color));
        self.context.set_transform(view);
        let scale = view.as_coeffs()[0];
        let band = |it: &dacapo_sim::Circle, width: Fx, from: f64, sweep: f64| {
            let outer = Circle::new(point(it.center), real(it.radius + width / 2));
            outer.segment(real(it.radius - width / 2).max(0.0), from, sweep)
        };
        match &item.shape {
            Shape::Disc(disc) => self.disc(disc, view),
            Shape::Glow(disc) => {
                self.context.set_paint(glow(item.color));
                self.disc(disc, view);
            }
            Shape::Ring { circle, width } => self.fill(&band(circle, *width, 0.0, TAU), scale),
            Shape::Arc { circle, width, from, turns } => {
                let sweep = real(*turns).clamp(0.0, 1.0) * TAU;
                self.fill(&band(circle, *width, radians(*from), sweep), scale);
            }
            Shape::Line { from, to, width } => {
                let (way, half) = (point(*to) - point(*from), real(*width) / 2.0);
                let along = Affine::rotate(way.atan2()).then_translate(point(*from).to_vec2());
                self.context.set_transform(view * along);
                self.fill(&RoundedRect::new(-half, -half, way.hypot() + half, half, half), scale);
            }
            Shape::Rect { rect: it, corner_radius } if *corner_radius <= Fx::ZERO => {
                self.context.fill_rect(&rect(*it))
            }
            Shape::Rect { rect: it, corner_radius } => {
                self.fill(&rect(*it).to_rounded_rect(real(*corner_radius)), scale);
            }
            Shape::Polygon { corners } => self.polygon(picture.corners_of(corners)),
            Shape::Sprite { sprite, center, half_size, angle } => {
                let turned = Affine::rotate(radians(*angle));
                let place = view * turned.then_translate(point(*center).to_vec2());
                self.sprite(*sprite, place, *half_size, item);
            }
            Shape::Text { at, style, text } if style.typeface.is_none() => {
                self.text(picture.text_of(text), view * point(*at), *style, scale);
            }
            _ => {}
        }
    }

    fn fill(&mut self, shape: &impl kurbo::Shape, scale: f64) {
        self.path.truncate(0);
        self.path.extend(shape.path_elements(TOLERANCE / scale));
        self.context.fill_path(&self.path);
    }

    fn disc(&mut self, disc: &dacapo_sim::Circle, view: Affine) {
        let place = Affine::scale(real(disc.radius)).then_translate(point(disc.center).to_vec2());
        self.context.set_transform(view * place);
        self.context.fill_path(&self.unit_circle);
    }

    fn polygon(&mut self, corners: &[Vec2]) {
        let Some((first, others)) = corners.split_first() else { return };
        self.path.truncate(0);
        self.path.move_to(point(*first));
        others.iter().for_each(|&corner| self.path.line_to(point(corner)));
        self.path.close_path();
        self.context.fill_path(&self.path);
    }

    fn sprite(&mut self, sprite: SpriteId, place: Affine, half_size: Vec2, item: &Item) {
        let pixmap = self.sprites[&sprite].clone();
        let own = Rect::new(0.0, 0.0, pixmap.width().into(), pixmap.height().into());
        let size = point(half_size * 2);
        let stretch = Affine::scale_non_uniform(size.x / own.width(), size.y / own.height());
        let quality =
            if item.filter == Filter::Nearest { ImageQuality::Low } else { ImageQuality::Medium };
        let sampler = ImageSampler { quality, ..ImageSampler::default() };
        let tint = Tint { color: color(item.color), mode: TintMode::Multiply };
        self.context.set_paint(Image { image: ImageSource::Pixmap(pixmap), sampler });
        self.context.set_tint((item.color != Color::WHITE).then_some(tint));
        self.context.set_transform(place * stretch.pre_translate(-own.center().to_vec2()));
        self.context.fill_rect(&own);
        self.context.reset_tint();
    }

    /// `at` is in pixels.
    fn text(&mut self, text: &str, at: Point, style: TextStyle, scale: f64) {
        let (data, font) = &self.fonts[usize::from(style.font == Font::Mono)];
        let size = real(style.size) * scale;
        let font = font.as_scaled(size as f32);
        let ids = text.chars().map(|letter| font.glyph_id(letter));
        let width: f32 = ids.clone().map(|id| font.h_advance(id)).sum();
        let start = match style.align {
            Align::Left => 0.0,
            Align::Center => -width / 2.0,
            Align::Right => -width,
        };
        let y = (at.y + size * BASELINE).round() as f32;
        let glyphs = ids.scan(at.x as f32 + start, |pen, id| {
            let x = std::mem::replace(pen, *pen + font.h_advance(id));
            Some(Glyph { id: id.0.into(), x, y })
        });
        let em = font.h_scale_factor() * font.font.units_per_em().expect("it has an em");
        self.context.reset_transform();
        let run = self.context.glyph_run(&mut self.resources, data).font_size(em).hint(false);
        run.fill_glyphs(glyphs).expect("the letters have outlines");
    }
}

/// Whether an item is neither clear nor outside its viewport. A text's bounds are not known, and a
/// sprite's do not allow for its turning.
fn may_show(picture: &Picture, item: &Item) -> bool {
    let bounds = rect(picture.bounds_of(item));
    let margin = match item.shape {
        Shape::Text { .. } => f64::INFINITY,
        Shape::Sprite { .. } => 1.0 + bounds.width() / 4.0,
        _ => 1.0,
    };
    let area = rect(picture.viewport_of(item).area);
    item.color.a > 0 && bounds.inflate(margin, margin).overlaps(area)
}

/// For a circle of radius 1 round the origin.
fn glow(own: Color) -> Gradient {
    let stops: [_; GLOW_PIECES + 1] = std::array::from_fn(|stop| {
        let out = stop as f32 / GLOW_PIECES as f32;
        (out, color(own).multiply_alpha((1.0 - out * out).powi(3)))
    });
    Gradient::new_radial(Point::ZERO, 1.0).with_stops(stops)
}

fn color(Color { r, g, b, a }: Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(r, g, b, a)
}

fn real(number: Fx) -> f64 {
    crate::race::real(number).into()
}

pub fn radians(angle: Angle) -> f64 {
    real(angle.signed_turns()) * TAU
}

fn point(at: Vec2) -> Point {
    Point::new(real(at.x), real(at.y))
}

fn rect(rect: dacapo_sim::Rect) -> Rect {
    Rect::from_points(point(rect.min), point(rect.max))
}
