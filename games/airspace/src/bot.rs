//! A bot that points, holds and lets go as a person does, and takes a moment between shots.

use dacapo_sim::space::Vec3;
use dacapo_sim::{Bot, Button, Buttons, Entity, Fx, Input, Pointer, Run, Simulation, Tick, fx};

use crate::dots::Dot;
use crate::flyer::Flyer;
use crate::forecast::{TURN_TICKS, would_catch};
use crate::state::{Airspace2, Phase};
use crate::systems::aim::{HEIGHT_MAX, HEIGHT_MIN};

const REST_TICKS: u32 = 20;
/// From letting go until the sphere is wide.
const FLIGHT_TICKS: i32 = TURN_TICKS + 8;
/// From letting go until a flyer that is still there counts as missed.
const PATIENCE_TICKS: u32 = 45;
/// After a wave, it turns the camera for this long.
const LOOK_TICKS: u16 = 20;
/// It leaves bombers and crates alone while a threat is this near.
const PRESSING_SECONDS: Fx = fx(4);

#[derive(Default)]
pub struct Gunner {
    pointer: Pointer,
    holds_until: Tick,
    /// The flyers that it has shot at, and when each should be gone.
    claimed: Vec<(Entity, Tick)>,
}

/// A shot that it could take.
struct Plan {
    dot: Dot,
    hold_ticks: i32,
    catches: Vec<Entity>,
}

impl Bot<Airspace2> for Gunner {
    fn play(&mut self, run: &Simulation<Airspace2>, pending: &[Input]) -> Input {
        let game = run.state();
        self.claimed.retain(|claim| claim.1 > run.tick());
        if run.tick() >= self.holds_until + REST_TICKS {
            self.choose(run, pending.len() as i32);
        }
        let buttons = match game.phase {
            Phase::Tally { .. } if game.phase_ticks < LOOK_TICKS => Buttons::NONE.with(Button::R),
            _ if run.tick() < self.holds_until => Buttons::NONE.with(Button::Click),
            _ => Buttons::NONE,
        };
        Input { buttons, pointer: self.pointer, ..Input::IDLE }
    }
}

impl Gunner {
    /// It spends no shot on a missile that will hit nothing.
    fn choose(&mut self, run: &Simulation<Airspace2>, late_ticks: i32) -> Option<()> {
        let game = run.state();
        game.lasers.iter().find(|laser| laser.shots > 0)?;
        let threats = game.threats();
        let (pressing, distant) =
            threats.split_at(threats.partition_point(|it| it.seconds < PRESSING_SECONDS));
        let others = game.flyers.iter().filter(|(_, it)| !it.is_missile()).map(|it| it.0);
        let wanted = pressing.iter().map(|it| it.flyer).chain(others);
        let plan = wanted
            .chain(distant.iter().map(|it| it.flyer))
            .filter(|&flyer| self.claimed.iter().all(|claim| claim.0 != flyer))
            .find_map(|flyer| best_plan(run, flyer, late_ticks))?;

        self.pointer = Pointer::at(game.camera().project(plan.dot.position())?.point);
        self.holds_until = run.tick() + plan.hold_ticks as u32;
        let gone = self.holds_until + PATIENCE_TICKS + late_ticks as u32;
        self.claimed.extend(plan.catches.into_iter().map(|flyer| (flyer, gone)));
        Some(())
    }
}

/// It aims at a flyer, or halfway to another if that catches more.
fn best_plan(run: &Simulation<Airspace2>, prey: Entity, late_ticks: i32) -> Option<Plan> {
    let flyers = &run.state().flyers;
    let own = flyers[prey];
    let near = flyers.values().iter().filter(|it| it.position.is_within(fx(170), own.position));
    let between = |other: &Flyer| {
        plan(run, late_ticks, |ticks| own.ahead(ticks).lerp(other.ahead(ticks), Fx::HALF))
    };
    let plans = near.take(8).chain([&own]).filter_map(between);
    plans.filter(|it| it.catches.contains(&prey)).max_by_key(|it| it.catches.len())
}

/// The shot that meets a point, given where that will be after any number of ticks.
fn plan(run: &Simulation<Airspace2>, late_ticks: i32, path: impl Fn(i32) -> Vec3) -> Option<Plan> {
    let rise = fx(run.content().base.rise_speed) / 60;
    let meeting = |hold_ticks| path(late_ticks + hold_ticks + FLIGHT_TICKS);
    let is_high_enough =
        |&hold_ticks: &i32| rise * hold_ticks >= meeting(hold_ticks).y.max(HEIGHT_MIN);
    let hold_ticks = (1..=(HEIGHT_MAX / rise).floor()).find(is_high_enough)?;
    let dot = Dot::nearest(meeting(hold_ticks));
    let goal = dot.position().at_height(rise * hold_ticks);
    let is_caught = |(_, flyer): &(Entity, &Flyer)| {
        let then = Flyer { position: flyer.ahead(late_ticks + hold_ticks), ..**flyer };
        would_catch(goal, &then, run.content())
    };
    let catches = run.state().flyers.iter().filter(is_caught).map(|it| it.0).collect();
    Some(Plan { dot, hold_ticks, catches })
}
