//! Fuel burns, and pickups are taken.

use dacapo_sim::{Fx, Step, fx};

use super::{damage, muster};
use crate::effect::Show;
use crate::pickup::{Pickup, Supply};
use crate::state::{LIVES_MAX, Tanks2};
use crate::tally::count;
use crate::tank::{BOOST_BURN, DRIVING_BURN, Tank2};
use crate::tuning::Tuning2;
use crate::{sounds, steering};

/// A tank takes what is this near, unless a wall is between them.
const REACH: Fx = fx(40);
const BEEP_TICKS: u32 = 60;

pub fn collect(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    game.each(
        |game| &mut game.pickups,
        |entity, &mut Pickup { position, supply }, game| {
            let is_at = |tank: &Tank2| {
                tank.body.position.is_within(REACH, position)
                    && game.maze.has_sight(tank.body.position, position)
            };
            let Some(Tank2 { player, .. }) = game.prey(position, is_at) else { return };
            step.despawn(entity);
            give(supply, player, game, step.content);
            game.show(Show::Taken(supply), position, supply.color(), step);
            if supply == Supply::Fuel {
                game.sound_at(position, &sounds::REFUEL, step);
                muster::scatter(supply, game);
            } else {
                game.sound_at(position, &sounds::PRIZE, step);
            }
        },
    );
}

pub fn burn_fuel(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    for index in 0..game.tanks.len() {
        let tank = &mut game.tanks[index];
        if tank.is_wrecked() {
            continue;
        }
        let is_driving = steering::throttle(tank.input(step)) != Fx::ZERO;
        let usual = if is_driving { DRIVING_BURN } else { 1 };
        tank.fuel = tank.fuel.saturating_sub(if tank.is_boosting { BOOST_BURN } else { usual });
        if tank.is_low_on_fuel(step.content) && step.tick.0.is_multiple_of(BEEP_TICKS) {
            step.cue(sounds::LOW_FUEL);
        }
        if tank.fuel == 0 {
            count(&mut tank.tally.times_dry);
            damage::wreck(tank.player, game, step);
        }
    }
}

fn give(supply: Supply, player: u8, game: &mut Tanks2, tuning: &Tuning2) {
    let tank = &mut game.tanks[usize::from(player)];
    count(if supply == Supply::Fuel { &mut tank.tally.cans } else { &mut tank.tally.crates });
    match supply {
        Supply::Fuel => {
            let full = tank.full_fuel(tuning);
            tank.fuel = (tank.fuel + full * tuning.can_percent as u32 / 100).min(full);
        }
        Supply::Repair => tank.armour = tank.full_armour(tuning),
        Supply::Spread | Supply::Heavy => {
            let kept = tank.ammunition.filter(|it| it.0 == supply).map_or(0, |it| it.1);
            tank.ammunition = Some((supply, kept.saturating_add(tuning.crate_rounds as u16)));
        }
        Supply::Shield => tank.shield_ticks = tank.shield_ticks.max(tuning.shield_ticks as u16),
        Supply::Life => game.lives = (game.lives + 1).min(LIVES_MAX),
    }
}
