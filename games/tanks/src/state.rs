//! `Tanks2`: all that changes during a run.

use dacapo_sim::collision::{Impact, Segment, Shape, first_impact};
use dacapo_sim::*;

use crate::base::Base;
use crate::effect::{Effect, Show};
use crate::enemy::{Enemy, Kind};
use crate::maze::{Cell, Maze};
use crate::options::DENSITY;
use crate::pickup::{Pickup, Supply};
use crate::routes::Routes;
use crate::shot::{Shell, Shot};
use crate::sight::swept;
use crate::sounds::listener;
use crate::tank::Tank2;
use crate::threat::Threat;
use crate::tuning::Tuning2;
use crate::upgrade::Upgrade;

pub const LIVES_MAX: u8 = 9;
pub const ENTITIES_MAX: u32 = 640;

/// A run of the game.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Tanks2 {
    /// Which screen is up.
    pub scenes: Scenes<Scene2>,
    /// Which maze this is, from 1.
    pub level: u16,
    /// From 1 to 5.
    pub density: u8,
    /// With those in use. The players share them.
    pub lives: u8,
    /// One for each player.
    pub tanks: Vec<Tank2>,
    /// The walls.
    pub maze: Maze,
    /// All that is in the five stores below.
    pub entities: Entities,
    /// Those that still stand.
    pub bases: Store<Base>,
    /// Of all the bases.
    pub enemies: Store<Enemy>,
    /// Of both sides.
    pub shots: Store<Shot>,
    /// Of the siege guns.
    pub shells: Store<Shell>,
    /// Fuel cans and crates.
    pub pickups: Store<Pickup>,
    /// How long the battle for this maze has lasted.
    pub maze_ticks: u32,
    /// How long all the battles have.
    pub battle_ticks: u32,
    /// The ways to the nearest tank.
    pub(crate) scent: Routes,
    pub(crate) effects: Vec<Effect>,
    /// From 0 to 1: how fierce the fight has lately been, which the music follows.
    pub(crate) heat: Fx,
    pub(crate) status: Status,
    pub(crate) rng: Rng,
}

/// A screen of the game.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scene2 {
    /// Asks for the density.
    Title,
    /// Announces a maze.
    Briefing,
    /// Live play.
    Battle,
    /// The last wreck burns.
    Defeated,
    /// The congratulation.
    Cleared {
        /// The points for the maze.
        bonus: i32,
    },
    /// Each player picks an upgrade.
    Refit {
        /// What there is to pick from.
        offer: [Upgrade; 3],
        /// Which of them each player is on.
        picks: [u8; 4],
        /// Who has settled on it.
        settled: [bool; 4],
    },
}

impl Tanks2 {
    /// A run whose maze has yet to be laid out.
    pub(crate) fn empty(tuning: &Tuning2, setup: &Setup) -> Self {
        let (first, density) = match setup.number(&DENSITY).floor() as u8 {
            0 => (Scene2::Title, 3),
            chosen => (Scene2::Briefing, chosen),
        };
        Self {
            scenes: Scenes::new(first),
            level: 1,
            density,
            lives: (tuning.lives as u8 + 2 * (setup.players() - 1)).min(LIVES_MAX),
            tanks: (0..setup.players()).map(Tank2::new).collect(),
            maze: Maze::walled(),
            entities: Entities::new(),
            bases: Store::new(),
            enemies: Store::new(),
            shots: Store::new(),
            shells: Store::new(),
            pickups: Store::new(),
            maze_ticks: 0,
            battle_ticks: 0,
            scent: Routes::default(),
            effects: Vec::with_capacity(Effect::MAX),
            heat: Fx::ZERO,
            status: Status::Playing,
            rng: Rng::new(setup.seed()),
        }
    }

    /// How hard the enemy fights now.
    pub fn threat(&self, tuning: &Tuning2) -> Threat {
        let mazes = i32::from(self.level.saturating_sub(1)) * tuning.maze_threat;
        let fallen = Base::IN_A_MAZE.saturating_sub(self.bases.len());
        let delay = self.maze_ticks / (tuning.threat_s as u32 * TICKS_PER_SECOND);
        Threat::new(mazes + (fallen + delay) as i32)
    }

    /// Puts an enemy of one of the bases in a cell, if there is room for another entity.
    pub fn add_enemy(&mut self, kind: Kind, cell: Cell, home: Entity, tuning: &Tuning2) {
        let enemy = Enemy::new(kind, cell, home, tuning, &mut self.rng);
        add(&mut self.entities, &mut self.enemies, enemy);
    }

    /// Puts a pickup somewhere, if there is room for another entity.
    pub fn add_pickup(&mut self, supply: Supply, position: Vec2) {
        add(&mut self.entities, &mut self.pickups, Pickup { position, supply });
    }

    pub(crate) fn add_shot(&mut self, shot: Shot) {
        add(&mut self.entities, &mut self.shots, shot);
    }

    /// An absent player's is the first.
    pub(crate) fn tank(&self, player: u8) -> &Tank2 {
        self.tanks.get(usize::from(player)).unwrap_or(&self.tanks[0])
    }

    /// The tanks that are not wrecks.
    pub(crate) fn fighters(&self) -> impl Iterator<Item = &Tank2> + Clone {
        self.tanks.iter().filter(|tank| !tank.is_wrecked())
    }

    /// The nearest of them to a place, of those that pass a test.
    pub(crate) fn prey(&self, from: Vec2, test: impl Fn(&Tank2) -> bool) -> Option<Tank2> {
        let found = self.fighters().filter(|tank| test(tank));
        found.min_by_key(|tank| tank.body.position.distance(from)).copied()
    }

    pub(crate) fn is_base(&self, cell: Cell) -> bool {
        self.bases.values().iter().any(|base| base.cell == cell)
    }

    /// The walls and cores of the bases that reach into an area.
    pub(crate) fn base_shapes(&self, area: Rect) -> impl Iterator<Item = (Entity, Shape)> {
        let near = self.bases.iter().filter(move |(_, base)| base.bounds().touches(area));
        near.flat_map(|(entity, base)| base.shapes().map(move |shape| (entity, shape)))
    }

    /// Where a moving circle first touches a base.
    pub(crate) fn sweep_bases(&self, circle: Circle, motion: Vec2) -> Option<(Entity, Impact)> {
        let obstacles = self.base_shapes(swept(circle, motion));
        first_impact([Shape::Circle(circle)].into_iter(), motion, obstacles)
    }

    /// Whether a shape touches no wall and no base.
    pub(crate) fn is_clear(&self, shape: Shape) -> bool {
        self.maze.is_clear(shape) && self.base_shapes(shape.bounds()).all(|it| !it.1.touches(shape))
    }

    /// Whether no wall and no base is between two points.
    pub(crate) fn has_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear(Shape::Segment(Segment::new(from, to)))
    }

    /// A ray from a place, cut off at the first wall or base.
    pub(crate) fn clip(&self, from: Vec2, ray: Vec2) -> Vec2 {
        let ray = self.maze.clip(from, ray);
        self.sweep_bases(Circle::new(from, Fx::ZERO), ray).map_or(ray, |(_, it)| ray * it.part)
    }

    /// As the nearest tank hears it.
    pub(crate) fn sound_at(&self, place: Vec2, cues: &[Cue], step: &mut Step<Self>) {
        let tanks = self.tanks.iter().map(|tank| tank.body.position);
        let ear = listener(tanks.min_by_key(|at| at.distance(place)).unwrap_or(place));
        cues.iter().filter_map(|&cue| ear.place(cue, place)).for_each(|it| step.cue(it));
    }

    pub(crate) fn show(&mut self, show: Show, position: Vec2, color: Color, step: &Step<Self>) {
        if self.effects.len() >= Effect::MAX {
            self.effects.remove(0);
        }
        self.effects.push(Effect { show, position, color, since: step.tick });
    }

    /// Applies a rule to each item of one of the stores. The rule has a copy of the item, which is
    /// written back, and so it can have the whole game too.
    pub(crate) fn each<T: Copy>(
        &mut self,
        store: fn(&mut Self) -> &mut Store<T>,
        mut rule: impl FnMut(Entity, &mut T, &mut Self),
    ) {
        for row in 0..store(self).len() as usize {
            let Some((entity, &(mut item))) = store(self).iter().nth(row) else { return };
            rule(entity, &mut item, self);
            store(self)[entity] = item;
        }
    }
}

/// Gives an item an entity of its own. With no room for one, there is no item.
pub fn add<T>(entities: &mut Entities, store: &mut Store<T>, item: T) {
    if let Ok(entity) = entities.spawn() {
        store.insert(entities, entity, item);
    }
}
