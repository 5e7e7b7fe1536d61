//! A bot that points, holds and lets go as a person does, and takes a moment between shots.

use dacapo_sim::{Bot, Button, Buttons, Entity, Fx, Input, Pointer, Run, Simulation, Tick};

use crate::dots::{Dot, camera};
use crate::rules1::state::{Airspace, Task};
use crate::rules1::systems::HEIGHT_MAX;

const REST_TICKS: u32 = 20;
/// From letting go until the sphere is at its widest.
const FLIGHT_TICKS: i32 = 40;

#[derive(Default)]
pub struct Gunner {
    pointer: Pointer,
    holds_until: Tick,
    /// The missiles that it has shot at, and when each should be gone.
    claimed: Vec<(Entity, Tick)>,
}

impl Bot<Airspace> for Gunner {
    fn play(&mut self, run: &Simulation<Airspace>, pending: &[Input]) -> Input {
        self.claimed.retain(|claim| claim.1 > run.tick());
        if run.tick() >= self.holds_until + REST_TICKS {
            self.choose(run, pending.len() as i32);
        }
        let buttons = if run.tick() < self.holds_until {
            Buttons::NONE.with(Button::Click)
        } else {
            Buttons::NONE
        };
        Input { buttons, pointer: self.pointer, ..Input::IDLE }
    }
}

impl Gunner {
    /// Aims ahead of the lowest missile.
    fn choose(&mut self, run: &Simulation<Airspace>, late_ticks: i32) -> Option<()> {
        let game = run.state();
        let rise = Fx::ratio(run.content().rise_speed.into(), 60);
        game.lasers.values().iter().find(|laser| laser.task == Task::Idle)?;
        let open =
            game.missiles.iter().filter(|it| self.claimed.iter().all(|claim| claim.0 != it.0));
        let (entity, missile) = open.min_by_key(|it| game.position(it.0).y)?;

        let ahead =
            |hold: i32| game.position(entity) + missile.travel(late_ticks + hold + FLIGHT_TICKS);
        let hold = (1..=(HEIGHT_MAX / rise).floor()).find(|&hold| rise * hold >= ahead(hold).y)?;
        let point = camera().project(Dot::nearest(ahead(hold)).position())?.point;
        self.pointer = Pointer { x: point.x.round() as i16, y: point.y.round() as i16 };
        self.holds_until = run.tick() + hold as u32;
        self.claimed.push((entity, self.holds_until + 2 * FLIGHT_TICKS as u32));
        Some(())
    }
}
