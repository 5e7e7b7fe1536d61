//! `Airspace`: all that changes during a run.

use dacapo_sim::space::{Cuboid, Sphere, Transform, Vec3};
use dacapo_sim::*;

use crate::base_tuning::Tuning;
use crate::dots::{Dot, camera};

/// The pause before a wave.
pub const LULL_TICKS: u16 = 170;
/// A sound from the near rim of the disc, which is this deep, is at its full volume.
const NEAR_DEPTH: Fx = fx(1100);

/// A run of the game under rules 1. [`Airspace2`](crate::Airspace2) plays today's rules.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Airspace {
    /// Where the player aims.
    pub marker: Marker,
    /// The present or the coming wave, from 1.
    pub wave: u16,
    pub(crate) score: u64,
    pub(crate) status: Status,
    /// Until the wave begins.
    pub(crate) lull_ticks: u16,
    /// The wave's missiles that have yet to come, and the ticks until some do.
    pub(crate) unlaunched: u16,
    pub(crate) salvo_ticks: u16,
    pub(crate) entities: Entities,
    /// Every entity has one.
    pub transforms: Store<Transform>,
    /// What each looks like. A box or a cylinder is also what a missile can hit.
    pub looks: Store<Look>,
    pub(crate) sounds: Store<Cue>,
    /// Those that stand.
    pub houses: Store<()>,
    /// Each is a component of its base.
    pub lasers: Store<Laser>,
    /// Those in flight.
    pub missiles: Store<Missile>,
    /// The spheres.
    pub blasts: Store<Blast>,
    /// What is left of each house that fell, and when it did.
    pub(crate) ruins: Store<Tick>,
    pub(crate) rng: Rng,
}

/// The player's aim under rules 1. Its successor is [`Sight`](crate::Sight).
#[derive(State, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Marker {
    /// What it stands on.
    pub dot: Dot,
    /// While it is being raised.
    pub height: Option<Fx>,
    /// Where it was let go, in this step.
    pub(crate) shot: Option<Vec3>,
    /// Where the pointer last was.
    pub(crate) pointer: Pointer,
    /// How long a direction has been held.
    pub(crate) held_ticks: u16,
}

/// A solid of one colour, under rules 1.
#[derive(State, Clone, Copy, Debug)]
pub struct Look {
    /// Its shape, round its entity's pose.
    pub form: Form,
    /// Before light falls on it.
    pub color: Color,
}

/// The shape of a [`Look`], under rules 1.
#[derive(State, Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Form {
    Box { half_size: Vec3 },
    Ball { radius: Fx },
    Cylinder { radius: Fx, half_length: Fx },
}

/// A laser of rules 1. Its successor is [`Turret`](crate::Turret).
///
/// The body turns on the base, the head tilts on the body, and the emitter points up from the head.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Laser {
    /// Which of the sites it stands on.
    pub site: u8,
    pub(crate) body: Entity,
    pub(crate) head: Entity,
    /// Where its beam comes from.
    pub emitter: Entity,
    /// What it is doing.
    pub task: Task,
}

/// What a [`Laser`] of rules 1 is doing. Its successor is [`Duty`](crate::Duty).
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Task {
    Idle,
    Turning { goal: Vec3 },
    Reloading { goal: Vec3, since: Tick },
}

/// A missile of rules 1, which flies straight. Its successor is [`Flyer`](crate::Flyer).
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Missile {
    /// In units a second.
    pub velocity: Vec3,
    /// Where its trail begins.
    pub(crate) origin: Vec3,
    /// Where it will split, if it will.
    pub split_height: Option<Fx>,
}

/// A sphere that grows, stays and shrinks, under rules 1. Its successor is [`Burst`](crate::Burst).
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Blast {
    /// As it is now.
    pub radius: Fx,
    pub(crate) radius_max: Fx,
    pub(crate) age_ticks: u16,
    /// How many missiles its chain has destroyed. `None` for a missile's own hit, which harms no other.
    pub(crate) chain: Option<u8>,
    /// What was scored as it began.
    pub(crate) points: u32,
}

impl Airspace {
    pub(crate) fn new(tuning: &Tuning, setup: &Setup) -> Self {
        let mut game = Self {
            marker: Marker::default(),
            wave: 1,
            score: 0,
            status: Status::Playing,
            lull_ticks: LULL_TICKS,
            unlaunched: 0,
            salvo_ticks: 0,
            entities: Entities::new(),
            transforms: Store::new(),
            looks: Store::new(),
            sounds: Store::new(),
            houses: Store::new(),
            lasers: Store::new(),
            missiles: Store::new(),
            blasts: Store::new(),
            ruins: Store::new(),
            rng: Rng::new(setup.seed()),
        };
        game.build_lasers(tuning);
        game.build_houses(tuning);
        game
    }

    /// Where an entity is in the world.
    pub fn position(&self, entity: Entity) -> Vec3 {
        self.transforms.pose(entity).map_or(Vec3::ZERO, |pose| pose.position)
    }

    /// The box that a missile must touch to destroy a house or a laser.
    pub fn bounds(&self, entity: Entity) -> Cuboid {
        let center = self.position(entity);
        match self.looks.get(entity).map(|look| look.form) {
            Some(Form::Box { half_size }) => Cuboid::around(center, half_size),
            // A laser is about twice as high as its base is wide from the middle.
            Some(Form::Cylinder { radius, .. }) => {
                Cuboid::around(center + Vec3::UP * radius, Vec3::new(radius, radius, radius))
            }
            _ => Cuboid::around(center, Vec3::ZERO),
        }
    }

    /// The houses, then the lasers.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Entity> {
        self.houses.iter().map(|it| it.0).chain(self.lasers.iter().map(|it| it.0))
    }

    pub(crate) fn show(&mut self, entity: Entity, transform: Transform, form: Form, color: Color) {
        self.transforms.insert(&self.entities, entity, transform);
        self.looks.insert(&self.entities, entity, Look { form, color });
    }

    pub(crate) fn detonate(
        &mut self,
        Sphere { center, radius }: Sphere,
        chain: Option<u8>,
        points: u32,
    ) {
        let Ok(entity) = self.entities.spawn_as(Importance::Important) else { return };
        let blast = Blast { radius: Fx::ZERO, radius_max: radius, age_ticks: 0, chain, points };
        self.transforms.insert(&self.entities, entity, Transform::at(center));
        self.blasts.insert(&self.entities, entity, blast);
    }

    /// Plays an entity's own sound, from where it is.
    pub(crate) fn play(&self, entity: Entity, step: &mut Step<Self>) {
        if let Some(&cue) = self.sounds.get(entity) {
            play_at(self.position(entity), cue, step);
        }
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        let is_placed = |entity| self.transforms.root(entity).is_some();
        Invalid::unless(self.entities.iter().all(is_placed), "every entity is somewhere")?;
        let parts = self.lasers.values().iter().flat_map(|it| [it.body, it.head, it.emitter]);
        let flying = self.missiles.iter().map(|it| it.0);
        Invalid::unless(
            parts.chain(flying).all(is_placed),
            "a laser is whole, and a missile is somewhere",
        )?;
        let falls = |missile: &Missile| missile.velocity.y < Fx::ZERO;
        Invalid::unless(self.missiles.values().iter().all(falls), "every missile falls")?;
        Invalid::unless(self.marker.dot.is_on_disc(), "the marker is on a dot")
    }
}

pub fn play_at(place: Vec3, cue: Cue, step: &mut Step<Airspace>) {
    step.cue(camera().hears(cue, place, NEAR_DEPTH));
}

impl Missile {
    /// The way that it goes in this many ticks.
    pub(crate) fn travel(&self, ticks: i32) -> Vec3 {
        self.velocity * ticks / TICKS_PER_SECOND as i32
    }
}
