//! Seeking in an hour's replay of 10,000 entities, with the index that `watch` fills and without.

use std::io::Cursor;
use std::time::Duration;

use dacapo_replay::{Driver, Idle, Playback, Recorder, SeekIndex, Verification};
use dacapo_sim::{AnyGame, Simulation, Tick};

use crate::crowd::{self, Crowd};
use crate::race::timed;

const GAMES: &[AnyGame] = &[AnyGame::of::<Crowd>()];
const HOUR: u32 = 216_000;
/// As much as `watch` allows.
const INDEX_BYTES: usize = 384 << 20;
/// It shares no factor with the spacing of states, so that the seeks fall all over it.
const STRIDE: usize = 4999;

pub fn report() {
    let file = record();
    let open = || Playback::open(Cursor::new(&file), GAMES).expect("it was just recorded");
    let index = SeekIndex::new(INDEX_BYTES);
    let mut verification = Verification::new(&file[..], GAMES).with_index(index.clone());
    let indexing = timed(|| while verification.work() {});

    println!("\nAn hour of 10,000 entities is indexed in {indexing:.1?}. Its longest seek takes");
    for (how, playback) in [("with", open().with_index(index)), ("without", open())] {
        let (steps, time) = longest_seek(playback);
        println!("{steps:>6} steps, {time:.0?}, {how} the index");
    }
}

fn record() -> Vec<u8> {
    let mut file = Vec::new();
    let mut run = Simulation::<Crowd>::default();
    let mut recorder = Recorder::new(&mut file, &run);
    for _ in 0..HOUR {
        let turn = Idle.turn(&run).ok().flatten().expect("idling never ends");
        recorder.step(&mut run, &turn).expect("the game does not crash");
    }
    recorder.finish().expect("memory can be written to");
    file
}

/// It goes backward, so that no seek can start from where the last one ended.
fn longest_seek(mut playback: Playback<Cursor<&Vec<u8>>>) -> (u64, Duration) {
    let seek = |tick| {
        let steps_before = crowd::STEPS.get();
        let time = timed(|| playback.seek(Tick(tick)).expect("the replay is sound"));
        assert_eq!((playback.run().tick(), playback.mismatch()), (Tick(tick), None));
        (crowd::STEPS.get() - steps_before, time)
    };
    (0..HOUR).step_by(STRIDE).rev().map(seek).max().expect("there are some seeks")
}
