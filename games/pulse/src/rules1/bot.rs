//! A bot that looks ahead: it plays moves out on snapshots, and keeps the safest.
//!
//! It knows only what a person could. Attacks that have not been announced are left out of its
//! snapshots, and its moves are the eight directions, focus and dash.

use std::collections::VecDeque;
use std::iter::repeat_n;

use dacapo_sim::{Bot, Button, Buttons, Fx, Input, Inputs, Rng, Run, Simulation, Vec2};

use crate::rules1::state::Pulse;

/// How far ahead it looks.
const HORIZON_TICKS: usize = 48;
/// How often it thinks again.
const THINK_TICKS: usize = 6;
/// It tries this many moves while its plan is safe, and up to this many while it is not.
const TRIES_MIN: u32 = 4;
const TRIES_MAX: u32 = 300;

pub struct Dodger {
    player: u8,
    plan: VecDeque<Input>,
    rng: Rng,
}

/// How bad a plan is. The first field that differs decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// Of the plan's ticks, how many come after a hit.
    ticks_lost: usize,
    discomfort: Fx,
}

impl Bot<Pulse> for Dodger {
    fn play(&mut self, run: &Simulation<Pulse>, pending: &[Input]) -> Input {
        if self.plan.len() <= HORIZON_TICKS - THINK_TICKS {
            let mut known = run.imagine(|game| game.next_attack = u32::MAX);
            pending.iter().for_each(|&input| self.step(&mut known, input));
            self.think(&known);
        }
        self.plan.pop_front().unwrap_or_default()
    }
}

impl Dodger {
    pub fn new(player: u8) -> Self {
        Self { player, plan: VecDeque::new(), rng: Rng::new(player.into()) }
    }

    fn think(&mut self, run: &Simulation<Pulse>) {
        self.plan.resize(HORIZON_TICKS, Input::IDLE);
        let mut least = self.cost(run, &self.plan);
        for tries in 0..TRIES_MAX {
            if tries >= TRIES_MIN && least.ticks_lost == 0 {
                break;
            }
            // A dash is saved for when steering has not found a way.
            let plan = self.random_plan(tries > 20);
            let cost = self.cost(run, &plan);
            if cost < least {
                least = cost;
                self.plan = plan;
            }
        }
    }

    /// Up to three moves, and then rest.
    fn random_plan(&mut self, may_dash: bool) -> VecDeque<Input> {
        use Button::{Down, Left, Right, Up};
        let rng = &mut self.rng;
        let mut plan = VecDeque::new();
        for _ in 0..rng.int(1..=3) {
            let axes = [[None, Some(Left), Some(Right)], [None, Some(Up), Some(Down)]];
            let mut held: Buttons = axes.iter().filter_map(|axis| *rng.pick(axis)?).collect();
            if rng.below(3) == 0 {
                held = held.with(Button::B);
            }
            if may_dash && rng.below(4) == 0 {
                plan.push_back(held.with(Button::A).into());
            }
            plan.extend(repeat_n(Input::from(held), rng.int(4..=24) as usize));
        }
        plan.resize(HORIZON_TICKS, Input::IDLE);
        plan
    }

    fn cost(&self, run: &Simulation<Pulse>, plan: &VecDeque<Input>) -> Cost {
        let mut future = run.clone();
        let lives = run.state().lives(self.player);
        let mut ticks = plan.iter();
        let is_hit = ticks.any(|&input| {
            self.step(&mut future, input);
            future.state().lives(self.player) < lives
        });
        let game = run.state();
        let fallen = game.ships.join(&game.bodies).find(|(_, ship, _)| ship.lives == 0);
        let fallen_partner = fallen.map(|(_, _, body)| body.position);
        // The middle has the most ways out, but a partner comes first. A graze is worth a small
        // detour, and fidgeting is not.
        let discomfort = future.state().ship(self.player).map_or(Fx::ZERO, |(ship, body)| {
            let moving = plan.iter().filter(|&&input| input != Input::IDLE).count() as i32;
            let outside = match fallen_partner {
                Some(place) => (body.position.distance(place) - Fx::from(30)) * 3,
                None => body.position.distance(Vec2::ZERO) - Fx::from(70),
            };
            let outside = outside.max(Fx::ZERO);
            outside + Fx::from(moving) - Fx::ratio(ship.grazes.into(), 1) * 22
        });
        Cost { ticks_lost: if is_hit { ticks.len() + 1 } else { 0 }, discomfort }
    }

    fn step(&self, run: &mut Simulation<Pulse>, input: Input) {
        let mut inputs = Inputs::default();
        inputs[usize::from(self.player)] = input;
        run.step(&inputs);
    }
}
