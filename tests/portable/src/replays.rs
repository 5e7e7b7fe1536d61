//! The replays of `tests/replays`.

use std::fs::File;
use std::io;
use std::path::Path;

use dacapo_replay::{Bots, Driver, Recorder, Summary, VerifyOptions, verify};
use dacapo_sim::{AnyGame, Setup};

const GAMES: &[AnyGame] = &[
    dacapo_pulse::GAME,
    dacapo_tanks::GAME,
    dacapo_orbit::GAME,
    dacapo_airspace::GAME,
    dacapo_fountain::GAME,
    dacapo_tumble::GAME,
];
const RECORDED_TICKS: u32 = 700;

macro_rules! kept {
    ($($name:literal)*) => { &[$(($name, include_bytes!(concat!("../../replays/", $name, ".replay")))),*] };
}

const KEPT: &[(&str, &[u8])] = kept! {
    "pulse-won" "pulse-lost" "pulse-four" "pulse-edited" "pulse-truncated"
    "tanks-won" "tanks-lost" "tanks-two"
    "orbit-won" "orbit-home"
    "airspace-won" "airspace-lost"
    "fountain"
    "tumble-won" "tumble-lost"
    "pulse-2-won" "pulse-2-lost" "pulse-2-casual"
    "tanks-2-won" "tanks-2-lost"
    "orbit-2-won" "orbit-2-idle"
    "airspace-2-won" "airspace-2-lost"
    "fountain-2"
};

/// What verifying each one finds.
pub fn lines() -> Vec<String> {
    let line = |&(name, file): &(&str, &[u8])| {
        let report = verify(file, GAMES, &VerifyOptions::default());
        let Summary { tick, hash, outcome, .. } = report.verified.unwrap_or_default();
        let verdict = report.verdict().to_string();
        let edited = if report.edited { " edited" } else { "" };
        let status = outcome.status;
        let score = outcome.score();
        format!("{name:<16}{verdict:<10}{:>5} {hash:016x} {status} {score}{edited}", tick.0)
    };
    KEPT.iter().map(line).collect()
}

/// Bots play, as many as each game takes.
pub fn record(folder: &Path) -> io::Result<()> {
    for game in GAMES {
        let about = game.about();
        let setup = Setup::new(about).with_seed(7).with_players(about.players_max);
        let mut run = game.start(setup).map_err(io::Error::other)?;
        let file = File::create_new(folder.join(about.name).with_extension("replay"))?;
        let mut recorder = Recorder::new(file, &*run);
        let mut bots = Bots::new(&*run).expect("it has a bot");
        for _ in 0..RECORDED_TICKS {
            let turn = bots.turn(&*run).map_err(io::Error::other)?.unwrap_or_default();
            recorder.step(&mut *run, &turn).map_err(io::Error::other)?;
        }
        recorder.finish()?;
    }
    Ok(())
}
