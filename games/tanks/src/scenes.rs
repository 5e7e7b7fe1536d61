//! The screens, and the systems that lead from one to the next.

use dacapo_sim::{Button, Color, State, Status, Step};

use crate::draw::{self, Sprite};
use crate::state::THEIR_SHOTS;
use crate::{LEVELS, Tank, Tanks, sounds};

const BRIEFING_TICKS: u32 = 90;
const WRECKED_TICKS: u32 = 80;
const CLEARED_TICKS: u32 = 200;
const SHIELD_TICKS: u16 = 180;

/// A screen of the game.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scene {
    /// Asks for the density.
    Title,
    /// Announces a maze.
    Briefing {
        /// Which.
        level: u16,
    },
    /// Live play.
    Battle {
        /// How much longer nothing can hurt the tank.
        shield_ticks: u16,
    },
    /// Lies over the battle, after a life is lost.
    Wrecked {
        /// Whether it was not an enemy that did it.
        is_out_of_fuel: bool,
    },
    /// The congratulation.
    Cleared {
        /// The points for the maze.
        bonus: i32,
    },
}

pub fn choose(game: &mut Tanks, step: &mut Step<Tanks>) {
    let pressed = |button| i32::from(step.pressed(0, button));
    let clicked =
        draw::density_at(step.input(0).pointer.position()).filter(|_| pressed(Button::Click) == 1);
    let moved = i32::from(game.density) + pressed(Button::Right) - pressed(Button::Left);
    let is_chosen = clicked.is_some() || pressed(Button::Start) + pressed(Button::A) > 0;
    let density = clicked.unwrap_or(moved.clamp(1, 5) as u8);
    if density != game.density {
        game.density = density;
        game.rebuild(step);
        step.cue(sounds::chime(64 + 2 * i32::from(density)));
    }
    if is_chosen {
        game.scenes.replace(Scene::Briefing { level: 1 });
    }
}

pub fn brief(game: &mut Tanks, step: &mut Step<Tanks>) {
    play_tune(&[62, 62, 69], game, step);
    if game.scenes.ticks() >= BRIEFING_TICKS {
        game.scenes.replace(Scene::Battle { shield_ticks: 0 });
    }
}

/// Ends the battle, or one life of it.
pub fn judge(game: &mut Tanks, step: &mut Step<Tanks>) {
    let Scene::Battle { shield_ticks } = game.scenes.top_mut() else { return };
    *shield_ticks = shield_ticks.saturating_sub(1);
    let is_shielded = *shield_ticks > 0;
    let is_hit = std::mem::take(&mut game.tank.is_hit) && !is_shielded;

    if game.bases().next().is_none() {
        let bonus = step.content.maze_score * i32::from(game.density);
        game.earn(bonus);
        game.scenes.replace(Scene::Cleared { bonus });
    } else if is_hit || game.tank.fuel == 0 {
        game.lives = game.lives.saturating_sub(1);
        game.status = if game.lives == 0 { Status::Lost } else { Status::Playing };
        game.blast(game.position(), Sprite::GreatBlast, Color::hex(0x7dffc0), step);
        game.sound_at(game.position(), &sounds::GREAT_EXPLOSION, step);
        game.scenes.push(Scene::Wrecked { is_out_of_fuel: !is_hit });
    }
}

pub fn recover(game: &mut Tanks, step: &mut Step<Tanks>) {
    if game.scenes.ticks() >= WRECKED_TICKS {
        game.tank =
            Tank { fuel: Tank::full_fuel(step.content), speed: Default::default(), ..game.tank };
        game.on(THEIR_SHOTS).for_each(|(shot, _)| step.despawn(shot));
        game.scenes.pop(|battle| *battle = Scene::Battle { shield_ticks: SHIELD_TICKS });
    }
}

pub fn celebrate(game: &mut Tanks, step: &mut Step<Tanks>) {
    play_tune(&[62, 66, 69, 74, 69, 74, 78], game, step);
    if game.scenes.ticks() < CLEARED_TICKS {
        return;
    }
    if step.setup.number(&LEVELS).floor() == i32::from(game.level) {
        game.status = Status::Won;
    } else {
        game.level = game.level.saturating_add(1);
        game.rebuild(step);
        game.scenes.replace(Scene::Briefing { level: game.level });
    }
}

/// One key after another, from the scene's start.
fn play_tune(keys: &[i32], game: &Tanks, step: &mut Step<Tanks>) {
    const NOTE_TICKS: u32 = 9;
    let ticks = game.scenes.ticks();
    let key = keys.get((ticks / NOTE_TICKS) as usize).filter(|_| ticks.is_multiple_of(NOTE_TICKS));
    key.into_iter().for_each(|&key| step.cue(sounds::chime(key)));
}
