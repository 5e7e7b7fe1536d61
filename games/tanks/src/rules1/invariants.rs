//! What holds after every step.

use dacapo_sim::{Invalid, TICKS_PER_SECOND, Vec2, fx};

use crate::maze::{CELL, Cell, Maze};
use crate::rules1::layers::ENEMIES;
use crate::rules1::role::{Base, ENEMY_RADIUS, Role};
use crate::rules1::state::{LIVES_MAX, Tanks};
use crate::rules1::tank::Tank;

pub fn check(game: &Tanks) -> Result<(), Invalid> {
    let world = &game.world;
    let is_seated = |(player, tank): (u8, &Tank)| {
        tank.player == player && world.bodies.get(tank.entity).is_some()
    };
    let has_tanks = (1..=4).contains(&game.tanks.len()) && (0..).zip(&game.tanks).all(is_seated);
    Invalid::unless(has_tanks, "each player has a tank, with a body")?;
    Invalid::unless(
        (1..=5).contains(&game.density) && game.lives <= LIVES_MAX,
        "density and lives are in range",
    )?;
    let is_clear = |tank: &Tank| game.obstruction(tank.hull, game.position(tank.player)).is_none();
    Invalid::unless(game.tanks.iter().all(is_clear), "the tank is in no wall and no base")?;

    for (entity, role) in world.behaviours.iter() {
        let place = world.bodies.get(entity).map(|body| body.position);
        let place = place.ok_or_else(|| Invalid("something with a role has no body".into()))?;
        match role {
            Role::Base(base) => {
                Invalid::unless(
                    base.walls.iter().all(|&it| it <= Base::WALL_HITS),
                    "no wall outgrows its room",
                )?;
            }
            Role::Roam(roam) => {
                let is_moving = u32::from(roam.cell_ticks) <= 10 * TICKS_PER_SECOND;
                Invalid::unless(is_moving, "every enemy changes cell within ten seconds")?;
                let home = world.entities.owner(entity).and_then(|base| world.bodies.get(base));
                let is_trapped = home.is_some_and(|it| roam.is_back_inside(Cell::at(it.position)));
                Invalid::unless(!is_trapped, "no enemy that has left its base is inside it")?;
                let others = || game.on(ENEMIES).filter(|&(other, _)| other != entity);
                let is_apart =
                    || others().all(|(_, it)| !it.position.is_within(ENEMY_RADIUS * 2, place));
                Invalid::unless(
                    roam.age_ticks > 1 || is_apart(),
                    "no enemy spawns on top of another",
                )?;
            }
            Role::Shot(shot) => {
                Invalid::unless(
                    has_way(&world.terrain, shot.last_place, place),
                    "no shot crosses a wall",
                )?;
            }
            Role::Gun(_) => {}
        }
    }
    Ok(())
}

/// Whether a straight move passes only from cells to their exits. It uses no shape and no sweep, so
/// it checks those.
fn has_way(maze: &Maze, from: Vec2, to: Vec2) -> bool {
    let steps = (from.distance(to) / (CELL / 8)).floor().min(200) + 1;
    let cell = |step: i32| Cell::at(from + (to - from) * step / steps);
    let is_open = |a: Cell, b: Cell| a == b || maze.exits(a).any(|exit| exit == b);
    let is_inside = Cell::at(to).center().is_within(fx(CELL), to);
    is_inside
        && (0..steps).map(|step| (cell(step), cell(step + 1))).all(|(a, b)| {
            // Across a corner, it has passed through one of the two cells beside it.
            let is_diagonal = a.center().x != b.center().x && a.center().y != b.center().y;
            is_open(a, b) || (is_diagonal && maze.exits(a).any(|beside| is_open(beside, b)))
        })
}
