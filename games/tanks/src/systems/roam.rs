//! How enemies get about. Each goes from cell to cell, and chooses the next when it arrives.

use dacapo_sim::{Fx, Step, TICKS_PER_SECOND, Vec2, fx};

use super::attacks;
use crate::enemy::{Duty, Enemy, Kind};
use crate::maze::{CELL, Cell};
use crate::state::Tanks2;
use crate::tank::Tank2;
use crate::tuning::Tuning2;

/// The ways to the tanks are measured this often.
const SCENT_TICKS: u32 = 30;
/// No enemy finds a tank from more cells away than this.
const SCENT_STEPS: u8 = 36;
/// An enemy waits this long for a cell to be free, and then squeezes past whoever is in it.
const PATIENCE_TICKS: u16 = 60;
/// An enemy comes no nearer to a tank than this, from rim to rim.
const STAND_OFF: Fx = fx(24);
/// In turns a tick.
const TURN_PACE: Fx = Fx::ratio(1, 40);

/// Where an enemy wants to go.
enum Urge {
    /// By the shortest way to a tank.
    Chase,
    Flee,
    /// As the crow flies.
    Toward(Vec2),
}

pub fn lay_scent(game: &mut Tanks2, _: &mut Step<Tanks2>) {
    if game.maze_ticks.is_multiple_of(SCENT_TICKS) {
        let Tanks2 { scent, maze, tanks, bases, .. } = game;
        let fighters = tanks.iter().filter(|tank| !tank.is_wrecked());
        let is_base = |cell| bases.values().iter().any(|base| base.cell == cell);
        scent.spread(maze, fighters.map(|it| Cell::at(it.body.position)), SCENT_STEPS, is_base);
    }
}

pub fn roam(game: &mut Tanks2, step: &mut Step<Tanks2>) {
    let tuning = step.content;
    let threat = game.threat(tuning);
    game.each(
        |game| &mut game.enemies,
        |_, enemy, game| {
            enemy.body.velocity = Vec2::ZERO;
            enemy.flash_ticks = enemy.flash_ticks.saturating_sub(1);
            if stands_still(enemy, game) {
                return;
            }
            if enemy.body.position == enemy.to.center() + enemy.lane {
                choose_cell(enemy, game, tuning);
            }
            let pace = threat.faster(enemy.kind.speed(tuning)) / TICKS_PER_SECOND as i32;
            advance(enemy, pace, game);
        },
    );
}

/// Guns halt to fire, and a siege gun stays put while it has a target.
fn stands_still(enemy: &Enemy, game: &Tanks2) -> bool {
    match (enemy.kind, enemy.duty) {
        (Kind::Scout, _) => false,
        (_, Duty::Warning | Duty::Attacking) => true,
        (Kind::Siege, Duty::Resting) => attacks::siege_target(enemy, game).is_some(),
        _ => false,
    }
}

fn advance(enemy: &mut Enemy, pace: Fx, game: &Tanks2) {
    let place = enemy.body.position;
    let motion = (enemy.to.center() + enemy.lane - place).limited(pace);
    let reach = enemy.kind.radius() + Tank2::RADIUS + STAND_OFF;
    let is_in_the_way = |tank: &Tank2| {
        tank.body.position.is_within(reach, place)
            && (tank.body.position - place).dot(motion) > Fx::ZERO
            && game.maze.has_sight(place, tank.body.position)
    };
    if motion == Vec2::ZERO || (enemy.kind != Kind::Scout && game.tanks.iter().any(is_in_the_way)) {
        return;
    }
    enemy.body.position += motion;
    enemy.body.velocity = motion * TICKS_PER_SECOND as i32;
    enemy.heading = enemy.heading.toward(motion.angle(), TURN_PACE);
}

fn choose_cell(enemy: &mut Enemy, game: &mut Tanks2, tuning: &Tuning2) {
    let came_from = std::mem::replace(&mut enemy.from, enemy.to);
    let here = enemy.from;
    let urge = urge(enemy, game, tuning);
    let exits = game.maze.exits(here).filter(|&cell| !game.is_base(cell));
    let is_taken = |cell: Cell| game.enemies.values().iter().any(|other| other.to == cell);
    // Of two cells that are as good, it takes the free one. Unless it must, it does not turn back.
    let best = exits.min_by_key(|&cell| {
        let steps = i32::from(game.scent.steps(cell));
        match urge {
            Urge::Chase => (steps, is_taken(cell), 0),
            Urge::Flee => (-steps, is_taken(cell), 0),
            Urge::Toward(goal) => {
                ((cell == came_from).into(), is_taken(cell), cell.center().distance(goal).floor())
            }
        }
    });
    let may_push = enemy.kind == Kind::Scout || enemy.waited_ticks >= PATIENCE_TICKS;
    match best.filter(|&cell| may_push || !is_taken(cell)) {
        Some(cell) => (enemy.to, enemy.waited_ticks) = (cell, 0),
        None => enemy.waited_ticks = enemy.waited_ticks.saturating_add(1),
    }
}

fn urge(enemy: &Enemy, game: &mut Tanks2, tuning: &Tuning2) -> Urge {
    let here = enemy.from;
    let home = game.bases.get(enemy.home).copied();
    let has_scent = game.scent.reaches(here);
    let is_called = has_scent && home.is_some_and(|base| base.is_alarmed());
    let (chases, leash) = match enemy.kind {
        Kind::Scout if enemy.duty != Duty::Seeking && has_scent => return Urge::Flee,
        Kind::Scout => (has_scent && (game.rng.below(100) as i32) < tuning.hunt_percent, 18),
        Kind::Hunter => (is_called || game.scent.steps(here) <= game.threat(tuning).nose(), 6),
        Kind::Siege if game.scent.steps(here) <= 2 => return Urge::Flee,
        Kind::Siege => (is_called, 3),
    };
    match home.map(|base| base.position()) {
        _ if chases => Urge::Chase,
        Some(home) if !here.center().is_within(fx(leash * CELL), home) => Urge::Toward(home),
        _ => Urge::Toward(here.center() + game.rng.angle().direction() * CELL),
    }
}
