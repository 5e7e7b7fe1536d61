//! How the bot gets out of the way. It tries a few manoeuvres in its head, against all that it has
//! been warned of.

use dacapo_sim::collision::Shape;
use dacapo_sim::{Button, Buttons, Circle, Fx, Input, TICKS_PER_SECOND, Vec2, fx};

use crate::enemy::{Duty, Enemy, Kind};
use crate::shot::{Shell, Shooter, Shot};
use crate::state::Tanks2;
use crate::tank::Tank2;
use crate::tuning::Tuning2;

/// It heeds what is this near.
const SIGHT: Fx = fx(360);
/// It thinks this many strides ahead.
const STRIDES: i32 = 22;
const STRIDE_TICKS: i32 = 3;
/// A manoeuvre drives for this many strides, and then stops.
const DASH_STRIDES: i32 = 13;
/// The room that it would like to leave.
const MARGIN: Fx = fx(11);
const SECOND: i32 = TICKS_PER_SECOND as i32;

/// A circle that hurts, and moves in a straight line between two ticks from now.
struct Hazard {
    start: Circle,
    /// In a tick.
    motion: Vec2,
    first_tick: i32,
    last_tick: i32,
}

/// What manoeuvres are tried against.
struct Forecast<'a> {
    hazards: Vec<Hazard>,
    delay_ticks: i32,
    game: &'a Tanks2,
    tuning: &'a Tuning2,
}

/// Keys to hold, of which those that steer are let go after so many strides.
#[derive(Clone, Copy)]
struct Manoeuvre {
    keys: Buttons,
    turn_strides: i32,
}

/// The keys that it wanted, unless others are safer. They take effect in `delay_ticks`.
pub fn safest(
    wanted: Buttons,
    tank: &Tank2,
    delay_ticks: i32,
    game: &Tanks2,
    tuning: &Tuning2,
) -> Buttons {
    let hazards = hazards(tank.body.position, game, tuning);
    if hazards.is_empty() || i32::from(tank.shield_ticks) > STRIDES * STRIDE_TICKS {
        return wanted;
    }
    let forecast = Forecast { hazards, delay_ticks, game, tuning };
    let usual = Manoeuvre { keys: wanted, turn_strides: 2 };
    let mut best = (forecast.risk(usual, *tank, Fx::MAX), wanted);
    for other in manoeuvres() {
        let risk = forecast.risk(other, *tank, best.0);
        if risk < best.0 {
            best = (risk, other.keys);
        }
    }
    best.1
}

/// Roughly where some ticks of an input take a tank.
pub fn roll(tank: &mut Tank2, input: Input, ticks: i32, game: &Tanks2, tuning: &Tuning2) {
    (0..ticks).for_each(|_| tank.handle(input, tuning));
    let motion = tank.hull.direction() * tank.speed * ticks / SECOND;
    let slides = [motion, Vec2::new(motion.x, Fx::ZERO), Vec2::new(Fx::ZERO, motion.y)];
    let mut places = slides.into_iter().map(|slide| tank.body.position + slide);
    let fits =
        |&place: &Vec2| game.is_clear(Shape::Circle(Circle::new(place, Tank2::RADIUS - Fx::ONE)));
    tank.body.position = places.find(fits).unwrap_or(tank.body.position);
}

fn manoeuvres() -> impl Iterator<Item = Manoeuvre> {
    let gears = [Button::Up, Button::Down].map(|gear| Buttons::NONE.with(gear));
    let straight =
        [Buttons::NONE, gears[0], gears[1]].map(|keys| Manoeuvre { keys, turn_strides: 0 });
    let turns = [3, 8].into_iter().flat_map(move |turn_strides| {
        let keys = gears.into_iter().flat_map(|it| [it.with(Button::Left), it.with(Button::Right)]);
        keys.map(move |keys| Manoeuvre { keys, turn_strides })
    });
    straight.into_iter().chain(turns)
}

impl Forecast<'_> {
    /// How deep into hazards a manoeuvre leads. What comes sooner weighs more. It stops counting at
    /// a `limit`.
    fn risk(&self, manoeuvre: Manoeuvre, mut tank: Tank2, limit: Fx) -> Fx {
        let all_past = self.hazards.iter().map(|hazard| hazard.last_tick).max().unwrap_or(0);
        let mut risk = Fx::ZERO;
        for stride in 0..STRIDES {
            let tick = self.delay_ticks + (stride + 1) * STRIDE_TICKS;
            if risk >= limit || tick > all_past {
                break;
            }
            roll(&mut tank, manoeuvre.keys_at(stride).into(), STRIDE_TICKS, self.game, self.tuning);
            for hazard in &self.hazards {
                risk += hazard.depth(tank.body.position, tick) * (2 * STRIDES - stride);
            }
        }
        risk
    }
}

impl Manoeuvre {
    fn keys_at(self, stride: i32) -> Buttons {
        match self.keys {
            _ if stride >= DASH_STRIDES => Buttons::NONE,
            keys if stride >= self.turn_strides => {
                keys.without(Button::Left).without(Button::Right)
            }
            keys => keys,
        }
    }
}

impl Hazard {
    /// How far within it and its margin a place is, at a tick.
    fn depth(&self, place: Vec2, tick: i32) -> Fx {
        if !(self.first_tick..=self.last_tick).contains(&tick) {
            return Fx::ZERO;
        }
        let center = self.start.center + self.motion * (tick - self.first_tick);
        let reach = self.start.radius + MARGIN;
        if center.is_within(reach, place) { reach - center.distance(place) } else { Fx::ZERO }
    }
}

/// The shots and shells in the air, and those that a line on the ground foretells.
fn hazards(place: Vec2, game: &Tanks2, tuning: &Tuning2) -> Vec<Hazard> {
    let threat = game.threat(tuning);
    let mut hazards = Vec::new();
    let mut add_shot = |from: Vec2, velocity: Vec2, first_tick: i32| {
        if from.is_within(SIGHT, place) {
            let path = game.maze.clip(from, velocity.with_length(SIGHT));
            let flight_ticks = (path.length() / velocity.length().max(Fx::ONE) * SECOND).floor();
            let start = Circle::new(from, Tank2::TARGET_RADIUS + Shot::RADIUS);
            hazards.push(Hazard {
                start,
                motion: velocity / SECOND,
                first_tick,
                last_tick: first_tick + flight_ticks,
            });
        }
    };
    for shot in game.shots.values().iter().filter(|it| !matches!(it.shooter, Shooter::Player(_))) {
        add_shot(shot.body.position, shot.body.velocity, 0);
    }
    for hunter in
        game.enemies.values().iter().filter(|it| it.kind == Kind::Hunter && it.is_locked())
    {
        let velocity = hunter.aim.direction() * threat.faster(tuning.enemy_shot_speed);
        let burst_ticks = threat.shots_in_burst() * Enemy::ROUND_TICKS;
        let rest = if hunter.duty == Duty::Warning { burst_ticks } else { 0 };
        let end = i32::from(hunter.duty_ticks) + i32::from(rest);
        for round in 1..=i32::from(threat.shots_in_burst()) {
            let tick = end - round * i32::from(Enemy::ROUND_TICKS);
            if tick > 0 {
                add_shot(hunter.body.position, velocity, tick);
            }
        }
    }
    for (base, volley) in game.bases.values().iter().filter_map(|it| Some((it, it.volley?))) {
        for way in volley.ways() {
            add_shot(base.position(), way * threat.volley_speed(tuning), volley.ticks_left.into());
        }
    }
    let shells = game.shells.values().iter().filter(|it| it.target.is_within(SIGHT, place));
    hazards.extend(shells.map(|shell| Hazard {
        start: Circle::new(shell.target, Shell::BLAST_RADIUS),
        motion: Vec2::ZERO,
        first_tick: i32::from(shell.ticks_left) - 2 * STRIDE_TICKS,
        last_tick: i32::from(shell.ticks_left) + 2 * STRIDE_TICKS,
    }));
    hazards
}
