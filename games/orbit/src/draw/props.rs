//! What stands on planets and floats among them: flowers, trees, flags, stars, shards, thorns and fire.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Rect, Vec2, fx, vec2};

use super::frame::{Axes, Frame};
use super::scenery::sparks;
use super::style::{ALARM, DIM, EMBER, GOLD, MINT, NIGHT, PALE};
use crate::course::Perch;
use crate::systems::motion::TAU;
use crate::things::Thing;

pub const SHARD: Color = Color::hex(0x7fe3ff);

pub fn flowers(frame: Frame<'_>, picture: &mut Picture) {
    let radius = frame.tuning.flower_radius;
    for flower in &frame.course.features.flowers {
        if !frame.shows(Circle::new(flower.position, radius * 2)) {
            continue;
        }
        let aim = flower.aim_at(frame.attempt.seconds());
        let axes = Axes::standing(flower.position, aim, radius / 100);
        picture.glow(flower.position, radius * 2, GOLD.alpha(110)).additive();
        picture.polygon(
            &[(0, -178), (40, -118), (0, -132), (-40, -118)].map(|(x, y)| axes.at(x, y)),
            MINT,
        );
        for (lead, reach, color) in [(1, 72, 0xff8a3c), (0, 62, 0xffc94a)] {
            for petal in 0..6 {
                let way = (aim + Angle::ratio(petal * 2 + lead, 12)).direction();
                let [from, to] =
                    [30, reach].map(|steps| flower.position + way * axes.length(steps));
                picture.line(from, to, axes.length(54), Color::hex(color));
            }
        }
        picture.disc(flower.position, axes.length(48), Color::hex(0x7a3a1c));
        picture.ring(flower.position, axes.length(48), axes.length(7), Color::hex(0xfff0b8));
    }
}

/// They differ a little in height, and nod.
pub fn trees(frame: Frame<'_>, picture: &mut Picture) {
    for (index, &perch) in (0..).zip(&frame.course.features.trees) {
        let Some(axes) = footing(frame, perch) else { continue };
        let nod = (frame.cycle(170) + Angle::ratio(index.into(), 5)).sin() * 4;
        let crown =
            |x: i32, y: i32| axes.place(Vec2::new(nod + fx(x), fx(y - 92 - index * 13 % 30)));
        picture.line(axes.at(0, -2), crown(0, 0), fx(15), Color::hex(0x7a5236));
        for (x, y, size, color) in [
            (-28, 6, 32, 0x25845a),
            (28, 4, 33, 0x25845a),
            (0, -18, 40, 0x39a868),
            (-10, -28, 20, 0x62c67c),
        ] {
            picture.disc(crown(x, y), fx(size), Color::hex(color));
        }
        for (x, y) in [(-32, 10), (14, -16), (32, 14)] {
            picture.disc(crown(x, y), fx(7), Color::hex(0xffc0d8));
        }
    }
}

pub fn flags(frame: Frame<'_>, picture: &mut Picture) {
    for (index, &perch) in (0..).zip(&frame.course.features.flags) {
        let Some(axes) = footing(frame, perch) else { continue };
        let is_raised = frame.attempt.flag == Some(index);
        let (top, color) = if is_raised { (-150, MINT) } else { (-85, DIM) };
        let flutter = (frame.cycle(40).sin() * 7).round();
        picture.line(axes.at(0, 0), axes.at(0, -150), fx(8), PALE);
        picture.polygon(
            &[axes.at(4, top), axes.at(84, top + 26 + flutter), axes.at(4, top + 54)],
            color,
        );
        picture.disc(axes.at(0, -154), fx(10), GOLD);
    }
}

/// The axes of something that stands on a planet, if that is there and may be on the screen.
fn footing(frame: Frame<'_>, perch: Perch) -> Option<Axes> {
    let place = frame.attempt.place_of(perch, frame.course);
    let is_seen =
        !frame.attempt.globe(perch.planet).is_gone && frame.shows(Circle::new(place, fx(200)));
    is_seen.then(|| Axes::standing(place, frame.attempt.angle_of(perch), Fx::ONE))
}

pub fn thorns(frame: Frame<'_>, picture: &mut Picture) {
    let height = frame.tuning.thorn_height.floor().clamp(0, 1000) + 10;
    for thorns in &frame.course.features.thorns {
        let width = thorns.width_turns * TAU * frame.course.radius_of(thorns.perch.planet);
        let count = (width / 34).round().clamp(1, 120);
        for thorn in 0..count {
            let aside = thorns.width_turns * (2 * thorn + 1 - count) / (2 * count);
            let perch =
                Perch { angle: thorns.perch.angle + Angle::from_turns(aside), ..thorns.perch };
            let Some(axes) = footing(frame, perch) else { continue };
            let tip = axes.at(0, -height + thorn % 2 * 12);
            picture.polygon(&[axes.at(-20, 6), tip, axes.at(20, 6)], Color::hex(0xff4f7e));
            picture.polygon(&[axes.at(2, 6), tip, axes.at(20, 6)], Color::hex(0xa8204e));
        }
    }
}

pub fn beams(frame: Frame<'_>, picture: &mut Picture) {
    let radius = frame.tuning.beam_radius;
    for beam in &frame.course.features.beams {
        let [foot, tip] = frame.attempt.beam_ends(beam, frame.course);
        let is_gone = frame.attempt.globe(beam.tip.planet).is_gone;
        if is_gone || !frame.shows(Circle::new(foot, beam.tip.height + fx(100))) {
            continue;
        }
        let count = (beam.tip.height / 46).round().clamp(1, 110);
        picture.line(foot, tip, radius * 7 / 2, EMBER.alpha(60)).additive();
        for place in (0..=count).map(|ball| foot.lerp(tip, fx(ball) / count)) {
            picture.disc(place, radius * 6 / 5, EMBER);
            picture.disc(place, radius * 2 / 3, Color::hex(0xffe9a0));
        }
    }
}

pub fn stars(frame: Frame<'_>, picture: &mut Picture) {
    let Frame { attempt, course, tuning, .. } = frame;
    let mut usual = Thing {
        sprite: course.star.clone(),
        radius: tuning.star_radius * 5 / 4,
        position: Vec2::ZERO,
        animation: "star".into(),
    };
    for (index, taken) in attempt.stars.iter().enumerate() {
        let circle = attempt.star_circle(index, course, tuning);
        if !frame.shows(Circle::new(circle.center, circle.radius * 5)) {
            continue;
        }
        if let Some(when) = *taken {
            sparks(circle, frame.age_ticks(when), GOLD, picture);
        } else {
            // Each twinkles a little after the one before.
            usual.position = vec2(index as i32 * 5, 0);
            picture.glow(circle.center, circle.radius * 3, GOLD.alpha(90)).additive();
            let star = course.level.stars.get(index).unwrap_or(&usual);
            frame.scenery().show(star, circle.center, Angle::ZERO, picture);
        }
    }
}

pub fn shards(frame: Frame<'_>, picture: &mut Picture) {
    let radius = frame.tuning.shard_radius;
    for (&perch, taken) in frame.course.features.shards.iter().zip(&frame.attempt.shards) {
        let place = frame.attempt.place_of(perch, frame.course);
        if let Some(when) = *taken {
            sparks(Circle::new(place, radius), frame.age_ticks(when), SHARD, picture);
        } else {
            let tilt = Angle::from_turns(frame.cycle(120).sin() / 24);
            picture.glow(place, radius * (fx(3) + frame.pulse(60)), SHARD.alpha(170)).additive();
            shard(
                Axes::standing(place, frame.attempt.angle_of(perch) + tilt, radius / 8),
                Fx::ONE,
                picture,
            );
        }
    }
}

/// A gem that is 20 steps tall.
pub fn shard(axes: Axes, strength: Fx, picture: &mut Picture) {
    let facets = [
        ([(-7, -2), (0, -10)], 0xeafcff),
        ([(0, -10), (7, -2)], 0x9cebff),
        ([(7, -2), (0, 10)], 0x2f9be0),
        ([(0, 10), (-7, -2)], 0x62cdf8),
    ];
    for ([(x, y), (next_x, next_y)], color) in facets {
        let corners = [axes.at(0, -1), axes.at(x, y), axes.at(next_x, next_y)];
        picture.polygon(&corners, Color::hex(color).faded(strength));
    }
}

/// A portal that is shut is dark, and shows how many locks it has.
pub fn portals(frame: Frame<'_>, picture: &mut Picture) {
    let locks = frame.attempt.locks(frame.course).min(12) as i64;
    for portal in &frame.course.level.portals {
        let Circle { center, radius } = portal.circle();
        if !frame.shows(Circle::new(center, radius * 3)) {
            continue;
        } else if locks == 0 {
            frame.scenery().portal(portal, picture);
            continue;
        }
        frame.scenery().show(portal, center, Angle::ZERO, picture);
        picture.disc(center, radius, NIGHT.alpha(200));
        picture.ring(center, radius, radius / 12, DIM);
        let axes = Axes::new(center, Angle::ZERO, radius / 100);
        picture.ring(axes.at(0, -14), axes.length(21), axes.length(10), DIM);
        picture.rounded_rect(
            Rect::around(axes.at(0, 16), vec2(34, 27) * axes.length(1)),
            axes.length(8),
            PALE,
        );
        picture.disc(axes.at(0, 15), axes.length(8), NIGHT);
        for way in (0..locks).map(|lock| (frame.cycle(400) + Angle::ratio(lock, locks)).direction())
        {
            shard(Axes::new(center + way * radius, Angle::ZERO, radius / 40), Fx::ONE, picture);
        }
    }
}

/// The wall of fire, in the screen's units. While it is off the screen, the edge glows.
pub fn nova(frame: Frame<'_>, picture: &mut Picture) {
    let Some(x) = frame.attempt.nova_x else { return };
    let edge = frame.viewport().to_picture(Vec2::new(x, Fx::ZERO)).x.min(fx(1300));
    let nearness = edge.progress(fx(-700), Fx::ZERO);
    for y in [90, 350, 610] {
        let center = Vec2::new(edge.max(fx(-60)), fx(y));
        picture.glow(center, fx(220) + nearness * 110, EMBER.faded(nearness)).additive();
    }
    for (layer, color) in (0..).zip([ALARM, EMBER, Color::hex(0xffb347), Color::hex(0xfff0c0)]) {
        let wave = |row: i32| {
            let phase = Angle::ratio((row * (2 + layer) + layer * 7).into(), 23);
            let lick =
                (phase + frame.cycle(50)).sin() * 13 + (phase + phase - frame.cycle(37)).sin() * 7;
            Vec2::new(edge + lick - fx(layer * 44), fx(row * 14))
        };
        if edge > fx(layer * 44 - 20) {
            let corners: Vec<_> =
                (0..=50).map(wave).chain([vec2(-200, 700), vec2(-200, 0)]).collect();
            picture.polygon(&corners, color);
        }
    }
}
