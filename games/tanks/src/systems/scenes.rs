//! The systems that lead from one screen to the next.

use dacapo_sim::{Button, Fx, Status, Step, TICKS_PER_SECOND};

use super::muster;
use crate::layout::card;
use crate::options::LEVELS;
use crate::sounds;
use crate::state::{Scene2, Tanks2};
use crate::title::choose_density;
use crate::upgrade::Upgrade;

const BRIEFING_TICKS: u32 = 90;
const DEFEATED_TICKS: u32 = 80;
const CLEARED_TICKS: u32 = 170;
/// Whoever has not settled on an upgrade by then gets the one that they are on.
pub const REFIT_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// So that a last shot does not pick an upgrade, none can be picked this soon.
const REFIT_GUARD_TICKS: u32 = 30;

pub fn choose(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let (density, is_chosen) = choose_density(game.density, step);
    if std::mem::replace(&mut game.density, density) != density {
        muster::lay_out(game, step.content, step.setup);
    }
    if is_chosen {
        game.scenes.replace(Scene2::Briefing);
    }
}

pub fn brief(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    sounds::jingle(&sounds::BUGLE, game.scenes.ticks(), step);
    if game.scenes.ticks() >= BRIEFING_TICKS {
        game.scenes.replace(Scene2::Battle);
    }
}

/// Ends the battle.
pub fn judge(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    if game.lives == 0 {
        game.scenes.replace(Scene2::Defeated);
    } else if game.bases.is_empty() {
        let bonus = step.content.maze_score * i32::from(game.density);
        for tank in &mut game.tanks {
            tank.earn(bonus);
            tank.recoil_ticks = 0;
            tank.hurt_ticks = 0;
            tank.marked_ticks = 0;
            tank.is_boosting = false;
        }
        game.shots.iter().for_each(|(shot, _)| step.despawn(shot));
        game.shells.iter().for_each(|(shell, _)| step.despawn(shell));
        game.scenes.replace(Scene2::Cleared { bonus });
    }
}

pub fn concede(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    sounds::jingle(&sounds::LAMENT, game.scenes.ticks(), step);
    if game.scenes.ticks() >= DEFEATED_TICKS {
        game.status = Status::Lost;
    }
}

pub fn celebrate(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    sounds::jingle(&sounds::FANFARE, game.scenes.ticks(), step);
    game.heat = (game.heat - Fx::ratio(1, 60)).max(Fx::ZERO);
    if game.scenes.ticks() < CLEARED_TICKS {
        return;
    }
    if step.setup.number(&LEVELS).floor() == i32::from(game.level) {
        game.status = Status::Won;
        return;
    }
    let mut deck = Upgrade::ALL;
    let offer = [0, 1, 2].map(|dealt| {
        deck.swap(dealt, dealt + game.rng.below((Upgrade::ALL.len() - dealt) as u32) as usize);
        deck[dealt]
    });
    game.scenes.replace(Scene2::Refit { offer, picks: [1; 4], settled: [false; 4] });
}

pub fn refit(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let ticks = game.scenes.ticks();
    let Scene2::Refit { offer, picks, settled } = game.scenes.top_mut() else { return };
    let mut is_all_settled = true;
    for (tank, (pick, is_settled)) in game.tanks.iter().zip(picks.iter_mut().zip(settled)) {
        if !*is_settled && ticks >= REFIT_GUARD_TICKS {
            *is_settled = move_pick(tank.player, pick, step);
        }
        is_all_settled &= *is_settled;
    }
    if !is_all_settled && ticks < REFIT_TICKS {
        return;
    }
    for (tank, pick) in game.tanks.iter_mut().zip(picks) {
        let upgrade = offer[usize::from(*pick)];
        if tank.rank(upgrade) < Upgrade::RANK_MAX {
            tank.ranks[upgrade as usize] += 1;
        } else {
            tank.earn(step.content.base_score);
        }
    }
    game.level = game.level.saturating_add(1);
    muster::lay_out(game, step.content, step.setup);
    game.scenes.replace(Scene2::Briefing);
}

/// It returns whether the player has settled on it.
fn move_pick(player: u8, pick: &mut u8, step: &mut Step<Tanks2>) -> bool {
    let pressed = |button| step.pressed(player, button);
    let pointer = step.input(player).pointer.position();
    let clicked = (0..3).find(|&index| pressed(Button::Click) && card(index).contains(pointer));
    let moved =
        (*pick + u8::from(pressed(Button::Right))).saturating_sub(pressed(Button::Left).into());
    let is_settled = clicked.is_some() || pressed(Button::A) || pressed(Button::Start);
    let before = std::mem::replace(pick, clicked.unwrap_or(moved.min(2)));
    if is_settled {
        sounds::PRIZE.into_iter().for_each(|cue| step.cue(cue));
    } else if before != *pick {
        step.cue(sounds::chime(69 + 2 * i32::from(*pick)));
    }
    is_settled
}
