//! The rules, scene by scene.

use dacapo_sim::*;

use crate::contact::meet;
use crate::rules1::attempt::{Attempt, ZOOM_AT_REST};
use crate::rules1::hero::Move;
use crate::rules1::state::{Orbit, Scene, only_level};
use crate::things::{Level, Surface};

pub const SLIDE_TICKS: u32 = 36;
/// The camera draws back to this as the player speeds up.
const ZOOM_AT_SPEED: Fx = Fx::lit("0.4");
/// A bug's wings bear all but this part of its weight.
const BUG_WEIGHT: Fx = Fx::lit("0.2");

/// A level is chosen with the pointer, or with left, right and Enter.
pub fn choose(game: &mut Orbit, step: &mut Step<Orbit>) {
    let Scene::Home { chosen, pointer } = game.scenes.top_mut() else { return };
    let input = step.input(0);
    let buttons = &step.content.menu.buttons;
    let before = *chosen;
    let pressed = |button| step.pressed(0, button);
    let pointed = buttons
        .iter()
        .position(|it| input.pointer.position().is_within(it.radius + fx(14), it.position));
    let has_moved = std::mem::replace(pointer, input.pointer) != input.pointer;
    let stepped = (usize::from(before) + usize::from(pressed(Button::Right)))
        .saturating_sub(pressed(Button::Left).into());
    let wanted = pointed.filter(|_| has_moved || pressed(Button::Click)).unwrap_or(stepped);
    *chosen = wanted.min(step.content.levels.len() - 1) as u8;

    let chosen = *chosen;
    let is_clicked = pressed(Button::Click) && pointed.is_some();
    if is_clicked || pressed(Button::Start) || pressed(Button::A) {
        game.attempt = Attempt::new(chosen, step.content);
        game.wreck = None;
        game.scenes.push(Scene::Slide { from: None });
        play("portal", step);
    } else if chosen != before {
        play("choose", step);
    }
}

pub fn glide(game: &mut Orbit, _: &mut Step<Orbit>) {
    if game.scenes.ticks() >= SLIDE_TICKS {
        game.scenes.replace(Scene::Play);
    }
}

pub fn run(game: &mut Orbit, step: &mut Step<Orbit>) {
    let attempt = &mut game.attempt;
    let tuning = &step.content.tuning;
    let level = step.content.level(attempt.level);
    let input = step.input(0);
    let mut hero = attempt.hero;
    if step.pressed(0, Button::A) || step.pressed(0, Button::Up) {
        hero.jump_ticks = tuning.jump_buffer_ticks;
    }
    let keys = i32::from(input.holds(Button::Right)) - i32::from(input.holds(Button::Left));
    let lean = (fx(keys) + fx(input.stick.x.into()) / 127).clamp(-Fx::ONE, Fx::ONE);
    match hero.advance(lean, level, tuning, |point| attempt.field(point, level, tuning)) {
        Move::Jump => play("jump", step),
        Move::Land => play("land", step),
        Move::Burn => attempt.is_burnt = true,
        Move::Nothing => {}
    }
    attempt.hero = hero;
    attempt.ticks = attempt.ticks.saturating_add(1);
}

/// Comets fall toward the planets, the player and each other.
pub fn drift(game: &mut Orbit, step: &mut Step<Orbit>) {
    let attempt = &mut game.attempt;
    let tuning = &step.content.tuning;
    let level = step.content.level(attempt.level);
    for (index, (comet, _)) in level.comets.iter().enumerate() {
        let others =
            attempt.comet_attractors(level).enumerate().filter(|it| it.0 != index).map(|it| it.1);
        let masses = level
            .attractors()
            .chain(others)
            .chain([level.player.attractor_at(attempt.hero.body.position)]);
        let mut body = attempt.comets[index];
        let start = attempt.comets[index].position;
        body.fall(|point| Gravity(tuning.gravity).at(point, masses));
        body.velocity = body.velocity.limited(tuning.speed_max);
        keep_out(&mut body, start, comet.thing.radius, level);
        attempt.comets[index] = body;
    }
}

/// Bugs flock, and make for the player, or with no scent for where they began.
pub fn swarm(game: &mut Orbit, step: &mut Step<Orbit>) {
    let attempt = &mut game.attempt;
    let tuning = &step.content.tuning;
    let level = step.content.level(attempt.level);
    let prey = attempt.hero.body.position;
    attempt.flock.steer(&mut attempt.bugs, &tuning.instincts);
    for (index, bug) in level.bugs.iter().enumerate() {
        let mut body = attempt.bugs[index];
        let start = attempt.bugs[index].position;
        let goal = if start.is_within(tuning.bug_scent, prey) { prey } else { bug.position };
        let player = Gravity(tuning.gravity).at(start, [level.player.attractor_at(prey)]);
        body.fall(|point| {
            (attempt.field(point, level, tuning) + player) * BUG_WEIGHT
                + (goal - point).with_length(tuning.bug_chase)
        });
        body.velocity = body.velocity.limited(tuning.bug_speed);
        keep_out(&mut body, start, bug.radius, level);
        attempt.bugs[index] = body;
    }
}

pub fn film(game: &mut Orbit, step: &mut Step<Orbit>) {
    let Attempt { camera, hero, .. } = &mut game.attempt;
    let tuning = &step.content.tuning;
    let haste = if hero.ground.is_some() {
        hero.body.velocity.length().progress(Fx::ZERO, tuning.run_speed)
    } else {
        Fx::ONE
    };
    camera.follow(hero.body, ZOOM_AT_REST.lerp(ZOOM_AT_SPEED, haste), &tuning.rig);
}

/// Stars, deaths and the portal.
pub fn touch(game: &mut Orbit, step: &mut Step<Orbit>) {
    let attempt = &mut game.attempt;
    let level = step.content.level(attempt.level);
    let own = attempt.circle(level);
    for (star, taken) in level.stars.iter().zip(&mut attempt.stars) {
        if taken.is_none() && Circle::new(star.position, star.radius * 2).touches(own) {
            *taken = Some(attempt.ticks);
            play("star", step);
        }
    }
    let mut dangers = level
        .bugs
        .iter()
        .zip(&attempt.bugs)
        .chain(level.comets.iter().map(|it| &it.0.thing).zip(&attempt.comets));
    let is_struck =
        dangers.any(|(thing, body)| Circle::new(body.position, thing.radius * 3 / 4).touches(own));

    if is_struck
        || attempt.is_burnt
        || !attempt.bounds.contains(own.center)
        || step.pressed(0, Button::X)
    {
        // The camera stays, and glides back to the start.
        *attempt = Attempt { camera: attempt.camera, ..Attempt::new(attempt.level, step.content) };
        game.deaths = game.deaths.saturating_add(1);
        game.wreck = Some((own.center, step.tick));
        play("death", step);
    } else if step.pressed(0, Button::Start) && attempt.is_at_portal(level) {
        finish(game, step);
    } else if step.pressed(0, Button::Y) {
        let level = attempt.level;
        game.scenes
            .pop(|home| *home = Scene::Home { chosen: level, pointer: step.input(0).pointer });
    }
}

fn finish(game: &mut Orbit, step: &mut Step<Orbit>) {
    let Attempt { level, ticks, .. } = game.attempt;
    let score = game.attempt.stars_taken() * u32::from(step.content.tuning.star_score);
    game.finished.send(Feat { level, score, ticks });
    let best = &mut game.scores[usize::from(level)];
    *best = score.max(*best);
    play("portal", step);

    if only_level(step.content, step.setup).is_some() || usize::from(level) + 1 == game.scores.len()
    {
        game.status = Status::Won;
    } else {
        let done = std::mem::replace(&mut game.attempt, Attempt::new(level + 1, step.content));
        game.wreck = None;
        game.scenes.replace(Scene::Slide { from: Some(Box::new(done)) });
    }
}

fn keep_out(body: &mut Body, start: Vec2, radius: Fx, level: &Level) {
    for (planet, _) in level.planets.iter().filter(|it| it.1 != Surface::Gas) {
        meet(body, start, radius, planet.thing.circle());
    }
}

fn play(sound: &str, step: &mut Step<Orbit>) {
    if let Some(&cue) = step.content.sounds.get(sound) {
        step.cue(cue);
    }
}
