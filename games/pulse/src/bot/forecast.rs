//! `Forecast`: what a player expects of the next moments, and how bad a plan would be if that came true.

use dacapo_sim::{Button, Fx, Input, Seconds, Vec2, fx};

use crate::chart::tuning::Tuning;
use crate::hazard::Hazard;
use crate::ship::{Ship, within_rim};
use crate::state::Pulse2;

/// How far ahead the players look.
pub const HORIZON_TICKS: usize = 54;

/// What each tick of being hit costs, at the horizon. Sooner is worse.
pub const HIT: Fx = fx(2000);
const NEAR_MISS: Fx = fx(14);
const DASH: Fx = fx(150);
/// From this band round the middle there is a way out on every side, and time to see what comes.
const COMFORT: (Fx, Fx) = (fx(120), fx(200));

pub struct Forecast<'a> {
    pub pilot: Pilot,
    /// One for each tick to come.
    pub moments: Vec<Moment>,
    /// How much room the player likes to leave round the hit box.
    pub margin: Fx,
    /// A partner who needs reviving.
    pub fallen_partner: Option<Vec2>,
    pub tuning: &'a Tuning,
}

#[derive(Default)]
pub struct Moment {
    pub hazards: Vec<Hazard>,
    /// The velocity that pushes and pulls give the ship.
    pub drift: Vec2,
}

/// A ship by itself, to try inputs on.
#[derive(Clone)]
pub struct Pilot {
    pub ship: Ship,
    pub position: Vec2,
    pub now: Seconds,
    /// The song's seconds in a tick.
    pub step: Fx,
}

impl Pilot {
    pub fn of(game: &Pulse2, player: u8) -> Option<Self> {
        let (ship, body) = game.ship(player)?;
        let (now, step) = (game.clock.now, game.clock.step());
        Some(Self { ship: ship.clone(), position: body.position, now, step })
    }

    pub fn fly(&mut self, input: Input, drift: Vec2, tuning: &Tuning) {
        self.now = self.now + Seconds(self.step);
        let own = self.ship.obey(input, input.holds(Button::A), self.now, tuning);
        if own + drift != Vec2::ZERO {
            self.position = within_rim(self.position + (own + drift) * self.step, tuning);
        }
    }
}

pub fn fallen_partner(game: &Pulse2) -> Option<Vec2> {
    let fallen = game.ships.join(&game.bodies).find(|(_, ship, _)| ship.lives == 0);
    fallen.map(|(_, _, body)| body.position)
}

impl Forecast<'_> {
    /// How bad a plan is, with the ship at rest after it. It gives up counting at `enough`.
    pub fn cost(&self, plan: &[Input], enough: Fx) -> Fx {
        let tuning = self.tuning;
        let wanted = tuning.hit_radius + self.margin;
        let mut pilot = self.pilot.clone();
        let mut cost = Fx::ZERO;
        for (tick, moment) in self.moments.iter().enumerate() {
            let input = plan.get(tick).copied().unwrap_or_default();
            pilot.fly(input, moment.drift, tuning);
            if input.holds(Button::A) {
                cost += DASH;
            } else if input != Input::IDLE {
                cost += Fx::HALF;
            }
            if pilot.ship.is_safe(pilot.now, tuning) {
                continue;
            }
            let clearances = moment.hazards.iter().map(|it| it.clearance(pilot.position, wanted));
            let room = clearances.min().unwrap_or(wanted) - tuning.hit_radius;
            if room < self.margin {
                let urgency =
                    Fx::ratio(3 * (HORIZON_TICKS - tick) as i64, HORIZON_TICKS as i64) + Fx::ONE;
                let closeness = room.progress(self.margin, Fx::ZERO);
                cost +=
                    urgency * if room < Fx::ZERO { HIT } else { NEAR_MISS * closeness * closeness };
            }
            if cost >= enough {
                return cost;
            }
        }
        cost + self.discomfort(pilot.position)
    }

    fn discomfort(&self, position: Vec2) -> Fx {
        if let Some(partner) = self.fallen_partner {
            return (position.distance(partner) - self.tuning.revive_radius / 2).max(Fx::ZERO);
        }
        let distance = position.length();
        (distance - distance.clamp(COMFORT.0, COMFORT.1)).abs() / 3
    }
}
