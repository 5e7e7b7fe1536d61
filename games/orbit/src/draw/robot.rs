//! The built-in hero, and its ghost.

use dacapo_sim::{Angle, Color, Fx, Picture, Vec2, vec2};

use super::frame::Axes;
use super::style::MINT;
use crate::pose::{Pose, Stance};

/// In its own axes, its feet are this far below its middle.
pub const RADIUS: i32 = 36;

pub struct Paint {
    shell: Color,
    shade: Color,
    trim: Color,
    visor: Color,
    eyes: Color,
}

pub const SOLID: Paint = Paint {
    shell: Color::hex(0xf7f8ff),
    shade: Color::hex(0xb9c0e6),
    trim: Color::hex(0xff7a45),
    visor: Color::hex(0x1b2150),
    eyes: MINT,
};

pub const GHOSTLY: Paint = Paint {
    shell: Color::hex(0xa8dcff).alpha(90),
    shade: Color::hex(0x7fb8ff).alpha(70),
    trim: Color::hex(0x9fd0ff).alpha(110),
    visor: Color::hex(0x1b2150).alpha(120),
    eyes: Color::WHITE.alpha(200),
};

/// `sway` goes round slowly, and moves it as it breathes.
pub fn draw(axes: Axes, pose: Pose, sway: Angle, paint: &Paint, picture: &mut Picture) {
    let axes = axes.mirrored_if(pose.faces_left);
    let step =
        |stride: Angle| Vec2::new(stride.cos() * 20, stride.sin().min(Fx::ZERO) * 13) + vec2(0, 29);
    let swing = pose.stride.cos() * -16;
    let (feet, hand, bob) = match pose.stance {
        Stance::Stand => ([vec2(-12, 29), vec2(11, 29)], vec2(-6, 8), sway.sin() * 2),
        Stance::Run => (
            [step(pose.stride + Angle::HALF), step(pose.stride)],
            Vec2::new(swing, Fx::ZERO) + vec2(-2, 4),
            pose.stride.sin().abs() * -5,
        ),
        Stance::Fly => ([vec2(-22, 29), vec2(14, 21)], vec2(-30, -4), Fx::ZERO),
        Stance::Tuck => ([vec2(-9, 24), vec2(9, 24)], vec2(-2, 10), Fx::from_int(6)),
    };
    let body = |x, y| axes.place(vec2(x, y) + Vec2::new(Fx::ZERO, bob));
    let leg = |foot: Vec2, hip: i32, picture: &mut Picture| {
        picture.line(body(hip, 10), axes.place(foot), axes.length(8), paint.shade);
        let [heel, toe] = [-2, 8].map(|x| axes.place(foot + vec2(x, 0)));
        picture.line(heel, toe, axes.length(14), paint.trim);
    };
    leg(feet[0], -7, picture);
    picture.line(body(-31, -24), body(-31, -4), axes.length(18), paint.trim);
    picture.line(body(-4, -42), body(-9, -58), axes.length(4), paint.shade);
    picture.disc(body(-9, -59), axes.length(6), paint.trim);
    leg(feet[1], 7, picture);
    picture.disc(body(0, -14), axes.length(32), paint.shade);
    picture.disc(body(1, -17), axes.length(29), paint.shell);
    picture.line(body(2, -20), body(18, -20), axes.length(25), paint.visor);
    for x in [5, 18] {
        let half = if pose.stance == Stance::Tuck { 0 } else { 3 };
        picture.line(body(x, -20 - half), body(x, -20 + half), axes.length(6), paint.eyes);
    }
    picture.disc(axes.place(hand + Vec2::new(Fx::ZERO, bob)), axes.length(8), paint.trim);
}
