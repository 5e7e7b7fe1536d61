//! What the files of either rules version can describe. The hashes of rules 1 depend on these types.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dacapo_sim::picture::{Flipbook, Sprite};
use dacapo_sim::sound::Tune;
use dacapo_sim::*;

pub const PLACE: RangeInclusive<Fx> = fx(-100_000)..=fx(100_000);
pub const RADIUS: RangeInclusive<Fx> = fx(1)..=fx(10_000);
pub const MASS: RangeInclusive<Fx> = fx(0)..=fx(1_000_000);
pub const SPEED: RangeInclusive<Fx> = fx(-2000)..=fx(2000);
/// Everything with a mass is felt by all that moves, and every bug by its neighbours.
pub const PLANETS_MAX: usize = 100;
pub const COMETS_MAX: usize = 50;
pub const BUGS_MAX: usize = 300;
pub const ROWS_MAX: usize = 5000;
/// The colours of the clouds in the sky, unless a level has its own.
pub const NEBULA: [Color; 2] = [Color::hex(0x4030a8), Color::hex(0x18509c)];

/// All of a level under rules 1, and the base of a [`Course`](crate::Course) under rules 2.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// What the game calls it.
    pub title: String,
    pub(crate) hint: String,
    pub(crate) music: String,
    /// Its animation is that of its death.
    pub(crate) player: Massive,
    pub(crate) planets: Vec<(Massive, Surface)>,
    /// With their velocities.
    pub(crate) comets: Vec<(Massive, Vec2)>,
    pub(crate) stars: Vec<Thing>,
    pub(crate) portals: Vec<Thing>,
    pub(crate) bugs: Vec<Thing>,
    pub(crate) decor: Vec<Thing>,
}

/// A circle with a picture.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    pub sprite: Sprite,
    pub radius: Fx,
    pub position: Vec2,
    /// In lower case; empty if it has none.
    pub animation: String,
}

#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Massive {
    pub thing: Thing,
    pub mass: Fx,
}

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Gas,
    Solid,
    Lava,
}

#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub struct Menu {
    pub sky: Option<Sprite>,
    /// Each with its place and its size.
    pub headings: Vec<(String, Vec2, u8)>,
    /// One for each level, or none.
    pub buttons: Vec<Thing>,
}

/// What the files have registered, by name in lower case.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub struct Library {
    pub animations: BTreeMap<String, Flipbook>,
    pub sounds: BTreeMap<String, Cue>,
    pub tunes: BTreeMap<String, Tune>,
}

impl Level {
    pub(crate) fn things(&self) -> impl Iterator<Item = &Thing> {
        let massive = self.planets.iter().map(|it| &it.0).chain(self.comets.iter().map(|it| &it.0));
        let others = [&self.stars, &self.portals, &self.bugs, &self.decor].into_iter().flatten();
        massive.chain([&self.player]).map(|it| &it.thing).chain(others)
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let counts =
            [self.planets.len(), self.comets.len(), self.bugs.len(), self.things().count()];
        let is_small = counts
            .iter()
            .zip([PLANETS_MAX, COMETS_MAX, BUGS_MAX, ROWS_MAX])
            .all(|(&count, max)| count <= max);
        let is_placed = |it: &Thing| {
            RADIUS.contains(&it.radius)
                && [it.position.x, it.position.y].iter().all(|it| PLACE.contains(it))
        };
        Invalid::unless(is_small && self.things().all(is_placed), "each level is within the limits")
    }
}

impl Thing {
    pub fn circle(&self) -> Circle {
        Circle::new(self.position, self.radius)
    }
}

impl Massive {
    pub fn attractor_at(&self, position: Vec2) -> Attractor {
        Attractor { position, radius: self.thing.radius, mass: self.mass }
    }
}
