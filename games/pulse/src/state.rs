//! `Pulse`: all that changes during a run. Places are from the middle of the arena.

use dacapo_sim::{
    Angle, Body, Circle, Entities, Entity, Events, Fx, Invalid, Rng, Seconds, Setup, State, Status,
    Store, Swarm, Vec2, fx, vec2,
};

use crate::chart::{Attack, Chart, Pattern};
use crate::clock::Clock;
use crate::limits::ARENA_RADIUS;
use crate::options::{self, Difficulty};

/// A wave is a straight wall, so its ends are well outside the arena.
const BULLET_REACH: Fx = fx(480);
const BULLETS_MAX: u32 = 16_384;
const SPARKS_MAX: u32 = 256;

/// A run of the game.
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

#[derive(State, Clone, Debug)]
pub struct Ship {
    pub player: u8,
    pub lives: u8,
    pub score: u64,
    pub grazes: u32,
    pub hits: u32,
    /// How many partners it has revived.
    pub revives: u32,
    /// While it has no lives, how far a partner has got with reviving it, from 0 to 1.
    pub revival: Fx,
    /// How long it has lain fallen in all, which earns nothing.
    pub fallen: Seconds,
    /// The way that it last moved, which a dash follows.
    pub heading: Vec2,
    pub is_focused: bool,
    pub dashed_at: Seconds,
    pub hit_at: Seconds,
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

/// Something for the sparks and sounds to show.
#[derive(State, Clone, Copy, Debug)]
pub enum News {
    Dash(Vec2),
    Graze(Vec2),
    Hit(Vec2),
    Push(Vec2),
    Revive(Vec2),
}

/// A bullet's tag has its [`Look`] in the low byte, and then a bit for each player that grazed it.
pub const GRAZED: u32 = 1 << 8;

/// What a bullet or a spark looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Aimed,
    Fan,
    Spiral,
    Wave,
    Ship,
    Graze,
}

/// Before anything.
pub const NEVER: Seconds = Seconds::whole(-10_000);

impl Pulse {
    pub(crate) fn new(chart: &Chart, setup: &Setup) -> Self {
        let (difficulty, from) = (Difficulty::of(setup), options::from(setup));
        let bounds = Circle::new(Vec2::ZERO, BULLET_REACH);
        let mut game = Self {
            status: Status::Playing,
            difficulty,
            clock: Clock::new(chart, setup),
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
            let place = vec2(60 * i32::from(player) - 30 * (i32::from(setup.players()) - 1), 0);
            game.ships.insert(&game.entities, entity, Ship::new(player, chart));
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
        let mut ships = self.ships.join(&self.bodies);
        ships.find(|(_, ship, _)| ship.player == player).map(|(_, ship, body)| (ship, body))
    }

    /// The ships that have a life left.
    pub(crate) fn flying(&self) -> impl Iterator<Item = (Entity, &Ship, &Body)> {
        self.ships.join(&self.bodies).filter(|(_, ship, _)| ship.lives > 0)
    }

    pub(crate) fn check(&self, chart: &Chart) -> Result<(), Invalid> {
        let is_ship_valid = |(entity, ship): (_, &Ship)| {
            let is_inside = |body: &Body| body.position.is_within(ARENA_RADIUS, Vec2::ZERO);
            ship.player < 4 && self.bodies.get(entity).is_some_and(is_inside)
        };
        let has_its_lives = |ship: &Ship| ship.lives <= chart.tuning.lives;
        Invalid::unless(self.ships.values().iter().all(has_its_lives), "no ship gains lives")?;
        Invalid::unless(self.ships.len() <= 4, "there are at most four ships")?;
        Invalid::unless(self.ships.iter().all(is_ship_valid), "every ship is in the arena")?;
        let is_planned = |threat: &Threat| threat.plan(chart, self.difficulty).is_some();
        Invalid::unless(
            self.threats.values().iter().all(is_planned),
            "every threat is in the chart",
        )?;
        Invalid::unless(
            self.clock.is_in_range(),
            "the song plays within two octaves of its own pitch",
        )
    }
}

impl Ship {
    fn new(player: u8, chart: &Chart) -> Self {
        Self {
            player,
            lives: chart.tuning.lives,
            score: 0,
            grazes: 0,
            hits: 0,
            revives: 0,
            revival: Fx::ZERO,
            fallen: Seconds::ZERO,
            heading: vec2(0, -1),
            is_focused: false,
            dashed_at: NEVER,
            hit_at: NEVER,
        }
    }

    pub fn is_safe(&self, clock: &Clock, chart: &Chart) -> bool {
        clock.since(self.dashed_at) < chart.tuning.dash_safety.0
            || clock.since(self.hit_at) < chart.tuning.hit_safety.0
    }
}

impl Threat {
    pub fn plan<'a>(&self, chart: &'a Chart, difficulty: Difficulty) -> Option<&'a Attack> {
        chart.attacks(difficulty).get(self.attack as usize)
    }
}

impl Look {
    pub fn of(tag: u32) -> Self {
        let all = [Self::Aimed, Self::Fan, Self::Spiral, Self::Wave, Self::Ship, Self::Graze];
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
