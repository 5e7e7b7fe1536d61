//! The moves that a player can think of, and the choice among them.

use std::iter::repeat_n;

use dacapo_sim::Button::{A, B, Down, Left, Right, Up};
use dacapo_sim::{Button, Buttons, Fx, Input, Rng};

use super::forecast::{Forecast, HIT};

const DIRECTIONS: [&[Button]; 8] =
    [&[Up], &[Up, Right], &[Right], &[Down, Right], &[Down], &[Down, Left], &[Left], &[Up, Left]];
const HOLD_TICKS: [usize; 5] = [4, 8, 14, 24, 40];
const FOCUS_TICKS: [usize; 2] = [6, 14];
/// A plan that costs less than this is not worth thinking about again.
const CONTENT: Fx = Fx::from_int(12);

/// The least bad plan that has been tried.
pub struct Choice<'a> {
    forecast: &'a Forecast<'a>,
    pub plan: Vec<Input>,
    cost: Fx,
}

impl<'a> Choice<'a> {
    /// Begins with the `plan` that is under way, and tries resting and each single move.
    pub fn among_single_moves(forecast: &'a Forecast<'a>, plan: Vec<Input>) -> Self {
        let cost = forecast.cost(&plan, Fx::MAX);
        let mut choice = Self { forecast, plan, cost };
        if cost < CONTENT {
            return choice;
        }
        // A change of mind must be worth something.
        choice.cost -= Fx::from_int(4);
        choice.consider(Vec::new());
        for held in DIRECTIONS.map(buttons) {
            HOLD_TICKS.iter().for_each(|&ticks| choice.consider(vec![held.into(); ticks]));
            FOCUS_TICKS.iter().for_each(|&ticks| choice.consider(vec![held.with(B).into(); ticks]));
        }
        choice
    }

    pub fn is_safe(&self) -> bool {
        self.cost < HIT / 2
    }

    /// Tries up to so many plans of two or three moves, until one is safe.
    pub fn try_detours(&mut self, tries: u32, rng: &mut Rng) {
        for _ in 0..tries {
            if self.is_safe() {
                return;
            }
            let mut plan = Vec::new();
            for _ in 0..rng.int(2..=3) {
                let held =
                    DIRECTIONS.get(rng.below(9) as usize).map_or(Buttons::NONE, |it| buttons(it));
                plan.extend(repeat_n(Input::from(held), rng.int(3..=20) as usize));
            }
            self.consider(plan);
        }
    }

    /// If nothing safe has been found, tries a dash each way, now and after each of some `waits`.
    pub fn try_dashes(&mut self, waits: &[usize]) {
        if self.is_safe() {
            return;
        }
        for (&wait, held) in waits.iter().flat_map(|wait| DIRECTIONS.map(|it| (wait, buttons(it))))
        {
            for run_on in [6, 16] {
                let dash = repeat_n(Input::IDLE, wait).chain([held.with(A).into()]);
                self.consider(dash.chain(repeat_n(held.into(), run_on)).collect());
            }
        }
    }

    fn consider(&mut self, plan: Vec<Input>) {
        let cost = self.forecast.cost(&plan, self.cost);
        if cost < self.cost {
            self.plan = plan;
            self.cost = cost;
        }
    }
}

fn buttons(direction: &[Button]) -> Buttons {
    direction.iter().copied().collect()
}
