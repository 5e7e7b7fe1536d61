//! The `dacapo` program: every command, for the games that ship with it.

use std::process::ExitCode;

use dacapo::Program;

fn main() -> ExitCode {
    // In a constant, this list would have each game compiled once more.
    let games = vec![
        dacapo_pulse::GAME,
        dacapo_tanks::GAME,
        dacapo_orbit::GAME,
        dacapo_airspace::GAME,
        dacapo_fountain::GAME,
        dacapo_tumble::GAME,
    ];
    Program::new("dacapo", games.leak()).main()
}
