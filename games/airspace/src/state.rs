//! `Airspace2`: all that changes during a run.

use dacapo_sim::space::{Cuboid, Perspective, Sphere, Vec3};
use dacapo_sim::*;

use crate::city::{House, Target, Turret};
use crate::dots::{Dot, turned_camera};
use crate::flyer::{Flyer, Kind};
use crate::plan::{LASER_SITES, plan_houses};
use crate::raid::Raid;
use crate::tuning::{START, Tuning2};

/// How long the name of a wave is shown before it begins.
pub const BRIEFING_TICKS: u16 = 150;
/// How long the city shakes after a hit.
pub const JOLT_TICKS: u8 = 24;
/// A sound from the near rim of the disc, which is this deep, is at its full volume.
const NEAR_DEPTH: Fx = fx(1100);

/// A run of the game.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Airspace2 {
    /// Where the player aims.
    pub marker: Sight,
    /// How far the camera has gone round the city.
    pub heading: Angle,
    /// How fast it is going, in eighths of its full speed.
    pub(crate) spin: i8,
    /// The present or the coming wave, from 1.
    pub wave: u16,
    /// How far the wave has come.
    pub phase: Phase,
    /// For how long it has been in that phase.
    pub(crate) phase_ticks: u16,
    /// What the wave has yet to send.
    pub raid: Raid,
    /// Until it next sends some.
    pub(crate) salvo_ticks: u16,
    /// The points so far.
    pub score: u64,
    /// Bonus houses that wait for a ruin to replace.
    pub spare_houses: u16,
    /// Bonus houses in the whole run.
    pub(crate) houses_earned: u16,
    pub(crate) status: Status,
    /// For how much longer the city shakes.
    pub(crate) jolt_ticks: u8,
    pub(crate) entities: Entities,
    /// Those that stand, and the ruins.
    pub houses: Store<House>,
    /// Left, right and far, as the camera first sees them.
    pub lasers: [Turret; 3],
    /// All that is in the air.
    pub flyers: Store<Flyer>,
    /// The spheres.
    pub bursts: Store<Burst>,
    pub(crate) rng: Rng,
}

/// The parts of a wave, in order.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The wave is announced. Shots cost nothing.
    Briefing,
    /// The missiles come.
    Raid,
    /// What is left is counted and scored, one at a time, and bonus houses are built.
    Tally {
        /// The houses that have been counted.
        houses: u16,
        /// The shots that have.
        shots: u16,
        /// The houses that have been built.
        rebuilt: u16,
        /// How long there has been nothing left to do.
        rest_ticks: u16,
    },
}

/// The player's aim.
#[derive(State, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sight {
    /// What the marker stands on.
    pub dot: Dot,
    /// While it is off the ground.
    pub height: Option<Fx>,
    /// How far it has gone, up and then down, since the button was pressed.
    pub(crate) travel: Fx,
    /// Where it was let go, in this step.
    pub(crate) shot: Option<Vec3>,
    /// Where the directions have steered it, between the dots.
    pub(crate) spot: Vec3,
    /// How long a direction has been held.
    pub(crate) held_ticks: u16,
    /// Where the pointer last was.
    pub(crate) pointer: Pointer,
    /// Whether the pointer has been used since any direction was.
    pub(crate) follows_pointer: bool,
    /// Which way the pointer turns the camera, if it was pressed on an arrow and is still down.
    pub(crate) arrow: Option<i8>,
}

/// A sphere that grows, stays and shrinks.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Burst {
    /// As it is now.
    pub sphere: Sphere,
    pub(crate) radius_max: Fx,
    pub(crate) age_ticks: u16,
    pub(crate) cause: Cause,
    /// How many flyers its chain has destroyed.
    pub(crate) chain: u8,
}

/// What set off a [`Burst`].
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Shot,
    /// A flyer was destroyed, as this link of a chain.
    Kill {
        points: u32,
        link: u8,
    },
    /// A crate was opened.
    Supplies,
    /// A missile landed. Such a sphere harms nothing more.
    Impact,
}

impl Airspace2 {
    pub(crate) fn new(tuning: &Tuning2, setup: &Setup) -> Self {
        let mut game = Self {
            marker: Sight::default(),
            heading: Angle::ZERO,
            spin: 0,
            wave: setup.number(&START).floor() as u16,
            phase: Phase::Briefing,
            phase_ticks: 0,
            raid: Raid::default(),
            salvo_ticks: 0,
            score: 0,
            spare_houses: 0,
            houses_earned: 0,
            status: Status::Playing,
            jolt_ticks: 0,
            entities: Entities::new(),
            houses: Store::new(),
            lasers: new_lasers(tuning),
            flyers: Store::new(),
            bursts: Store::new(),
            rng: Rng::new(setup.seed()),
        };
        let base = &tuning.base;
        for bounds in plan_houses(base, &mut game.rng) {
            let Ok(entity) = game.entities.spawn() else { break };
            let color = base.house_color.mix(base.house_color_other, game.rng.unit());
            let house = House { bounds, stands: true, color, changed: None };
            game.houses.insert(&game.entities, entity, house);
        }
        game
    }

    /// What the city is seen and picked through.
    pub fn camera(&self) -> Perspective {
        turned_camera(self.heading)
    }

    /// How many houses stand.
    pub fn standing(&self) -> u16 {
        self.houses.values().iter().filter(|house| house.stands).count() as u16
    }

    /// The shots that all lasers have left.
    pub fn shots(&self) -> u16 {
        self.lasers.iter().map(|laser| u16::from(laser.shots)).sum()
    }

    /// Puts something in the air, unless the sky is full.
    pub fn add_flyer(&mut self, kind: Kind, position: Vec3, velocity: Vec3) -> Option<Entity> {
        let entity = self.entities.spawn().ok()?;
        let flyer = Flyer { kind, position, velocity, origin: position };
        self.flyers.insert(&self.entities, entity, flyer);
        Some(entity)
    }

    pub(crate) fn add_burst(&mut self, center: Vec3, radius_max: Fx, cause: Cause) {
        let Ok(entity) = self.entities.spawn() else { return };
        let chain = if let Cause::Kill { link, .. } = cause { link } else { 0 };
        let sphere = Sphere::new(center, Fx::ZERO);
        let burst = Burst { sphere, radius_max, age_ticks: 0, cause, chain };
        self.bursts.insert(&self.entities, entity, burst);
    }

    /// The houses that stand, then the lasers that do.
    pub(crate) fn targets(&self) -> impl Iterator<Item = (Target, Cuboid)> {
        let houses = self.houses.iter().filter(|(_, house)| house.stands);
        let lasers = self.lasers.iter().enumerate().filter(|(_, laser)| laser.stands());
        houses
            .map(|(entity, house)| (Target::House(entity), house.bounds))
            .chain(lasers.map(|(place, laser)| (Target::Laser(place), laser.bounds())))
    }

    /// Whether the marker can be raised.
    pub(crate) fn can_aim(&self) -> bool {
        matches!(self.phase, Phase::Briefing | Phase::Raid) && self.standing() > 0
    }

    /// How hard the city shakes, from 0 to 1.
    pub(crate) fn jolt(&self) -> Fx {
        fx(self.jolt_ticks.into()).progress(Fx::ZERO, fx(JOLT_TICKS.into()))
    }

    pub(crate) fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    /// A sound as the camera hears it from a place.
    pub(crate) fn heard(&self, cue: Cue, place: Vec3) -> Cue {
        self.camera().hears(cue, place, NEAR_DEPTH)
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        let moves_on = |flyer: &Flyer| match flyer.kind {
            Kind::Bomber { .. } => flyer.velocity != Vec3::ZERO,
            _ => flyer.velocity.y < Fx::ZERO,
        };
        Invalid::unless(self.flyers.values().iter().all(moves_on), "every flyer falls or passes")?;
        let is_sound = |laser: &Turret| laser.stands() || laser.shots == 0;
        Invalid::unless(self.lasers.iter().all(is_sound), "a wrecked laser has no shots")?;
        Invalid::unless(self.marker.dot.is_on_disc(), "the marker is on a dot")
    }
}

/// All three, whole and loaded.
pub fn new_lasers(tuning: &Tuning2) -> [Turret; 3] {
    LASER_SITES.map(|site| Turret::new(site.center, tuning.added.shots as u8))
}
