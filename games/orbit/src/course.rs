//! `Course`: a level of rules 2, with all that moves, throws, crumbles and stings in it.

use dacapo_sim::picture::Sprite;
use dacapo_sim::*;

use crate::things::{Level, Surface, Thing};
use crate::tuning::Tuning;

/// The most that a level has of flowers, and of each kind of thing that rides a planet.
pub const PARTS_MAX: usize = 100;
pub const STARS_MAX: usize = 1000;
pub const LIVES_MAX: u8 = 9;

/// One level.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Course {
    /// All that rules 1 could say of it.
    pub level: Level,
    /// The name of the world that it is in, which may be empty.
    pub world: String,
    pub(crate) features: Features,
    /// Whether the player has the built-in picture, which is then drawn with moving limbs.
    pub(crate) is_robot: bool,
    /// The picture of the stars whose rows name none.
    pub(crate) star: Sprite,
}

/// What rules 2 add to a level.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub struct Features {
    pub par_ticks: Option<u32>,
    pub nebula: Option<[Color; 2]>,
    pub nova: Option<Nova>,
    /// One for each planet.
    pub habits: Vec<Habits>,
    pub flowers: Vec<Flower>,
    pub stars: Vec<Spot>,
    pub shards: Vec<Perch>,
    pub flags: Vec<Perch>,
    pub trees: Vec<Perch>,
    pub thorns: Vec<Thorns>,
    pub beetles: Vec<Beetle>,
    pub beams: Vec<Beam>,
}

/// What a planet does. By default it does nothing.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    /// Half the width and height of the ellipse that it travels, round the place in its row.
    pub rail: Vec2,
    pub laps_a_second: Fx,
    /// How far through its lap, and through the cycle of its flare, it begins.
    pub phase_turns: Fx,
    /// In turns a second.
    pub spin_turns: Fx,
    pub bounce_speed: Option<Fx>,
    /// It falls apart this long after a landing.
    pub crumble_s: Option<Fx>,
    /// It catches fire once in this time.
    pub flare_s: Option<Fx>,
    pub is_hole: bool,
}

/// A place that travels and turns with a planet.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perch {
    pub planet: u8,
    pub angle: Angle,
    /// Above the ground.
    pub height: Fx,
}

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Free(Vec2),
    On(Perch),
}

/// It catches the player, and throws them when they jump.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flower {
    pub position: Vec2,
    pub aim: Angle,
    pub speed: Fx,
    /// How wide it sways. With a whole turn, it goes round and round.
    pub sweep_turns: Fx,
    pub lap_s: Fx,
}

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thorns {
    /// The middle of the patch.
    pub perch: Perch,
    pub width_turns: Fx,
}

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beetle {
    pub perch: Perch,
    /// Clockwise.
    pub speed: Fx,
    pub lives: u8,
}

/// A bar of fire that stands out from a planet.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    pub tip: Perch,
    /// In turns a second.
    pub spin_turns: Fx,
}

/// A wall of fire that comes from the left.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nova {
    pub x: Fx,
    pub speed: Fx,
}

impl Course {
    /// The time to beat, if it has one.
    pub fn par_ticks(&self) -> Option<u32> {
        self.features.par_ticks
    }

    /// Whether a time is within par.
    pub fn is_par(&self, ticks: u32) -> bool {
        self.par_ticks().is_some_and(|par| ticks <= par)
    }

    /// How many stars it has.
    pub fn star_count(&self) -> usize {
        self.level.stars.len() + self.features.stars.len()
    }

    pub(crate) fn hero_radius(&self) -> Fx {
        self.level.player.thing.radius
    }

    pub(crate) fn radius_of(&self, planet: u8) -> Fx {
        self.level.planets[usize::from(planet)].0.thing.radius
    }

    pub(crate) fn habits_of(&self, planet: u8) -> &Habits {
        &self.features.habits[usize::from(planet)]
    }

    pub(crate) fn is_solid(&self, planet: u8) -> bool {
        self.level.planets.get(usize::from(planet)).is_some_and(|it| it.1 == Surface::Solid)
    }

    /// Where a flight can end besides planets: flowers and portals.
    pub(crate) fn stops(&self, tuning: &Tuning) -> impl Iterator<Item = Circle> {
        let flowers = self.features.flowers.iter();
        let flowers = flowers.map(|it| Circle::new(it.position, tuning.flower_radius));
        flowers.chain(self.level.portals.iter().map(Thing::circle))
    }

    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        self.level.validate()?;
        let Features { habits, flowers, stars, shards, flags, thorns, beetles, beams, .. } =
            &self.features;
        Invalid::unless(habits.len() == self.level.planets.len(), "each planet has its habits")?;
        let counts =
            [flowers.len(), shards.len(), flags.len(), thorns.len(), beetles.len(), beams.len()];
        let is_small = counts.iter().all(|&count| count <= PARTS_MAX)
            && stars.len() <= STARS_MAX
            && self.features.trees.len() <= PARTS_MAX;
        Invalid::unless(is_small, "each level is within the limits")?;
        let has_lives = beetles.iter().all(|it| (1..=LIVES_MAX).contains(&it.lives));
        Invalid::unless(has_lives, "a beetle has from 1 to 9 lives")?;
        let is_planted = flags.iter().all(|it| self.is_solid(it.planet));
        Invalid::unless(is_planted, "a flag stands on a solid planet")?;
        let mut perches = stars
            .iter()
            .filter_map(|spot| if let Spot::On(perch) = spot { Some(perch) } else { None })
            .chain(shards)
            .chain(&self.features.trees)
            .chain(thorns.iter().map(|it| &it.perch))
            .chain(beetles.iter().map(|it| &it.perch))
            .chain(beams.iter().map(|it| &it.tip));
        let is_carried = perches.all(|it| usize::from(it.planet) < habits.len());
        Invalid::unless(is_carried, "what rides a planet has one")
    }
}

impl Habits {
    /// How far the planet is from the place in its row. A lap begins at the top.
    pub fn offset(&self, seconds: Fx) -> Vec2 {
        if self.rail == Vec2::ZERO {
            return Vec2::ZERO;
        }
        let angle = Angle::from_turns(self.phase_turns + self.laps_a_second * seconds);
        Vec2::new(self.rail.x * angle.sin(), -self.rail.y * angle.cos())
    }
}

impl Flower {
    pub fn aim_at(&self, seconds: Fx) -> Angle {
        let lap = Angle::from_turns(seconds / self.lap_s);
        let sway = Angle::from_turns(lap.sin() * self.sweep_turns / 2);
        self.aim + if self.sweep_turns >= Fx::ONE { lap } else { sway }
    }
}

impl Beetle {
    /// A king has more than one life, and the portal stays shut while it has any.
    pub fn is_king(&self) -> bool {
        self.lives > 1
    }
}
