//! `sim` and `replay` as plain libraries, with no window and no files: record, verify, seek, roll back.
//!
//!     cargo run --example headless

use std::error::Error;
use std::io::Cursor;

use dacapo_replay::{Bots, Driver, Playback, Recorder, Verdict, VerifyOptions, verify};
use dacapo_sim::{AnyGame, Button, Game, Run, Setup, Simulation, Snapshot, Tick};
use dacapo_tanks::{Tanks, Tuning};

fn main() -> Result<(), Box<dyn Error>> {
    let setup =
        Setup::new(&Tanks::ABOUT).with_seed(7).with_option(&Tanks::ABOUT, "density", "2")?;
    let mut run = Simulation::<Tanks>::new(Tuning::default(), setup)?;

    let mut file = Vec::new();
    let mut bots = Bots::new(&run).ok_or("there is no bot")?;
    let mut recorder = Recorder::new(&mut file, &run);
    while let Some(turn) = bots.turn(&run)?.filter(|_| run.tick() < Tick(1800)) {
        recorder.step(&mut run, &turn)?;
    }
    recorder.finish()?;
    println!("{} bases are left; the replay has {} bytes", run.state().bases().count(), file.len());

    let games = [AnyGame::of::<Tanks>()];
    assert_eq!(verify(&file[..], &games, &VerifyOptions::default()).verdict(), Verdict::Verified);

    let mut playback = Playback::open(Cursor::new(file), &games)?;
    playback.seek(Tick(900))?;
    println!("halfway, the score was {}", playback.run().outcome().score());

    let mut saved = Snapshot::new();
    run.save(&mut saved);
    run.step(&[Button::A.into()]);
    run.restore_own(&saved)?;
    assert_eq!(run.hash(), saved.hash());
    println!("rolled back to tick {}, hash {:016x}", run.tick(), run.hash());
    Ok(())
}
