//! `Person`: a model of a player, by which the difficulties are set.

use std::collections::{BTreeMap, VecDeque};
use std::iter::repeat_n;

use dacapo_sim::{Angle, Bot, Circle, Fx, Input, Rng, Seconds, Simulation, Vec2, fx};

use super::forecast::{Forecast, HORIZON_TICKS, Moment, Pilot, fallen_partner};
use super::moves::Choice;
use crate::chart::content::Chart2;
use crate::hazard::Hazard;
use crate::stage::Stage;
use crate::state::{Bullet, Pulse2, Threat};

/// From seeing something to telling the hand. With the hand's own lag, that is a quarter of a second.
const REACTION_TICKS: usize = 13;
/// From one decision to the next.
const GLANCE_TICKS: u32 = 9;
/// How many things are kept track of. The bullets of one shot are one thing.
const ATTENTION: usize = 4;
/// The hand presses and lets go so many ticks after it is told to, give or take as many.
const HAND_LAG_TICKS: u32 = 2;
/// The most by which a thing's place, and a bullet's heading and speed, are misjudged.
const PLACE_ERROR: Fx = fx(5);
const HEADING_ERROR_TURNS: Fx = Fx::ratio(4, 360);
const SPEED_ERROR: Fx = Fx::lit("0.1");
/// How often the dash comes to mind, when steering has found no way.
const DASH_CHANCE: Fx = Fx::HALF;
const DETOURS_MAX: u32 = 6;
const MARGIN: Fx = fx(26);

/// Plays as a practised person might who meets a song for the first time.
///
/// | Limit | Is |
/// |---|---|
/// | Reaction | What it decides reaches the game 250 ms later, and it decides every 150 ms |
/// | Aim | It presses and lets go up to two ticks early or late, and misjudges places, headings and speeds |
/// | Attention | It keeps track of the four most pressing things, where a whole shot is one thing |
/// | Foresight | It expects bullets to fly straight, and knows nothing of those that are not fired yet |
pub struct Person {
    player: u8,
    /// What they mean to do on each tick to come.
    intent: VecDeque<Input>,
    hand: Hand,
    ticks_until_glance: u32,
    rng: Rng,
}

/// It does as it is told, a little late. Its owner learns how late only by seeing the ship.
#[derive(Default)]
struct Hand {
    held: Input,
    /// The changes that it has been told to make, each with the ticks until it does.
    changes: VecDeque<(u32, Input)>,
}

/// Something that can be kept track of.
enum Thing<'a> {
    Shot(Vec<&'a Bullet>),
    Solid(&'a Threat),
}

impl Bot<Pulse2> for Person {
    fn play(&mut self, run: &Simulation<Pulse2>, pending: &[Input]) -> Input {
        if self.ticks_until_glance == 0 {
            self.ticks_until_glance = GLANCE_TICKS;
            self.decide(run.state(), run.content(), pending);
        }
        self.ticks_until_glance -= 1;
        self.hand.obey(self.intent.pop_front().unwrap_or_default(), &mut self.rng)
    }
}

impl Hand {
    fn obey(&mut self, told: Input, rng: &mut Rng) -> Input {
        if told != self.last_told() {
            self.changes.push_back((rng.below(2 * HAND_LAG_TICKS + 1), told));
        }
        if let Some((_, input)) = self.changes.pop_front_if(|(ticks, _)| *ticks == 0) {
            self.held = input;
        }
        self.changes.iter_mut().for_each(|(ticks, _)| *ticks = ticks.saturating_sub(1));
        self.held
    }

    fn last_told(&self) -> Input {
        self.changes.back().map_or(self.held, |&(_, input)| input)
    }
}

impl Person {
    /// One who plays for a `player`, from 0. The `seed` decides their mistakes.
    pub fn new(player: u8, seed: u64) -> Self {
        Self {
            player,
            intent: VecDeque::new(),
            hand: Hand::default(),
            ticks_until_glance: 0,
            rng: Rng::stream(seed, player.into()),
        }
    }

    fn decide(&mut self, game: &Pulse2, chart: &Chart2, pending: &[Input]) {
        let Some(mut pilot) = Pilot::of(game, self.player) else { return };
        let drift = game.ship(self.player).map(|(_, body)| body.velocity).unwrap_or_default();
        // It is too late to change what comes first.
        let later: Vec<Input> =
            self.intent.drain(REACTION_TICKS.min(self.intent.len())..).collect();
        self.intent.resize(REACTION_TICKS, Input::IDLE);
        let lagging = repeat_n(self.hand.last_told(), HAND_LAG_TICKS as usize);
        let settled = pending.iter().copied().chain(lagging).chain(self.intent.iter().copied());
        settled.for_each(|input| pilot.fly(input, drift, &chart.tuning));

        let forecast = Forecast {
            moments: self.expect(game, chart, &pilot),
            pilot,
            margin: MARGIN,
            fallen_partner: fallen_partner(game),
            tuning: &chart.tuning,
        };
        let mut choice = Choice::among_single_moves(&forecast, later);
        choice.try_detours(DETOURS_MAX, &mut self.rng);
        if self.rng.chance(DASH_CHANCE) {
            choice.try_dashes(&[0, 8, 16]);
        }
        self.intent.extend(choice.plan);
    }

    /// What they take to be coming, from the moment at which their `pilot` is.
    fn expect(&mut self, game: &Pulse2, chart: &Chart2, pilot: &Pilot) -> Vec<Moment> {
        let time_of = |tick: usize| pilot.now + Seconds(pilot.step * (tick as i32 + 1));
        let mut things = things(game);
        things.sort_by_cached_key(|thing| {
            let mut hazards = Vec::new();
            for tick in (0..HORIZON_TICKS).step_by(6) {
                thing.add_hazards(game, chart, time_of(tick), &Misjudgment::NONE, &mut hazards);
            }
            hazards
                .iter()
                .map(|hazard| hazard.clearance(pilot.position, Fx::MAX))
                .min()
                .unwrap_or(Fx::MAX)
        });
        let mut moments: Vec<_> = (0..HORIZON_TICKS).map(|_| Moment::default()).collect();
        for thing in things.iter().take(ATTENTION) {
            let error = Misjudgment::random(&mut self.rng);
            for (tick, moment) in moments.iter_mut().enumerate() {
                thing.add_hazards(game, chart, time_of(tick), &error, &mut moment.hazards);
            }
        }
        moments
    }
}

/// How wrongly one thing is seen, at one glance.
struct Misjudgment {
    offset: Vec2,
    /// The velocity that one of (1, 0) is taken for.
    velocity: Vec2,
    /// Seconds early or late, for what is not a bullet.
    timing: Seconds,
}

impl Misjudgment {
    const NONE: Self =
        Self { offset: Vec2::ZERO, velocity: Vec2::new(Fx::ONE, Fx::ZERO), timing: Seconds::ZERO };

    fn random(rng: &mut Rng) -> Self {
        let offset = rng.angle().direction() * rng.between(Fx::ZERO, PLACE_ERROR);
        let turn = Angle::from_turns(rng.between(-HEADING_ERROR_TURNS, HEADING_ERROR_TURNS));
        let haste = rng.between(-SPEED_ERROR, SPEED_ERROR);
        Self { offset, velocity: turn.direction() * (Fx::ONE + haste), timing: Seconds(haste / 2) }
    }
}

impl Thing<'_> {
    fn add_hazards(
        &self,
        game: &Pulse2,
        chart: &Chart2,
        moment: Seconds,
        error: &Misjudgment,
        hazards: &mut Vec<Hazard>,
    ) {
        match self {
            Self::Solid(threat) => {
                let moment = moment + error.timing;
                let beat = chart.backing.tempo.beat_at(moment);
                Stage::of(game, chart).add_hazards(threat, moment, beat, hazards);
            }
            Self::Shot(bullets) => hazards.extend(bullets.iter().map(|bullet| {
                let own = bullet.velocity;
                let velocity = own * error.velocity.x + own.perpendicular() * error.velocity.y;
                let position =
                    bullet.position + error.offset + velocity * (moment - game.clock.now).0;
                Hazard::Disc(Circle::new(position, bullet.radius))
            })),
        }
    }
}

fn things(game: &Pulse2) -> Vec<Thing<'_>> {
    let mut shots = BTreeMap::<_, Vec<_>>::new();
    for bullet in &game.bullets {
        shots.entry((bullet.fired_at, bullet.tone)).or_default().push(bullet);
    }
    let solids = game.threats.values().iter().map(Thing::Solid);
    shots.into_values().map(Thing::Shot).chain(solids).collect()
}
