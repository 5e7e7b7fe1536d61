//! A Dacapo game that Bevy draws. Push the ball with the arrows, and leave with Escape. The run is then
//! verified, and written to the file that you name, if you name one.
//!
//!     cargo run -p dacapo-bevy --features example --example bumpers -- a.replay

mod game;
mod scene;

use std::error::Error;

use bevy::prelude::*;
use dacapo_bevy::{AdvanceRunner, DacapoPlugin, LocalInputs, Runner};
use dacapo_replay::{MemoryFile, VerifyOptions, verify};
use dacapo_sim::{AnyGame, Button, Buttons, Simulation};
use game::{Bump, Bumpers};
use scene::{light_bumpers, move_ball, show_score, spawn};

const KEYS: [(KeyCode, Button); 4] = [
    (KeyCode::ArrowUp, Button::Up),
    (KeyCode::ArrowDown, Button::Down),
    (KeyCode::ArrowLeft, Button::Left),
    (KeyCode::ArrowRight, Button::Right),
];

fn main() -> Result<(), Box<dyn Error>> {
    let replay = MemoryFile::new();
    let runner = Runner::new(Simulation::default())
        .with_events(|game: &Bumpers| game.bumps.read().to_vec())
        .record_to(replay.clone());
    let window = Window { title: "bumpers".into(), resolution: (800, 560).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(DacapoPlugin::<Bumpers, Bump>::default())
        .insert_non_send(runner)
        .add_systems(Startup, spawn)
        .add_systems(Update, read_keys.before(AdvanceRunner))
        .add_systems(Update, (move_ball, light_bumpers, show_score).after(AdvanceRunner))
        .run();

    let bytes = replay.to_vec();
    let report = verify(&bytes[..], &[AnyGame::of::<Bumpers>()], &VerifyOptions::default());
    let end = report.verified.unwrap_or_default();
    println!("{} at tick {}, with a score of {}", report.verdict(), end.tick, end.outcome.score());
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, bytes)?;
    }
    Ok(())
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    mut inputs: ResMut<LocalInputs>,
    mut exit: MessageWriter<AppExit>,
) {
    let down = KEYS.into_iter().filter(|&(key, _)| keys.pressed(key) || keys.just_pressed(key));
    inputs.0[0] = down.map(|(_, button)| button).collect::<Buttons>().into();
    if keys.just_pressed(KeyCode::Escape) {
        exit.write(AppExit::Success);
    }
}
