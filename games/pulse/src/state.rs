//! `Pulse2`: all that changes during a run. Places are from the middle of the arena.

use dacapo_sim::{
    Beat, Body, Circle, Entities, Events, Fx, Invalid, Rng, Seconds, Setup, State, Status, Store,
    Swarm, Vec2, fx, vec2,
};

use crate::chart::content::Chart2;
use crate::chart::guns::Form;
use crate::clock::Clock;
use crate::limits::ARENA_RADIUS;
use crate::options::{self, Difficulty};
use crate::ship::{self, Fleet, News, Ship};
use crate::sparks::SPARKS_MAX;

pub const BULLETS_MAX: usize = 4096;
/// The ships start below the middle, where flowers and bosses appear.
const STARTING_Y: i32 = 170;

/// A run of the game.
#[derive(State, Clone, Debug)]
pub struct Pulse2 {
    pub(crate) status: Status,
    pub(crate) difficulty: Difficulty,
    pub(crate) is_casual: bool,
    pub(crate) clock: Clock,
    /// When the count-in ends.
    pub(crate) counted_in_at: Seconds,
    /// The first of the chart's attacks that has not been announced.
    pub(crate) next_attack: u32,
    /// The last boss that has been, among those attacks.
    pub(crate) boss: Option<u32>,
    pub(crate) checkpoint: Checkpoint,
    /// In how many sections nobody has been hit, and when the last of them ended.
    pub(crate) clean_sections: u32,
    pub(crate) clean_at: Seconds,
    /// In casual play, for how many ticks the song has stood still before it is rewound.
    pub(crate) rewinding: Option<u32>,
    pub(crate) rewinds: u32,
    pub(crate) entities: Entities,
    pub(crate) ships: Store<Ship>,
    pub(crate) bodies: Store<Body>,
    pub(crate) threats: Store<Threat>,
    pub(crate) bullets: Vec<Bullet>,
    pub(crate) bullets_fired: u32,
    pub(crate) news: Events<News>,
    /// Decoration. The seed decides nothing else, so a level is the same every time.
    pub(crate) sparks: Swarm,
    pub(crate) spark_rng: Rng,
}

/// How things stood at the start of this section, or of the run.
#[derive(State, Clone, Debug)]
pub struct Checkpoint {
    pub at: Beat,
    pub ships: Vec<Ship>,
    pub bullets_fired: u32,
}

/// An attack that has been announced, and has not yet gone.
#[derive(State, Clone, Debug)]
pub struct Threat {
    /// Its place in the chart.
    pub attack: u32,
    pub begins: Seconds,
    pub leaves: Seconds,
    /// How many times it has fired, and when it last did.
    pub shots: u32,
    pub fired_at: Seconds,
    /// A bit for each player that a shock has pushed.
    pub pushed: u8,
}

#[derive(State, Clone, Copy, Debug)]
pub struct Bullet {
    pub position: Vec2,
    /// Units in a second of the song.
    pub velocity: Vec2,
    pub radius: Fx,
    /// With the others of its shot.
    pub fired_at: Seconds,
    /// The attack that fired it, which says how it curves and splits. A shard of a split has none.
    pub attack: Option<u32>,
    pub form: Form,
    pub tone: u8,
    /// A bit for each player that has grazed it.
    pub grazed: u8,
}

impl Pulse2 {
    pub(crate) fn new(chart: &Chart2, setup: &Setup) -> Self {
        let section =
            chart.sections().get(options::section(setup)).filter(|_| options::section(setup) > 0);
        let from = options::from(setup).max(section.map_or(Beat::ZERO, |section| section.at));
        let clock =
            Clock::new(chart.backing.timing(), from, chart.tuning.lead_in, options::pitch(setup));
        let mut game = Self {
            status: Status::Playing,
            difficulty: Difficulty::of(setup),
            is_casual: options::is_casual(setup),
            counted_in_at: clock.start + chart.tuning.lead_in,
            clock,
            next_attack: 0,
            boss: None,
            checkpoint: Checkpoint { at: from, ships: Vec::new(), bullets_fired: 0 },
            clean_sections: 0,
            clean_at: ship::NEVER,
            rewinding: None,
            rewinds: 0,
            entities: Entities::new(),
            ships: Store::new(),
            bodies: Store::new(),
            threats: Store::new(),
            bullets: Vec::new(),
            bullets_fired: 0,
            news: Events::new(),
            sparks: Swarm::new(Circle::new(Vec2::ZERO, ARENA_RADIUS + fx(100)), SPARKS_MAX),
            spark_rng: Rng::new(setup.seed()),
        };
        for player in 0..setup.players() {
            let Ok(entity) = game.entities.spawn() else { break };
            game.ships.insert(&game.entities, entity, Ship::new(player, &chart.tuning));
            game.bodies.insert(&game.entities, entity, Body::at(Vec2::ZERO));
        }
        game.checkpoint.ships = game.ships.values().to_vec();
        game.take_places();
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

    /// Where the bullets in flight are.
    pub fn bullets(&self) -> impl Iterator<Item = Vec2> {
        self.bullets.iter().map(|bullet| bullet.position)
    }

    /// The beat that the song has come to.
    pub fn beat(&self) -> Beat {
        self.clock.beat
    }

    /// Puts the ships at their start, and has the chart gone through again.
    pub(crate) fn take_places(&mut self) {
        let players = self.ships.len() as u8;
        self.ships.join_both_mut(&mut self.bodies, |_, ship, body| {
            *body = Body::at(vec2(ship.starting_x(players), STARTING_Y));
        });
        self.next_attack = 0;
        self.boss = None;
    }

    pub(crate) fn ship(&self, player: u8) -> Option<(&Ship, &Body)> {
        ship::of_player(&self.ships, &self.bodies, player)
    }

    pub(crate) fn fleet(&mut self) -> Fleet<'_> {
        let Self { ships, bodies, news, clock, .. } = self;
        Fleet { ships, bodies, news, clock }
    }

    pub(crate) fn check(&self, chart: &Chart2) -> Result<(), Invalid> {
        ship::check(&self.ships, &self.bodies, &chart.tuning)?;
        self.clock.check()?;
        let planned = chart.attacks(self.difficulty).len();
        let is_planned = |threat: &Threat| (threat.attack as usize) < planned;
        Invalid::unless(
            self.threats.values().iter().all(is_planned),
            "every threat is in the chart",
        )?;
        Invalid::unless(self.bullets.len() <= BULLETS_MAX, "the bullets are within their limit")?;
        Invalid::unless(
            self.checkpoint.ships.len() == self.ships.values().len(),
            "the checkpoint has every ship",
        )
    }
}
