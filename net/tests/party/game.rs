//! A walk for up to four, which counts the ticks in which each seat was not idle.

use std::cell::Cell;

use dacapo_sim::prelude::*;
use dacapo_sim::{GameOption, OptionKind};

pub const AIM: Action = Action::stick("aim");
pub const STRIDE: GameOption =
    GameOption::new("stride", OptionKind::Whole(1, 9), "1", "how far a step goes");

thread_local! {
    /// While it is set, the game computes something that no other machine does.
    pub static IS_HAUNTED: Cell<bool> = const { Cell::new(false) };
}

#[derive(State, Default)]
pub struct Walk {
    pub places: [Vec2; 4],
    pub busy_ticks: [u32; 4],
    pub steps: Events<u8>,
}

/// It is large, and does not pack, so that it takes many packets.
#[derive(State, Clone, Debug)]
pub struct Ground(pub Vec<u32>);

impl Default for Ground {
    fn default() -> Self {
        let mut rng = Rng::new(1);
        Self((0..20_000).map(|_| rng.below(u32::MAX)).collect())
    }
}

fn walk(walk: &mut Walk, step: &mut Step<Walk>) {
    for player in 0..step.setup.players() {
        let input = step.input(player);
        let seat = usize::from(player);
        assert!(!input.holds(Button::Y), "Y is forbidden");
        walk.places[seat] +=
            input.direction() * step.setup.number(&STRIDE) + step.action(player, &AIM).direction();
        walk.places[seat].x += fx(IS_HAUNTED.get().into());
        walk.busy_ticks[seat] += u32::from(input != Input::IDLE);
        if step.pressed(player, Button::A) {
            walk.steps.send(player);
        }
    }
}

impl Game for Walk {
    const ABOUT: About = About::new("walk", 100, 100).players(4).actions(&[AIM]).options(&[STRIDE]);
    type Content = Ground;

    fn start(ground: &Ground, setup: &Setup) -> Self {
        let first = ground.0[setup.seed() as usize % ground.0.len()];
        Self { places: [vec2((first % 1000) as i32, 0); 4], ..Self::default() }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![walk]
    }

    fn draw(&self, _: &Ground, _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}
