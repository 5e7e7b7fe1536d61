//! A bot that finds its way by best-first search over snapshots, with a player's buttons.
//!
//! A move is a fifth of a second of left, right or neither, with or without a jump. Two states count as
//! one if they are near in place and in velocity, so the search spreads out when the direct way fails.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};

use dacapo_sim::{Bot, Button, Buttons, Fx, Input, Run, Simulation, Vec2, fx};

use crate::rules1::hero::Hero;
use crate::rules1::state::{Orbit, Scene};

const MOVE_TICKS: usize = 12;
const STATES_MAX: usize = 40_000;
const PLACE_GRAIN: i32 = 70;
const VELOCITY_GRAIN: i32 = 60;
/// A move costs as much as being this much further from the portal, and a star makes up for this much.
const MOVE_COST: Fx = fx(12);
const STAR_WORTH: i32 = 120;
/// After a search that found nothing, it waits this long.
const REST_TICKS: u32 = 1800;

#[derive(Default)]
pub struct Navigator {
    plan: VecDeque<Input>,
    /// How the player will be when the plan's next input is due, unless another has taken the controls.
    expected: Option<Hero>,
    rests_until: u32,
    /// How the player was when the last search found nothing. It does not search from there again.
    stranded: Option<Hero>,
}

struct Node {
    /// Taken when it is expanded.
    run: Option<Simulation<Orbit>>,
    /// The node before, and the inputs from there.
    before: Option<(usize, Vec<Input>)>,
    moves: i32,
}

impl Bot<Orbit> for Navigator {
    fn play(&mut self, run: &Simulation<Orbit>, pending: &[Input]) -> Input {
        let mut ahead = run.clone();
        pending.iter().for_each(|&input| ahead.step(&[input]));
        match ahead.state().scenes.top() {
            Scene::Home { .. } if run.tick().0 % 90 == 89 => return Button::Start.into(),
            Scene::Play if !ahead.outcome().is_over() => {}
            _ => return Input::IDLE,
        }
        let hero = Some(ahead.state().attempt.hero);
        let is_on_course = self.expected == hero && !self.plan.is_empty();
        if !is_on_course && run.tick().0 >= self.rests_until && self.stranded != hero {
            self.plan = search(&ahead).unwrap_or_default();
            self.stranded = hero.filter(|_| self.plan.is_empty());
            self.rests_until = if self.plan.is_empty() { run.tick().0 + REST_TICKS } else { 0 };
        }
        let input = self.plan.pop_front().unwrap_or_default();
        ahead.step(&[input]);
        self.expected = Some(ahead.state().attempt.hero);
        input
    }

    fn has_given_up(&self) -> bool {
        self.stranded.is_some()
    }
}

fn search(start: &Simulation<Orbit>) -> Option<VecDeque<Input>> {
    let level = start.content().level(start.state().attempt.level);
    let mut nodes = vec![Node { run: Some(start.clone()), before: None, moves: 0 }];
    let mut open = BinaryHeap::from([Reverse((Fx::ZERO, 0))]);
    let mut seen = BTreeSet::new();
    while let Some(Reverse((_, index))) = open.pop().filter(|_| nodes.len() < STATES_MAX) {
        let from = nodes[index].run.take()?;
        let moves = nodes[index].moves + 1;
        let can_jump = from.state().attempt.hero.ground.is_some();
        for (way, jumps) in [false, true].into_iter().flat_map(|jumps| {
            [Some(Button::Right), Some(Button::Left), None].map(|way| (way, jumps))
        }) {
            let Some((run, inputs)) =
                (can_jump || !jumps).then(|| try_move(&from, way, jumps)).flatten()
            else {
                continue;
            };
            if run.feat().is_some() {
                return Some(path(&nodes, index, inputs));
            }
            let attempt = &run.state().attempt;
            let body = attempt.hero.body;
            if seen.insert([
                quantized(body.position, PLACE_GRAIN),
                quantized(body.velocity, VELOCITY_GRAIN),
            ]) {
                let distance =
                    level.portals.iter().map(|it| it.position.distance(body.position)).min()?;
                let cost =
                    distance + MOVE_COST * moves - fx(STAR_WORTH * attempt.stars_taken() as i32);
                open.push(Reverse((cost, nodes.len())));
                nodes.push(Node { run: Some(run), before: Some((index, inputs)), moves });
            }
        }
    }
    None
}

/// `None` if it is deadly. It ends early, with Enter, at a portal.
fn try_move(
    from: &Simulation<Orbit>,
    way: Option<Button>,
    jumps: bool,
) -> Option<(Simulation<Orbit>, Vec<Input>)> {
    let mut run = from.clone();
    let mut inputs = Vec::new();
    while inputs.len() < MOVE_TICKS && run.feat().is_none() {
        let attempt = &run.state().attempt;
        let enters = attempt.is_at_portal(run.content().level(attempt.level))
            && !run.held()[0].holds(Button::Start);
        let presses =
            [(jumps && inputs.is_empty()).then_some(Button::A), enters.then_some(Button::Start)];
        let input =
            way.into_iter().chain(presses.into_iter().flatten()).collect::<Buttons>().into();
        run.step(&[*inputs.push_mut(input)]);
        (run.state().deaths == from.state().deaths).then_some(())?;
    }
    Some((run, inputs))
}

fn path(nodes: &[Node], last: usize, ending: Vec<Input>) -> VecDeque<Input> {
    let steps = std::iter::successors(nodes[last].before.as_ref(), |(before, _)| {
        nodes[*before].before.as_ref()
    });
    let backward: Vec<_> = steps.map(|(_, inputs)| inputs).collect();
    backward.into_iter().rev().flatten().copied().chain(ending).collect()
}

fn quantized(vector: Vec2, size: i32) -> [i32; 2] {
    [vector.x, vector.y].map(|it| (it / size).round())
}
