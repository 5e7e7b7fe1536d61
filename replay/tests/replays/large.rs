//! A state that is too large for a keyframe every ten seconds, or for a save after each system.

use std::cell::Cell;
use std::io::Cursor;

use dacapo_replay::{Divergence, Idle, Journal, Playback, SeekIndex, Verification};
use dacapo_sim::*;

use crate::record_with;

const GAMES: &[AnyGame] = &[AnyGame::of::<Field>()];
const TICKS: u32 = 6000;

thread_local! {
    static STEPS: Cell<u32> = const { Cell::new(0) };
    /// What `grow` adds. It is outside of the state, as no game may have it.
    static GROWTH: Cell<u32> = const { Cell::new(1) };
}

#[derive(State)]
struct Field {
    days: u32,
    stalks: Vec<u32>,
    harvest: u32,
}

fn dawn(field: &mut Field, _: &mut Step<Field>) {
    STEPS.set(STEPS.get() + 1);
    field.days += 1;
}

fn grow(field: &mut Field, _: &mut Step<Field>) {
    field.stalks[field.days as usize] += GROWTH.get();
}

fn reap(field: &mut Field, _: &mut Step<Field>) {
    field.harvest += 1;
}

impl Game for Field {
    const ABOUT: About = About::new("field", 100, 100);
    type Content = ();

    fn start(_: &(), _: &Setup) -> Self {
        Self { days: 0, stalks: vec![0; 25_000], harvest: 0 }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![dawn, grow, reap]
    }

    fn draw(&self, _: &(), _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}

/// The most steps of some seeks, once the replay has been verified into an index of this size.
fn longest_seek(index_bytes: usize) -> u32 {
    let file = record_with(&mut Simulation::<Field>::default(), &mut Idle, TICKS);
    let index = SeekIndex::new(index_bytes);
    let mut playback = Playback::open(Cursor::new(&file), GAMES).unwrap().with_index(index.clone());
    let mut verification = Verification::new(&file[..], GAMES).with_index(index);
    while verification.work() {}
    let steps = (0..TICKS).step_by(379).rev().map(|tick| {
        STEPS.set(0);
        playback.seek(Tick(tick)).unwrap();
        assert_eq!((playback.run().tick(), playback.mismatch()), (Tick(tick), None));
        STEPS.get()
    });
    steps.max().unwrap()
}

#[test]
#[ignore = "slow"]
fn an_index_shortens_a_seek_as_far_as_its_memory_allows() {
    let [none, small, ample] = [0, 2500, 1 << 20].map(longest_seek);
    assert!(none > 3500 && (601..none).contains(&small) && ample <= 600, "{none} {small} {ample}");
}

/// Where the traces of two machines part, if one grows by more in its first step.
fn desync(growth_when_traced: u32) -> Divergence {
    let [honest, faulty] = [(1, 1), (2, growth_when_traced)].map(|(growth, growth_when_traced)| {
        let mut run = Simulation::<Field>::default();
        let mut journal = Journal::new(&run);
        GROWTH.set(growth);
        journal.step(&mut run, Inputs::default()).unwrap();
        GROWTH.set(growth_when_traced);
        journal.trace(&run, Tick(1)).unwrap()
    });
    honest.compare(&faulty).unwrap().unwrap()
}

#[test]
fn a_desync_names_the_system_and_the_field_whether_or_not_it_happens_again() {
    for (divergence, is_inferred) in [(desync(2), false), (desync(1), true)] {
        assert_eq!(divergence.system.as_deref(), Some("grow"));
        assert_eq!(divergence.fields[0].to_string(), "stalks[1]: 1 against 2");
        assert_eq!(divergence.cause.contains("the last to change the field"), is_inferred);
    }
}
