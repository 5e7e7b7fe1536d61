//! `Universe`, the content: levels, the menu, and what they can name.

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
/// A level ends this far beyond its outermost thing.
const MARGIN: Fx = fx(1700);

/// All that the text files define.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Universe {
    /// There is at least one.
    pub levels: Vec<Level>,
    pub(crate) menu: Menu,
    pub(crate) animations: BTreeMap<String, Flipbook>,
    pub(crate) sounds: BTreeMap<String, Cue>,
    pub(crate) tunes: BTreeMap<String, Tune>,
    pub(crate) tuning: Tuning,
}

/// One level.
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

/// Speeds are in units a second, and their changes in units a second squared.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct Tuning {
    pub gravity: Fx,
    pub run_speed: Fx,
    pub run_up: Fx,
    pub brake: Fx,
    pub jump_speed: Fx,
    /// A jump that is pressed this long before landing still happens.
    pub jump_buffer_ticks: u8,
    pub steering: Fx,
    /// How long one flight can be steered for. With no limit, any world could be left for any other.
    pub steering_ticks: u8,
    pub speed_max: Fx,
    pub bug_speed: Fx,
    pub bug_chase: Fx,
    /// Bugs chase a player who is this near.
    pub bug_scent: Fx,
    pub instincts: Instincts,
    pub rig: Rig,
    pub star_score: u16,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            gravity: fx(100_000),
            run_speed: fx(560),
            run_up: fx(340),
            brake: fx(1000),
            jump_speed: fx(380),
            jump_buffer_ticks: 8,
            steering: fx(60),
            steering_ticks: 90,
            speed_max: fx(2400),
            bug_speed: fx(250),
            bug_chase: fx(420),
            bug_scent: fx(1000),
            instincts: Instincts {
                sight: fx(260),
                spacing: fx(70),
                separation: fx(1500),
                alignment: fx(2),
                cohesion: fx(2),
            },
            rig: Rig { dead_zone: fx(50), look_ahead_s: Fx::lit("0.5"), catch_up: Fx::lit("0.06") },
            star_score: 100,
        }
    }
}

impl Universe {
    /// A level, or the last.
    pub(crate) fn level(&self, index: u8) -> &Level {
        &self.levels[usize::from(index).min(self.levels.len() - 1)]
    }

    pub(crate) fn sprites(&self) -> Vec<Sprite> {
        let things = self.levels.iter().flat_map(Level::things).chain(&self.menu.buttons);
        let frames = self.animations.values().flat_map(|flipbook| &flipbook.frames);
        things.map(|thing| &thing.sprite).chain(frames).chain(&self.menu.sky).cloned().collect()
    }

    pub(crate) fn facts(&self) -> Vec<(&'static str, Fact)> {
        let count =
            |of: fn(&Level) -> usize| Fact::Count(self.levels.iter().map(of).sum::<usize>() as u64);
        vec![
            ("levels", count(|_| 1)),
            ("planets", count(|level| level.planets.len())),
            ("stars", count(|level| level.stars.len())),
            ("portals", count(|level| level.portals.len())),
            ("bugs", count(|level| level.bugs.len())),
            ("comets", count(|level| level.comets.len())),
        ]
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let levels = self.levels.len();
        Invalid::unless((1..=Feat::LEVELS_MAX).contains(&levels), "there are from 1 to 32 levels")?;
        Invalid::unless([0, levels].contains(&self.menu.buttons.len()), "the menu has each level")?;
        self.levels.iter().try_for_each(|level| {
            let counts =
                [level.planets.len(), level.comets.len(), level.bugs.len(), level.things().count()];
            let is_small = counts
                .iter()
                .zip([PLANETS_MAX, COMETS_MAX, BUGS_MAX, ROWS_MAX])
                .all(|(&count, max)| count <= max);
            let is_placed = |it: &Thing| {
                RADIUS.contains(&it.radius)
                    && [it.position.x, it.position.y].iter().all(|it| PLACE.contains(it))
            };
            Invalid::unless(
                is_small && level.things().all(is_placed),
                "each level is within the limits",
            )
        })
    }
}

impl Level {
    fn things(&self) -> impl Iterator<Item = &Thing> {
        let massive = self.planets.iter().map(|it| &it.0).chain(self.comets.iter().map(|it| &it.0));
        let others = [&self.stars, &self.portals, &self.bugs, &self.decor].into_iter().flatten();
        massive.chain([&self.player]).map(|it| &it.thing).chain(others)
    }

    /// Beyond this, the player is lost in space.
    pub(crate) fn bounds(&self) -> Rect {
        let areas =
            self.things().map(|it| Rect::around(it.position, Vec2::new(it.radius, it.radius)));
        areas.reduce(Rect::union).unwrap_or_default().grown(MARGIN)
    }

    pub(crate) fn attractors(&self) -> impl Iterator<Item = Attractor> + Clone {
        self.planets.iter().map(|(planet, _)| planet.attractor_at(planet.thing.position))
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
