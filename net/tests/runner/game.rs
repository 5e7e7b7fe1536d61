//! A race in which each press of A is a shout, unless the other player is holding B.

use std::time::Duration;

use dacapo_sim::prelude::*;
use dacapo_sim::sound::Wave;

pub const GOAL: i32 = 2000;

#[derive(State, Default)]
pub struct Race {
    pub places: [Fx; 2],
    pub shouts: Events<Shout>,
    count: u32,
}

/// Who has shouted.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shout(pub u8);

fn run(race: &mut Race, step: &mut Step<Race>) {
    for player in 0..2 {
        race.places[usize::from(player)] += step.input(player).direction().x;
        assert!(!step.input(player).holds(Button::Y), "Y is forbidden");
        if step.pressed(player, Button::A) && !step.input(1 - player).holds(Button::B) {
            race.count += 1;
            race.shouts.send(Shout(player));
            step.cue(Cue::new(Wave::Sine, 60, Seconds::millis(50)));
        }
    }
}

impl Game for Race {
    const ABOUT: About = About::new("race", 100, 100).players(2);
    type Content = ();

    fn start(_: &(), _: &Setup) -> Self {
        Self::default()
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![run]
    }

    fn draw(&self, _: &(), _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        let is_won = self.places.contains(&fx(GOAL));
        Outcome::new(if is_won { Status::Won } else { Status::Playing }, [self.count.into()])
    }
}

pub fn shouts(race: &Race) -> Vec<Shout> {
    race.shouts.read().to_vec()
}

/// The time of a frame at some frame rate, a little after it fell due.
pub fn frame(index: u32, per_second: u32) -> Duration {
    Duration::from_secs(index.into()) / per_second + Duration::from_micros(index.min(1).into())
}
