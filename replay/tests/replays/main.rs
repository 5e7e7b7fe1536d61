//! Recording, verifying, seeking and diagnosing, on a small game of its own.

mod actions;
mod damage;
mod diagnosis;
mod earlier;
mod forgery;
mod large;
mod logs;
mod recording;
mod rules;
mod seeking;
mod spec;
mod walk;

use dacapo_replay::{Driver, RandomInput, Recorder, Report, Verification, VerifyOptions, verify};
use dacapo_sim::{AnyGame, Game, Run, Setup};
use proptest::test_runner::{Config, RngSeed};
use walk::Walk;

const GAMES: &[AnyGame] = &[AnyGame::of::<Walk>()];

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn start(seed: u64, options: &[(&str, &str)]) -> Box<dyn Run> {
    let set = |setup: Setup, &(name, value)| setup.with_option(&Walk::ABOUT, name, value).unwrap();
    GAMES[0].start(options.iter().fold(Setup::new(&Walk::ABOUT).with_seed(seed), set)).unwrap()
}

/// A replay of up to `ticks` of a driver's turns. A crash ends it.
fn record_with(run: &mut dyn Run, driver: &mut dyn Driver, ticks: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file, run);
    for _ in 0..ticks {
        let Some(turn) = driver.turn(run).unwrap() else { break };
        if recorder.step(run, &turn).is_err() {
            break;
        }
    }
    recorder.finish().unwrap();
    file
}

/// A replay of random input.
fn record(seed: u64, ticks: u32) -> Vec<u8> {
    record_with(&mut *start(seed, &[]), &mut RandomInput::new(seed), ticks)
}

/// Verifies on one thread, on three and in slices, which must all agree.
fn check(file: &[u8]) -> Report {
    let mut options = VerifyOptions::default();
    let alone = verify(file, GAMES, &options);
    options.jobs = 3;
    assert_eq!(verify(file, GAMES, &options), alone);
    let mut sliced = Verification::new(file, GAMES);
    while sliced.work() {}
    assert_eq!(sliced.monitor().report(), alone);
    alone
}
