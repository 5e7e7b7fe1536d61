//! Where the bot goes, and how it steers there.

use dacapo_sim::{Button, Buttons, Circle, Fx, TICKS_PER_SECOND, Vec2, fx};

use crate::maze::{CELL, Cell};
use crate::pickup::{Pickup, Supply};
use crate::routes::Routes;
use crate::state::Tanks2;
use crate::tank::{DRIVING_BURN, Tank2};
use crate::tuning::Tuning2;

/// It thinks again about where to go this often.
const PLAN_TICKS: u32 = 90;
/// It keeps fuel for this many cells beyond the nearest can, for fights on the way.
const RESERVE_STEPS: i32 = 24;
/// It steers for a cell that is at most this many ahead.
const LOOKAHEAD: usize = 4;

#[derive(Default)]
pub struct Navigator {
    pub ignores_fuel: bool,
    goal: Option<Cell>,
    needs_fuel: bool,
    to_goal: Routes,
    from_here: Routes,
    /// The level, the bases that were left and the pickups that it had taken, when it last planned.
    planned_for: (u16, u32, u32),
}

impl Navigator {
    pub fn is_in_a_hurry(&self) -> bool {
        self.needs_fuel
    }

    pub fn plan(&mut self, tank: &Tank2, game: &Tanks2, tuning: &Tuning2) {
        let situation =
            (game.level, game.bases.len(), tank.tally.cans.wrapping_add(tank.tally.crates));
        let has_changed = std::mem::replace(&mut self.planned_for, situation) != situation;
        if !has_changed && !game.maze_ticks.is_multiple_of(PLAN_TICKS) {
            return;
        }
        let is_base = |cell| game.is_base(cell);
        self.from_here.spread(&game.maze, [Cell::at(tank.body.position)], u8::MAX, is_base);
        self.needs_fuel &= !has_changed;
        let goal = self.errand(tank, game, tuning).or_else(|| self.base(tank, game));
        if std::mem::replace(&mut self.goal, goal) != goal || has_changed {
            self.to_goal.spread(&game.maze, goal, u8::MAX, is_base);
        }
    }

    pub fn drive(&self, tank: &Tank2, game: &Tanks2) -> Buttons {
        let way = self.waypoint(tank, game) - tank.body.position;
        let degrees = (way.angle() - tank.hull).signed_turns() * 360;
        let held = [
            (Button::Left, degrees < fx(-3)),
            (Button::Right, degrees > fx(3)),
            (Button::Up, degrees.abs() < fx(40)),
        ];
        held.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }

    /// The nearest can if it must have fuel, or else a pickup that is worth the way to it.
    fn errand(&mut self, tank: &Tank2, game: &Tanks2, tuning: &Tuning2) -> Option<Cell> {
        let steps = |pickup: &&Pickup| i32::from(self.from_here.steps(Cell::at(pickup.position)));
        let pickups = game.pickups.values().iter();
        let pickups = pickups.filter(|it| it.supply != Supply::Fuel || !self.ignores_fuel);
        let can = pickups.clone().filter(|it| it.supply == Supply::Fuel).min_by_key(steps);
        // Corners and turns make a cell take about half as long again as it might.
        let driving_s = Fx::ratio(tank.fuel.into(), (DRIVING_BURN * TICKS_PER_SECOND).into());
        let range_steps = (driving_s * tank.top_speed(tuning) / CELL * 2 / 3).floor();
        let is_short = can.is_some_and(|can| range_steps < steps(&can) + RESERVE_STEPS);
        let needs_fuel = can.is_some() && (self.needs_fuel || is_short);
        let worth_steps = |supply| match supply {
            Supply::Fuel if tank.fuel_share(tuning) < Fx::lit("0.55") => 6,
            Supply::Repair => 7 * i32::from(tank.full_armour(tuning) - tank.armour),
            Supply::Life => 12,
            Supply::Fuel => -1,
            _ => 6,
        };
        let bargain = pickups.filter(|it| steps(it) < worth_steps(it.supply)).min_by_key(steps);
        let errand = if needs_fuel { can } else { bargain }.map(|it| Cell::at(it.position));
        self.needs_fuel = needs_fuel;
        errand
    }

    /// Partners share the bases out, while there are enough.
    fn base(&self, tank: &Tank2, game: &Tanks2) -> Option<Cell> {
        let bases = game.bases.values();
        let shares = game.tanks.len().min(bases.len()).max(1);
        let own = bases.iter().skip(usize::from(tank.player) % shares).step_by(shares);
        own.map(|base| base.cell).min_by_key(|&cell| self.from_here.steps(cell))
    }

    /// The furthest of the next few cells to which it can drive straight.
    fn waypoint(&self, tank: &Tank2, game: &Tanks2) -> Vec2 {
        let place = tank.body.position;
        let next = |&cell: &Cell| {
            let exits =
                game.maze.exits(cell).filter(|&it| Some(it) == self.goal || !game.is_base(it));
            exits.min_by_key(|&it| self.to_goal.steps(it)).filter(|_| Some(cell) != self.goal)
        };
        let here = Cell::at(place);
        let mut path = std::iter::successors(Some(here), next).skip(1).map(Cell::center);
        let first = path.next().unwrap_or(here.center());
        let body = Circle::new(place, Tank2::RADIUS * 3 / 4);
        let is_clear = |&goal: &Vec2| {
            game.maze.sweep(body, goal - place).is_none()
                && game.sweep_bases(body, goal - place).is_none()
        };
        let nearest =
            if game.maze.sweep(body, first - place).is_none() { first } else { here.center() };
        path.take(LOOKAHEAD - 1).take_while(is_clear).last().unwrap_or(nearest)
    }
}
