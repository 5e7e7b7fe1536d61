//! The shipped games, as their bots play them.

use std::time::Duration;

use dacapo_replay::{Bots, Driver, Recorder};
use dacapo_sim::{AnyGame, Inputs, Run, Setup, Snapshot};

use crate::painter::GAMES;
use crate::race::{Times, timed};

pub const TEN_MINUTES: usize = 36_000;
const ROLLBACK_TICKS: usize = 8;

/// One recorded run.
pub struct Take {
    start: Box<dyn Run>,
    inputs: Vec<Inputs>,
    pub file: Vec<u8>,
    pub hash: u64,
}

/// With default options. When a run ends, the next seed's begins, until there are this many ticks.
pub fn record(game: &AnyGame, mut ticks: usize) -> Vec<Take> {
    let mut takes = Vec::new();
    while ticks > 0 {
        let start = game
            .start(Setup::new(game.about()).with_seed(takes.len() as u64))
            .expect("the defaults are valid");
        let mut take = Take { start, inputs: Vec::new(), file: Vec::new(), hash: 0 };
        let mut run = take.start();
        let mut bots = Bots::new(&*run).expect("it has a bot");
        let mut recorder = Recorder::new(&mut take.file, &*run);
        while ticks > 0 && !run.outcome().is_over() {
            let turn = bots.turn(&*run).ok().flatten().expect("a bot always plays");
            recorder.step(&mut *run, &turn).expect("the game does not crash");
            take.inputs.push(turn.inputs);
            ticks -= 1;
        }
        drop(recorder);
        takes.push(Take { hash: run.hash(), ..take });
    }
    takes
}

pub fn report() {
    println!("\nTen minutes of    ticks a second   99% rollback of 8   replay an hour");
    for game in GAMES {
        let takes = record(game, TEN_MINUTES);
        let stepping = Times::new(
            (0..3).map(|_| timed(|| takes.iter().for_each(|take| drop(take.step())))).collect(),
        );
        let rate = TEN_MINUTES as f64 / stepping.percentile(50).as_secs_f64();
        let rollback = Times::new(takes.iter().flat_map(Take::rollbacks).collect()).percentile(99);
        let megabytes = 6.0 * takes.iter().map(|take| take.file.len()).sum::<usize>() as f64 / 1e6;
        println!("{:<15}{rate:>17.0}{rollback:>20.0?}{megabytes:>14.1} MB", game.about().name);
    }
}

impl Take {
    /// Plays it with no hashing, no checks and no file.
    pub fn step(&self) -> Box<dyn Run> {
        let mut run = self.start();
        self.inputs.iter().for_each(|inputs| run.step(inputs));
        run
    }

    pub fn start(&self) -> Box<dyn Run> {
        self.start.restart(self.start.setup().clone()).expect("it has started before")
    }

    /// Plays it, and gives the run to `sample` with the inputs of one tick in so many, to be stepped there.
    pub fn sample<T>(
        &self,
        ticks: usize,
        mut sample: impl FnMut(&mut dyn Run, &Inputs) -> T,
    ) -> Vec<T> {
        let mut run = self.start();
        let chunk = |inputs: &[Inputs]| {
            let (last, earlier) = inputs.split_last().expect("no chunk is empty");
            earlier.iter().for_each(|inputs| run.step(inputs));
            sample(&mut *run, last)
        };
        self.inputs.chunks(ticks).map(chunk).collect()
    }

    /// A restore, and then a step, a save and a hash for each tick.
    fn rollbacks(&self) -> Vec<Duration> {
        let mut run = self.start();
        let mut state = Snapshot::new();
        run.save(&mut state);
        let rollback = |inputs: &[Inputs]| {
            timed(|| {
                run.restore_own(&state).expect("it was saved");
                for inputs in inputs {
                    run.step(inputs);
                    run.save(&mut state);
                    std::hint::black_box(state.hash());
                }
            })
        };
        self.inputs.chunks(ROLLBACK_TICKS).map(rollback).collect()
    }
}
