//! What every part of the picture needs to know.

use dacapo_sim::picture::Viewport;
use dacapo_sim::{Angle, Circle, Feat, Fx, Game, Rect, Tick, Vec2, View, fx};

use super::scenery::Scenery;
use crate::attempt::Attempt;
use crate::content::Galaxy;
use crate::course::Course;
use crate::state::{Orbit2, Scene};
use crate::tuning::Tuning;

pub const SCREEN: Rect = Orbit2::ABOUT.size.rect();

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub game: &'a Orbit2,
    pub galaxy: &'a Galaxy,
    pub view: &'a View,
    pub attempt: &'a Attempt,
    pub course: &'a Course,
    pub tuning: &'a Tuning,
    pub now: Tick,
}

/// A pair of axes to draw a figure in, with y running down as on the screen.
#[derive(Clone, Copy)]
pub struct Axes {
    origin: Vec2,
    right: Vec2,
    down: Vec2,
    unit: Fx,
}

impl<'a> Frame<'a> {
    pub fn new(game: &'a Orbit2, galaxy: &'a Galaxy, view: &'a View) -> Self {
        Self {
            game,
            galaxy,
            view,
            attempt: &game.attempt,
            course: galaxy.course(game.attempt.level),
            tuning: &galaxy.tuning,
            now: view.tick + view.ticks_since_end,
        }
    }

    pub fn scenery(&self) -> Scenery<'a> {
        Scenery { animations: &self.galaxy.library.animations, now: self.now }
    }

    pub fn viewport(&self) -> Viewport {
        self.game.camera.viewport(SCREEN)
    }

    /// Whether any of a circle in the level may be on the screen.
    pub fn shows(&self, circle: Circle) -> bool {
        let reach = circle.radius * self.game.camera.zoom;
        SCREEN.grown(reach).contains(self.viewport().to_picture(circle.center))
    }

    /// An angle that goes round once in so many ticks.
    pub fn cycle(&self, ticks: u32) -> Angle {
        Angle::ratio((self.now.0 % ticks).into(), ticks.into())
    }

    /// From 0 to 1 and back in so many ticks, or steady for a viewer who wants less flashing.
    pub fn pulse(&self, ticks: u32) -> Fx {
        if self.view.reduce_flashing { Fx::HALF } else { (self.cycle(ticks).sin() + Fx::ONE) / 2 }
    }

    /// How long the scene has been up.
    pub fn scene_ticks(&self) -> u32 {
        self.game.scenes.ticks().saturating_add(self.view.ticks_since_end)
    }

    /// How long ago something happened by the level's clock, counting on while that is stopped.
    pub fn age_ticks(&self, when: u32) -> u32 {
        let stopped = match self.game.scenes.top() {
            Scene::Play => 0,
            _ => self.scene_ticks(),
        };
        self.attempt.ticks.saturating_sub(when).saturating_add(stopped)
    }

    /// A level's best score and best time, from this run or any before.
    pub fn best(&self, level: usize) -> Option<Feat> {
        let both = [self.view.bests.get(level), self.game.results.get(level)];
        both.into_iter().flatten().flatten().copied().reduce(|a, b| Feat {
            score: a.score.max(b.score),
            ticks: a.ticks.min(b.ticks),
            ..a
        })
    }
}

/// From 0 to 1, as `ticks` goes `from` one count `to` another.
pub fn ramp(ticks: u32, from: i32, to: i32) -> Fx {
    fx(ticks.min(1 << 20) as i32).progress(fx(from), fx(to))
}

impl Axes {
    /// Upright at a `tilt` of zero. A step along either axis is `unit` long.
    pub fn new(origin: Vec2, tilt: Angle, unit: Fx) -> Self {
        let right = tilt.direction() * unit;
        Self { origin, right, down: right.perpendicular(), unit }
    }

    /// Standing on ground whose outward direction is `up`.
    pub fn standing(origin: Vec2, up: Angle, unit: Fx) -> Self {
        Self::new(origin, up + Angle::QUARTER, unit)
    }

    pub fn mirrored_if(self, is_mirrored: bool) -> Self {
        Self { right: if is_mirrored { -self.right } else { self.right }, ..self }
    }

    pub fn place(&self, point: Vec2) -> Vec2 {
        self.origin + self.right * point.x + self.down * point.y
    }

    pub fn at(&self, x: i32, y: i32) -> Vec2 {
        self.origin + self.right * x + self.down * y
    }

    pub fn length(&self, steps: i32) -> Fx {
        self.unit * steps
    }
}
