//! The ending: the shards fly up from the last planet and light its sun, and then the run is tallied.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Angle, Circle, Color, Fx, Game, Picture, Rect, Status, Vec2, fx, vec2};

use super::cards::{medal, medal_color};
use super::frame::{Axes, Frame, SCREEN, ramp};
use super::props::{SHARD, shard};
use super::robot::{self, SOLID};
use super::scenery::sky;
use super::style::{DIM, EMBER, GOLD, MINT, NIGHT, PALE};
use crate::course::Course;
use crate::pose::{Pose, Stance};
use crate::state::{LINE_TICKS, story_ticks};
use crate::things::{NEBULA, Surface};

const SUN: Circle = Circle::new(vec2(550, 140), fx(74));
const HOME: Circle = Circle::new(vec2(550, 1090), fx(540));
const SHARDS: i32 = 15;

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    let is_told = frame.game.status == Status::Won;
    let length = story_ticks(frame.galaxy).max(1);
    // The story in hundredths, however many lines it has.
    let part =
        if is_told { fx(100) } else { Fx::ratio(frame.scene_ticks().into(), length.into()) * 100 };
    let dawn = part.progress(fx(48), fx(60));

    picture.rect(SCREEN, Color::hex(0x2c4f9e).faded(dawn * 3 / 4));
    sky(0, vec2(frame.now.0 as i32 % 100_000, 0), NEBULA, picture);
    sun(frame, dawn, picture);
    home(frame, part, dawn, picture);
    shards(frame, part, picture);
    if is_told {
        tally(frame, picture);
    } else {
        story(frame, picture);
    }
}

fn sun(frame: Frame<'_>, dawn: Fx, picture: &mut Picture) {
    picture
        .glow(
            SUN.center,
            fx(150) + dawn * 420,
            EMBER.alpha(40).mix(Color::hex(0xffa030).alpha(200), dawn),
        )
        .additive();
    for ray in (0..14).map(|ray| frame.cycle(2400) + Angle::ratio(ray, 14)) {
        let axes = Axes::standing(SUN.center, ray, dawn);
        picture.polygon(&[axes.at(-14, -82), axes.at(0, -124), axes.at(14, -82)], GOLD);
    }
    picture.disc(SUN.center, SUN.radius, Color::hex(0x2e2440).mix(GOLD, dawn));
    picture.glow(SUN.center, SUN.radius, Color::WHITE.faded(dawn));
}

/// The last planet of the last level. Its people wake at dawn, and jump for joy.
fn home(frame: Frame<'_>, part: Fx, dawn: Fx, picture: &mut Picture) {
    let light = Color::hex(0x3c4070).mix(Color::WHITE, dawn);
    if let Some((planet, _)) = frame.course.level.planets.iter().rfind(|it| it.1 == Surface::Solid)
    {
        let half_size = Vec2::new(HOME.radius, HOME.radius);
        picture.sprite(&planet.thing.sprite, HOME.center, half_size, Angle::ZERO).color = light;
    }
    let stand = |degrees: Fx, radius: i32, height: Fx| {
        let up = Angle::from_turns(degrees / 360) - Angle::QUARTER;
        let center = HOME.center + up.direction() * (HOME.radius + fx(radius) + height);
        Axes::standing(center, up, fx(radius) / robot::RADIUS)
    };
    let hop = |lead: i32| {
        (frame.cycle(56) + Angle::ratio(lead.into(), 7)).sin().max(Fx::ZERO) * dawn * 34
    };
    let pose = |height: Fx, faces_left: bool| {
        let stance = if height > Fx::ZERO { Stance::Fly } else { Stance::Stand };
        Pose { stance, faces_left, stride: frame.cycle(22) }
    };
    for (lead, degrees) in (1..).zip([-36, -26, -15, 14, 24, 35]).filter(|_| frame.course.is_robot)
    {
        let awake = if dawn == Fx::ZERO {
            Pose { stance: Stance::Tuck, ..pose(Fx::ZERO, degrees > 0) }
        } else {
            pose(hop(lead), degrees > 0)
        };
        robot::draw(
            stand(fx(degrees), 17 + lead % 3 * 3, hop(lead)),
            awake,
            frame.cycle(110),
            &SOLID,
            picture,
        );
    }
    let way = part.progress(fx(18), Fx::ZERO);
    let axes = stand(way * -62, 34, hop(0));
    if frame.course.is_robot {
        let own = pose(hop(0), false);
        let own = if way > Fx::ZERO { Pose { stance: Stance::Run, ..own } } else { own };
        robot::draw(axes, own, frame.cycle(110), &SOLID, picture);
    } else {
        picture.sprite(
            &frame.course.level.player.thing.sprite,
            axes.at(0, 0),
            vec2(34, 34),
            Angle::ZERO,
        );
    }
}

/// One after another they rise, circle the sun, and fall into it.
fn shards(frame: Frame<'_>, part: Fx, picture: &mut Picture) {
    let fallen = part.progress(fx(42), fx(50));
    for index in (0..SHARDS).filter(|_| fallen < Fx::ONE) {
        let risen = part.progress(fx(19 + index), fx(26 + index));
        let way = (frame.cycle(260) + Angle::ratio(index.into(), SHARDS.into())).direction();
        let place =
            vec2(550, 490).lerp(SUN.center + way * (Fx::ONE - fallen * fallen) * 112, risen);
        if risen > Fx::ZERO {
            picture.glow(place, fx(44), SHARD.alpha(140)).additive();
            shard(Axes::new(place, Angle::ZERO, fx(2)), Fx::ONE, picture);
        }
    }
}

fn story(frame: Frame<'_>, picture: &mut Picture) {
    let ticks = frame.scene_ticks();
    if let Some(line) = frame.galaxy.ending.get((ticks / LINE_TICKS) as usize) {
        let end = LINE_TICKS as i32;
        let strength = ramp(ticks % LINE_TICKS, 0, 24).min(ramp(ticks % LINE_TICKS, end, end - 24));
        picture.rect(Rect::new(0, 322, 1100, 56), NIGHT.alpha(150).faded(strength));
        picture.text(vec2(550, 350), TextStyle::center(27), PALE.faded(strength), line);
    }
    picture.rect(SCREEN, NIGHT.faded(ramp(ticks, 40, 0)));
}

/// The medals are the best of any run. The totals are of this one.
fn tally(frame: Frame<'_>, picture: &mut Picture) {
    let courses = &frame.galaxy.courses;
    picture.rounded_rect(Rect::new(200, 262, 700, 178), fx(24), NIGHT.alpha(215));
    picture.text(vec2(550, 294), TextStyle::center(40), GOLD, "The End");
    let count = courses.len() as i32;
    let spacing = (640 / count).min(42);
    for (index, course) in (0..).zip(courses) {
        let place = vec2(550 + spacing * (2 * index + 1 - count) / 2, 342);
        let radius = fx(spacing) * 2 / 5;
        match frame.best(index as usize) {
            Some(best) => medal(place, radius, medal_color(course, best.ticks), picture),
            None => _ = picture.ring(place, radius, fx(2), DIM),
        }
    }
    let results = || frame.game.results.iter().flatten();
    let seconds = results().map(|it| u64::from(it.ticks)).sum::<u64>() / 60;
    let totals = format!(
        "{} of {count} levels in {}:{:02}     Score {}     Deaths {}",
        results().count(),
        seconds / 60,
        seconds % 60,
        frame.game.outcome().score(),
        frame.game.deaths,
    );
    picture.text(vec2(550, 384), TextStyle::center(22), PALE, totals);
    let is_gold = |(index, course): (usize, &Course)| {
        frame.best(index).is_some_and(|it| course.is_par(it.ticks))
    };
    let left =
        courses.iter().enumerate().filter(|&it| it.1.par_ticks().is_some() && !is_gold(it)).count();
    let words = match left {
        0 => "No par is left to beat. Thank you for playing.".into(),
        1 => "One par is left to beat. Thank you for playing.".into(),
        _ => format!("{left} pars are left to beat. Thank you for playing."),
    };
    picture.text(vec2(550, 416), TextStyle::center(18), MINT, words);
}
