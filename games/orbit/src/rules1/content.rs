//! `Universe`, the content: levels, the menu, and what they can name.

use std::collections::BTreeMap;

use dacapo_sim::picture::{Flipbook, Sprite};
use dacapo_sim::sound::Tune;
use dacapo_sim::*;

use crate::things::{Level, Menu};

/// A level ends this far beyond its outermost thing.
const MARGIN: Fx = fx(1700);

/// All that the text files define, under rules 1. [`Galaxy`](crate::Galaxy) is its successor.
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
        self.levels.iter().try_for_each(Level::validate)
    }
}

impl Level {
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
