//! What the entities in the maze do. An enemy has two roles: it roams, and it has a gun.

mod base;
mod gun;
mod roam;
mod shot;

use dacapo_sim::stock::{Behaviour, Contact, Phase};
use dacapo_sim::{Entity, Step};

use crate::rules1::role::{Roam, Role, Shot};
use crate::rules1::state::Tanks;

impl Behaviour<Tanks> for Role {
    fn step(&mut self, me: Entity, game: &mut Tanks, step: &mut Step<Tanks>) {
        let Some(place) = game.world.bodies.get(me).map(|body| body.position) else { return };
        match self {
            Self::Base(base) => base.step(me, place, game, step.content),
            Self::Roam(roam) => roam.step(me, place, game, step.content),
            Self::Gun(gun) => gun.step(me, place, game, step),
            Self::Shot(shot) => shot.last_place = place,
        }
    }

    fn contact(&mut self, contact: &Contact, game: &mut Tanks, step: &mut Step<Tanks>) {
        let Some(place) = game.world.bodies.get(contact.entity).map(|body| body.position) else {
            return;
        };
        match self {
            _ if contact.phase == Phase::End => {}
            Self::Base(base) => base.take_hit(contact, place, game, step),
            Self::Roam(_) => Roam::explode(contact, place, game, step),
            Self::Shot(_) => Shot::strike(contact, game, step),
            Self::Gun(_) => {}
        }
    }

    fn late_step(&mut self, me: Entity, game: &mut Tanks, step: &mut Step<Tanks>) {
        let Some(place) = game.world.bodies.get(me).map(|body| body.position) else { return };
        match self {
            Self::Roam(roam) => roam.note_cell(place),
            Self::Shot(shot) if shot.is_spent(place) => step.despawn(me),
            _ => {}
        }
    }
}
