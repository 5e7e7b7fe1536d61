//! The bots. One sees what a player sees, and answers with a gamepad's controls.
//!
//! It has no memory: what it does follows from the state. So the rules can ask it about an empty
//! seat, on every machine alike, and `--bot` can put it in a player's seat.

mod attack;
mod sight;
mod travel;

use dacapo_sim::prelude::*;

use crate::content::Arenas;
use crate::controls::{AIM, Controls, JUMP};
use crate::fighter::Pose;
use crate::state::{Phase, Tumble};
use crate::tuning::SKILL;
use sight::Sight;

/// After the bell, players have this long to find their fighters.
const HEAD_START_TICKS: u32 = 75;

/// What the bot in a `seat` does now. Its `skill` is from 0 to 2.
pub fn think(game: &Tumble, arenas: &Arenas, seed: u64, skill: usize, seat: usize) -> Controls {
    let mut controls = Controls::default();
    if game.phase != Phase::Fight || game.fighters[seat].pose == Pose::Out {
        return controls;
    }
    let mut sight = Sight::new(game, arenas.map(game.map), seed, skill, seat);
    if game.fighters[seat].pose == Pose::Upright {
        let goal = attack::choose_goal(&sight);
        travel::head_for(&sight, goal, &mut controls);
        if game.phase_ticks() > HEAD_START_TICKS {
            attack::strike(&mut sight, &mut controls);
        }
    } else if sight.reacts() {
        controls.hold(JUMP);
    }
    controls
}

/// A bot in a player's seat.
pub struct Autopilot {
    seat: usize,
    controls: Controls,
}

impl Autopilot {
    pub fn new(player: u8) -> Self {
        Self { seat: player.into(), controls: Controls::default() }
    }
}

impl Bot<Tumble> for Autopilot {
    fn play(&mut self, run: &Simulation<Tumble>, _: &[Input]) -> Input {
        let setup = run.setup();
        self.controls =
            think(run.state(), run.content(), setup.seed(), setup.choice(&SKILL), self.seat);
        self.controls.input
    }

    fn actions(&mut self, _: &Simulation<Tumble>) -> Actions {
        Actions::of::<Tumble>([(AIM, self.controls.aim)])
    }
}
