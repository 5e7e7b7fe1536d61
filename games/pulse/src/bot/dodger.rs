//! `Dodger`, the game's bot. It foresees exactly what has been announced, by stepping a snapshot.

use std::collections::VecDeque;

use dacapo_sim::{Bot, Circle, Fx, Input, Inputs, Rng, Run, Simulation, fx};

use super::forecast::{Forecast, HORIZON_TICKS, Moment, Pilot, fallen_partner};
use super::moves::Choice;
use crate::hazard::Hazard;
use crate::stage::Stage;
use crate::state::Pulse2;

/// How often it thinks again.
const THINK_TICKS: u32 = 6;
const MARGIN: Fx = fx(16);
const DETOURS_MAX: u32 = 200;

pub struct Dodger {
    player: u8,
    plan: VecDeque<Input>,
    ticks_until_thought: u32,
    rng: Rng,
}

impl Bot<Pulse2> for Dodger {
    fn play(&mut self, run: &Simulation<Pulse2>, pending: &[Input]) -> Input {
        if self.ticks_until_thought == 0 {
            self.ticks_until_thought = THINK_TICKS;
            let mut known = run.imagine(|game| game.next_attack = u32::MAX);
            pending.iter().for_each(|&input| self.step(&mut known, input));
            self.think(&known);
        }
        self.ticks_until_thought -= 1;
        self.plan.pop_front().unwrap_or_default()
    }
}

impl Dodger {
    pub fn new(player: u8) -> Self {
        Self { player, plan: VecDeque::new(), ticks_until_thought: 0, rng: Rng::new(player.into()) }
    }

    fn think(&mut self, run: &Simulation<Pulse2>) {
        let Some(pilot) = Pilot::of(run.state(), self.player) else { return };
        let forecast = Forecast {
            moments: self.foresee(run, &pilot),
            pilot,
            margin: MARGIN,
            fallen_partner: fallen_partner(run.state()),
            tuning: &run.content().tuning,
        };
        let mut choice =
            Choice::among_single_moves(&forecast, std::mem::take(&mut self.plan).into());
        choice.try_detours(DETOURS_MAX, &mut self.rng);
        choice.try_dashes(&[0, 3, 6, 12, 20, 30]);
        self.plan = choice.plan.into();
    }

    /// What would be within the ship's reach at each tick, if it kept to its plan and could not fall.
    fn foresee(&self, run: &Simulation<Pulse2>, pilot: &Pilot) -> Vec<Moment> {
        let chart = run.content();
        let mut future = run.imagine(|game| {
            game.ships.values_mut().filter(|it| it.lives > 0).for_each(|it| it.lives = 100);
        });
        let mut reach = chart.tuning.dash_speed * chart.tuning.dash.0 + MARGIN;
        let mut moment_after = |input: Input| {
            self.step(&mut future, input);
            reach += chart.tuning.speed * pilot.step;
            let game = future.state();
            let near = game
                .bullets
                .iter()
                .filter(|it| it.position.is_within(reach + it.radius, pilot.position));
            let mut hazards: Vec<_> =
                near.map(|it| Hazard::Disc(Circle::new(it.position, it.radius))).collect();
            let stage = Stage::of(game, chart);
            for threat in game.threats.values() {
                stage.add_hazards(threat, game.clock.now, game.clock.beat, &mut hazards);
            }
            let drift = game.ship(self.player).map(|(_, body)| body.velocity).unwrap_or_default();
            Moment { hazards, drift }
        };
        (0..HORIZON_TICKS)
            .map(|tick| moment_after(self.plan.get(tick).copied().unwrap_or_default()))
            .collect()
    }

    fn step(&self, run: &mut Simulation<Pulse2>, input: Input) {
        let mut inputs = Inputs::default();
        inputs[usize::from(self.player)] = input;
        run.step(&inputs);
    }
}
