//! What the game looks like.

mod air;
mod city;
mod ground;
mod hud;

use dacapo_sim::picture::Space;
use dacapo_sim::space::{Perspective, Vec3};
use dacapo_sim::{Angle, Color, Fx, Picture, Tick, View};

use crate::{Airspace, Tuning, camera};

const GOLD: Color = Color::hex(0xffe07a);

/// The layers, from the back.
#[derive(Clone, Copy)]
enum Layer {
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
struct Frame<'a> {
    game: &'a Airspace,
    tuning: &'a Tuning,
    view: &'a View,
    camera: Perspective,
}

pub fn draw(game: &Airspace, tuning: &Tuning, view: &View, picture: &mut Picture) {
    let frame = Frame { game, tuning, view, camera: camera() };
    ground::draw(frame, picture);
    city::draw(frame, picture);
    air::draw(frame, picture);
    hud::draw(frame, picture);
}

impl Frame<'_> {
    fn now(&self) -> Tick {
        self.view.tick + self.view.ticks_since_end
    }

    fn space<'p>(&self, layer: Layer, picture: &'p mut Picture) -> Space<'p> {
        picture.set_layer(layer as i16);
        picture.space(self.camera)
    }

    /// A soft light over everything, as wide as `radius` is at its place.
    fn glow(&self, place: Vec3, radius: Fx, color: Color, picture: &mut Picture) {
        picture.set_layer(Layer::Over as i16);
        if let Some(seen) = self.camera.project(place) {
            picture.glow(seen.point, radius * seen.scale, color).additive();
        }
    }
}

/// The corners of a level circle.
fn circle<const N: usize>(center: Vec3, radius: Fx) -> [Vec3; N] {
    std::array::from_fn(|corner| {
        let way = Angle::ratio(corner as i64, N as i64).direction() * radius;
        center + Vec3::new(way.x, Fx::ZERO, way.y)
    })
}

fn outline(corners: &[Vec3], width: Fx, color: Color, space: &mut Space<'_>) {
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        space.line(from, to, width, color);
    }
}
