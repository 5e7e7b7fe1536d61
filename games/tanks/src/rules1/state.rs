//! `Tanks`: all that changes during a run.

use std::ops::Range;

use dacapo_sim::collision::Segment;
use dacapo_sim::stock::{Animation, Figure, Layers, Look, World};
use dacapo_sim::*;

use crate::maze::Maze;
use crate::options::DENSITY;
use crate::rules1::layers::BASES;
use crate::rules1::role::{Base, Role};
use crate::rules1::sprite::Sprite;
use crate::rules1::tank::Tank;
use crate::rules1::tuning::Tuning;
use crate::sounds::listener;

pub const BLAST_TICKS: u16 = 36;
pub const LIVES_MAX: u8 = 9;
const ENTITIES_MAX: u32 = 256;
/// Mazes after this one are no harder.
const HARDEST: i32 = 12;

/// A run of the game under rules 1. Its successor is [`Tanks2`](crate::Tanks2).
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Tanks {
    /// Which screen is up.
    pub scenes: Scenes<Scene>,
    /// The maze, and all that is in it.
    pub world: World<Role, Maze>,
    /// One for each player.
    pub tanks: Vec<Tank>,
    /// Which maze this is, from 1.
    pub level: u16,
    /// From 1 to 5.
    pub density: u8,
    /// With the one in use. The players share them.
    pub lives: u8,
    pub(crate) scores: [u64; 4],
    pub(crate) status: Status,
    pub(crate) rng: Rng,
}

impl Tanks {
    pub(crate) fn new(tuning: &Tuning, setup: &Setup) -> Self {
        let (first, density) = match setup.number(&DENSITY).floor() as u8 {
            0 => (Scene::Title, 3),
            chosen => (Scene::Briefing { level: 1 }, chosen),
        };
        let (world, tanks) = lay_out(1, density, tuning, setup);
        let scenes = Scenes::new(first);
        let lives = (tuning.lives as u8 + 2 * (setup.players() - 1)).min(LIVES_MAX);
        Self {
            scenes,
            world,
            tanks,
            level: 1,
            density,
            lives,
            scores: [0; 4],
            status: Status::Playing,
            rng: Rng::new(setup.seed()),
        }
    }

    /// Makes the maze of the present level and density.
    pub(crate) fn rebuild(&mut self, step: &Step<Self>) {
        (self.world, self.tanks) = lay_out(self.level, self.density, step.content, step.setup);
    }

    /// Where a player's tank is.
    pub fn position(&self, player: u8) -> Vec2 {
        self.world.bodies[self.tank(player).entity].position
    }

    /// An absent player's is the first.
    pub(crate) fn tank(&self, player: u8) -> &Tank {
        self.tanks.get(usize::from(player)).unwrap_or(&self.tanks[0])
    }

    pub(crate) fn players(&self) -> Range<u8> {
        0..self.tanks.len() as u8
    }

    /// Where the nearest tank is that is still in the battle.
    pub(crate) fn prey(&self, from: Vec2) -> Vec2 {
        let tanks = self.tanks.iter().map(|tank| (tank.is_wrecked(), self.position(tank.player)));
        let nearest =
            tanks.min_by_key(|&(is_wrecked, at)| (is_wrecked, (at - from).dot(at - from)));
        nearest.map_or(from, |(_, place)| place)
    }

    /// Whose shot it is.
    pub(crate) fn shooter(&self, shot: Option<Entity>) -> Option<u8> {
        let owner = self.world.colliders.get(shot?)?.ignores?;
        self.tanks.iter().find(|tank| tank.entity == owner).map(|tank| tank.player)
    }

    /// If it is a tank.
    pub(crate) fn hit(&mut self, entity: Option<Entity>) {
        self.tanks.iter_mut().for_each(|tank| tank.is_hit |= Some(tank.entity) == entity);
    }

    /// Where each base that is left stands.
    pub fn bases(&self) -> impl Iterator<Item = Vec2> {
        self.on(BASES).map(|(_, body)| body.position)
    }

    /// The bodies on some layers.
    pub(crate) fn on(&self, layers: Layers) -> impl Iterator<Item = (Entity, &Body)> {
        let all = self.world.colliders.join(&self.world.bodies);
        all.filter(move |it| it.1.layers.meets(layers)).map(|(entity, _, body)| (entity, body))
    }

    /// Whether no wall and no base is between two points.
    pub(crate) fn has_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.world.cast(Segment::new(from, to), Layers::TERRAIN | BASES).is_none()
    }

    /// From 0, in the first maze.
    pub(crate) fn hardness(&self) -> i32 {
        i32::from(self.level).clamp(1, HARDEST) - 1
    }

    pub(crate) fn earn(&mut self, player: u8, points: i32) {
        let score = &mut self.scores[usize::from(player)];
        *score = score.saturating_add(points as u64);
    }

    /// As the nearest tank hears it.
    pub(crate) fn sound_at(&self, place: Vec2, cues: &[Cue], step: &mut Step<Self>) {
        let tanks = self.players().map(|player| self.position(player));
        let ear = listener(tanks.min_by_key(|&at| (at - place).dot(at - place)).unwrap_or(place));
        cues.iter().filter_map(|&cue| ear.place(cue, place)).for_each(|it| step.cue(it));
    }

    /// A blast is decorative: with no room for it, there is none.
    pub(crate) fn blast(&mut self, place: Vec2, sprite: Sprite, color: Color, step: &Step<Self>) {
        let Ok(blast) = self.world.spawn(Importance::Decorative) else { return };
        let animation = Animation { frames: u16::MAX, frame_ticks: 1, since: step.tick + 1 };
        let look = Look::new(Figure::Sprite(sprite as u16), color).on_layer(6).animated(animation);
        blast.body(Body::at(place)).look(look);
    }
}

/// Blasts burn out, in whichever scene.
pub fn fade(game: &mut Tanks, step: &mut Step<Tanks>) {
    for (entity, look) in game.world.looks.iter() {
        let is_blast = game.world.entities.importance(entity) == Some(Importance::Decorative);
        if is_blast && look.animation.frame(step.tick) >= BLAST_TICKS {
            step.despawn(entity);
        }
    }
}

/// A maze depends on the seed, the level and the density alone.
fn lay_out(
    level: u16,
    density: u8,
    tuning: &Tuning,
    setup: &Setup,
) -> (World<Role, Maze>, Vec<Tank>) {
    let (maze, sites) = Maze::generate(&mut Rng::stream(setup.seed(), level.into()), density);
    let mut world = World::new(maze);
    world.entities = Entities::with_cap(ENTITIES_MAX);
    let tanks =
        (0..setup.players()).map(|player| Tank::build(player, &mut world, tuning)).collect();
    let garrison = tuning.garrison + i32::from(level).min(HARDEST) - 1;
    sites.into_iter().for_each(|site| Base::build(&mut world, site, garrison.max(0) as u32));
    (world, tanks)
}

/// A screen of the game under rules 1. Its successor is [`Scene2`](crate::Scene2).
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scene {
    /// Asks for the density.
    Title,
    /// Announces a maze.
    Briefing {
        /// Which.
        level: u16,
    },
    /// Live play.
    Battle {
        /// How much longer nothing can hurt the tanks.
        shield_ticks: u16,
    },
    /// Lies over the battle, when no tank is left in it.
    Wrecked {
        /// Whether it was not an enemy that did it.
        is_out_of_fuel: bool,
    },
    /// The congratulation.
    Cleared {
        /// The points for the maze.
        bonus: i32,
    },
}
