//! Restore a state of 10,000 entities over one that is 8 ticks away, beside saving it with no hash.

use dacapo_sim::{Run, Simulation, Snapshot};

use crate::crowd::Crowd;
use crate::race::{Race, Side};

const PER_ROUND: u32 = 64;

pub fn race() -> Race {
    let mut run = Simulation::<Crowd>::default();
    let mut states = [1000, 8].map(|ticks| {
        (0..ticks).for_each(|_| run.step(&[]));
        let mut state = Snapshot::new();
        run.save(&mut state);
        state
    });
    for state in &states {
        run.restore_own(state).expect("it was saved");
        assert_eq!(run.hash(), state.hash());
    }
    let (saved, mut ring) = (run.clone(), states.clone());
    Race {
        peer: "a save with no hash",
        ours: Side::new(PER_ROUND, move || {
            states.swap(0, 1);
            run.restore_own(&states[0])
        }),
        theirs: Side::new(PER_ROUND, move || {
            ring.swap(0, 1);
            saved.save(&mut ring[0]);
        }),
    }
}
