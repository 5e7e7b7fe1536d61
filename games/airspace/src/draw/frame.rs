//! The layers, and what every part of the picture needs to know.

use dacapo_sim::picture::Space;
use dacapo_sim::space::{Perspective, Vec3};
use dacapo_sim::{Angle, Color, Fx, Picture, Tick, View};

use crate::state::Airspace;
use crate::tuning::Tuning;

pub const GOLD: Color = Color::hex(0xffe07a);

/// The layers, from the back.
#[derive(Clone, Copy)]
pub enum Layer {
    Sky,
    Disc,
    /// What lies flat on the disc.
    Marks,
    Solids,
    /// Glows and words.
    Over,
}

/// What every part of the picture needs to know.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub game: &'a Airspace,
    pub tuning: &'a Tuning,
    pub view: &'a View,
    pub camera: Perspective,
}

impl Frame<'_> {
    pub fn now(&self) -> Tick {
        self.view.tick + self.view.ticks_since_end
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
