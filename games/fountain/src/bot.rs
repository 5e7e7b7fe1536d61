//! A bot that strolls about, and does one small thing wherever it stops.

use dacapo_sim::{Bot, Button, Buttons, Input, Rng, Simulation, fx};

use crate::garden::WIDTH;
use crate::state::Fountain;

const FOUNTAINS_MAX: u32 = 4;

pub struct Gardener {
    rng: Rng,
    goal_x: i32,
    /// What it does there, and for how many more ticks.
    task: (Button, u32),
}

impl Default for Gardener {
    fn default() -> Self {
        Self { rng: Rng::new(0), goal_x: 250, task: (Button::X, 30) }
    }
}

impl Bot<Fountain> for Gardener {
    fn play(&mut self, run: &Simulation<Fountain>, _: &[Input]) -> Input {
        let game = run.state();
        let gap = fx(self.goal_x) - game.walker().position.x;
        if gap.abs() > fx(60) {
            let way = Buttons::from_iter([if gap < fx(0) { Button::Left } else { Button::Right }]);
            return if self.rng.below(70) == 0 { way.with(Button::A) } else { way }.into();
        }
        let (button, ticks_left) = self.task;
        self.task.1 = ticks_left.saturating_sub(1);
        if ticks_left == 0 {
            let work = if game.sprays.len() < FOUNTAINS_MAX { Button::X } else { Button::Y };
            let tasks =
                [(work, 40), (work, 40), (Button::B, 150), (Button::Up, 25), (Button::Down, 25)];
            self.task = tasks[self.rng.below(5) as usize];
            self.goal_x = self.rng.int(40..=WIDTH - 40);
        }
        // A fountain is placed by a press, which must come when the walker has landed.
        let is_between_presses = button == Button::X && ticks_left % 10 != 0;
        if is_between_presses { Input::IDLE } else { button.into() }
    }
}
