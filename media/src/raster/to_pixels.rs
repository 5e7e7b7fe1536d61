//! `ToPixels`: from the coordinates of a picture, or of one of its viewports, to those of the canvas.

use dacapo_sim::picture::Viewport;
use dacapo_sim::{Angle, Fx, Rect, Vec2};

use super::Point;
use super::clip::Clip;
use super::figures::Place;
use super::letterbox::Letterbox;
use crate::real;

#[derive(Clone, Copy)]
pub struct ToPixels {
    origin: [f64; 2],
    scale: f64,
}

impl ToPixels {
    /// For the whole of a picture.
    pub fn of(letterbox: &Letterbox) -> Self {
        Self { origin: letterbox.origin(), scale: letterbox.scale() }
    }

    /// For a viewport of the picture that this is for.
    pub fn within(self, viewport: &Viewport) -> Self {
        Self { origin: self.wide_point(viewport.origin), scale: self.scale * real(viewport.zoom) }
    }

    #[inline]
    pub fn point(self, point: Vec2) -> Point {
        let [x, y] = self.wide_point(point);
        [x as f32, y as f32]
    }

    #[inline]
    pub fn length(self, length: Fx) -> f32 {
        (real(length) * self.scale) as f32
    }

    /// How much something changes with each pixel, if it changes by this with each unit.
    pub fn per_pixel(self, per_unit: Fx) -> f32 {
        (real(per_unit) / self.scale) as f32
    }

    pub fn place(self, center: Vec2, half_size: Vec2, angle: Angle) -> Place {
        let way = angle.direction();
        let is_square_on = way.x == Fx::ZERO || way.y == Fx::ZERO;
        let reach = match way.x == Fx::ZERO {
            true => Vec2::new(half_size.y.abs(), half_size.x.abs()),
            false => Vec2::new(half_size.x.abs(), half_size.y.abs()),
        };
        Place {
            center: self.point(center),
            half_size: [self.length(half_size.x), self.length(half_size.y)],
            turn: [real(way.x) as f32, real(way.y) as f32],
            square_on: (is_square_on && self.scale > 0.0)
                .then(|| self.clip(Rect { min: center - reach, max: center + reach })),
        }
    }

    /// The pixels whose middles are in a rectangle.
    pub fn clip(self, rect: Rect) -> Clip {
        Clip::between(self.point(rect.min), self.point(rect.max))
    }

    #[inline]
    fn wide_point(self, point: Vec2) -> [f64; 2] {
        [self.origin[0] + real(point.x) * self.scale, self.origin[1] + real(point.y) * self.scale]
    }
}
