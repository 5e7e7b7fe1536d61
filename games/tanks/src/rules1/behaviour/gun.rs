//! An enemy's gun. It aims where the player can see it do so, and now and then fires blind.

use dacapo_sim::{Angle, Entity, Fx, Step, Vec2, fx};

use crate::rules1::role::{Gun, Shot};
use crate::rules1::state::Tanks;

/// It does not aim from beyond the edge of the picture.
const SIGHT: Fx = fx(345);
/// Nor fire blind where nobody would see or hear it.
const EARSHOT: Fx = fx(700);
const BLIND_ONE_IN: u32 = 500;

impl Gun {
    pub(super) fn step(
        &mut self,
        me: Entity,
        place: Vec2,
        game: &mut Tanks,
        step: &mut Step<Tanks>,
    ) {
        let tank = game.prey(place);
        let tuning = step.content;
        let hardness = game.hardness();
        let hull = game.world.looks.get(me).map_or(self.angle, |look| look.angle);
        let has_target = place.is_within(SIGHT, tank) && game.has_sight(place, tank);
        self.angle = self
            .angle
            .toward(if has_target { (tank - place).angle() } else { hull }, Fx::ratio(1, 60));

        let pace = Fx::ratio((12 + hardness).into(), (12 * tuning.enemy_aim_ticks).into());
        // A blind shot is charged too, once chance has begun it.
        let is_blind = self.charge > Fx::HALF
            || (place.is_within(EARSHOT, tank) && game.rng.below(BLIND_ONE_IN) == 0);
        self.charge = match (has_target, is_blind) {
            (true, _) => self.charge + pace,
            (false, true) => self.charge.max(Fx::HALF) + pace,
            (false, false) => (self.charge - pace).max(Fx::ZERO),
        };
        if self.charge >= Fx::ONE {
            self.charge = -Fx::HALF;
            let stray = Angle::from_turns((game.rng.unit() - game.rng.unit()) / 30);
            let speed = fx(tuning.enemy_shot_speed) * (12 + hardness) / 12;
            Shot::fire(game, me, (self.angle + stray).direction() * speed, step);
        }
    }
}
