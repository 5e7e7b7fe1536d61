//! What a hit does to a tank, an enemy or a base.

use dacapo_sim::{Circle, Color, Entity, Fx, Step, Vec2, fx};

use super::bases;
use crate::base::Base;
use crate::effect::Show;
use crate::enemy::Enemy;
use crate::pickup::Supply;
use crate::state::Tanks2;
use crate::tally::count;
use crate::tank::{HURT_TICKS, MENDING_TICKS};
use crate::{fort, sounds};

const FLASH_TICKS: u8 = 6;
/// A wreck's blast clears the enemies from this near, so that it is not mended in their midst.
const WRECK_RADIUS: Fx = fx(190);
/// A fallen base leaves one of these.
const SPOILS: [Supply; 4] = [Supply::Repair, Supply::Spread, Supply::Heavy, Supply::Repair];

pub fn hit_tank(player: u8, plates: u8, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let tank = &mut game.tanks[usize::from(player)];
    let place = tank.body.position;
    if tank.is_wrecked() || tank.shield_ticks > 0 || tank.hurt_ticks > 0 {
        return game.sound_at(place, &sounds::RICOCHET, step);
    }
    let lost = plates.min(tank.armour);
    tank.armour -= lost;
    tank.tally.plates_lost = tank.tally.plates_lost.saturating_add(lost.into());
    tank.hurt_ticks = HURT_TICKS;
    if tank.armour == 0 {
        count(&mut tank.tally.wrecks);
        wreck(player, game, step);
    } else {
        game.sound_at(place, &sounds::HURT, step);
    }
}

/// It costs a life.
pub fn wreck(player: u8, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let tank = &mut game.tanks[usize::from(player)];
    tank.mending_ticks = MENDING_TICKS;
    tank.armour = 0;
    tank.speed = Fx::ZERO;
    tank.marked_ticks = 0;
    tank.ammunition = None;
    let place = tank.body.position;
    let color = tank.color();
    game.lives = game.lives.saturating_sub(1);
    explode_greatly(place, color, game, step);
    hit_enemies(Circle::new(place, WRECK_RADIUS), u8::MAX, game, step);
}

/// Only a player's own hit scores.
pub fn hit_enemy(
    entity: Entity,
    hits: u8,
    by: Option<u8>,
    game: &mut Tanks2,
    step: &mut Step<Tanks2>,
) {
    let Some(enemy) = game.enemies.get_mut(entity).filter(|it| it.hits_left > 0) else { return };
    enemy.hits_left = enemy.hits_left.saturating_sub(hits);
    enemy.flash_ticks = FLASH_TICKS;
    let Enemy { kind, body, hits_left, .. } = *enemy;
    if hits_left > 0 {
        return game.sound_at(body.position, &sounds::DENT, step);
    }
    step.despawn(entity);
    explode(body.position, kind.color(), game, step);
    if let Some(player) = by {
        count(&mut game.tanks[usize::from(player)].tally.kills[kind as usize]);
        award(player, kind.points(step.content), body.position, game, step);
    }
}

/// Hits every enemy whose middle is in a circle.
pub fn hit_enemies(area: Circle, hits: u8, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    hit_all(|enemy| enemy.body.position.is_within(area.radius, area.center), hits, game, step);
}

pub fn hit_base(
    entity: Entity,
    point: Vec2,
    hits: u8,
    player: u8,
    game: &mut Tanks2,
    step: &mut Step<Tanks2>,
) {
    let Some(mut base) = game.bases.get(entity).copied().filter(|it| it.core > 0) else { return };
    match fort::wall_at(base.walls, point - base.position()) {
        Some(side) => base.walls[side] = base.walls[side].saturating_sub(hits),
        None => {
            base.core = base.core.saturating_sub(hits);
            base.flash_ticks = FLASH_TICKS;
        }
    }
    bases::alarm(&mut base, game, step);
    game.bases[entity] = base;
    game.sound_at(point, &sounds::CLANG, step);
    if base.core == 0 {
        fall(entity, base.position(), player, game, step);
    }
}

pub fn explode(place: Vec2, color: Color, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    game.show(Show::Scorch, place, color, step);
    game.show(Show::Blast, place, color, step);
    game.sound_at(place, &sounds::EXPLOSION, step);
}

fn explode_greatly(place: Vec2, color: Color, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    game.show(Show::Scorch, place, color, step);
    game.show(Show::GreatBlast, place, color, step);
    game.sound_at(place, &sounds::GREAT_EXPLOSION, step);
}

/// Its garrison goes with it, and the next base sends its own for revenge.
fn fall(base: Entity, place: Vec2, player: u8, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    step.despawn(base);
    count(&mut game.tanks[usize::from(player)].tally.bases);
    hit_all(|enemy| enemy.home == base, u8::MAX, game, step);
    explode_greatly(place, Base::COLOR, game, step);
    award(player, step.content.base_score, place, game, step);
    if let Some(&supply) = game.rng.pick(&SPOILS) {
        game.add_pickup(supply, place);
    }
    bases::alarm_nearest(1, place, game, step);
}

fn hit_all(is_hit: impl Fn(&Enemy) -> bool, hits: u8, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    for row in 0..game.enemies.len() as usize {
        let hit = game.enemies.iter().nth(row).filter(|(_, enemy)| is_hit(enemy)).map(|it| it.0);
        if let Some(entity) = hit {
            hit_enemy(entity, hits, None, game, step);
        }
    }
}

fn award(player: u8, points: i32, place: Vec2, game: &mut Tanks2, step: &Step<Tanks2>) {
    game.tanks[usize::from(player)].earn(points);
    game.show(Show::Points(points as u32), place, game.tank(player).color(), step);
}
