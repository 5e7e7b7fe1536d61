//! `Pulse`: all that changes during a run. Places are from the middle of the arena.

use dacapo_sim::{
    Angle, Body, Circle, Entities, Entity, Events, Fx, Invalid, Rng, Seconds, Setup, State, Status,
    Store, Swarm, Vec2, fx, vec2,
};

use super::attack::Attack;
use super::chart::Chart;
use crate::chart::classic::Pattern;
use crate::clock::Clock;
use crate::options::{self, Difficulty};
use crate::ship::{self, Fleet, News, Ship};
use crate::sparks::SPARKS_MAX;

/// A wave is a straight wall, so its ends are well outside the arena.
const BULLET_REACH: Fx = fx(480);
const BULLETS_MAX: u32 = 16_384;

/// A run of the game under rules 1. [`Pulse2`](crate::Pulse2) is its successor, and plays these too.
#[derive(State, Clone, Debug)]
pub struct Pulse {
    pub(crate) status: Status,
    pub(crate) difficulty: Difficulty,
    pub(crate) clock: Clock,
    /// The first of the chart's attacks that has not been announced.
    pub(crate) next_attack: u32,
    pub(crate) entities: Entities,
    pub(crate) ships: Store<Ship>,
    pub(crate) bodies: Store<Body>,
    pub(crate) threats: Store<Threat>,
    pub(crate) bullets: Swarm,
    pub(crate) bullets_fired: u32,
    pub(crate) news: Events<News>,
    /// Decoration. The seed decides nothing else, so a level is the same every time.
    pub(crate) sparks: Swarm,
    pub(crate) spark_rng: Rng,
}

/// An attack that has been announced, and has not yet gone.
#[derive(State, Clone, Debug)]
pub struct Threat {
    /// Its place in the chart.
    pub attack: u32,
    pub begins: Seconds,
    pub leaves: Seconds,
    /// A turret's place on the rim.
    pub angle: Angle,
    /// How many times it has fired, and when it last did.
    pub shots: u32,
    pub fired_at: Seconds,
    /// A bit for each player that a shock has pushed.
    pub pushed: u8,
}

/// A bullet's tag has its [`Look`] in the low byte, and then a bit for each player that grazed it.
pub const GRAZED: u32 = 1 << 8;

/// What a bullet looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Aimed,
    Fan,
    Spiral,
    Wave,
}

impl Pulse {
    pub(crate) fn new(chart: &Chart, setup: &Setup) -> Self {
        let (difficulty, from) = (Difficulty::of(setup), options::from(setup));
        let bounds = Circle::new(Vec2::ZERO, BULLET_REACH);
        let mut game = Self {
            status: Status::Playing,
            difficulty,
            clock: Clock::new(chart.timing(), from, chart.tuning.lead_in, options::pitch(setup)),
            next_attack: chart.attacks(difficulty).partition_point(|attack| attack.at < from)
                as u32,
            entities: Entities::new(),
            ships: Store::new(),
            bodies: Store::new(),
            threats: Store::new(),
            bullets: Swarm::new(bounds, BULLETS_MAX),
            bullets_fired: 0,
            news: Events::new(),
            sparks: Swarm::new(bounds, SPARKS_MAX),
            spark_rng: Rng::new(setup.seed()),
        };
        for player in 0..setup.players() {
            let Ok(entity) = game.entities.spawn() else { break };
            let ship = Ship::new(player, &chart.tuning);
            let place = vec2(ship.starting_x(setup.players()), 0);
            game.ships.insert(&game.entities, entity, ship);
            game.bodies.insert(&game.entities, entity, Body::at(place));
        }
        game
    }

    /// Where a player's ship is, from the middle of the arena. Players count from 0.
    pub fn ship_position(&self, player: u8) -> Option<Vec2> {
        self.ship(player).map(|(_, body)| body.position)
    }

    /// How many more hits a player's ship can take, counting the last.
    pub fn lives(&self, player: u8) -> u8 {
        self.ship(player).map_or(0, |(ship, _)| ship.lives)
    }

    /// The bullets in flight.
    pub fn bullets(&self) -> &Swarm {
        &self.bullets
    }

    pub(crate) fn ship(&self, player: u8) -> Option<(&Ship, &Body)> {
        ship::of_player(&self.ships, &self.bodies, player)
    }

    pub(super) fn fleet(&mut self) -> Fleet<'_> {
        let Self { ships, bodies, news, clock, .. } = self;
        Fleet { ships, bodies, news, clock }
    }

    /// The ships that have a life left.
    pub(crate) fn flying(&self) -> impl Iterator<Item = (Entity, &Ship, &Body)> {
        self.ships.join(&self.bodies).filter(|(_, ship, _)| ship.lives > 0)
    }

    pub(crate) fn check(&self, chart: &Chart) -> Result<(), Invalid> {
        ship::check(&self.ships, &self.bodies, &chart.tuning)?;
        let is_planned = |threat: &Threat| threat.plan(chart, self.difficulty).is_some();
        Invalid::unless(
            self.threats.values().iter().all(is_planned),
            "every threat is in the chart",
        )?;
        self.clock.check()
    }
}

impl Threat {
    pub fn plan<'a>(&self, chart: &'a Chart, difficulty: Difficulty) -> Option<&'a Attack> {
        chart.attacks(difficulty).get(self.attack as usize)
    }
}

impl Look {
    pub fn of(tag: u32) -> Self {
        let all = [Self::Aimed, Self::Fan, Self::Spiral, Self::Wave];
        all[(tag % GRAZED) as usize % all.len()]
    }
}

impl From<Pattern> for Look {
    fn from(pattern: Pattern) -> Self {
        match pattern {
            Pattern::Aimed => Self::Aimed,
            Pattern::Fan => Self::Fan,
            Pattern::Spiral => Self::Spiral,
        }
    }
}
