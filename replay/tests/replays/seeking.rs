use std::io::Cursor;

use dacapo_replay::{Driver, Playback, RandomInput};
use dacapo_sim::Tick;
use proptest::prelude::*;

use crate::walk::STEPS;
use crate::{GAMES, record, record_with, start};

fn steps_of(work: impl FnOnce()) -> u64 {
    STEPS.set(0);
    work();
    STEPS.get()
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn random_seeks_under_random_options_equal_straight_play(
        seed in any::<u64>(),
        pace in 1..=9_u8,
        players in 1..=2_u8,
        cache in prop::sample::select(vec![0, 2000, 1 << 20]),
        ticks in prop::collection::vec(0..=2000_u32, 25),
    ) {
        let model = start(seed, &[("pace", &pace.to_string())]);
        let begin = || model.restart(model.setup().clone().with_players(players)).unwrap();
        let file = record_with(&mut *begin(), &mut RandomInput::new(seed), 2000);
        let mut run = begin();
        let mut random = RandomInput::new(seed);
        let mut hashes = vec![run.hash()];
        for _ in 0..2000 {
            random.turn(&*run).unwrap().unwrap().apply(&mut *run).unwrap();
            hashes.push(run.hash());
        }

        let mut playback = Playback::open(Cursor::new(file), GAMES).unwrap().with_cache(cache);
        for tick in ticks {
            playback.seek(Tick(tick)).unwrap();
            prop_assert_eq!(playback.run().hash(), hashes[tick as usize]);
            prop_assert!(playback.cached_bytes() <= cache && playback.mismatch().is_none());
        }
    }
}

#[test]
fn a_seek_costs_the_same_anywhere_in_an_hour() {
    let mut playback = Playback::open(Cursor::new(record(1, 216_000)), GAMES).unwrap();
    for tick in [215_999, 599, 108_599, 1199] {
        assert_eq!(steps_of(|| playback.seek(Tick(tick)).unwrap()), 599);
    }
}

#[test]
fn with_a_cache_a_step_back_costs_less_than_a_chunk() {
    let mut playback =
        Playback::open(Cursor::new(record(1, 1200)), GAMES).unwrap().with_cache(1 << 20);
    playback.seek(Tick(1199)).unwrap();
    for tick in (600..1199).rev() {
        assert!(steps_of(|| playback.seek(Tick(tick)).unwrap()) < 30);
    }
}
