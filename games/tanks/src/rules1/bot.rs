//! A bot that drives the shortest way to a base, and shoots what it sees on the way.
//!
//! It knows what a player does: the maze and the bases from the minimap, and whatever is in the
//! picture. It drives with the four keys, and aims with the pointer.

use dacapo_sim::collision::Segment;
use dacapo_sim::stock::Layers;
use dacapo_sim::{Angle, Bot, Button, Buttons, Fx, Input, Pointer, Run, Simulation, Vec2, fx};

use crate::layout::MIDDLE;
use crate::maze::Cell;
use crate::rules1::layers::{BASES, ENEMIES};
use crate::rules1::state::{Scene, Tanks};
use crate::rules1::tuning::Tuning;

/// All of this is in the picture.
const SIGHT: Fx = fx(355);
/// It stops to shoot at a base from this near.
const SIEGE: Fx = fx(290);
/// A little more than half of the hull's width.
const CLEARANCE: Fx = fx(24);

#[derive(Default)]
pub struct Commander {
    player: u8,
    /// To the nearest base, for this level with this many left.
    distances: Vec<u16>,
    planned_for: (u16, usize),
    last_place: Vec2,
    /// How long it has driven without getting anywhere; below 0, how long it has yet to back off.
    stuck_ticks: i32,
}

impl Bot<Tanks> for Commander {
    fn play(&mut self, run: &Simulation<Tanks>, _: &[Input]) -> Input {
        let game = run.state();
        match game.scenes.top() {
            Scene::Title if run.tick().0 % 40 == 39 => return Button::Start.into(),
            Scene::Battle { .. } => {}
            _ => return Input::IDLE,
        }
        let (tank, place) = (game.tank(self.player), game.position(self.player));
        let enemy = enemy_in_sight(game, place, run.content());
        let base = base_in_sight(game, place);
        let target = enemy.or(base);
        let mut buttons = if target.is_some() { Buttons::NONE } else { self.drive(game) };
        let way = target.map_or(tank.hull.direction(), |it| it - place);
        let is_aimed = (way.angle() - tank.aim()).signed_turns().abs() < Fx::ratio(1, 50);
        if (target.is_some() && is_aimed) || !tank.follows_pointer {
            buttons = buttons.with(Button::Click);
        }
        Input { buttons, pointer: Pointer::at(MIDDLE + way.with_length(fx(300))), ..Input::IDLE }
    }
}

impl Commander {
    pub fn new(player: u8) -> Self {
        Self { player, ..Self::default() }
    }

    fn drive(&mut self, game: &Tanks) -> Buttons {
        let place = game.position(self.player);
        let situation = (game.level, game.bases().count());
        if std::mem::replace(&mut self.planned_for, situation) != situation {
            // Partners share the bases out, while there are enough.
            let shares = game.tanks.len().min(situation.1).max(1);
            let own = game.bases().skip(usize::from(self.player) % shares).step_by(shares);
            self.distances = game.world.terrain.distances(own.map(Cell::at));
        }
        let is_stuck = std::mem::replace(&mut self.last_place, place).is_within(Fx::HALF, place);
        self.stuck_ticks = match self.stuck_ticks {
            90.. => -20,
            ticks if ticks < 0 || is_stuck => ticks + 1,
            _ => 0,
        };
        if self.stuck_ticks < 0 {
            return Buttons::NONE.with(Button::Down);
        }
        let degrees = ((self.waypoint(game) - place).angle() - game.tank(self.player).hull)
            .signed_turns()
            * 360;
        let held = [
            (Button::Left, degrees < fx(-3)),
            (Button::Right, degrees > fx(3)),
            (Button::Up, degrees.abs() < fx(30)),
        ];
        held.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }

    /// The furthest of the next few cells to which it can drive straight.
    fn waypoint(&self, game: &Tanks) -> Vec2 {
        let maze = &game.world.terrain;
        let place = game.position(self.player);
        let next = |&cell: &Cell| maze.exits(cell).min_by_key(|it| self.distances[it.index()]);
        let path = std::iter::successors(Some(Cell::at(place)), next).take(6).map(Cell::center);
        let is_clear = |goal: &Vec2| {
            let side = (*goal - place).perpendicular().with_length(CLEARANCE);
            let lanes = [-2, -1, 0, 1, 2].map(|lane| side * lane / 2);
            lanes.iter().all(|&lane| {
                game.world
                    .cast(Segment::new(place + lane / 2, *goal + lane), Layers::TERRAIN)
                    .is_none()
            })
        };
        let mut path = path.peekable();
        let here = path.next().unwrap_or(place);
        let first = path.peek().copied().filter(|_| here.is_within(fx(16), place));
        path.take_while(is_clear).last().or(first).unwrap_or(here)
    }
}

/// Where to shoot, to hit the nearest enemy that a shot can reach.
fn enemy_in_sight(game: &Tanks, place: Vec2, tuning: &Tuning) -> Option<Vec2> {
    let near =
        game.on(ENEMIES).map(|(_, body)| body).filter(|it| it.position.is_within(SIGHT, place));
    let ahead =
        near.map(|it| it.position + it.velocity * it.position.distance(place) / tuning.shot_speed);
    let reachable = ahead.filter(|&it| lanes(place, it).all(|(from, to)| game.has_sight(from, to)));
    reachable.min_by_key(|it| it.distance(place))
}

fn base_in_sight(game: &Tanks, place: Vec2) -> Option<Vec2> {
    let is_base = |(from, to)| {
        let first = game.world.cast(Segment::new(from, to), Layers::TERRAIN | BASES);
        first.is_some_and(|(entity, _)| entity.is_some())
    };
    game.bases().find(|&base| base.is_within(SIEGE, place) && lanes(place, base).all(is_base))
}

/// The two edges of a shot's path.
fn lanes(from: Vec2, to: Vec2) -> impl Iterator<Item = (Vec2, Vec2)> {
    let side = ((to - from).angle() + Angle::QUARTER).direction() * 6;
    [side, -side].into_iter().map(move |side| (from + side, to + side))
}
