//! The players' input: hull, turret and gun.

use dacapo_sim::collision::{Overlap, SKIN};
use dacapo_sim::stock::Layers;
use dacapo_sim::{Angle, Fx, Step, Vec2, fx};

use crate::rules1::layers::BASES;
use crate::rules1::role::Shot;
use crate::rules1::state::Tanks;
use crate::rules1::tank::{DRIVING_BURN, Tank};
use crate::sounds;
use crate::steering;

/// A turn may shoulder the tank this far from a wall.
const NUDGE_MAX: Fx = fx(4);

pub fn drive(game: &mut Tanks, step: &mut Step<Tanks>) {
    (0..game.tanks.len()).for_each(|index| drive_one(index, game, step));
}

fn drive_one(index: usize, game: &mut Tanks, step: &mut Step<Tanks>) {
    let input = game.tanks[index].input(step);
    let tuning = step.content;
    let steering = steering::steering(input);
    if steering != Fx::ZERO {
        game.turn_hull(index, Angle::from_turns(steering * tuning.hull_turn / (360 * 60)));
    }

    let tank = &mut game.tanks[index];
    let throttle = steering::throttle(input);
    let top_speed = if throttle < Fx::ZERO { tuning.speed * 2 / 3 } else { tuning.speed };
    tank.speed = tank.speed.lerp(throttle * top_speed, Fx::lit("0.16"));
    tank.odometer += Angle::from_turns((tank.speed + steering.abs() * 60) / 540);
    tank.fuel = tank.fuel.saturating_sub(if throttle == Fx::ZERO { 1 } else { DRIVING_BURN });
    game.world.bodies[tank.entity].velocity = tank.hull.direction() * tank.speed;

    if let Some(engine) = game.world.hums.get_mut(tank.entity) {
        let effort = (tank.speed.abs() / tuning.speed).max(steering.abs() / 2);
        engine.key = sounds::ENGINE.key + effort * 9;
        engine.volume = sounds::ENGINE.volume * (Fx::ONE + effort);
    }
    if tank.fuel < Tank::full_fuel(tuning) / 6 && step.tick.0.is_multiple_of(50) {
        step.cue(sounds::LOW_FUEL);
    }
}

pub fn aim(game: &mut Tanks, step: &mut Step<Tanks>) {
    game.tanks.iter_mut().for_each(|tank| aim_one(tank, step));
}

fn aim_one(tank: &mut Tank, step: &Step<Tanks>) {
    let input = tank.input(step);
    tank.follows_pointer = steering::follows_pointer(input, tank.follows_pointer);
    let degrees = step.content.turret_turn;
    tank.turret = steering::swing(input, tank.hull, tank.turret, tank.follows_pointer, degrees);
}

pub fn fire(game: &mut Tanks, step: &mut Step<Tanks>) {
    for index in 0..game.tanks.len() {
        let tank = &mut game.tanks[index];
        let is_firing = steering::is_firing(tank.input(step));
        tank.reload_ticks = tank.reload_ticks.saturating_sub(1);
        if is_firing && tank.reload_ticks == 0 {
            tank.reload_ticks = step.content.reload_ticks as u16;
            let shooter = tank.entity;
            let velocity = tank.aim().direction() * step.content.shot_speed;
            Shot::fire(game, shooter, velocity, step);
        }
    }
}

impl Tanks {
    /// Turns the real outline, unless there is no room for that even with a nudge.
    fn turn_hull(&mut self, index: usize, by: Angle) {
        let Tank { player, entity, hull, .. } = self.tanks[index];
        let hull = hull + by;
        let mut nudge = Vec2::ZERO;
        for _ in 0..3 {
            let Some(overlap) = self.obstruction(hull, self.position(player) + nudge) else {
                self.tanks[index].hull = hull;
                self.world.bodies[entity].position += nudge;
                let collider = self.world.colliders.get_mut(entity);
                return collider.into_iter().for_each(|it| it.set_shapes(Tank::outline(hull)));
            };
            nudge = (nudge + overlap.normal * (overlap.depth + SKIN)).limited(NUDGE_MAX);
        }
    }

    /// The deepest overlap with a wall or a base that the tank would have.
    pub(crate) fn obstruction(&self, hull: Angle, position: Vec2) -> Option<Overlap> {
        let outline = Tank::outline(hull).map(|side| side.moved(position));
        let bounds = outline.iter().fold(outline[0].bounds(), |all, side| all.union(side.bounds()));
        let mut deepest: Option<Overlap> = None;
        self.world.shapes_near(bounds, Layers::TERRAIN | BASES, |_, obstacle| {
            let overlaps = outline.iter().filter_map(|side| side.overlap(obstacle));
            deepest = overlaps.chain(deepest).max_by_key(|overlap| overlap.depth);
        });
        deepest
    }
}
