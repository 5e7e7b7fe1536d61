//! The maze and all that is in it, as one camera sees it.

use dacapo_sim::picture::Viewport;
use dacapo_sim::{Angle, Circle, Color, Fx, Picture, Vec2, View, fx, vec2};

use super::{effects, enemies, icons, warnings};
use crate::art::palette::{PALE, RED, WRECK};
use crate::art::vehicles::{Frame, TankLook};
use crate::art::{self, blasts, ground};
use crate::base::Base;
use crate::enemy::Kind;
use crate::shot::{Shooter, Shot};
use crate::state::Tanks2;
use crate::tank::{HURT_TICKS, MENDING_TICKS, Tank2};
use crate::tuning::Tuning2;

/// Nothing shows further than this from where it is.
const REACH: Fx = fx(350);

pub fn draw(
    game: &Tanks2,
    tuning: &Tuning2,
    viewport: Viewport,
    view: &View,
    picture: &mut Picture,
) {
    let now = view.tick + view.ticks_since_end;
    let time = now.seconds().0;
    let lamps = game.tanks.iter().map(|tank| tank.body.position);
    let seen = ground::enter(&game.maze, game.level, viewport, lamps, picture).grown(REACH);
    let bases = || game.bases.iter().filter(|(_, base)| seen.contains(base.position()));
    let enemies = || game.enemies.iter().filter(|(_, enemy)| seen.contains(enemy.body.position));
    let effects = || game.effects.iter().filter(|effect| seen.contains(effect.position));

    picture.set_layer(1);
    effects().for_each(|effect| effects::on_ground(effect, now, picture));
    for (entity, pickup) in game.pickups.iter().filter(|(_, it)| seen.contains(it.position)) {
        picture.tagged(entity, |picture| icons::pickup(pickup, time, picture));
    }
    game.shells.values().iter().for_each(|shell| warnings::target(shell, tuning, picture));
    enemies().for_each(|(_, enemy)| warnings::of_enemy(enemy, game, picture));
    bases().for_each(|(_, base)| warnings::of_base(base, game, picture));
    for (entity, it) in game.shots.iter().filter(|(_, it)| seen.contains(it.body.position)) {
        picture.tagged(entity, |picture| shot(it, game, picture));
    }
    for (entity, enemy) in enemies() {
        picture.tagged(entity, |picture| enemies::draw(enemy, tuning, view, picture));
    }
    for (entity, it) in bases() {
        picture.tagged(entity, |picture| base(it, tuning, time, view, picture));
    }
    game.tanks.iter().for_each(|it| tank(it, game, time, view, picture));

    picture.set_layer(ground::WALL_LAYER + 1);
    effects().for_each(|effect| effects::in_air(effect, now, view, picture));
    for (entity, shell) in game.shells.iter() {
        picture.tagged(entity, |picture| warnings::shell(shell, tuning, picture));
    }
    picture.leave_viewport();
    picture.set_layer(10);
}

fn shot(shot: &Shot, game: &Tanks2, picture: &mut Picture) {
    let (radius, color) = match shot.shooter {
        Shooter::Player(player) => {
            (3 + i32::from(shot.power), game.tank(player).color().mix(Color::WHITE, Fx::HALF))
        }
        Shooter::Hunter => (6, Kind::Hunter.color()),
        Shooter::Base => (7, Base::COLOR),
    };
    blasts::tracer(shot.origin, shot.body.position, fx(radius), color, picture);
}

/// At an alarm it throbs faster, and lights sweep round it.
fn base(base: &Base, tuning: &Tuning2, time: Fx, view: &View, picture: &mut Picture) {
    let place = base.position();
    if base.is_alarmed() {
        for from in [Angle::ZERO, Angle::HALF].map(|it| it + Angle::from_turns(time * 2 / 3)) {
            picture.arc(Circle::new(place, fx(88)), fx(5), from, Fx::ratio(1, 5), RED.alpha(190));
            picture.arc(Circle::new(place, fx(88)), fx(20), from, Fx::ratio(1, 5), RED.alpha(36));
        }
    }
    let is_lit = base.flash_ticks > 0 && !view.reduce_flashing;
    let color = if is_lit { Base::COLOR.mix(PALE, Fx::HALF) } else { Base::COLOR };
    let haste = if base.is_alarmed() && !view.reduce_flashing { 2 } else { 1 };
    art::base::draw(place, base.walls, color, time * haste, picture);
    let share = Fx::ratio(base.core.into(), tuning.core_hits.into());
    picture.arc(Circle::new(place, fx(20)), fx(3), -Angle::QUARTER, share.min(Fx::ONE), PALE);
}

fn tank(tank: &Tank2, game: &Tanks2, time: Fx, view: &View, picture: &mut Picture) {
    let place = tank.body.position;
    let frame = Frame { place, angle: tank.hull };
    let clip = |ray: Vec2| game.clip(place, ray);
    if tank.is_boosting {
        let flicker = if view.reduce_flashing { 0 } else { (time * 30).floor() % 3 * 4 };
        let back = -tank.speed.signum();
        for side in [-6, 6] {
            let flame = [
                vec2(14 * back, side - 4),
                vec2(14 * back, side + 4),
                vec2((44 + flicker) * back, side),
            ];
            let corners = flame.map(|it| place + clip(it.rotated(tank.hull)));
            picture.polygon(&corners, Color::hex(0xffb347)).additive();
        }
    }
    let pain = Fx::ratio(tank.hurt_ticks.into(), HURT_TICKS.into());
    let look = TankLook {
        frame,
        aim: tank.aim(),
        color: if tank.is_wrecked() { WRECK } else { tank.color().mix(RED, pain) },
        odometer: tank.odometer,
        recoil: if tank.is_wrecked() { 0 } else { tank.recoil_ticks.into() },
        shield_ticks: tank.shield_ticks,
    };
    look.draw(clip, picture);
    if tank.is_wrecked() && game.lives > 0 {
        let done = Fx::ONE - Fx::ratio(tank.mending_ticks.into(), MENDING_TICKS.into());
        picture.arc(Circle::new(place, fx(35)), fx(4), -Angle::QUARTER, done, tank.color());
    } else if tank.armour == 1 {
        effects::smoke(frame.at(vec2(-10, 0)), time, picture);
    }
    if tank.marked_ticks > 0 {
        warnings::mark(place, time, picture);
    }
}
