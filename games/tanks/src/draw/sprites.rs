//! Tanks, bases and shots.

use dacapo_sim::stock::Pose;
use dacapo_sim::{Angle, Color, Fx, Picture, Tick, Vec2, fx, vec2};

use super::blasts;
use super::palette::{NIGHT, PALE};
use crate::role::{Base, Gun, Role, Shot};
use crate::sprite::Sprite;
use crate::state::{Scene, Tanks};
use crate::tank::HULL;

const TRACK: Color = Color::hex(0x0b0e18);
const STEEL: Color = Color::hex(0x8492b4);

pub fn draw(pose: &Pose, game: &Tanks, now: Tick, picture: &mut Picture) {
    let is = |sprite: Sprite| pose.sprite == sprite as u16;
    match game.world.behaviours.of(pose.entity) {
        [Role::Base(own)] => base(pose, own, now, picture),
        [_, Role::Gun(gun)] => enemy(pose, gun, picture),
        [Role::Shot(own)] => shot(pose, own, picture),
        _ if is(Sprite::Tank) => tank(*pose, game, picture),
        _ if is(Sprite::Spark) => blasts::draw(pose, fx(22), 3, picture),
        _ => blasts::draw(pose, fx(if is(Sprite::Blast) { 70 } else { 210 }), 1, picture),
    }
}

fn tank(mut pose: Pose, game: &Tanks, picture: &mut Picture) {
    let Some(tank) = game.tanks.iter().find(|tank| tank.entity == pose.entity) else { return };
    let place = pose.position;
    pose.angle = tank.hull;
    if tank.is_wrecked() {
        pose.color = Color::hex(0x3c4256);
    } else if let Scene::Battle { shield_ticks } = *game.scenes.top() {
        let strength = fx(shield_ticks.max(tank.comeback_ticks).into()) / 60;
        picture.glow(place, fx(62), pose.color.alpha(110).faded(strength)).additive();
        picture.ring(place, fx(35), fx(2), pose.color.faded(strength));
    }
    picture.polygon(&HULL.map(|corner| pose.place(corner) + vec2(3, 4)), Color::BLACK.alpha(110));
    picture.polygon(&HULL.map(|corner| pose.place(corner)), shade(pose.color, 45));
    tracks(&pose, vec2(16, 11), tank.odometer.signed_turns().fract(), picture);
    let deck = [vec2(20, -5), vec2(20, 5), vec2(13, 8), vec2(-16, 8), vec2(-16, -8), vec2(13, -8)];
    picture.polygon(&deck.map(|corner| pose.place(corner)), shade(pose.color, 20));

    let way = tank.aim().direction();
    let recoil = i32::from(tank.reload_ticks.min(14).saturating_sub(8));
    for dot in 2..8 {
        picture.disc(
            place + way * (dot * 22),
            Fx::lit("1.5"),
            pose.color.alpha(170 - 20 * dot as u8),
        );
    }
    turret(&pose, way * (30 - recoil), fx(9), picture);
    picture.glow(place + way * 34, fx(5 * recoil), PALE).additive();
}

fn enemy(pose: &Pose, gun: &Gun, picture: &mut Picture) {
    picture.disc(pose.position + vec2(3, 4), fx(16), Color::BLACK.alpha(110));
    tracks(pose, vec2(12, 11), fx(pose.frame.into()) / 3, picture);
    let body = [vec2(17, 0), vec2(9, 10), vec2(-13, 8), vec2(-13, -8), vec2(9, -10)];
    picture.polygon(&body.map(|corner| pose.place(corner)), shade(pose.color, 30));
    let barrel = gun.angle.direction() * 22;
    let charge = gun.charge.clamp(Fx::ZERO, Fx::ONE);
    turret(pose, barrel, fx(7), picture);
    picture.glow(pose.position + barrel, charge * 28, Color::hex(0xff3030)).additive();
    picture.disc(pose.position + barrel, charge * charge * 4, PALE);
}

/// Two tracks, whose cleats have moved on by `phase` of the way from one to the next.
fn tracks(pose: &Pose, reach: Vec2, phase: Fx, picture: &mut Picture) {
    for y in [reach.y, -reach.y] {
        let at = |x: Fx, out: i32| pose.place(Vec2::new(x, y + fx(out)));
        picture.line(at(-reach.x, 0), at(reach.x - fx(4), 0), fx(7), TRACK);
        for cleat in 0..4 {
            let x = (-reach.x).lerp(reach.x - fx(2), (fx(cleat) + phase) / 4);
            picture.line(at(x, -2), at(x, 2), Fx::lit("1.5"), STEEL);
        }
    }
}

fn turret(pose: &Pose, barrel: Vec2, radius: Fx, picture: &mut Picture) {
    picture.line(pose.position, pose.position + barrel, fx(6), TRACK);
    picture.line(
        pose.position,
        pose.position + barrel,
        Fx::lit("3.5"),
        pose.color.mix(PALE, Fx::HALF),
    );
    picture.disc(pose.position, radius + Fx::ONE, TRACK);
    picture.disc(pose.position, radius, pose.color);
    picture.disc(pose.position - barrel / 12, radius / 3, shade(pose.color, 40));
}

fn base(pose: &Pose, base: &Base, now: Tick, picture: &mut Picture) {
    let place = pose.position;
    let time = now.seconds().0;
    picture.glow(place, fx(150), pose.color.alpha(60)).additive();
    for (inset, darkness) in [(0, 0), (2, 62)] {
        for (_, wall) in base.wall_boxes() {
            picture.rect(wall.moved(place).grown(-fx(inset)), shade(pose.color, darkness));
        }
    }
    // A stripe for each hit that a wall can take.
    for (side, hits) in (0..).zip(base.walls) {
        for out in (1..i32::from(hits)).map(|stripe| 24 + 5 * stripe) {
            let [from, to] =
                [-out, out].map(|it| place + vec2(out, it).rotated(Angle::QUARTER * side));
            picture.line(from, to, Fx::ONE, pose.color.alpha(150));
        }
    }
    let throb = Angle::from_turns(time).sin();
    picture.glow(place, fx(44) + throb * 6, pose.color).additive();
    picture.disc(place, Base::CORE_RADIUS, pose.color);
    let corner =
        |index| place + (Angle::from_turns(time / 4) + Angle::QUARTER * index).direction() * 12;
    picture.polygon(&[0, 1, 2, 3].map(corner), PALE);
}

fn shot(pose: &Pose, shot: &Shot, picture: &mut Picture) {
    let tail = pose.position + (shot.origin - pose.position).limited(fx(26));
    picture.glow(pose.position, fx(22), pose.color.alpha(170)).additive();
    picture.line(tail, pose.position, fx(4), pose.color.alpha(110));
    picture.disc(pose.position, fx(5), pose.color);
    picture.disc(pose.position, Fx::lit("2.5"), Color::WHITE);
}

fn shade(color: Color, percent: i32) -> Color {
    color.mix(NIGHT, fx(percent) / 100)
}
