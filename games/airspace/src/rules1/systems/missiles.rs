//! Missiles fall, split, and destroy what they hit.

use dacapo_sim::space::{Sphere, Transform, Vec3};
use dacapo_sim::{Entity, Fx, Importance, Step, fx};

use crate::base_tuning::Tuning;
use crate::plan::scatter;
use crate::rules1::state::{Airspace, Form, Missile};

pub const MISSILE_RADIUS: Fx = fx(7);
const IMPACT_RADIUS: Fx = fx(62);
/// Of missiles that are aimed at nothing.
const STRAY_CHANCE: Fx = Fx::lit("0.2");
/// With no laser left, a wave is over this many times as soon.
const HASTE: i32 = 3;

pub fn fall(game: &mut Airspace, step: &mut Step<Airspace>) {
    let ticks = if game.lasers.is_empty() { HASTE } else { 1 };
    for row in 0..game.missiles.len() as usize {
        let Some((entity, &missile)) = game.missiles.iter().nth(row) else { return };
        game.transforms[entity].position += missile.travel(ticks);
        let own = Sphere::new(game.position(entity), MISSILE_RADIUS);
        let struck = game.targets().find_map(|it| Some((it, own.contact(game.bounds(it))?)));

        if struck.is_some() || own.center.y <= Fx::ZERO {
            step.despawn(entity);
            game.play(entity, step);
            game.detonate(
                Sphere::new(struck.map_or(own.center, |it| it.1), IMPACT_RADIUS),
                None,
                0,
            );
            struck.into_iter().for_each(|(target, _)| wreck(game, target, step));
        } else if missile.split_height.is_some_and(|height| own.center.y <= height) {
            step.despawn(entity);
            for _ in 0..step.content.warheads {
                game.fire_missile(own.center, missile.velocity.length(), None, step.content);
            }
        }
    }
}

fn wreck(game: &mut Airspace, target: Entity, step: &mut Step<Airspace>) {
    if game.houses.remove(target).is_some() {
        game.ruins.insert(&game.entities, target, step.tick);
    } else {
        step.despawn(target);
    }
}

impl Airspace {
    /// At a house, a laser or the ground.
    pub(crate) fn fire_missile(
        &mut self,
        origin: Vec3,
        speed: Fx,
        split_height: Option<Fx>,
        tuning: &Tuning,
    ) {
        let Ok(entity) = self.entities.spawn_as(Importance::Minor) else { return };
        let stray = scatter(fx(400), &mut self.rng);
        let choice = self.rng.below(self.targets().count() as u32);
        let is_aimed = !self.rng.chance(STRAY_CHANCE);
        let goal = self
            .targets()
            .nth(choice as usize)
            .filter(|_| is_aimed)
            .map_or(stray, |it| self.position(it));
        let velocity = (goal - origin).with_length(speed);
        let velocity = velocity.at_height(velocity.y.min(-Fx::ONE));

        let color =
            if split_height.is_some() { tuning.splitter_color } else { tuning.missile_color };
        self.show(entity, Transform::at(origin), Form::Ball { radius: MISSILE_RADIUS }, color);
        self.missiles.insert(&self.entities, entity, Missile { velocity, origin, split_height });
        self.sounds.insert(&self.entities, entity, tuning.hit_sound);
    }
}
