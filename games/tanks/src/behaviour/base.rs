//! A base: a core within four walls. Its enemies are its sub-registry, and go when it goes.

use dacapo_sim::collision::Shape;
use dacapo_sim::stock::{Collider, Contact, Figure, Kind, Look, World};
use dacapo_sim::*;

use crate::layers::{BASES, ENEMIES};
use crate::maze::{Cell, Maze};
use crate::role::{Base, Roam, Role};
use crate::sounds;
use crate::sprite::Sprite;
use crate::state::Tanks;
use crate::tank::Tank;
use crate::tuning::Tuning;

const COLOR: Color = Color::hex(0xff5ca8);
/// Walls do not grow while a tank is this near, so they never grow into it.
const WARY: Fx = fx(104);

impl Base {
    pub const WALL_HITS: u8 = 6;
    pub const CORE_RADIUS: Fx = fx(16);

    pub fn build(world: &mut World<Role, Maze>, site: Cell, garrison: u32) {
        let base = Self { walls: [Self::WALL_HITS; 4], heal_ticks: 0, launch_ticks: 0 };
        let Ok(entity) = world.spawn(Importance::Important) else { return };
        let entity = entity
            .body(Body::at(site.center()))
            .collider(Collider::new(Kind::Static, BASES, base.shapes()))
            .look(Look::new(Figure::Sprite(Sprite::Base as u16), COLOR).on_layer(3))
            .hum(sounds::BASE)
            .behaviour(Role::Base(base))
            .entity();
        world.entities.set_quota(entity, garrison).expect("it owns nothing yet");
    }

    /// Each wall that stands, from the core. It is shorter and thinner with every hit.
    pub fn wall_boxes(&self) -> impl Iterator<Item = (usize, Rect)> {
        const INNER: i32 = 24;
        self.walls.into_iter().enumerate().filter(|&(_, hits)| hits > 0).map(|(side, hits)| {
            let thickness = 5 * i32::from(hits);
            let turn = Angle::QUARTER * side as i32;
            let outer = INNER + thickness;
            let [a, b] = [vec2(INNER, -outer), vec2(outer, outer)].map(|it| it.rotated(turn));
            (side, Rect { min: a, max: a }.union(Rect { min: b, max: b }))
        })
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
        // Walls overlap at the corners. There, the one that the shot is more in front of takes it.
        let squareness = |wall: Rect| -wall.center().dot(point) / wall.center().length();
        let struck = self.wall_boxes().filter(|(_, wall)| wall.grown(Fx::HALF).contains(point));
        match struck.min_by_key(|&(_, wall)| squareness(wall)) {
            Some((side, _)) => {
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

    fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.wall_boxes()
            .map(|(_, wall)| Shape::Box(wall))
            .chain([Shape::circle(Self::CORE_RADIUS)])
    }

    fn reshape(&self, me: Entity, game: &mut Tanks) {
        game.world.colliders.get_mut(me).into_iter().for_each(|it| it.set_shapes(self.shapes()));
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
