//! An enemy goes from the middle of one cell to that of the next, so it never touches a wall or a base.

use dacapo_sim::collision::Shape;
use dacapo_sim::stock::{Animation, Collider, Contact, Figure, Kind, Look};
use dacapo_sim::*;

use crate::maze::{CELL, Cell};
use crate::rules1::layers::{ENEMIES, OUR_SHOTS, TANK, THEIR_SHOTS};
use crate::rules1::role::{ENEMY_RADIUS, Gun, Roam, Role};
use crate::rules1::sprite::Sprite;
use crate::rules1::state::Tanks;
use crate::rules1::tuning::Tuning;
use crate::sounds;

/// It waits this long for a cell to be free, and then squeezes past whoever is in it.
const PATIENCE_TICKS: u16 = 180;
/// Further from its base than this, it tends back.
const LEASH: Fx = fx(6 * CELL);
/// It may hunt a tank that is this near.
const SCENT: Fx = fx(10 * CELL);

impl Roam {
    pub const COLOR: Color = Color::hex(0xffa03c);

    pub(super) fn launch(base: Entity, home: Cell, game: &mut Tanks) {
        let Ok(enemy) = game.world.spawn_under(base, Importance::Important) else { return };
        let collider = Collider::new(Kind::Sensor, ENEMIES, [Shape::circle(ENEMY_RADIUS)]);
        let tracks = Animation { frames: 3, frame_ticks: 3, since: Tick::ZERO };
        enemy
            .body(Body::at(home.center()))
            .collider(collider.meeting(TANK | OUR_SHOTS | THEIR_SHOTS))
            .look(
                Look::new(Figure::Sprite(Sprite::Enemy as u16), Self::COLOR)
                    .on_layer(2)
                    .animated(tracks),
            )
            .hum(sounds::ENEMY_ENGINE)
            .behaviour(Role::Roam(Self {
                from: home,
                to: home,
                home,
                cell: home,
                cell_ticks: 0,
                age_ticks: 0,
            }))
            .behaviour(Role::Gun(Gun::default()));
    }

    /// Whether an enemy is in a cell, or on its way to or from it.
    pub(super) fn is_claimed(cell: Cell, game: &Tanks) -> bool {
        let mut roles = game.world.behaviours.iter();
        roles.any(|(_, role)| matches!(role, Role::Roam(it) if it.from == cell || it.to == cell))
    }

    /// Whether it has left its base, and is in a base's cell again.
    pub fn is_back_inside(&self, base: Cell) -> bool {
        self.cell == base && self.from != self.home
    }

    pub(super) fn step(&mut self, me: Entity, place: Vec2, game: &mut Tanks, tuning: &Tuning) {
        if place.is_within(Fx::lit("0.01"), self.to.center()) {
            let came_from = std::mem::replace(&mut self.from, self.to);
            self.to = self.choose(came_from, game, tuning).unwrap_or(self.to);
        }
        let speed = fx(tuning.enemy_speed) * (10 + game.hardness()) / 10;
        let velocity = ((self.to.center() - place) * 60).limited(speed);
        game.world.bodies[me].velocity = velocity;
        if let Some(look) = game.world.looks.get_mut(me).filter(|_| self.to != self.from) {
            look.angle = look.angle.toward(velocity.angle(), Fx::ratio(1, 36));
        }
    }

    pub(super) fn note_cell(&mut self, place: Vec2) {
        let has_moved_on = std::mem::replace(&mut self.cell, Cell::at(place)) != self.cell;
        self.cell_ticks = if has_moved_on { 0 } else { self.cell_ticks.saturating_add(1) };
        self.age_ticks = self.age_ticks.saturating_add(1);
    }

    /// Any shot destroys it, and so does ramming the tank. Only the player's shots score.
    pub(super) fn explode(
        contact: &Contact,
        place: Vec2,
        game: &mut Tanks,
        step: &mut Step<Tanks>,
    ) {
        step.despawn(contact.entity);
        game.hit(contact.other);
        if let Some(player) = game.shooter(contact.other) {
            game.earn(player, step.content.enemy_score);
        }
        game.blast(place, Sprite::Blast, Self::COLOR, step);
        game.sound_at(place, &sounds::EXPLOSION, step);
    }

    /// The next cell: toward the tank, toward home or anywhere, and back only from a dead end.
    fn choose(&self, came_from: Cell, game: &mut Tanks, tuning: &Tuning) -> Option<Cell> {
        let here = self.from.center();
        let tank = game.prey(self.from.center());
        let hunts = (game.rng.below(100) as i32) < tuning.hunt_percent * (1 + game.hardness());
        let goal = if hunts && here.is_within(SCENT, tank) {
            tank
        } else if !here.is_within(LEASH, self.home.center()) && game.rng.below(2) == 0 {
            self.home.center()
        } else {
            here + game.rng.angle().direction() * CELL
        };
        let is_free = |&cell: &Cell| {
            (self.cell_ticks >= PATIENCE_TICKS || !Self::is_claimed(cell, game))
                && game.bases().all(|base| Cell::at(base) != cell)
        };
        let exits = game.world.terrain.exits(self.from).filter(is_free);
        exits.min_by_key(|&cell| (cell == came_from, cell.center().distance(goal)))
    }
}
