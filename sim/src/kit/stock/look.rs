//! How a body is drawn.

use super::World;
use crate::collision::Shape;
use crate::math::{Angle, Fx, Vec2, fx};
use crate::picture::{Color, Picture};
use crate::state::{Entity, State};
use crate::time::Tick;

/// The look of a body.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// What is drawn.
    pub figure: Figure,
    /// In what colour.
    pub color: Color,
    /// On which layer of the picture.
    pub layer: i16,
    /// Which way a sprite faces.
    pub angle: Angle,
    /// Which frames a sprite shows.
    pub animation: Animation,
}

/// What is drawn, from a body's position.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// A filled shape.
    Shape(Shape),
    /// An additive radial gradient of this radius.
    Glow(Fx),
    /// One of the game's own sprites, by a number that it chooses. See [`World::draw`].
    Sprite(u16),
}

/// Frames that follow one another, round and round.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Animation {
    /// How many. With none, frame 0 stays.
    pub frames: u16,
    /// How long each is shown.
    pub frame_ticks: u16,
    /// When the first is.
    pub since: Tick,
}

/// A sprite to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pose {
    /// Whose.
    pub entity: Entity,
    /// Which.
    pub sprite: u16,
    /// Its frame, from 0.
    pub frame: u16,
    /// Where.
    pub position: Vec2,
    /// Which way it faces.
    pub angle: Angle,
    /// In what colour.
    pub color: Color,
}

impl Look {
    /// A still figure on layer 0.
    pub fn new(figure: Figure, color: Color) -> Self {
        Self { figure, color, layer: 0, angle: Angle::ZERO, animation: Animation::default() }
    }

    /// The same on another layer.
    pub fn on_layer(self, layer: i16) -> Self {
        Self { layer, ..self }
    }

    /// The same, animated.
    pub fn animated(self, animation: Animation) -> Self {
        Self { animation, ..self }
    }
}

impl Animation {
    /// The frame at a tick.
    pub fn frame(self, tick: Tick) -> u16 {
        let shown = tick.since(self.since) / u32::from(self.frame_ticks.max(1));
        (shown % u32::from(self.frames.max(1))) as u16
    }
}

impl Pose {
    /// Where a point of the sprite is, which faces along +x.
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.position + point.rotated(self.angle)
    }
}

impl<B, T> World<B, T> {
    /// Draws each body that has a look, tagged with its entity. `sprite` draws the game's own.
    pub fn draw(
        &self,
        tick: Tick,
        picture: &mut Picture,
        mut sprite: impl FnMut(&Pose, &mut Picture),
    ) {
        for (entity, &Look { figure, color, layer, angle, animation }, body) in
            self.looks.join(&self.bodies)
        {
            let position = body.position;
            let frame = animation.frame(tick);
            picture.set_layer(layer);
            picture.tagged(entity, |picture| match figure {
                Figure::Glow(radius) => _ = picture.glow(position, radius, color).additive(),
                Figure::Sprite(id) => {
                    sprite(&Pose { entity, sprite: id, frame, position, angle, color }, picture);
                }
                Figure::Shape(shape) => {
                    match shape.moved(position) {
                        Shape::Circle(circle) => picture.disc(circle.center, circle.radius, color),
                        Shape::Box(rect) => picture.rect(rect, color),
                        Shape::Segment(line) => picture.line(line.from, line.to, fx(2), color),
                    };
                }
            });
        }
        picture.set_layer(0);
    }
}
