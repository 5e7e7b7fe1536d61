//! How one scene leads to the next: into a level, back from a death, and on to the ending.

use dacapo_sim::*;

use super::camera::{far_end, framing};
use super::level;
use super::turn::{Controls, Turn};
use crate::attempt::{Attempt, Fate};
use crate::content::Galaxy;
use crate::options::chosen_level;
use crate::state::{Orbit2, SLIDE_TICKS, Scene, TOUR_TICKS, WRECK_TICKS, story_ticks};

/// The results and the ending ignore presses for this long, which may have been meant for the level.
const DEAF_TICKS: u32 = 40;

/// Sets a level up, and returns the scene that shows it.
pub fn begin(game: &mut Orbit2, level: u8, galaxy: &Galaxy) -> Scene {
    game.attempt.give_way_to(Attempt::new(level, galaxy.course(level)));
    game.camera = far_end(&game.attempt, galaxy);
    Scene::Slide { from: game.camera, is_tour: true }
}

/// The clock waits until the camera has come to the player.
pub fn slide(game: &mut Orbit2, step: &mut Step<Orbit2>) {
    let Scene::Slide { from, is_tour } = *game.scenes.top() else { return };
    let length = if is_tour { TOUR_TICKS } else { SLIDE_TICKS };
    let part = Fx::ratio(game.scenes.ticks().into(), length.into()).min(Fx::ONE);
    let eased = part * part * (fx(3) - part * 2);
    let to = framing(&game.attempt, step.content);
    game.camera = Camera::new(from.focus.lerp(to.focus, eased), from.zoom.lerp(to.zoom, eased));
    if part == Fx::ONE {
        game.scenes.replace(Scene::Play);
    }
}

pub fn play(game: &mut Orbit2, step: &mut Step<Orbit2>) {
    let galaxy = step.content;
    let mut turn = Turn {
        course: galaxy.course(game.attempt.level),
        tuning: &galaxy.tuning,
        controls: Controls::new(step.input(0), |button| step.pressed(0, button)),
        play: &mut |name| sound(name, step),
    };
    level::advance(&mut game.attempt, &mut turn);
}

/// The portal, a death, or the player's own choice ends play.
pub fn conclude(game: &mut Orbit2, step: &mut Step<Orbit2>) {
    match game.attempt.fate {
        Some(Fate::Through) => finish(game, step),
        Some(fate) => {
            game.deaths = game.deaths.saturating_add(1);
            game.scenes.replace(Scene::Wreck);
            sound(if fate == Fate::Lost { "lost" } else { "death" }, step);
        }
        None => leave(game, step),
    }
}

/// The player may begin the level again, or go home.
pub fn leave(game: &mut Orbit2, step: &mut Step<Orbit2>) {
    let level = game.attempt.level;
    if step.pressed(0, Button::X) {
        game.attempt.give_way_to(Attempt::new(level, step.content.course(level)));
        game.scenes.replace(Scene::Slide { from: game.camera, is_tour: false });
    } else if step.pressed(0, Button::Y) {
        game.scenes
            .pop(|home| *home = Scene::Home { chosen: level, pointer: step.input(0).pointer });
    }
}

pub fn revive(game: &mut Orbit2, step: &mut Step<Orbit2>) {
    if game.scenes.ticks() >= WRECK_TICKS {
        let galaxy = step.content;
        let revived = game.attempt.revived(galaxy.course(game.attempt.level), &galaxy.tuning);
        game.attempt.give_way_to(revived);
        game.scenes.replace(Scene::Slide { from: game.camera, is_tour: false });
    }
}

fn finish(game: &mut Orbit2, step: &mut Step<Orbit2>) {
    let Attempt { level, ticks, .. } = game.attempt;
    let tuning = &step.content.tuning;
    let bonus = if step.content.course(level).is_par(ticks) { tuning.par_score } else { 0 };
    let score = game.attempt.stars_taken() * u32::from(tuning.star_score) + u32::from(bonus);
    let feat = Feat { level, score, ticks };
    game.finished.send(feat);
    let best = game.results[usize::from(level)].get_or_insert(feat);
    *best = Feat { level, score: score.max(best.score), ticks: ticks.min(best.ticks) };
    game.scenes.replace(Scene::Cleared);
    sound("portal", step);
    if chosen_level(&step.content.menu, step.setup).is_some() {
        game.status = Status::Won;
    }
}

/// From a level's results to the next level, or after the last to the ending.
pub fn go_on(game: &mut Orbit2, step: &mut Step<Orbit2>) {
    let next = game.attempt.level + 1;
    if !is_confirmed(game, step) {
        leave(game, step);
    } else if usize::from(next) < step.content.courses.len() {
        let tour = begin(game, next, step.content);
        game.scenes.replace(tour);
    } else {
        game.scenes.replace(Scene::Ending);
    }
}

/// The run is won when the story has been told. Only Enter skips that.
pub fn tell(game: &mut Orbit2, step: &mut Step<Orbit2>) {
    let is_skipped = game.scenes.ticks() >= DEAF_TICKS && step.pressed(0, Button::Start);
    if is_skipped || game.scenes.ticks() >= story_ticks(step.content) {
        game.status = Status::Won;
    }
}

fn is_confirmed(game: &Orbit2, step: &Step<Orbit2>) -> bool {
    let is_pressed =
        [Button::A, Button::Start, Button::Click].iter().any(|&it| step.pressed(0, it));
    is_pressed && game.scenes.ticks() >= DEAF_TICKS
}

pub fn sound(name: &str, step: &mut Step<Orbit2>) {
    if let Some(&cue) = step.content.library.sounds.get(name) {
        step.cue(cue);
    }
}
