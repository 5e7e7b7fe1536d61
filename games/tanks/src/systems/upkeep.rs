//! What time alone does.

use dacapo_sim::{Fx, Step, fx};

use crate::enemy::Kind;
use crate::state::Tanks2;
use crate::tally::count;

/// A mended tank is shielded for this long.
const COMEBACK_TICKS: u16 = 180;
/// A gun or an alarmed base that is this near to a tank heats the fight.
const NEAR: Fx = fx(460);
/// How much the heat rises in a tick.
const HEATING: Fx = Fx::ratio(1, 50);
const COOLING: Fx = Fx::ratio(1, 300);

/// A wreck is mended where it stands, with at least half a tank of fuel.
pub fn recover(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    for tank in &mut game.tanks {
        if tank.mending_ticks == 1 {
            tank.armour = tank.full_armour(step.content);
            tank.fuel = tank.fuel.max(tank.full_fuel(step.content) / 2);
            tank.shield_ticks = COMEBACK_TICKS;
        }
        let timers = [
            &mut tank.mending_ticks,
            &mut tank.shield_ticks,
            &mut tank.hurt_ticks,
            &mut tank.marked_ticks,
        ];
        timers.into_iter().for_each(|ticks| *ticks = ticks.saturating_sub(1));
    }
}

pub fn keep_time(game: &mut Tanks2, _: &mut Step<Tanks2>) {
    count(&mut game.maze_ticks);
    count(&mut game.battle_ticks);
    let guns = game.enemies.values().iter().filter(|enemy| enemy.kind != Kind::Scout);
    let bases = game.bases.values().iter().filter(|base| base.is_alarmed());
    let mut dangers = guns.map(|it| it.body.position).chain(bases.map(|it| it.position()));
    let is_hot = game.fighters().any(|tank| tank.marked_ticks > 0)
        || dangers.any(|at| game.fighters().any(|tank| tank.body.position.is_within(NEAR, at)));
    game.heat = (game.heat + if is_hot { HEATING } else { -COOLING }).clamp(Fx::ZERO, Fx::ONE);
}

pub fn fade(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    game.effects.retain(|effect| step.tick.since(effect.since) < effect.show.length_ticks());
}
