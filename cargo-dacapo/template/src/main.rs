//! A hedgehog gathers apples before the time is up.

// A release build on Windows opens no terminal beside its window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod assets;
mod game;

use std::process::ExitCode;

use dacapo::shell::PlayRequest;
use dacapo::{AnyGame, Program};
use game::Orchard;

fn main() -> ExitCode {
    Program::of::<Orchard>()
        .start_with(PlayRequest::new(AnyGame::of::<Orchard>()))
        .icon(assets::ICON)
        .main()
}

/// Random play must give the same states twice, also after a save and a restore.
#[test]
fn the_game_is_deterministic() {
    dacapo::replay::assert_deterministic::<Orchard>(5000);
}
