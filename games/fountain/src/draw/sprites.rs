//! The walker, the frogs and the fountains.

use dacapo_sim::stock::Pose;
use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Vec2, fx, vec2};

use crate::state::{Fountain, Sprite};

const INK: Color = Color::hex(0x141428);

pub fn draw(pose: &Pose, game: &Fountain, picture: &mut Picture) {
    let velocity = game.world.bodies.get(pose.entity).map_or(Vec2::ZERO, |body| body.velocity);
    match pose.sprite {
        id if id == Sprite::Walker as u16 => walker(pose, velocity, picture),
        id if id == Sprite::Frog as u16 => frog(pose, velocity, picture),
        _ => fountain(pose, picture),
    }
}

/// In a yellow raincoat, with a tank on the back.
fn walker(pose: &Pose, velocity: Vec2, picture: &mut Picture) {
    let way = if pose.angle.cos() < Fx::ZERO { -1 } else { 1 };
    let at = |x: i32, y: i32| pose.position + vec2(x * way, y);
    let stride = Angle::from_turns(pose.position.x / 70).sin() * (velocity.x.abs() / 30).min(fx(8));
    for side in [-1, 1] {
        let foot = at(3 * side, 19) + Vec2::new(stride * side, Fx::ZERO);
        picture.line(at(3 * side, 8), foot, fx(6), Color::hex(0xd8503f));
    }
    picture.line(at(-12, -7), at(-12, 4), fx(9), Color::hex(0xb9c2d6));
    picture.polygon(&[at(-7, -10), at(7, -10), at(12, 12), at(-12, 12)], pose.color);
    picture.disc(at(0, -15), fx(10), pose.color);
    picture.disc(at(3, -14), Fx::lit("6.5"), Color::hex(0xf6d2b4));
    picture.disc(at(5, -15), Fx::lit("1.4"), INK);
    picture.line(pose.place(vec2(2, 0)), pose.place(vec2(24, 0)), fx(5), Color::hex(0x66708c));
    picture.glow(pose.place(vec2(28, 0)), fx(8), Color::hex(0xff9a3c)).additive();
}

fn frog(pose: &Pose, velocity: Vec2, picture: &mut Picture) {
    let at = |x: i32, y: i32| pose.position + vec2(x, y);
    let reach = if velocity.y.abs() > fx(30) { 15 } else { 7 };
    for side in [-1, 1] {
        picture.line(
            at(7 * side, 3),
            at(11 * side, reach),
            fx(4),
            pose.color.mix(INK, Fx::lit("0.3")),
        );
    }
    picture.rounded_rect(Rect::around(at(0, 2), vec2(10, 7)), fx(7), pose.color);
    for side in [-1, 1] {
        picture.disc(at(5 * side, -5), fx(4), pose.color);
        picture.disc(at(5 * side, -5), Fx::lit("2.6"), Color::WHITE);
        picture.disc(at(5 * side, -5), Fx::lit("1.3"), INK);
    }
    picture.line(at(-4, 2), at(4, 2), Fx::ONE, INK.alpha(170));
}

fn fountain(pose: &Pose, picture: &mut Picture) {
    let (at, shade) =
        (|x: i32, y: i32| pose.position + vec2(x, y), pose.color.mix(INK, Fx::lit("0.35")));
    picture.glow(at(0, -40), fx(70), WATER.alpha(60)).additive();
    picture
        .polygon(&[at(-15, 0), at(-5, -8), at(-5, -18), at(5, -18), at(5, -8), at(15, 0)], shade);
    picture.line(at(0, -28), at(0, -40), fx(6), shade);
    picture.polygon(
        &[at(-26, -29), at(26, -29), at(17, -19), at(8, -15), at(-8, -15), at(-17, -19)],
        pose.color,
    );
    picture.line(at(-24, -29), at(24, -29), fx(3), WATER);
}

pub const WATER: Color = Color::hex(0x58b6ff);
