//! The `dacapo` program: every command, for the games that ship with it.

use std::process::ExitCode;

use dacapo::{AnyGame, Program};

const GAMES: &[AnyGame] = &[
    AnyGame::of::<dacapo_pulse::Pulse2>(),
    AnyGame::of::<dacapo_tanks::Tanks2>(),
    AnyGame::of::<dacapo_orbit::Orbit2>(),
    AnyGame::of::<dacapo_airspace::Airspace2>(),
    AnyGame::of::<dacapo_fountain::Fountain>(),
    AnyGame::of::<dacapo_tumble::Tumble>(),
];

fn main() -> ExitCode {
    Program::new("dacapo", GAMES).main()
}
