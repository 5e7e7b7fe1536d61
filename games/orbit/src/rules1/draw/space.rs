//! A level: the sky, the planets, and all that is among them.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Vec2, fx};

use super::frame::Frame;
use super::hud;
use crate::draw::effects::{HAZE_PERCENT, haze};
use crate::draw::scenery::{Scenery, sky, sparks};
use crate::draw::style::{EMBER, GOLD, MINT};
use crate::rules1::attempt::Attempt;
use crate::rules1::hero::Move;
use crate::things::{Level, NEBULA, Surface};

/// The dotted line looks this far ahead.
const PREVIEW_TICKS: i32 = 170;

pub fn draw(frame: Frame<'_>, attempt: &Attempt, picture: &mut Picture) {
    let level = frame.universe.level(attempt.level);
    picture.enter_viewport(frame.flat());
    picture.set_layer(0);
    sky(attempt.level, attempt.camera.focus, NEBULA, picture);
    picture.enter_viewport(attempt.camera.viewport(frame.area));
    picture.set_layer(1);
    planets(frame, level, picture);
    picture.set_layer(2);
    for decor in &level.decor {
        let up = -attempt.field(decor.position, level, &frame.universe.tuning);
        scenery(frame).show(decor, decor.position, up.angle() + Angle::QUARTER, picture);
    }
    for portal in &level.portals {
        scenery(frame).portal(portal, picture);
    }
    stars(frame, attempt, level, picture);
    picture.set_layer(3);
    preview(frame, attempt, level, picture);
    scenery(frame).dangers(level, &attempt.comets, &attempt.bugs, picture);
    player(frame, attempt, level, picture);
    hud::draw(frame, attempt, picture);
}

fn scenery(frame: Frame<'_>) -> Scenery<'_> {
    Scenery { animations: &frame.universe.animations, now: frame.now }
}

fn planets(frame: Frame<'_>, level: &Level, picture: &mut Picture) {
    for (planet, surface) in &level.planets {
        let Circle { center, radius } = planet.thing.circle();
        let air = if *surface == Surface::Lava { EMBER } else { Color::hex(0x6f8cff).alpha(170) };
        picture.glow(center, radius * 8 / 5, air).additive();
        scenery(frame).show(&planet.thing, center, Angle::ZERO, picture);
        if *surface == Surface::Lava {
            picture.effect(Circle::new(center, radius * HAZE_PERCENT / 100), haze, frame.now);
        }
    }
}

fn stars(frame: Frame<'_>, attempt: &Attempt, level: &Level, picture: &mut Picture) {
    for (star, taken) in level.stars.iter().zip(&attempt.stars) {
        let Some(taken) = taken else {
            picture.glow(star.position, star.radius * 3, GOLD.alpha(110)).additive();
            scenery(frame).show(star, star.position, Angle::ZERO, picture);
            continue;
        };
        sparks(star.circle(), attempt.ticks.saturating_sub(*taken), GOLD, picture);
    }
}

/// Where the player will fall; on the ground, where a jump would lead. It is red if that is into lava.
fn preview(frame: Frame<'_>, attempt: &Attempt, level: &Level, picture: &mut Picture) {
    let mut hero = attempt.hero;
    let tuning = &frame.universe.tuning;
    let mut dots = Vec::new();
    hero.jump_ticks = hero.ground.is_some().into();
    let end = (1..=PREVIEW_TICKS).find_map(|tick| {
        let happened =
            hero.advance(Fx::ZERO, level, tuning, |point| attempt.field(point, level, tuning));
        dots.extend((tick % 5 == 0).then_some(hero.body.position));
        matches!(happened, Move::Land | Move::Burn).then_some(happened)
    });
    let color = if end == Some(Move::Burn) { Color::hex(0xff5a4c) } else { Color::WHITE };
    for (dot, place) in (0..).zip(dots) {
        picture.disc(place, fx(5), color.faded(Fx::lit("0.85") - fx(dot) / 48));
    }
    if end.is_some() {
        picture.ring(hero.body.position, level.player.thing.radius, fx(3), color.alpha(150));
    }
}

fn player(frame: Frame<'_>, attempt: &Attempt, level: &Level, picture: &mut Picture) {
    let hero = attempt.hero;
    let thing = &level.player.thing;
    let haste = hero.body.velocity.length().progress(fx(200), frame.universe.tuning.run_speed);
    for back in 1..6 {
        let trail = hero.body.position - hero.body.velocity * back / 36;
        picture.glow(trail, thing.radius * (9 - back) / 4, MINT.alpha(90).faded(haste)).additive();
    }
    // It leans into its speed, and bobs as it runs.
    let speed = hero.body.velocity.dot(hero.up.perpendicular()).clamp(fx(-600), fx(600));
    let bob = Angle::from_turns(frame.now.seconds().0 * 6).sin().abs() * speed.abs() / 120
        * i32::from(hero.ground.is_some());
    let half_size =
        Vec2::new(if hero.faces_left { -thing.radius } else { thing.radius }, thing.radius);
    let angle = hero.up.angle() + Angle::QUARTER + Angle::from_turns(speed / 12_000);
    picture.sprite(&thing.sprite, hero.body.position + hero.up * bob, half_size, angle);

    if hero.steered_ticks > 0 {
        let spent =
            Fx::ratio(hero.steered_ticks.into(), frame.universe.tuning.steering_ticks.into());
        let gauge = Circle::new(hero.body.position, thing.radius * 7 / 4);
        picture.arc(gauge, fx(5), -Angle::QUARTER, Fx::ONE - spent, MINT.alpha(200));
    }

    let blast = frame.game.wreck.zip(frame.universe.animations.get(&thing.animation));
    if let Some((place, sprite)) =
        blast.and_then(|((place, when), it)| Some((place, it.once(frame.now.since(when))?)))
    {
        picture.sprite(sprite, place, Vec2::new(thing.radius, thing.radius) * 6, Angle::ZERO);
    }
}
