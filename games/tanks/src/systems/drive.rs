//! Tanks glide along walls, bases and the larger enemies, and run scouts over.

use dacapo_sim::collision::{Shape, glide};
use dacapo_sim::{Circle, Step, TICKS_PER_SECOND, Vec2, fx};

use super::damage;
use crate::enemy::Kind;
use crate::maze::Cell;
use crate::sight::swept;
use crate::state::Tanks2;
use crate::tally::count;
use crate::tank::Tank2;

/// A quicker move is made in legs of this length, so that few things are ever in the way.
const LEG_MAX: i32 = 16;
/// A leg can meet twelve walls and a base's five parts. Enemies beyond the rest are passed.
const OBSTACLES_MAX: usize = 24;

pub fn drive(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    for index in 0..game.tanks.len() {
        let mut tank = game.tanks[index];
        tank.handle(tank.input(step), step.content);
        advance(&mut tank, game);
        game.tanks[index] = tank;
        if !tank.is_wrecked() {
            run_scouts_over(&tank, game, step);
        }
    }
}

fn advance(tank: &mut Tank2, game: &Tanks2) {
    let before = tank.body.position;
    let distance = tank.speed / TICKS_PER_SECOND as i32;
    let legs = distance.abs().floor() / LEG_MAX + 1;
    let leg = tank.hull.direction() * distance / legs;
    for _ in 0..legs {
        tank.body.position += glided(tank.circle(), leg, game);
    }
    tank.body.velocity = (tank.body.position - before) * TICKS_PER_SECOND as i32;
    if Cell::at(before) != Cell::at(tank.body.position) {
        count(&mut tank.tally.cells);
    }
}

/// How far a circle gets.
fn glided(circle: Circle, motion: Vec2, game: &Tanks2) -> Vec2 {
    // A glide can turn any way, but gets no further than the motion is long.
    let area = swept(circle, Vec2::ZERO).grown(motion.length() + fx(1));
    let mut obstacles = [((), Shape::Circle(circle)); OBSTACLES_MAX];
    let mut found = 0;
    let mut note = |shape: Shape| {
        if found < OBSTACLES_MAX && shape.bounds().touches(area) {
            obstacles[found].1 = shape;
            found += 1;
        }
    };
    game.maze.walls_near(area, |wall| note(Shape::Box(wall)));
    game.base_shapes(area).for_each(|(_, shape)| note(shape));
    let solid = game.enemies.values().iter().filter(|enemy| enemy.kind != Kind::Scout);
    solid.for_each(|enemy| note(Shape::Circle(enemy.circle())));
    glide([Shape::Circle(circle)].into_iter(), motion, &obstacles[..found], |(), _| {}).moved
}

/// A tank that stands still crushes nothing.
fn run_scouts_over(tank: &Tank2, game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let is_rolling = tank.speed.abs() > tank.top_speed(step.content) / 4;
    let mut scouts = game.enemies.iter().filter(|(_, it)| is_rolling && it.kind == Kind::Scout);
    let crushed = scouts.find(|(_, it)| it.circle().touches(tank.circle())).map(|it| it.0);
    drop(scouts);
    if let Some(scout) = crushed {
        damage::hit_enemy(scout, 1, Some(tank.player), game, step);
    }
}
