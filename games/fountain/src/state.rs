//! `Fountain`: all that changes during a run.

use dacapo_sim::collision::Shape;
use dacapo_sim::sound::{Listener, Wave};
use dacapo_sim::stock::{Collider, Figure, Hum, Kind, Layers, Look, World};
use dacapo_sim::*;

use crate::garden::{CREATURES, FLAMES, GROUND, Garden, WALKER_HALF_SIZE};
use crate::tuning::Tuning;

/// A run of the game.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Fountain {
    /// All that is in the garden.
    pub world: World<Habit, Garden>,
    /// The player.
    pub walker: Entity,
    /// The spray of each fountain, in percent.
    pub sprays: Store<u16>,
    pub(crate) rng: Rng,
    /// The limit that the player's keys move. Rules 1 have no such keys, and so none.
    #[state(since = 2)]
    pub chosen: Option<Limit>,
}

/// One of the garden's limits.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The drops of the nearest fountain: its quota.
    Drops,
    /// The walker, frogs, fountains and flames: the cap of the main registry.
    Things,
    /// All of those, and all drops: the world's budget.
    World,
}

impl Limit {
    pub(crate) fn next(self) -> Self {
        match self {
            Self::Drops => Self::Things,
            Self::Things => Self::World,
            Self::World => Self::Drops,
        }
    }
}

/// The game's behaviours.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Habit {
    /// Gravity pulls it.
    Fall {
        /// Whether it stood on something in the last step.
        is_grounded: bool,
    },
    /// It hops now and then, and leaps from fire.
    Hop {
        /// How long it has sat.
        rest_ticks: u16,
    },
    /// It makes drops.
    Spout,
    /// It rises, swells, cools and goes out.
    Burn {
        /// How long it has burnt.
        age_ticks: u8,
    },
}

#[derive(Clone, Copy)]
pub enum Sprite {
    Walker,
    Frog,
    Fountain,
}

impl Fountain {
    /// What a limit is, and how much of it is used. With no fountain, that of the drops is 0.
    pub fn usage(&self, limit: Limit) -> Usage {
        let entities = &self.world.entities;
        match limit {
            Limit::Drops => {
                self.nearest_fountain().map(|it| entities.usage_under(it.0)).unwrap_or_default()
            }
            Limit::Things => entities.usage(),
            Limit::World => entities.world_usage(),
        }
    }

    pub(crate) fn walker(&self) -> Body {
        self.world.bodies[self.walker]
    }

    pub(crate) fn listener(&self) -> Listener {
        Listener { position: self.walker().position, reach: fx(900) }
    }

    /// The fountain that is nearest to the walker, and where it is.
    pub(crate) fn nearest_fountain(&self) -> Option<(Entity, Vec2)> {
        let fountains =
            self.sprays.join(&self.world.bodies).map(|(it, _, body)| (it, body.position));
        fountains.min_by_key(|(_, place)| place.distance(self.walker().position))
    }
}

/// A garden with its frogs and its walker.
pub fn plant(tuning: &Tuning) -> (World<Habit, Garden>, Entity) {
    let mut world = World::new(Garden);
    let limits = world.entities.set_cap(tuning.entity_cap as u32);
    limits.and(world.entities.set_budget(tuning.world_budget as u32)).expect("the world is empty");
    let solid =
        |shape| Collider::new(Kind::Solid, CREATURES, [shape]).meeting(Layers::TERRAIN | FLAMES);
    let look = |sprite: Sprite, color| Look::new(Figure::Sprite(sprite as u16), Color::hex(color));

    let walker = world.spawn(Importance::Essential).expect("the world is empty");
    let walker = walker
        .body(Body::at(vec2(360, GROUND - 23)))
        .collider(solid(Shape::Box(Rect::around(Vec2::ZERO, WALKER_HALF_SIZE))))
        .look(look(Sprite::Walker, 0xffc94d).on_layer(2))
        .hum(Hum::new(Wave::Noise, fx(45), Fx::ZERO))
        .behaviour(Habit::Fall { is_grounded: false })
        .entity();
    for index in 0..tuning.frogs {
        let Ok(frog) = world.spawn(Importance::Minor) else { break };
        frog.body(Body::at(vec2(60 + index * 230 % 1000, 300)))
            .collider(solid(Shape::circle(fx(9))))
            .look(look(Sprite::Frog, 0x6fdc6a).on_layer(1))
            .behaviour(Habit::Fall { is_grounded: false })
            .behaviour(Habit::Hop { rest_ticks: 0 });
    }
    (world, walker)
}
