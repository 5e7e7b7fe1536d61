//! `Attempt`: one try at one level, and where everything in it is.

use dacapo_sim::collision::Segment;
use dacapo_sim::*;

use crate::course::{Beam, Beetle, Course, Habits, Perch, Spot};
use crate::hero::{Footing, Hero};
use crate::things::{Massive, Surface};
use crate::tuning::Tuning;

/// A planet that is further away than this is not felt.
const PULL_REACH: Fx = fx(4000);

/// All that changes within a level.
#[derive(State, Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// Which, from 0.
    pub level: u8,
    /// The level's clock, by which its planets move too. It runs only while the player has control.
    pub ticks: u32,
    /// The player.
    pub hero: Hero,
    /// How it has ended, if it has.
    pub fate: Option<Fate>,
    /// The planets, in the level's order.
    pub globes: Vec<Globe>,
    /// For each of the level's stars, when it was taken.
    pub stars: Vec<Option<u32>>,
    /// For each of the level's shards, when it was taken.
    pub shards: Vec<Option<u32>>,
    /// The flag that a death leads back to.
    pub flag: Option<u8>,
    /// In the level's order.
    pub bugs: Vec<Body>,
    /// In the level's order.
    pub comets: Vec<Body>,
    /// How far the nova has come, if the level has one.
    pub nova_x: Option<Fx>,
    pub(crate) beetles: Vec<Walker>,
    pub(crate) flock: Flock,
}

/// How an attempt ends.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// In the portal.
    Through,
    /// In lava, a hole, a flare, a beam or the nova.
    Burnt,
    /// By thorns, a beetle, a bug or a comet.
    Struck,
    /// Adrift for too long.
    Lost,
}

/// A planet as it is now.
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Globe {
    /// Where it is, and how it moves.
    pub body: Body,
    /// How far it has spun.
    pub turn: Angle,
    /// Whether it has crumbled, and is not yet back.
    pub is_gone: bool,
    /// When the landing was that makes it crumble.
    pub(crate) cracked_at: Option<u32>,
}

/// A beetle as it is now.
#[derive(State, Clone, Copy, Debug)]
pub struct Walker {
    pub angle: Angle,
    pub lives: u8,
    pub stomped_at: Option<u32>,
}

impl Attempt {
    pub(crate) fn new(index: u8, course: &Course) -> Self {
        let Course { level, features, .. } = course;
        let globe = |((planet, _), habits): (&(Massive, _), &Habits)| Globe {
            body: Body::at(planet.thing.position + habits.offset(Fx::ZERO)),
            turn: Angle::ZERO,
            is_gone: false,
            cracked_at: None,
        };
        let comets = level.comets.iter();
        let beetles = features.beetles.iter();
        Self {
            level: index,
            ticks: 0,
            hero: Hero::new(level.player.thing.position),
            fate: None,
            globes: level.planets.iter().zip(&features.habits).map(globe).collect(),
            stars: vec![None; course.star_count()],
            shards: vec![None; features.shards.len()],
            flag: None,
            bugs: level.bugs.iter().map(|bug| Body::at(bug.position)).collect(),
            comets: comets
                .map(|(it, velocity)| Body { position: it.thing.position, velocity: *velocity })
                .collect(),
            nova_x: features.nova.map(|nova| nova.x),
            beetles: beetles
                .map(|it| Walker { angle: it.perch.angle, lives: it.lives, stomped_at: None })
                .collect(),
            flock: Flock::default(),
        }
    }

    /// What follows a death: the same attempt from its last flag, or with no flag a new one.
    pub(crate) fn revived(&self, course: &Course, tuning: &Tuning) -> Self {
        let fresh = Self::new(self.level, course);
        let Some(flag) = self.flag else { return fresh };
        let perch = course.features.flags[usize::from(flag)];
        let mut hero =
            Hero::new(self.place_of(Perch { height: course.hero_radius(), ..perch }, course));
        hero.footing = Footing::Ground(perch.planet);
        hero.up = self.angle_of(perch).direction();
        hero.tilt = self.angle_of(perch) + Angle::QUARTER;
        // Beetles on the flag's planet begin on its far side, so that one death does not lead to another.
        let shooed = |(beetle, &walker): (&Beetle, &Walker)| {
            let is_near = beetle.perch.planet == perch.planet;
            Walker {
                angle: if is_near { perch.angle + Angle::HALF } else { walker.angle },
                ..walker
            }
        };
        Self {
            hero,
            fate: None,
            globes: self
                .globes
                .iter()
                .map(|&it| Globe { is_gone: false, cracked_at: None, ..it })
                .collect(),
            bugs: fresh.bugs,
            comets: fresh.comets,
            beetles: course.features.beetles.iter().zip(&self.beetles).map(shooed).collect(),
            nova_x: fresh.nova_x.map(|_| hero.body.position.x - tuning.nova_lag),
            ..self.clone()
        }
    }

    /// Becomes the `next` attempt in the memory that it has, so that a rollback to this one has
    /// nothing to allocate.
    pub(crate) fn give_way_to(&mut self, next: Self) {
        *self = Self {
            globes: refilled(&mut self.globes, &next.globes),
            stars: refilled(&mut self.stars, &next.stars),
            shards: refilled(&mut self.shards, &next.shards),
            bugs: refilled(&mut self.bugs, &next.bugs),
            comets: refilled(&mut self.comets, &next.comets),
            beetles: refilled(&mut self.beetles, &next.beetles),
            ..next
        };
    }

    /// How many stars have been taken.
    pub fn stars_taken(&self) -> u32 {
        self.stars.iter().flatten().count() as u32
    }

    /// How many shards, and lives of kings, still keep the portal shut.
    pub fn locks(&self, course: &Course) -> usize {
        let kings = course.features.beetles.iter().zip(&self.beetles).filter(|it| it.0.is_king());
        let lives: usize = kings.map(|it| usize::from(it.1.lives)).sum();
        lives + self.shards.iter().filter(|it| it.is_none()).count()
    }

    /// Where the player must go: to the first shard that is left, then to the first king, and then to
    /// the nearest portal.
    pub(crate) fn goal(&self, course: &Course) -> Option<Vec2> {
        let shard = self.next_shard().map(|index| course.features.shards[index]);
        let mut beetles = course.features.beetles.iter().zip(&self.beetles);
        let king = beetles.find(|(beetle, walker)| beetle.is_king() && walker.lives > 0);
        let king = king.map(|(beetle, walker)| Perch { angle: walker.angle, ..beetle.perch });
        let portals = course.level.portals.iter().map(|it| it.position);
        let lock = shard.or(king).map(|perch| self.place_of(perch, course));
        lock.or_else(|| portals.min_by_key(|it| it.distance(self.hero.body.position)))
    }

    pub(crate) fn next_shard(&self) -> Option<usize> {
        self.shards.iter().position(Option::is_none)
    }

    /// Whether a shard is left on a planet that the level lists before this one.
    pub(crate) fn has_missed_a_shard(&self, planet: u8, course: &Course) -> bool {
        self.next_shard().is_some_and(|index| course.features.shards[index].planet < planet)
    }

    pub(crate) fn seconds(&self) -> Fx {
        Tick(self.ticks).seconds().0
    }

    pub(crate) fn seconds_since(&self, ticks: u32) -> Fx {
        Tick(self.ticks.saturating_sub(ticks)).seconds().0
    }

    pub(crate) fn globe(&self, planet: u8) -> &Globe {
        &self.globes[usize::from(planet)]
    }

    pub(crate) fn circle_of(&self, planet: u8, course: &Course) -> Circle {
        Circle::new(self.globe(planet).body.position, course.radius_of(planet))
    }

    /// The planets that are there, each with its index.
    pub(crate) fn planets<'a>(
        &'a self,
        course: &'a Course,
    ) -> impl Iterator<Item = (u8, Circle, Surface)> + 'a {
        (0..)
            .zip(course.level.planets.iter().zip(&self.globes))
            .filter(|(_, (_, globe))| !globe.is_gone)
            .map(|(index, ((planet, surface), globe))| {
                (index, Circle::new(globe.body.position, planet.thing.radius), *surface)
            })
    }

    pub(crate) fn angle_of(&self, perch: Perch) -> Angle {
        perch.angle + self.globe(perch.planet).turn
    }

    pub(crate) fn place_of(&self, perch: Perch, course: &Course) -> Vec2 {
        let Circle { center, radius } = self.circle_of(perch.planet, course);
        center + self.angle_of(perch).direction() * (radius + perch.height)
    }

    /// Those of `STAR` rows come first.
    pub(crate) fn star_circle(&self, index: usize, course: &Course, tuning: &Tuning) -> Circle {
        let Some(later) = index.checked_sub(course.level.stars.len()) else {
            return course.level.stars[index].circle();
        };
        let center = match course.features.stars[later] {
            Spot::Free(position) => position,
            Spot::On(perch) => self.place_of(perch, course),
        };
        Circle::new(center, tuning.star_radius)
    }

    pub(crate) fn beetle_circle(&self, index: usize, course: &Course, tuning: &Tuning) -> Circle {
        let beetle = &course.features.beetles[index];
        let radius = if beetle.is_king() { tuning.king_radius } else { tuning.beetle_radius };
        let perch = Perch { angle: self.beetles[index].angle, height: radius / 2, ..beetle.perch };
        Circle::new(self.place_of(perch, course), radius)
    }

    /// From the ground to its tip.
    pub(crate) fn beam_ends(&self, beam: &Beam, course: &Course) -> [Vec2; 2] {
        let angle = beam.tip.angle + Angle::from_turns(beam.spin_turns * self.seconds());
        [Fx::ZERO, beam.tip.height]
            .map(|height| self.place_of(Perch { angle, height, ..beam.tip }, course))
    }

    /// How long it is until a planet flares, if it ever does. It is zero or less while it burns.
    pub(crate) fn flare_in_s(&self, planet: u8, course: &Course, tuning: &Tuning) -> Option<Fx> {
        let habits = course.habits_of(planet);
        let cycle_s = habits.flare_s?;
        let part = (habits.phase_turns + self.seconds() / cycle_s).fract();
        Some((Fx::ONE - tuning.flare_part - part) * cycle_s)
    }

    pub(crate) fn hero_circle(&self, course: &Course) -> Circle {
        Circle::new(self.hero.body.position, course.hero_radius())
    }

    /// What a dive would make for, and where that is: the nearest within reach of the solid planets,
    /// and of the flowers that the player is not leaving.
    pub(crate) fn dive_target(
        &self,
        course: &Course,
        tuning: &Tuning,
    ) -> Option<(Footing, Circle)> {
        if self.hero.footing != Footing::Air {
            return None;
        }
        let position = self.hero.body.position;
        let reach = Circle::new(position, course.hero_radius() + tuning.dive_reach);
        let solid = self.planets(course).filter(|it| it.2 == Surface::Solid);
        let flowers = (0..)
            .zip(&course.features.flowers)
            .filter(|(_, flower)| !self.hero.is_leaving(flower.position))
            .map(|(index, it)| {
                (Footing::Flower(index), Circle::new(it.position, tuning.flower_radius))
            });
        solid
            .map(|(index, circle, _)| (Footing::Dive(index), circle))
            .chain(flowers)
            .filter(|it| it.1.touches(reach))
            .min_by_key(|(_, circle)| circle.center.distance(position) - circle.radius)
    }

    /// Whether nothing lies near the player's way.
    pub(crate) fn is_adrift(&self, course: &Course, tuning: &Tuning) -> bool {
        let Body { position, velocity } = self.hero.body;
        let way = Segment::new(position, position + velocity * tuning.lookout_s);
        let is_near = |it: Circle| {
            way.nearest(it.center).is_within(it.radius + tuning.haven_reach, it.center)
        };
        let mut havens = self.planets(course).map(|it| it.1).chain(course.stops(tuning));
        self.hero.footing == Footing::Air
            && (self.hero.footing_ticks > tuning.flight_ticks_max || !havens.any(is_near))
    }

    /// The pull of the planets at a point.
    pub(crate) fn field(&self, point: Vec2, course: &Course, tuning: &Tuning) -> Vec2 {
        let masses =
            course.level.planets.iter().zip(&self.globes).filter_map(|((planet, _), globe)| {
                let is_felt =
                    globe.body.position.is_within(PULL_REACH + planet.thing.radius, point);
                (is_felt && !globe.is_gone).then(|| planet.attractor_at(globe.body.position))
            });
        Gravity(tuning.gravity).at(point, masses)
    }

    pub(crate) fn check(&self, course: &Course) -> Result<(), Invalid> {
        let Course { level, features, .. } = course;
        let counts = [
            (self.globes.len(), level.planets.len()),
            (self.stars.len(), course.star_count()),
            (self.shards.len(), features.shards.len()),
            (self.bugs.len(), level.bugs.len()),
            (self.comets.len(), level.comets.len()),
            (self.beetles.len(), features.beetles.len()),
        ];
        Invalid::unless(counts.iter().all(|it| it.0 == it.1), "nothing is added or lost")?;
        let is_flag = self.flag.is_none_or(|it| usize::from(it) < features.flags.len());
        Invalid::unless(is_flag, "the flag is there")?;
        let is_there = match self.hero.footing {
            Footing::Air => true,
            Footing::Ground(planet) | Footing::Dive(planet) => course.is_solid(planet),
            Footing::Flower(flower) => usize::from(flower) < features.flowers.len(),
        };
        Invalid::unless(is_there, "the player is only on a solid planet or in a flower")
    }
}

/// Takes the memory of a list, and fills it with other items.
fn refilled<T: Copy>(list: &mut Vec<T>, items: &[T]) -> Vec<T> {
    items.clone_into(list);
    core::mem::take(list)
}
