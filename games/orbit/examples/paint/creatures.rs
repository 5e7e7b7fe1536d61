//! All that is not a planet. Up is up, and creatures face right.

use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Rect, Rng, Vec2, fx, vec2};

const INK: Color = Color::hex(0x1b1840);
const GOLD: Color = Color::hex(0xffd24a);

pub fn player(picture: &mut Picture, _: i32) {
    for x in [-30, 26] {
        picture.line(vec2(x, 82), vec2(x + 14, 82), fx(32), Color::hex(0xff7a4d));
    }
    picture.line(vec2(-72, -10), vec2(-72, 36), fx(46), Color::hex(0xff7a4d));
    picture.line(vec2(-18, -60), vec2(-30, -84), fx(8), Color::hex(0xc8d0ea));
    picture.disc(vec2(-31, -86), fx(12), GOLD);
    picture.disc(vec2(2, 8), fx(76), Color::hex(0xc8d0ea));
    picture.disc(vec2(5, 2), fx(70), Color::hex(0xf6f8ff));
    picture.rounded_rect(Rect::new(-24, -40, 100, 68), fx(34), INK);
    for x in [14, 48] {
        picture.line(vec2(x, -14), vec2(x, 2), fx(15), Color::hex(0x6ff0ff));
    }
}

pub fn portal(picture: &mut Picture, _: i32) {
    picture.disc(Vec2::ZERO, fx(84), Color::hex(0x0c2c48));
    for arm in 0..5 {
        let color = Color::hex([0x46f0d0, 0x50a8ff][arm as usize % 2]);
        let way = Angle::ratio(arm, 5).direction();
        picture.line(way * 14, way * 80, fx(13), color);
    }
    picture.glow(Vec2::ZERO, fx(56), Color::WHITE);
    picture.ring(Vec2::ZERO, fx(88), fx(9), Color::hex(0x9cffe8));
    for stone in 0..6 {
        picture.arc(
            Circle::new(Vec2::ZERO, fx(90)),
            fx(17),
            Angle::ratio(stone, 6),
            Fx::ratio(1, 18),
            Color::WHITE,
        );
    }
}

/// Half a turn about its upright, in eight frames.
pub fn star(picture: &mut Picture, frame: i32) {
    let width = Angle::ratio(frame.into(), 16).cos().abs().max(Fx::lit("0.18"));
    for (size, color) in [(98, Color::hex(0xff9f2e)), (74, Color::hex(0xffe678))] {
        let corner = |index: i64| {
            let tip = (Angle::ratio(index, 10) - Angle::QUARTER).direction() * size
                / (1 + index as i32 % 2);
            Vec2::new(tip.x * width, tip.y + fx(6))
        };
        picture.polygon(&(0..10).map(corner).collect::<Vec<_>>(), color);
    }
}

/// Seen from above.
pub fn bug(picture: &mut Picture, frame: i32) {
    let beat = Angle::degrees([105, 130, 155, 130][frame as usize]);
    for wing in [beat, -beat] {
        picture.line(
            wing.direction() * 30,
            wing.direction() * 74,
            fx(44),
            Color::hex(0xffd8f4).alpha(170),
        );
        picture.line(vec2(50, 0), vec2(88, 26 * wing.sin().signum()), fx(7), Color::hex(0xff9ec0));
    }
    picture.line(vec2(-44, 0), vec2(0, 0), fx(64), Color::hex(0xff3d7a));
    for x in [-42, -12] {
        picture.line(vec2(x, -26), vec2(x, 26), fx(10), Color::hex(0x8c1446));
    }
    picture.disc(vec2(38, 0), fx(31), Color::hex(0xb81c58));
    for y in [-16, 16] {
        picture.disc(vec2(48, y), fx(12), GOLD);
    }
}

pub fn explosion(picture: &mut Picture, frame: i32) {
    let left = Fx::ratio((10 - frame).into(), 10);
    let mut rng = Rng::new(2);
    let spread = Fx::ONE - left * left * Fx::lit("0.8");
    picture.ring(Vec2::ZERO, spread * 92, left * 9, Color::WHITE.faded(left));
    for (size, color) in [(34, 0xff5a3c), (23, 0xffb03c), (13, 0xfff4c8)] {
        for _ in 0..11 {
            let place = rng.angle().direction() * spread * rng.int(15..=72);
            picture.disc(place, left * size, Color::hex(color));
        }
    }
}

pub fn flag(picture: &mut Picture, frame: i32) {
    let at = |x: i32, y: i32| {
        let wave = Angle::from_turns(Fx::ratio(x.into(), 90) - Fx::ratio(frame.into(), 8)).sin();
        vec2(x, y) + Vec2::new(Fx::ZERO, wave * x / 8)
    };
    for (top, bottom, color) in [(-84, -22, 0xff5a6e), (-62, -44, 0xffffff)] {
        let along = || (0..24).map(|step| 4 * step);
        let edge: Vec<_> =
            along().map(|x| at(x, top)).chain(along().rev().map(|x| at(x, bottom))).collect();
        picture.polygon(&edge, Color::hex(color));
    }
    picture.line(vec2(0, -88), vec2(0, 100), fx(7), Color::hex(0xdfe6ff));
    picture.disc(vec2(0, -91), fx(8), GOLD);
}
