//! A shot. It starts at the middle of whoever fires it, so that no muzzle can poke through a wall.

use dacapo_sim::collision::Shape;
use dacapo_sim::stock::{Collider, Contact, Figure, Kind, Layers, Look};
use dacapo_sim::*;

use crate::rules1::layers::{BASES, ENEMIES, OUR_SHOTS, TANK, THEIR_SHOTS};
use crate::rules1::role::{Role, Shot};
use crate::rules1::sprite::Sprite;
use crate::rules1::state::Tanks;
use crate::sounds;

const RANGE: Fx = fx(480);
const RADIUS: Fx = fx(4);

impl Shot {
    /// With no room, an enemy's shot is refused, and the player's evicts a blast or one of theirs.
    pub fn fire(game: &mut Tanks, shooter: Entity, velocity: Vec2, step: &mut Step<Tanks>) {
        let (importance, layer, color, sound) =
            match game.tanks.iter().find(|it| it.entity == shooter) {
                Some(tank) => {
                    let color = tank.color().mix(Color::WHITE, Fx::lit("0.6"));
                    (Importance::Important, OUR_SHOTS, color, &sounds::OUR_SHOT[..])
                }
                None => {
                    (Importance::Minor, THEIR_SHOTS, Color::hex(0xff4040), &sounds::THEIR_SHOT[..])
                }
            };
        let origin = game.world.bodies[shooter].position;
        let Ok(shot) = game.world.spawn(importance) else { return };
        let collider = Collider::new(Kind::Sensor, layer, [Shape::circle(RADIUS)]);
        let mut look = Look::new(Figure::Sprite(Sprite::Shot as u16), color).on_layer(1);
        look.angle = velocity.angle();
        shot.body(Body { position: origin, velocity })
            .collider(collider.meeting(Layers::TERRAIN | TANK | ENEMIES | BASES).ignoring(shooter))
            .look(look)
            .behaviour(Role::Shot(Self { origin, last_place: origin }));
        game.sound_at(origin, sound, step);
    }

    pub(super) fn strike(contact: &Contact, game: &mut Tanks, step: &mut Step<Tanks>) {
        step.despawn(contact.entity);
        game.hit(contact.other);
        let color = game.world.looks.get(contact.entity).map_or(Color::WHITE, |look| look.color);
        game.blast(contact.point, Sprite::Spark, color, step);
        game.sound_at(contact.point, &sounds::RICOCHET, step);
    }

    pub(super) fn is_spent(&self, place: Vec2) -> bool {
        !place.is_within(RANGE, self.origin)
    }
}
