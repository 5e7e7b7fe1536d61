//! The players' turrets and guns.

use dacapo_sim::{Angle, Step};

use crate::pickup::Supply;
use crate::shot::{Shooter, Shot};
use crate::state::Tanks2;
use crate::tally::count;
use crate::tank::{RECOIL_TICKS, Tank2};
use crate::upgrade::Upgrade;
use crate::{sounds, steering};

const SPREAD_DEGREES: [i32; 3] = [0, -8, 8];
const HEAVY_POWER: u8 = 3;

pub fn aim(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    for tank in game.tanks.iter_mut().filter(|tank| !tank.is_wrecked()) {
        let input = step.input(tank.player);
        let degrees = step.content.turret_turn;
        tank.follows_pointer = steering::follows_pointer(input, tank.follows_pointer);
        tank.turret = steering::swing(input, tank.hull, tank.turret, tank.follows_pointer, degrees);
    }
}

pub fn fire(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    for index in 0..game.tanks.len() {
        let mut tank = game.tanks[index];
        tank.reload_ticks = tank.reload_ticks.saturating_sub(1);
        tank.recoil_ticks = tank.recoil_ticks.saturating_sub(1);
        if tank.reload_ticks == 0 && steering::is_firing(tank.input(step)) {
            fire_round(&mut tank, game, step);
        }
        game.tanks[index] = tank;
    }
}

fn fire_round(tank: &mut Tank2, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let (fan, power, sound) = match tank.ammunition {
        Some((Supply::Spread, _)) => (&SPREAD_DEGREES[..], 1, &sounds::OUR_SHOT),
        Some((Supply::Heavy, _)) => (&[0][..], HEAVY_POWER, &sounds::HEAVY_SHOT),
        _ => (&[0][..], 1, &sounds::OUR_SHOT),
    };
    for &degrees in fan {
        let velocity = (tank.aim() + Angle::degrees(degrees)).direction() * step.content.shot_speed;
        let plain = Shot::new(Shooter::Player(tank.player), tank.body.position, velocity);
        game.add_shot(Shot { power, bounces_left: tank.rank(Upgrade::Ricochet), ..plain });
        count(&mut tank.tally.shots);
    }
    tank.ammunition =
        tank.ammunition.filter(|it| it.1 > 1).map(|(supply, left)| (supply, left - 1));
    tank.reload_ticks = tank.full_reload_ticks(step.content);
    tank.recoil_ticks = RECOIL_TICKS;
    game.sound_at(tank.body.position, sound, step);
}
