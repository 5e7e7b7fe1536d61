//! Gives each fighter its controls, from its player or from a bot, and points its mitt.

use dacapo_sim::prelude::*;

use crate::bot;
use crate::controls::{AIM, Controls};
use crate::state::{Phase, Tumble};
use crate::tuning::SKILL;

pub fn read(game: &mut Tumble, step: &mut Step<Tumble>) {
    for seat in 0..game.fighters.len() {
        let controls = if game.phase != Phase::Fight {
            Controls::default()
        } else if game.fighters[seat].is_bot {
            bot::think(game, step.content, step.setup.seed(), step.setup.choice(&SKILL), seat)
        } else {
            Controls { input: step.input(seat as u8), aim: step.action(seat as u8, &AIM) }
        };
        let fighter = &mut game.fighters[seat];
        fighter.last_controls = core::mem::replace(&mut fighter.controls, controls);
        fighter.timers.count_down();

        // A shove goes on in the way that it began.
        if fighter.timers.shove == 0 || fighter.load.is_some() {
            let sticks = [controls.aim.direction(), controls.input.direction()];
            let pushed =
                sticks.into_iter().find(|stick| !stick.is_within(Fx::lit("0.3"), Vec2::ZERO));
            if let Some(stick) = pushed.filter(|stick| stick.x != Fx::ZERO) {
                fighter.faces_left = stick.x < Fx::ZERO;
            }
            let ahead = vec2(if fighter.faces_left { -1 } else { 1 }, 0);
            fighter.aim = pushed.map_or(ahead, Vec2::normalized);
        }
    }
}
