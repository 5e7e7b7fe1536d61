//! A base: a core within four walls. Its enemies are its sub-registry, and go when it goes.

use dacapo_sim::stock::{Collider, Contact, Figure, Kind, Look, World};
use dacapo_sim::*;

use crate::maze::{Cell, Maze};
use crate::rules1::layers::{BASES, ENEMIES};
use crate::rules1::role::{Base, Roam, Role};
use crate::rules1::sprite::Sprite;
use crate::rules1::state::Tanks;
use crate::rules1::tank::Tank;
use crate::rules1::tuning::Tuning;
use crate::{fort, sounds};

const COLOR: Color = Color::hex(0xff5ca8);
/// Walls do not grow while a tank is this near, so they never grow into it.
const WARY: Fx = fx(104);

impl Base {
    pub const WALL_HITS: u8 = fort::WALL_HITS;
    pub const CORE_RADIUS: Fx = fort::CORE_RADIUS;

    pub fn build(world: &mut World<Role, Maze>, site: Cell, garrison: u32) {
        let base = Self { walls: [Self::WALL_HITS; 4], heal_ticks: 0, launch_ticks: 0 };
        let Ok(entity) = world.spawn(Importance::Important) else { return };
        let entity = entity
            .body(Body::at(site.center()))
            .collider(Collider::new(Kind::Static, BASES, fort::shapes(base.walls)))
            .look(Look::new(Figure::Sprite(Sprite::Base as u16), COLOR).on_layer(3))
            .hum(sounds::BASE)
            .behaviour(Role::Base(base))
            .entity();
        world.entities.set_quota(entity, garrison).expect("it owns nothing yet");
    }

    pub(super) fn step(&mut self, me: Entity, place: Vec2, game: &mut Tanks, tuning: &Tuning) {
        self.heal_ticks = self.heal_ticks.saturating_add(1);
        let weakest = self.walls.iter_mut().filter(|hits| **hits < Self::WALL_HITS).min();
        if let Some(hits) = weakest
            && i32::from(self.heal_ticks) >= tuning.heal_ticks
            && game.players().all(|player| !game.position(player).is_within(WARY, place))
        {
            *hits += 1;
            self.heal_ticks = 0;
            self.reshape(me, game);
        }

        self.launch_ticks = self.launch_ticks.saturating_sub(1);
        if self.launch_ticks == 0 && !Roam::is_claimed(Cell::at(place), game) {
            // With its garrison full the launch is refused, and it tries again as long after.
            self.launch_ticks = tuning.launch_ticks as u16;
            Roam::launch(me, Cell::at(place), game);
        }
    }

    pub(super) fn take_hit(
        &mut self,
        contact: &Contact,
        place: Vec2,
        game: &mut Tanks,
        step: &mut Step<Tanks>,
    ) {
        let Some(player) = game.shooter(contact.other) else { return };
        let point = contact.point - place;
        match fort::wall_at(self.walls, point) {
            Some(side) => {
                self.walls[side] -= 1;
                self.heal_ticks = 0;
                self.reshape(contact.entity, game);
                game.sound_at(contact.point, &sounds::CLANG, step);
            }
            // A second shot of the same tick may strike a wall that has just shrunk.
            None if !point.is_within(Self::CORE_RADIUS + Fx::ONE, Vec2::ZERO) => {}
            None => fall(contact.entity, place, player, game, step),
        }
    }

    fn reshape(&self, me: Entity, game: &mut Tanks) {
        game.world
            .colliders
            .get_mut(me)
            .into_iter()
            .for_each(|it| it.set_shapes(fort::shapes(self.walls)));
    }
}

fn fall(base: Entity, place: Vec2, player: u8, game: &mut Tanks, step: &mut Step<Tanks>) {
    step.despawn(base);
    game.earn(player, step.content.base_score);
    game.tanks.iter_mut().for_each(|tank| tank.fuel = Tank::full_fuel(step.content));
    game.blast(place, Sprite::GreatBlast, COLOR, step);
    game.sound_at(place, &sounds::GREAT_EXPLOSION, step);
    let garrison =
        game.on(ENEMIES).filter(|&(enemy, _)| game.world.entities.owner(enemy) == Some(base));
    for place in garrison.map(|(_, body)| body.position).collect::<Vec<_>>() {
        game.blast(place, Sprite::Blast, Roam::COLOR, step);
    }
}
