//! Planets fill their frame, and are cut round afterwards.

use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Rng, Vec2, fx, vec2};

const fn hex(rgb: u32) -> Color {
    Color::hex(rgb)
}

pub fn moon(picture: &mut Picture, _: i32) {
    picture.disc(Vec2::ZERO, fx(101), hex(0xb9bfd4));
    craters(picture, 1, 34, [0x9299b6, 0xa3aac4, 0xd3d8e8]);
    light(picture, 0xe9edff);
}

pub fn comet(picture: &mut Picture, _: i32) {
    picture.disc(Vec2::ZERO, fx(101), hex(0xff8a4c));
    craters(picture, 9, 14, [0xa8321f, 0xd4502a, 0xffd08a]);
    light(picture, 0xffe2a8);
}

pub fn meadow(picture: &mut Picture, _: i32) {
    picture.disc(Vec2::ZERO, fx(101), hex(0x2f86d6));
    for (grow, color) in [(4, 0x58a9e8), (1, 0xe6dca0), (0, 0x4fbf6b), (-7, 0x38a35c)] {
        blobs(picture, 5, 6, grow, hex(color));
    }
    streaks(picture, 3, 9, 6, 22, Color::WHITE.alpha(150));
    light(picture, 0xb8ffd0);
}

pub fn dunes(picture: &mut Picture, _: i32) {
    picture.disc(Vec2::ZERO, fx(101), hex(0xe8b36a));
    streaks(picture, 4, 30, 11, 50, hex(0xd6944f));
    streaks(picture, 5, 18, 5, 35, hex(0xf7d496));
    craters(picture, 6, 7, [0xb9763c, 0xcc8a48, 0xf7d496]);
    light(picture, 0xfff0c8);
}

pub fn ice(picture: &mut Picture, _: i32) {
    picture.disc(Vec2::ZERO, fx(101), hex(0x9fdcf0));
    blobs(picture, 11, 6, 0, hex(0xdff6ff));
    cracks(picture, 7, &[(2, 0x5fb0dc)]);
    light(picture, 0xffffff);
}

pub fn lava(picture: &mut Picture, _: i32) {
    picture.disc(Vec2::ZERO, fx(101), hex(0x3a1218));
    blobs(picture, 21, 7, -2, hex(0x571a1a));
    cracks(picture, 8, &[(9, 0xa82814), (5, 0xff6a1c), (2, 0xffd45c)]);
    picture.ring(Vec2::ZERO, fx(96), fx(10), hex(0xff5a1c));
    picture.ring(Vec2::ZERO, fx(99), fx(4), hex(0xffc850));
}

/// It is see-through, since it does not block.
pub fn gas(picture: &mut Picture, _: i32) {
    picture.disc(Vec2::ZERO, fx(101), hex(0x8a6cf0).alpha(70));
    streaks(picture, 12, 20, 13, 70, hex(0xb79cff).alpha(46));
    streaks(picture, 13, 12, 6, 45, hex(0xffb8f0).alpha(50));
    picture.ring(Vec2::ZERO, fx(99), fx(2), hex(0xd0c0ff).alpha(130));
}

pub fn nebula(picture: &mut Picture) {
    let mut rng = Rng::new(3);
    picture.set_background(hex(0x080a1e));
    for index in 0..70 {
        let x = rng.int(0..=1100);
        let place = vec2(x, 560 - x * 2 / 5 + rng.int(-130..=130));
        let color = hex([0x5030b0, 0x2050b0, 0xa03890][index % 3]).alpha(30);
        picture.glow(place, fx(rng.int(80..=330)), color).additive();
    }
    for _ in 0..420 {
        let place = vec2(rng.int(0..=1100), rng.int(0..=700));
        picture.disc(
            place,
            rng.between(Fx::lit("0.4"), Fx::lit("1.3")),
            Color::WHITE.faded(rng.unit()),
        );
    }
}

fn anywhere(rng: &mut Rng) -> Vec2 {
    rng.angle().direction() * rng.unit().sqrt() * 98
}

/// The colours are those of the shadow, the floor and the rim.
fn craters(picture: &mut Picture, seed: u64, tries: i32, [shadow, floor, rim]: [u32; 3]) {
    let mut rng = Rng::new(seed);
    let mut placed = Vec::<(Vec2, Fx)>::new();
    for _ in 0..tries {
        let place = anywhere(&mut rng);
        let radius = fx(4) + rng.unit() * rng.unit() * 22;
        if placed.iter().all(|&(other, size)| !other.is_within(size + radius + fx(3), place)) {
            placed.push((place, radius));
            picture.disc(place + vec2(1, 1), radius + Fx::HALF, hex(rim));
            picture.disc(place, radius, hex(shadow));
            picture.disc(place + vec2(1, 1) * radius / 8, radius * Fx::lit("0.82"), hex(floor));
        }
    }
}

fn blobs(picture: &mut Picture, seed: u64, count: i32, grow: i32, color: Color) {
    let mut rng = Rng::new(seed);
    for _ in 0..count {
        let mut place = anywhere(&mut rng);
        for _ in 0..9 {
            place += rng.angle().direction() * 13;
            picture.disc(place, fx(rng.int(9..=18) + grow), color);
        }
    }
}

fn streaks(picture: &mut Picture, seed: u64, count: i32, width: i32, length: i32, color: Color) {
    let mut rng = Rng::new(seed);
    for _ in 0..count {
        let place = anywhere(&mut rng);
        let half = vec2(rng.int(length / 3..=length), width / 2);
        picture.rounded_rect(Rect::around(place, half), fx(width), color);
    }
}

/// The same cracks in each width and colour, one over another.
fn cracks(picture: &mut Picture, seed: u64, strokes: &[(i32, u32)]) {
    for &(width, color) in strokes {
        let mut rng = Rng::new(seed);
        for _ in 0..13 {
            let mut place = anywhere(&mut rng);
            let mut heading = rng.angle();
            for left in (3..10).rev() {
                heading += Angle::degrees(rng.int(-50..=50));
                let next = place + heading.direction() * 15;
                picture.line(
                    std::mem::replace(&mut place, next),
                    next,
                    fx(width * left) / 9,
                    hex(color),
                );
            }
        }
    }
}

/// Steps of shadow toward the lower right, and a bright rim to run on.
fn light(picture: &mut Picture, rim: u32) {
    for reach in [150, 166, 182] {
        picture.ring(vec2(-24, -26), fx(reach), fx(110), hex(0x141038).alpha(38));
    }
    picture.ring(Vec2::ZERO, fx(99), fx(3), hex(rim));
}
