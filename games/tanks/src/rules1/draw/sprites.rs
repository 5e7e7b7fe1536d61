//! Tanks, bases and shots.

use dacapo_sim::collision::Segment;
use dacapo_sim::stock::{Layers, Pose};
use dacapo_sim::{Color, Fx, Picture, Tick, Vec2, fx, vec2};

use crate::art::palette::{PALE, WRECK, shade};
use crate::art::vehicles::{Frame, TankLook};
use crate::art::{base, blasts};
use crate::rules1::layers::BASES;
use crate::rules1::role::{Gun, Role};
use crate::rules1::sprite::Sprite;
use crate::rules1::state::{BLAST_TICKS, Scene, Tanks};

pub fn draw(pose: &Pose, game: &Tanks, now: Tick, picture: &mut Picture) {
    let is = |sprite: Sprite| pose.sprite == sprite as u16;
    let blast = |reach: i32, haste: i32, picture: &mut Picture| {
        let left = (fx(pose.frame.into()) * haste).progress(fx(BLAST_TICKS.into()), Fx::ZERO);
        blasts::burst(pose.position, pose.color, fx(reach), left, pose.entity.id(), picture);
    };
    match game.world.behaviours.of(pose.entity) {
        [Role::Base(own)] => {
            base::draw(pose.position, own.walls, pose.color, now.seconds().0, picture);
        }
        [_, Role::Gun(gun)] => enemy(pose, gun, picture),
        [Role::Shot(own)] => blasts::tracer(own.origin, pose.position, fx(5), pose.color, picture),
        _ if is(Sprite::Tank) => tank(pose, game, picture),
        _ if is(Sprite::Spark) => blast(22, 3, picture),
        _ => blast(if is(Sprite::Blast) { 70 } else { 210 }, 1, picture),
    }
}

fn tank(pose: &Pose, game: &Tanks, picture: &mut Picture) {
    let Some(tank) = game.tanks.iter().find(|tank| tank.entity == pose.entity) else { return };
    let shield_ticks = match *game.scenes.top() {
        Scene::Battle { shield_ticks } if !tank.is_wrecked() => {
            shield_ticks.max(tank.comeback_ticks)
        }
        _ => 0,
    };
    let look = TankLook {
        frame: Frame { place: pose.position, angle: tank.hull },
        aim: tank.aim(),
        color: if tank.is_wrecked() { WRECK } else { pose.color },
        odometer: tank.odometer,
        recoil: tank.reload_ticks.min(14).saturating_sub(8).into(),
        shield_ticks,
    };
    let clip = |ray: Vec2| {
        let path = Segment::new(pose.position, pose.position + ray);
        game.world.cast(path, Layers::TERRAIN | BASES).map_or(ray, |(_, impact)| ray * impact.part)
    };
    look.draw(clip, picture);
}

fn enemy(pose: &Pose, gun: &Gun, picture: &mut Picture) {
    let frame = Frame { place: pose.position, angle: pose.angle };
    picture.disc(pose.position + vec2(3, 4), fx(16), Color::BLACK.alpha(110));
    frame.tracks(vec2(12, 11), fx(pose.frame.into()) / 3, picture);
    let body = [vec2(17, 0), vec2(9, 10), vec2(-13, 8), vec2(-13, -8), vec2(9, -10)];
    frame.plate(body, shade(pose.color, 30), picture);
    let barrel = gun.angle.direction() * 22;
    let charge = gun.charge.clamp(Fx::ZERO, Fx::ONE);
    frame.turret(barrel, fx(7), pose.color, picture);
    picture.glow(pose.position + barrel, charge * 28, Color::hex(0xff3030)).additive();
    picture.disc(pose.position + barrel, charge * charge * 4, PALE);
}
