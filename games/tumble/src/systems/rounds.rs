//! The course of a match: ready, fight, cheer, and the next round.

use dacapo_sim::prelude::*;

use crate::sounds::Sound;
use crate::state::{Phase, Tumble};
use crate::tuning::{CHEER_TICKS, READY_TICKS};

const PUFF_TICKS: u8 = 20;

pub fn judge(game: &mut Tumble, step: &mut Step<Tumble>) {
    game.ticks = game.ticks.saturating_add(1);
    game.puffs.retain_mut(|puff| {
        puff.age_ticks = puff.age_ticks.saturating_add(1);
        puff.age_ticks < PUFF_TICKS
    });
    match game.phase {
        Phase::Ready if game.phase_ticks() >= READY_TICKS => {
            begin(game, Phase::Fight);
            step.play(Sound::Bell.sample());
        }
        Phase::Cheer { winner } if game.phase_ticks() >= CHEER_TICKS => {
            let wins: Vec<u8> = game.fighters.iter().map(|fighter| fighter.wins).collect();
            if wins[usize::from(winner)] >= game.wins_needed {
                begin(game, Phase::Over { winner });
            } else {
                let next =
                    Tumble::round(step.content, step.setup, game.round.wrapping_add(1), &wins);
                step.replace_state(game, next);
            }
        }
        _ => {}
    }
}

/// Gives the round to the last fighter who is left.
pub fn award(game: &mut Tumble, step: &mut Step<Tumble>, winner: usize) {
    game.fighters[winner].wins = game.fighters[winner].wins.saturating_add(1);
    begin(game, Phase::Cheer { winner: winner as u8 });
    step.play(Sound::Cheer.sample());
}

fn begin(game: &mut Tumble, phase: Phase) {
    (game.phase, game.phase_began) = (phase, game.ticks);
}
