//! What holds after every step.

use dacapo_sim::collision::Shape;
use dacapo_sim::{Circle, Fx, Invalid, Rect, Vec2, fx, vec2};

use crate::base::Base;
use crate::effect::Effect;
use crate::fort::WALL_HITS;
use crate::maze::{CELL, SIDE};
use crate::shot::Shooter;
use crate::state::{ENTITIES_MAX, LIVES_MAX, Scene2, Tanks2};
use crate::tank::Tank2;
use crate::tuning::Tuning2;
use crate::upgrade::Upgrade;

const WHOLE_MAZE: Rect = Rect::new(0, 0, SIDE * CELL, SIDE * CELL);
/// How far from the middle of a cell the largest enemy is clear of its walls.
const LANE: Vec2 = vec2(12, 12);
/// No tuning makes a tank faster than this.
const SPEED_MAX: Fx = fx(10_000);

pub fn check(game: &Tanks2, tuning: &Tuning2) -> Result<(), Invalid> {
    let is_seated = (0..).zip(&game.tanks).all(|(player, tank)| u32::from(tank.player) == player);
    Invalid::unless((1..=4).contains(&game.tanks.len()) && is_seated, "each player has a tank")?;
    let is_in_range = (1..=5).contains(&game.density) && game.lives <= LIVES_MAX;
    Invalid::unless(is_in_range, "density and lives are in range")?;
    let is_few = game.entities.len() <= ENTITIES_MAX
        && game.effects.len() <= Effect::MAX
        && game.bases.len() <= Base::IN_A_MAZE;
    Invalid::unless(is_few, "the maze holds no more than it has room for")?;
    if let Scene2::Refit { offer, picks, .. } = game.scenes.top() {
        let is_offered = picks.iter().all(|&pick| usize::from(pick) < offer.len());
        Invalid::unless(is_offered, "each pick is on offer")?;
    }
    for base in game.bases.values() {
        Invalid::unless(base.core > 0, "no base outlives its core")?;
        Invalid::unless(base.walls.iter().all(|&it| it <= WALL_HITS), "no wall outgrows its room")?;
    }
    game.tanks.iter().try_for_each(|tank| check_tank(tank, game, tuning))?;
    for enemy in game.enemies.values() {
        let [from, to] = [enemy.from, enemy.to].map(|it| Rect::around(it.center(), LANE));
        let is_on_its_way =
            from.union(to).contains(enemy.body.position) && to.contains(to.center() + enemy.lane);
        let is_open =
            enemy.from == enemy.to || game.maze.exits(enemy.from).any(|it| it == enemy.to);
        Invalid::unless(is_on_its_way && is_open, "no enemy leaves the corridors")?;
        let is_alive = enemy.hits_left > 0 && game.bases.get(enemy.home).is_some();
        Invalid::unless(is_alive, "no enemy outlives its last hit, or its base")?;
    }
    for shot in game.shots.values() {
        let is_owned =
            !matches!(shot.shooter, Shooter::Player(it) if usize::from(it) >= game.tanks.len());
        Invalid::unless(is_owned, "no absent player has fired")?;
        let place = shot.body.position;
        let is_free = WHOLE_MAZE.contains(place) && game.maze.has_sight(shot.origin, place);
        Invalid::unless(is_free, "no shot crosses a wall")?;
    }
    Ok(())
}

fn check_tank(tank: &Tank2, game: &Tanks2, tuning: &Tuning2) -> Result<(), Invalid> {
    let is_sound = tank.ranks.iter().all(|&rank| rank <= Upgrade::RANK_MAX)
        && tank.fuel <= tank.full_fuel(tuning)
        && tank.armour <= tank.full_armour(tuning)
        && tank.speed.abs() <= SPEED_MAX;
    Invalid::unless(is_sound, "a tank has no more than it can hold")?;
    // It may touch them.
    let body = Shape::Circle(Circle::new(tank.body.position, Tank2::RADIUS - Fx::HALF));
    let is_clear = WHOLE_MAZE.contains(tank.body.position) && game.is_clear(body);
    Invalid::unless(is_clear, "the tank is in no wall and no base")
}
