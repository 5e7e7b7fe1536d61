//! A wave is announced, fought and counted up. Points earn bonus houses.

use dacapo_sim::{Cue, Status, Step, fx};

use crate::base_tuning::WAVES;
use crate::city::Duty;
use crate::raid::Raid;
use crate::state::{Airspace2, BRIEFING_TICKS, Phase, new_lasers};
use crate::tuning::START;

/// From one house or shot of the tally to the next.
const COUNT_TICKS: u16 = 4;
/// From one bonus house to the next.
const BUILD_TICKS: u16 = 24;
/// How long the finished tally is shown.
pub const REST_TICKS: u16 = 75;

pub fn award(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    if game.score >= step.content.bonus_due(game.houses_earned) && game.houses_earned < u16::MAX {
        game.houses_earned += 1;
        game.spare_houses = game.spare_houses.saturating_add(1);
        step.cue(step.content.added.gift_sound);
    }
}

pub fn advance(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    game.phase_ticks = game.phase_ticks.wrapping_add(1);
    match game.phase {
        Phase::Briefing if game.phase_ticks >= BRIEFING_TICKS => {
            game.enter(Phase::Raid);
            game.raid = Raid::of(game.wave, step.content);
            game.salvo_ticks = 0;
            step.cue(step.content.base.alarm_sound);
        }
        Phase::Briefing => {}
        Phase::Raid => judge(game),
        Phase::Tally { rest_ticks: REST_TICKS.., .. } => finish(game, step),
        Phase::Tally { .. } => count(game, step),
    }
}

/// Nothing is decided until the sky is empty and the last sphere has gone.
fn judge(game: &mut Airspace2) {
    let has_fallen = game.standing() == 0;
    if has_fallen {
        game.raid = Raid::default();
    }
    let is_turning = game.lasers.iter().any(|laser| matches!(laser.duty, Duty::Turning { .. }));
    if !game.raid.is_spent() || !game.flyers.is_empty() || !game.bursts.is_empty() || is_turning {
        return;
    }
    if has_fallen && game.spare_houses == 0 {
        game.status = Status::Lost;
    } else {
        game.enter(Phase::Tally { houses: 0, shots: 0, rebuilt: 0, rest_ticks: 0 });
    }
}

/// Counts the houses, then the shots, and then builds on the ruins.
fn count(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    let tuning = step.content;
    let standing = game.standing();
    let Phase::Tally { houses, shots, rebuilt, rest_ticks } = &mut game.phase else { return };
    let is_house_left = houses.saturating_add(*rebuilt) < standing;
    let loaded = game.lasers.iter_mut().find(|laser| laser.shots > 0);
    let ruin = game.houses.values_mut().find(|house| !house.stands);

    if is_house_left || loaded.is_some() {
        if !game.phase_ticks.is_multiple_of(COUNT_TICKS) {
            return;
        }
        let (counted, worth) = match loaded.filter(|_| !is_house_left) {
            Some(laser) => {
                laser.shots -= 1;
                (shots, tuning.added.shot_score)
            }
            None => (houses, tuning.base.house_score),
        };
        *counted = counted.saturating_add(1);
        game.score = game.score.saturating_add(worth as u64 * u64::from(game.wave));
        step.cue(raised(tuning.added.count_sound, *counted));
    } else if let Some(ruin) = ruin.filter(|_| game.spare_houses > 0) {
        if game.phase_ticks.is_multiple_of(BUILD_TICKS) {
            game.spare_houses -= 1;
            *rebuilt = rebuilt.saturating_add(1);
            ruin.stands = true;
            ruin.changed = Some(step.tick);
            step.cue(raised(tuning.added.gift_sound, *rebuilt));
        }
    } else {
        *rest_ticks += 1;
    }
}

fn raised(mut sound: Cue, semitones: u16) -> Cue {
    sound.key += fx(semitones.min(24).into());
    sound
}

fn finish(game: &mut Airspace2, step: &mut Step<Airspace2>) {
    let waves = step.setup.number(&WAVES).floor();
    let fought = i32::from(game.wave) + 1 - step.setup.number(&START).floor();
    if waves > 0 && fought >= waves {
        game.status = Status::Won;
    } else {
        game.wave = game.wave.saturating_add(1);
        game.lasers = new_lasers(step.content);
        game.enter(Phase::Briefing);
    }
}
