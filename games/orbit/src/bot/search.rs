//! Best-first search for a way to the portal.
//!
//! A move is a moment of left, right or neither, with or without a press of jump. In flight it goes on
//! until there is a choice to make. Two states count as one if they are near in place, velocity and
//! time, so the search spreads out when the direct way fails.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};

use dacapo_sim::{Button, Buttons, Circle, Fx, Input, Vec2, fx};

use crate::attempt::{Attempt, Fate};
use crate::content::Galaxy;
use crate::course::{Course, Features, Perch};
use crate::hero::Footing;
use crate::systems::level;
use crate::systems::turn::{Controls, Turn};
use crate::things::Thing;

const MOVE_TICKS: usize = 9;
const FLIGHT_TICKS_MAX: usize = 600;
/// It gives up after imagining this many ticks, or keeping this many states.
const TICKS_MAX: usize = 1_000_000;
const STATES_MAX: usize = 40_000;
const PLACE_GRAIN: i32 = 80;
const VELOCITY_GRAIN: i32 = 200;
const TIME_GRAIN_TICKS: u32 = 36;
/// Time tells states apart only this near to something that changes with it.
const TIMED_REACH: Fx = fx(1000);
/// Each of these counts for as much as being so much further from the goal.
const TICK_COST: Fx = Fx::lit("1.5");
const LOCK_COST: i32 = 20_000;
const STAR_WORTH: i32 = 50;

pub enum Progress {
    Thinking,
    Found(VecDeque<Input>),
    Failed,
}

pub struct Search {
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<(Fx, usize)>>,
    seen: BTreeSet<Likeness>,
    /// Where waiting can change anything.
    timed_areas: Vec<Circle>,
    spent_ticks: usize,
}

/// Place and velocity, footing, locks left, and time.
type Likeness = ([[i32; 2]; 2], Footing, usize, u32);

struct Node {
    /// Taken when it is expanded.
    attempt: Option<Box<Attempt>>,
    /// The node before, and the move from there.
    before: Option<(usize, Move)>,
}

#[derive(Clone, Copy)]
struct Move {
    way: Option<Button>,
    presses: bool,
    ticks: usize,
}

impl Search {
    pub fn new(start: &Attempt, galaxy: &Galaxy) -> Self {
        let course = galaxy.course(start.level);
        let first = (!course.level.portals.is_empty()).then_some(Reverse((Fx::ZERO, 0)));
        Self {
            nodes: vec![Node { attempt: Some(Box::new(start.clone())), before: None }],
            open: first.into_iter().collect(),
            seen: BTreeSet::new(),
            timed_areas: timed_areas(course),
            spent_ticks: 0,
        }
    }

    /// Imagines about so many more ticks.
    pub fn carry_on(&mut self, galaxy: &Galaxy, ticks: usize) -> Progress {
        let pause = self.spent_ticks.saturating_add(ticks);
        while self.spent_ticks < pause {
            let has_room = self.spent_ticks < TICKS_MAX && self.nodes.len() < STATES_MAX;
            let Some(Reverse((_, index))) = self.open.pop().filter(|_| has_room) else {
                return Progress::Failed;
            };
            if let Some(plan) = self.expand(index, galaxy) {
                return Progress::Found(plan);
            }
        }
        Progress::Thinking
    }

    fn expand(&mut self, index: usize, galaxy: &Galaxy) -> Option<VecDeque<Input>> {
        let from = self.nodes[index].attempt.take()?;
        let course = galaxy.course(from.level);
        for mut step in choices(&from, galaxy) {
            let mut attempt = from.clone();
            step.make(&mut attempt, galaxy);
            self.spent_ticks += step.ticks;
            if attempt.fate == Some(Fate::Through) {
                return Some(self.path(index, step));
            }
            if attempt.fate.is_none() && self.seen.insert(self.likeness(&attempt, course)) {
                self.open.push(Reverse((cost(&attempt, course), self.nodes.len())));
                self.nodes.push(Node { attempt: Some(attempt), before: Some((index, step)) });
            }
        }
        None
    }

    fn likeness(&self, attempt: &Attempt, course: &Course) -> Likeness {
        let rounded =
            |vector: Vec2, grain: i32| [vector.x, vector.y].map(|it| (it / grain).round());
        let hero = &attempt.hero;
        let motion =
            [rounded(hero.body.position, PLACE_GRAIN), rounded(hero.body.velocity, VELOCITY_GRAIN)];
        let is_timed =
            self.timed_areas.iter().any(|it| it.center.is_within(it.radius, hero.body.position));
        let time = match hero.footing {
            // Nothing but the aim changes while the player sits in a flower.
            Footing::Flower(_) => attempt.ticks / MOVE_TICKS as u32,
            _ if is_timed => attempt.ticks / TIME_GRAIN_TICKS,
            _ => 0,
        };
        (motion, hero.footing, attempt.locks(course), time)
    }

    fn path(&self, last: usize, ending: Move) -> VecDeque<Input> {
        let steps =
            std::iter::successors(Some((last, ending)), |&(index, _)| self.nodes[index].before);
        let backward: Vec<_> = steps.map(|(_, step)| step).collect();
        backward
            .iter()
            .rev()
            .flat_map(|step| (0..step.ticks).map(|tick| step.input(tick)))
            .collect()
    }
}

impl Move {
    fn input(&self, tick: usize) -> Input {
        let press = (self.presses && tick == 0).then_some(Button::A);
        self.way.into_iter().chain(press).collect::<Buttons>().into()
    }

    /// Plays it until there is another choice to make, and notes how long that took.
    fn make(&mut self, attempt: &mut Attempt, galaxy: &Galaxy) {
        let course = galaxy.course(attempt.level);
        // One who has just landed or sat down takes a moment, as a person would.
        let has_choice = |it: &Attempt| match it.hero.footing {
            Footing::Air => it.dive_target(course, &galaxy.tuning).is_some(),
            Footing::Dive(_) => false,
            _ => usize::from(it.hero.footing_ticks) >= MOVE_TICKS,
        };
        while attempt.fate.is_none()
            && self.ticks < FLIGHT_TICKS_MAX
            && (self.ticks < MOVE_TICKS || !has_choice(attempt))
        {
            apply(attempt, self.input(self.ticks), galaxy);
            self.ticks += 1;
        }
    }
}

/// One tick of the level. The bot never holds jump for two ticks, so holding it is pressing it.
pub fn apply(attempt: &mut Attempt, input: Input, galaxy: &Galaxy) {
    let mut turn = Turn {
        course: galaxy.course(attempt.level),
        tuning: &galaxy.tuning,
        controls: Controls::new(input, |button| input.holds(button)),
        play: &mut |_| (),
    };
    level::advance(attempt, &mut turn);
}

fn choices(attempt: &Attempt, galaxy: &Galaxy) -> Vec<Move> {
    let hero = &attempt.hero;
    let all = [Some(Button::Right), Some(Button::Left), None];
    let held = [match hero.lean.signum() {
        0 => None,
        1 => Some(Button::Right),
        _ => Some(Button::Left),
    }];
    let can_steer = hero.steered_ticks < galaxy.tuning.steering_ticks;
    let is_fresh = usize::from(hero.footing_ticks) < MOVE_TICKS;
    let (waiting, pressing): (&[_], &[_]) = match hero.footing {
        Footing::Flower(_) => (&[None], &[None]),
        Footing::Ground(_) => (&all, &held),
        _ if can_steer && is_fresh => (&all, &all),
        _ => (&held, &all),
    };
    let moves = |ways: &[Option<Button>], presses| {
        ways.iter().map(|&way| Move { way, presses, ticks: 0 }).collect::<Vec<_>>()
    };
    [moves(waiting, false), moves(pressing, true)].concat()
}

/// A shard counts only when all before it have been taken, since there may be no way back for them.
fn cost(attempt: &Attempt, course: &Course) -> Fx {
    let distance =
        attempt.goal(course).map_or(Fx::ZERO, |it| it.distance(attempt.hero.body.position));
    let early =
        attempt.next_shard().map_or(0, |next| attempt.shards[next..].iter().flatten().count());
    let locks = (attempt.locks(course) + early) as i32;
    let tally = LOCK_COST * locks - STAR_WORTH * attempt.stars_taken() as i32;
    distance + fx(tally) + attempt.seconds() * 60 * TICK_COST
}

/// The surroundings of each planet on which something comes and goes.
fn timed_areas(course: &Course) -> Vec<Circle> {
    let Features { habits, beams, beetles, thorns, shards, .. } = &course.features;
    let planets = (0..).zip(course.level.planets.iter().zip(habits));
    let timed = planets.filter(|&(index, (_, habits))| {
        let is_on = |perch: &Perch| perch.planet == index;
        let is_laden = shards.iter().any(is_on) || thorns.iter().any(|it| is_on(&it.perch));
        habits.rail != Vec2::ZERO
            || habits.flare_s.is_some()
            || (habits.spin_turns != Fx::ZERO && is_laden)
            || beams.iter().any(|it| is_on(&it.tip))
            || beetles.iter().any(|it| is_on(&it.perch))
    });
    let area = |thing: &Thing, rail: Vec2| {
        Circle::new(thing.position, thing.radius + rail.x.max(rail.y) + TIMED_REACH)
    };
    timed.map(|(_, ((planet, _), habits))| area(&planet.thing, habits.rail)).collect()
}
