//! The plugin in an app with no window, whose time the test decides.

#[path = "../examples/bumpers/game.rs"]
mod game;

use std::io::Cursor;
use std::time::Duration;

use bevy_app::App;
use bevy_ecs::message::Messages;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use dacapo_bevy::{DacapoPlugin, Failed, Happened, LocalInputs, Runner};
use dacapo_replay::{MemoryFile, Verdict, VerifyOptions, verify};
use dacapo_sim::{AnyGame, Button, Simulation, Tick};
use game::{Bump, Bumpers};

type Game = Runner<Bumpers, Bump>;

fn app(frame: Duration) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, DacapoPlugin::<Bumpers, Bump>::default()));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    app
}

fn begin(app: &mut App, runner: Runner<Bumpers>) {
    app.insert_non_send(runner.with_events(|game| game.bumps.read().to_vec()));
}

/// The bumps of some frames, with their ticks.
fn bumps(app: &mut App, frames: u32) -> Vec<(Tick, Bump)> {
    let mut all = Vec::new();
    for _ in 0..frames {
        app.update();
        let mut messages = app.world_mut().resource_mut::<Messages<Happened<Bump>>>();
        all.extend(messages.drain().map(|Happened(event)| (event.tick, event.what)));
    }
    all
}

#[test]
fn a_run_at_one_frame_rate_verifies_and_gives_the_same_events_when_replayed_at_another() {
    let mut live = app(Duration::from_millis(7));
    let file = MemoryFile::new();
    assert_eq!(bumps(&mut live, 10), []);
    begin(&mut live, Runner::new(Simulation::default()).record_to(file.clone()));
    live.insert_resource(LocalInputs([Button::Up.into(); 4]));
    let played = bumps(&mut live, 1430);
    let score = live.world_mut().remove_non_send::<Game>().unwrap().state().score;
    assert!(played.len() > 3 && score == 10 * played.len() as u64);

    let report = verify(&file.to_vec()[..], &[AnyGame::of::<Bumpers>()], &VerifyOptions::default());
    assert_eq!((report.verdict(), report.verified.unwrap().tick), (Verdict::Verified, Tick(600)));

    let mut watched = app(Duration::from_millis(50));
    begin(&mut watched, Runner::replay(Cursor::new(file.to_vec())).unwrap());
    assert_eq!(bumps(&mut watched, 300), played);
}

#[test]
fn a_damaged_replay_is_one_message() {
    let mut live = app(Duration::from_millis(50));
    let file = MemoryFile::new();
    begin(&mut live, Runner::new(Simulation::default()).record_to(file.clone()));
    bumps(&mut live, 100);
    drop(live);
    let mut bytes = file.to_vec();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;

    let mut watched = app(Duration::from_millis(50));
    begin(&mut watched, Runner::replay(Cursor::new(bytes)).unwrap());
    let failures = (0..200).map(|_| {
        watched.update();
        watched.world_mut().resource_mut::<Messages<Failed>>().drain().count()
    });
    assert_eq!(failures.sum::<usize>(), 1);
}
