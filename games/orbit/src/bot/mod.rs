//! A bot that plans its way through a level, and plays the plan with a player's buttons.

mod search;

use std::collections::VecDeque;

use dacapo_sim::{Bot, Button, Input, Run, Simulation};
use search::{Progress, Search, apply};

use crate::attempt::Attempt;
use crate::content::Galaxy;
use crate::hero::Hero;
use crate::state::{Orbit2, Scene};

/// While the camera slides, each tick thinks this many ticks ahead, so that no frame is slow.
const THOUGHT_TICKS: usize = 2500;
/// It looks at a menu or at its results for this long.
const READING_TICKS: u32 = 90;
/// After a search that found nothing, it waits this long.
const REST_TICKS: u32 = 1800;

/// The level, its clock and the player: enough to tell whether all has gone as planned.
type Mark = (u8, u32, Hero);

#[derive(Default)]
pub struct Navigator {
    search: Option<Search>,
    plan: VecDeque<Input>,
    /// How things will be when the plan's next input is due, unless another has taken the controls.
    expected: Option<Mark>,
    rests_until: u32,
    has_failed: bool,
}

impl Bot<Orbit2> for Navigator {
    fn play(&mut self, run: &Simulation<Orbit2>, pending: &[Input]) -> Input {
        let mut ahead = run.clone();
        pending.iter().for_each(|&input| ahead.step(&[input]));
        let Orbit2 { scenes, attempt, .. } = ahead.state();
        let galaxy = run.content();
        match scenes.top() {
            _ if ahead.outcome().is_over() => Input::IDLE,
            Scene::Home { .. } | Scene::Cleared
                if scenes.ticks() % READING_TICKS == READING_TICKS - 1 =>
            {
                Button::Start.into()
            }
            Scene::Slide { .. } => {
                self.think(attempt, galaxy, run.tick().0, THOUGHT_TICKS);
                Input::IDLE
            }
            Scene::Play => {
                self.think(attempt, galaxy, run.tick().0, usize::MAX);
                let input = self.plan.pop_front().unwrap_or_default();
                let mut next = attempt.clone();
                apply(&mut next, input, galaxy);
                self.expected = Some(mark(&next));
                input
            }
            _ => Input::IDLE,
        }
    }

    fn has_given_up(&self) -> bool {
        self.has_failed
    }
}

impl Navigator {
    /// Begins a search if the plan no longer holds, and carries it on for so many imagined ticks.
    fn think(&mut self, attempt: &Attempt, galaxy: &Galaxy, now: u32, ticks: usize) {
        let is_busy = self.search.is_some() || !self.plan.is_empty();
        if self.expected != Some(mark(attempt)) || !is_busy {
            self.plan.clear();
            self.search = (now >= self.rests_until).then(|| Search::new(attempt, galaxy));
            self.expected = Some(mark(attempt));
        }
        match self.search.as_mut().map(|search| search.carry_on(galaxy, ticks)) {
            None | Some(Progress::Thinking) => return,
            Some(Progress::Found(plan)) => self.plan = plan,
            Some(Progress::Failed) => self.rests_until = now.saturating_add(REST_TICKS),
        }
        self.search = None;
        self.has_failed = self.plan.is_empty();
    }
}

fn mark(attempt: &Attempt) -> Mark {
    (attempt.level, attempt.ticks, attempt.hero)
}
