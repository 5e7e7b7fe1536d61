//! The layers, and what every part of the picture needs to know.

use dacapo_sim::picture::Space;
use dacapo_sim::space::{Perspective, Vec3};
use dacapo_sim::{Angle, Color, Fx, Picture, Tick, View, fx};

use crate::base_tuning::Tuning;

pub const GOLD: Color = Color::hex(0xffe07a);
pub const PALE: Color = Color::hex(0xeef2ff);
pub const DIM: Color = Color::hex(0xa0aad8);

/// The layers, from the back.
#[derive(Clone, Copy)]
pub enum Layer {
    Sky,
    Disc,
    /// What lies flat on the disc.
    Marks,
    Solids,
    /// Glows, smoke and marks that show through the houses.
    Over,
    Words,
    /// The chosen dot, which nothing may hide.
    Dot,
}

/// What every part of the picture needs to know.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub tuning: &'a Tuning,
    pub view: &'a View,
    pub camera: Perspective,
}

impl Stage<'_> {
    pub fn now(&self) -> Tick {
        self.view.tick + self.view.ticks_since_end
    }

    /// How long ago something happened, up to a few minutes.
    pub fn ticks_since(&self, then: Tick) -> Fx {
        fx(self.now().since(then).min(9999) as i32)
    }

    pub fn space<'p>(&self, layer: Layer, picture: &'p mut Picture) -> Space<'p> {
        picture.set_layer(layer as i16);
        picture.space(self.camera)
    }

    /// A soft light over everything, as wide as `radius` is at its place.
    pub fn glow(&self, place: Vec3, radius: Fx, color: Color, picture: &mut Picture) {
        picture.set_layer(Layer::Over as i16);
        if let Some(seen) = self.camera.project(place) {
            picture.glow(seen.point, radius * seen.scale, color).additive();
        }
    }
}

/// The corners of a level circle.
pub fn circle<const N: usize>(center: Vec3, radius: Fx) -> [Vec3; N] {
    std::array::from_fn(|corner| {
        let way = Angle::ratio(corner as i64, N as i64).direction() * radius;
        center + Vec3::new(way.x, Fx::ZERO, way.y)
    })
}

pub fn outline(corners: &[Vec3], width: Fx, color: Color, space: &mut Space<'_>) {
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        space.line(from, to, width, color);
    }
}
