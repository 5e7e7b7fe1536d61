//! A level: the sky, the planets, and all that is among them.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Rng, Vec2, fx, vec2};

use super::effects::{HAZE_PERCENT, haze, swirl};
use super::frame::{Frame, GOLD, MINT, SCREEN};
use super::hud;
use crate::attempt::Attempt;
use crate::content::{Level, Surface, Thing};
use crate::hero::Move;

const EMBER: Color = Color::hex(0xff6a2c);
/// The dotted line looks this far ahead.
const PREVIEW_TICKS: i32 = 170;

pub fn draw(frame: Frame<'_>, attempt: &Attempt, picture: &mut Picture) {
    let level = frame.universe.level(attempt.level);
    sky(frame, attempt, picture);
    picture.enter_viewport(attempt.camera.viewport(frame.area));
    picture.set_layer(1);
    planets(frame, level, picture);
    picture.set_layer(2);
    for decor in &level.decor {
        let up = -attempt.field(decor.position, level, &frame.universe.tuning);
        show(frame, decor, decor.position, up.angle() + Angle::QUARTER, picture);
    }
    for portal in &level.portals {
        picture.glow(portal.position, portal.radius * 3, MINT.alpha(120)).additive();
        show(frame, portal, portal.position, Angle::from_turns(frame.now.seconds().0 / 3), picture);
        picture.effect(Circle::new(portal.position, portal.radius * 4 / 5), swirl, frame.now);
    }
    stars(frame, attempt, level, picture);
    picture.set_layer(3);
    preview(frame, attempt, level, picture);
    for ((comet, _), body) in level.comets.iter().zip(&attempt.comets) {
        for back in 0..6 {
            let tail = body.position - body.velocity * back / 14;
            picture.glow(tail, comet.thing.radius * (8 - back) / 3, EMBER.alpha(130)).additive();
        }
        show(
            frame,
            &comet.thing,
            body.position,
            Angle::from_turns(frame.now.seconds().0 / 2),
            picture,
        );
    }
    for (bug, body) in level.bugs.iter().zip(&attempt.bugs) {
        picture.glow(body.position, bug.radius * 3, Color::hex(0xff3d7a).alpha(90)).additive();
        show(frame, bug, body.position, body.velocity.angle(), picture);
    }
    player(frame, attempt, level, picture);
    hud::draw(frame, attempt, picture);
}

/// A thing's animation if it has one, else its sprite.
fn show(frame: Frame<'_>, thing: &Thing, place: Vec2, angle: Angle, picture: &mut Picture) {
    let flipbook = frame.universe.animations.get(&thing.animation);
    // So that they do not all flap in step.
    let lead = (thing.position.x.floor() ^ thing.position.y.floor()) as u32 % 64;
    let sprite = flipbook.and_then(|it| it.looped((frame.now + lead).0)).unwrap_or(&thing.sprite);
    picture.sprite(sprite, place, Vec2::new(thing.radius, thing.radius), angle);
}

/// Far stars pass more slowly than near ones.
fn sky(frame: Frame<'_>, attempt: &Attempt, picture: &mut Picture) {
    let mut rng = Rng::new(attempt.level.into());
    let span = SCREEN.grown(fx(20)).size();
    picture.enter_viewport(frame.flat());
    picture.set_layer(0);
    for color in [0x4030a8, 0x18509c] {
        let place = vec2(rng.int(200..=1100), rng.int(100..=600)) - attempt.camera.focus / 30;
        picture.glow(place, fx(480), Color::hex(color).alpha(80)).additive();
    }
    for _ in 0..170 {
        let nearness = rng.unit();
        let shift = attempt.camera.focus * (Fx::lit("0.02") + nearness / 9);
        let mut wrap = |shift: Fx, span: Fx| (rng.unit() - shift / span).fract() * span - fx(20);
        let place = Vec2::new(wrap(shift.x, span.x), wrap(shift.y, span.y));
        picture.disc(
            place,
            Fx::lit("0.6") + nearness,
            Color::hex(0xdfe6ff).faded(Fx::lit("0.3") + nearness / 2),
        );
    }
}

fn planets(frame: Frame<'_>, level: &Level, picture: &mut Picture) {
    for (planet, surface) in &level.planets {
        let Circle { center, radius } = planet.thing.circle();
        let air = if *surface == Surface::Lava { EMBER } else { Color::hex(0x6f8cff).alpha(170) };
        picture.glow(center, radius * 8 / 5, air).additive();
        show(frame, &planet.thing, center, Angle::ZERO, picture);
        if *surface == Surface::Lava {
            picture.effect(Circle::new(center, radius * HAZE_PERCENT / 100), haze, frame.now);
        }
    }
}

fn stars(frame: Frame<'_>, attempt: &Attempt, level: &Level, picture: &mut Picture) {
    for (star, taken) in level.stars.iter().zip(&attempt.stars) {
        let Some(taken) = taken else {
            picture.glow(star.position, star.radius * 3, GOLD.alpha(110)).additive();
            show(frame, star, star.position, Angle::ZERO, picture);
            continue;
        };
        let left =
            fx(attempt.ticks.saturating_sub(*taken).min(99) as i32).progress(fx(24), Fx::ZERO);
        for way in
            (0..8).map(|spark| Angle::ratio(spark, 8).direction()).filter(|_| left > Fx::ZERO)
        {
            picture.disc(
                star.position + way * star.radius * (Fx::ONE - left * left) * 5,
                left * 7,
                GOLD,
            );
        }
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
