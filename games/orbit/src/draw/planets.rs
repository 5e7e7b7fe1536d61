//! Planets, and the marks that show what each does.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Rng, Vec2, fx};

use super::effects::{HAZE_PERCENT, haze};
use super::frame::{Axes, Frame, ramp};
use super::style::{ALARM, EMBER, GOLD, PALE};
use crate::course::Habits;
use crate::things::{Surface, Thing};

const AIR: Color = Color::hex(0x6f8cff).alpha(170);
const BRASS: Color = Color::hex(0xc9963f);
const PUFF: Color = Color::hex(0xff8fc8);
const VOID: Color = Color::hex(0xa35cff);
/// A planet glows for this long before it flares.
const WARNING_S: Fx = Fx::lit("1.2");

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    let planets = || (0..).zip(&frame.course.level.planets);
    for (index, (planet, _)) in planets() {
        rail(frame, planet.thing.position, frame.course.habits_of(index), picture);
    }
    for (index, (planet, surface)) in planets() {
        let circle = frame.attempt.circle_of(index, frame.course);
        if !frame.shows(Circle::new(circle.center, circle.radius * 3)) {
            continue;
        }
        let habits = frame.course.habits_of(index);
        if frame.attempt.globe(index).is_gone {
            rubble(frame, index, circle, picture);
        } else if habits.is_hole {
            hole(frame, &planet.thing, circle, picture);
        } else if habits.bounce_speed.is_some() {
            puffball(frame, &planet.thing, circle, picture);
        } else {
            globe(frame, index, (&planet.thing, *surface), picture);
        }
    }
}

fn globe(frame: Frame<'_>, index: u8, (thing, surface): (&Thing, Surface), picture: &mut Picture) {
    let habits = frame.course.habits_of(index);
    let state = frame.attempt.globe(index);
    let Circle { center, radius } = frame.attempt.circle_of(index, frame.course);
    let cracked = state.cracked_at.zip(habits.crumble_s);
    let decay = cracked
        .map(|(when, crumble_s)| frame.attempt.seconds_since(when).progress(Fx::ZERO, crumble_s));
    let center = center + frame.cycle(5).direction() * decay.unwrap_or_default() * 7;
    let circle = Circle::new(center, radius);

    picture
        .glow(center, radius * 8 / 5, if surface == Surface::Lava { EMBER } else { AIR })
        .additive();
    if habits.spin_turns != Fx::ZERO && surface == Surface::Solid {
        teeth(circle, state.turn, picture);
    }
    frame.scenery().show(thing, center, state.turn, picture);
    if habits.spin_turns != Fx::ZERO && surface == Surface::Solid {
        hub(circle, state.turn, habits.spin_turns < Fx::ZERO, picture);
    }
    if habits.crumble_s.is_some() {
        cracks(index, circle, state.turn, decay, picture);
    }
    if let Some(wait_s) = frame.attempt.flare_in_s(index, frame.course, frame.tuning) {
        flare(frame, circle, habits, wait_s, picture);
    }
    if surface == Surface::Lava {
        picture.effect(Circle::new(center, radius * HAZE_PERCENT / 100), haze, frame.now);
    }
}

/// The track of a planet that travels.
fn rail(frame: Frame<'_>, center: Vec2, habits: &Habits, picture: &mut Picture) {
    let Vec2 { x, y } = habits.rail;
    if habits.rail == Vec2::ZERO || !frame.shows(Circle::new(center, x.max(y))) {
        return;
    }
    let color = BRASS.alpha(110);
    if x == Fx::ZERO || y == Fx::ZERO {
        picture.line(center - habits.rail, center + habits.rail, fx(7), color);
        for end in [center - habits.rail, center + habits.rail] {
            picture.disc(end, fx(16), BRASS);
        }
    } else {
        for way in (0..48).map(|dot| Angle::ratio(dot, 48).direction()) {
            picture.disc(center + Vec2::new(way.x * x, way.y * y), fx(7), color);
        }
    }
}

fn teeth(circle: Circle, turn: Angle, picture: &mut Picture) {
    let count = (circle.radius / 16).floor().clamp(6, 40);
    for tooth in 0..count {
        let up = turn + Angle::ratio(tooth.into(), count.into());
        let axes = Axes::standing(circle.center + up.direction() * circle.radius, up, Fx::ONE);
        picture.polygon(
            &[(-27, 12), (-18, -15), (18, -15), (27, 12)].map(|(x, y)| axes.at(x, y)),
            BRASS,
        );
    }
}

/// A brass rim, and arrows that point the way of the spin.
fn hub(circle: Circle, turn: Angle, is_backward: bool, picture: &mut Picture) {
    let Circle { center, radius } = circle;
    picture.ring(center, radius * 24 / 25, radius / 11, BRASS);
    picture.disc(center, radius / 4, BRASS);
    picture.disc(center, radius / 9, Color::hex(0x4a3418));
    for up in (0..5).map(|arrow| turn + Angle::ratio(arrow, 5)) {
        let axes = Axes::standing(center + up.direction() * radius * 3 / 5, up, radius / 100);
        let axes = axes.mirrored_if(is_backward);
        let corners = [(-14, -16), (14, 0), (-14, 16), (-6, 0)].map(|(x, y)| axes.at(x, y));
        picture.polygon(&corners, Color::hex(0x4a3418).alpha(200));
    }
}

/// They are dark until a landing, and then glow and widen. A ring counts the time down.
fn cracks(index: u8, circle: Circle, turn: Angle, decay: Option<Fx>, picture: &mut Picture) {
    let Circle { center, radius } = circle;
    let mut rng = Rng::new(index.into());
    let color = decay.map_or(Color::hex(0x241a38), |decay| EMBER.mix(GOLD, decay));
    let width = radius / 26 * (Fx::ONE + decay.unwrap_or_default() * 2);
    for crack in 0..6 {
        let mut from = center;
        for joint in 1..=3 {
            let angle = turn + Angle::ratio(crack * 10 + i64::from(rng.int(-3..=3)), 60);
            let to = center + angle.direction() * (radius - width / 2) * joint / 3;
            picture.line(from, to, width * (5 - joint) / 3, color);
            from = to;
        }
    }
    if let Some(decay) = decay {
        picture.arc(
            Circle::new(center, radius - fx(9)),
            fx(16),
            -Angle::QUARTER,
            Fx::ONE - decay,
            GOLD,
        );
    }
}

/// The pieces of a planet fly apart, and an outline shows where it will be again.
fn rubble(frame: Frame<'_>, index: u8, circle: Circle, picture: &mut Picture) {
    let cracked_at = frame.attempt.globe(index).cracked_at.unwrap_or_default();
    let crumble_s = frame.course.habits_of(index).crumble_s.unwrap_or_default();
    let age_s = frame.attempt.seconds_since(cracked_at) - crumble_s;
    let regrown = age_s.progress(Fx::ZERO, frame.tuning.regrow_s);
    picture.arc(circle, fx(6), -Angle::QUARTER, regrown, PALE.alpha(110));
    let left = age_s.progress(Fx::ONE, Fx::ZERO);
    if left > Fx::ZERO {
        picture.glow(circle.center, circle.radius * 2, EMBER.faded(left)).additive();
        for up in (0..7).map(|piece| Angle::ratio(piece, 7)) {
            let place =
                circle.center + up.direction() * circle.radius * (fx(2) - left * left * 3 / 2);
            let axes = Axes::standing(
                place,
                up + Angle::from_turns(age_s / 3),
                circle.radius * left / 100,
            );
            let corners = [(0, 45), (-38, -25), (-12, -46), (36, -32)].map(|(x, y)| axes.at(x, y));
            picture.polygon(&corners, Color::hex(0x8c86a8));
        }
    }
}

/// A dial fills as the flare comes near. Then flames stand all round.
fn flare(frame: Frame<'_>, circle: Circle, habits: &Habits, wait_s: Fx, picture: &mut Picture) {
    let Circle { center, radius } = circle;
    let heat = wait_s.progress(WARNING_S, Fx::ZERO);
    if wait_s > Fx::ZERO {
        let calm_s = habits.flare_s.unwrap_or_default() * (Fx::ONE - frame.tuning.flare_part);
        let dial = Circle::new(center, radius * 2 / 5);
        picture.disc(
            center,
            radius,
            ALARM.alpha(150).faded(heat * (Fx::ONE + frame.pulse(14)) / 2),
        );
        picture.ring(center, radius - fx(6), fx(12), EMBER);
        picture.disc(center, radius * 11 / 20, Color::hex(0x2a1020).alpha(220));
        picture.arc(
            dial,
            radius / 7,
            -Angle::QUARTER,
            wait_s.progress(calm_s, Fx::ZERO),
            GOLD.mix(ALARM, heat),
        );
        return;
    }
    picture.glow(center, radius * 2, EMBER).additive();
    let count = (radius / 11).floor().clamp(8, 48);
    for flame in 0..count {
        let up = Angle::ratio(flame.into(), count.into());
        let lick = (frame.cycle(24) + Angle::ratio((flame * 2).into(), 5)).sin() * 16;
        let axes = Axes::standing(center + up.direction() * radius, up, Fx::ONE);
        picture
            .polygon(&[axes.at(-38, 10), axes.at(0, -54 - lick.floor()), axes.at(38, 10)], EMBER);
    }
    picture.disc(center, radius, Color::hex(0xff8a2c).alpha(235));
    picture.glow(center, radius, Color::hex(0xffe9a0));
}

/// It wobbles after a bounce.
fn puffball(frame: Frame<'_>, thing: &Thing, circle: Circle, picture: &mut Picture) {
    let hero = &frame.attempt.hero;
    let is_near =
        !hero.is_settled() && circle.center.is_within(circle.radius + fx(380), hero.body.position);
    let jolt = if is_near { ramp(hero.footing_ticks.into(), 24, 0) } else { Fx::ZERO };
    let swell = frame.cycle(80).sin() / 50 + frame.cycle(11).sin() * jolt / 9;
    let Circle { center, radius } = Circle::new(circle.center, circle.radius * (Fx::ONE + swell));
    picture.glow(center, radius * 8 / 5, PUFF.alpha(150)).additive();
    for way in (0..18).map(|tuft| Angle::ratio(tuft, 18).direction()) {
        picture.disc(center + way * radius * 9 / 10, radius / 6, Color::hex(0xffd3ea));
    }
    let smaller = Thing { radius: radius * 9 / 10, ..thing.clone() };
    frame.scenery().show(&smaller, center, Angle::ZERO, picture);
    picture.disc(center, smaller.radius, PUFF.alpha(215));
    let axes = Axes::new(center, Angle::ZERO, radius / 100);
    for (x, y, size) in
        [(-38, -36, 19), (30, -46, 11), (48, 14, 16), (-4, 8, 12), (-44, 34, 10), (8, 56, 14)]
    {
        picture.disc(axes.at(x, y), axes.length(size), Color::hex(0xfff0f8));
    }
}

fn hole(frame: Frame<'_>, thing: &Thing, circle: Circle, picture: &mut Picture) {
    let Circle { center, radius } = circle;
    picture.glow(center, radius * 3, VOID).additive();
    let whirl = Vec2::new(radius, radius) * 8 / 5;
    picture.sprite(&thing.sprite, center, whirl, -frame.cycle(130)).color =
        Color::hex(0xd060ff).alpha(190);
    for streak in 0..4 {
        let from = -frame.cycle(50 + streak * 23) + Angle::ratio(streak.into(), 4);
        let orbit = Circle::new(center, radius * (12 + 3 * streak as i32) / 10);
        picture.arc(
            orbit,
            fx(7),
            from,
            Fx::lit("0.3"),
            Color::hex(0xffc2f0).alpha(190 - 40 * streak as u8),
        );
    }
    picture.disc(center, radius + fx(5), Color::hex(0xffd9f6));
    picture.disc(center, radius, Color::BLACK);
}
