//! `Attempt`: one try at one level. A death begins another.

use dacapo_sim::*;

use crate::rules1::content::{Tuning, Universe};
use crate::rules1::hero::Hero;
use crate::things::{Level, Surface};

pub const ZOOM_AT_REST: Fx = Fx::lit("0.62");

/// All that changes within a level, under rules 1. [`Attempt2`](crate::Attempt2) is its successor.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// Which, from 0.
    pub level: u8,
    /// How long it has lasted.
    pub ticks: u32,
    /// The player.
    pub hero: Hero,
    /// For each of the level's stars, when it was taken.
    pub stars: Vec<Option<u32>>,
    /// In the level's order.
    pub bugs: Vec<Body>,
    /// In the level's order.
    pub comets: Vec<Body>,
    /// What is seen.
    pub camera: Camera,
    pub(crate) is_burnt: bool,
    pub(crate) bounds: Rect,
    pub(crate) flock: Flock,
}

impl Attempt {
    pub(crate) fn new(index: u8, universe: &Universe) -> Self {
        let level = universe.level(index);
        Self {
            level: index,
            ticks: 0,
            hero: Hero::new(level.player.thing.position),
            stars: vec![None; level.stars.len()],
            bugs: level.bugs.iter().map(|bug| Body::at(bug.position)).collect(),
            comets: level
                .comets
                .iter()
                .map(|(it, velocity)| Body { position: it.thing.position, velocity: *velocity })
                .collect(),
            camera: Camera::new(level.player.thing.position, ZOOM_AT_REST),
            is_burnt: false,
            bounds: level.bounds(),
            flock: Flock::default(),
        }
    }

    /// How many stars have been taken.
    pub fn stars_taken(&self) -> u32 {
        self.stars.iter().flatten().count() as u32
    }

    /// The pull of planets and comets at a point.
    pub(crate) fn field(&self, point: Vec2, level: &Level, tuning: &Tuning) -> Vec2 {
        Gravity(tuning.gravity).at(point, level.attractors().chain(self.comet_attractors(level)))
    }

    pub(crate) fn comet_attractors(&self, level: &Level) -> impl Iterator<Item = Attractor> {
        level
            .comets
            .iter()
            .zip(&self.comets)
            .map(|((comet, _), body)| comet.attractor_at(body.position))
    }

    pub(crate) fn circle(&self, level: &Level) -> Circle {
        Circle::new(self.hero.body.position, level.player.thing.radius)
    }

    pub(crate) fn is_at_portal(&self, level: &Level) -> bool {
        level.portals.iter().any(|portal| portal.circle().touches(self.circle(level)))
    }

    pub(crate) fn check(&self, universe: &Universe) -> Result<(), Invalid> {
        Invalid::unless(usize::from(self.level) < universe.levels.len(), "the level is there")?;
        let level = universe.level(self.level);
        let counts = [self.stars.len(), self.bugs.len(), self.comets.len()];
        Invalid::unless(
            counts == [level.stars.len(), level.bugs.len(), level.comets.len()],
            "nothing is added or lost",
        )?;
        let ground = self.hero.ground.map(|index| level.planets.get(usize::from(index)));
        let is_solid = ground.is_none_or(|planet| planet.is_some_and(|it| it.1 == Surface::Solid));
        Invalid::unless(is_solid, "the player stands only on a solid planet")?;
        Invalid::unless(
            self.bounds.contains(self.hero.body.position),
            "the player is within the level",
        )
    }
}
