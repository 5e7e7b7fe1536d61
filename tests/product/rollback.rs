//! Every game, rolled back in place after wrong guesses.

use dacapo::replay::{Bots, Driver, RandomInput};
use dacapo::{AnyGame, Setup, Snapshot};

const GAMES: [AnyGame; 6] = [
    dacapo_pulse::GAME,
    dacapo_tanks::GAME,
    dacapo_orbit::GAME,
    dacapo_airspace::GAME,
    dacapo_fountain::GAME,
    dacapo_tumble::GAME,
];

#[test]
fn a_run_that_is_restored_in_place_keeps_nothing_of_its_guesses() {
    for game in GAMES {
        for rules in 1..=game.about().rules_newest {
            let start = || game.start(Setup::new(game.about()).with_rules(game.about(), rules));
            let (mut straight, mut guessing) = (start().unwrap(), start().unwrap());
            let (mut bots, mut guesses) = (Bots::new(&*straight).unwrap(), RandomInput::new(1));
            let mut saved = Snapshot::new();
            for round in 0..200 {
                straight.save(&mut saved);
                for _ in 0..round % 20 {
                    guessing.step_full(&guesses.full_turn(&*guessing).unwrap().unwrap().inputs);
                }
                guessing.restore_own(&saved).unwrap();
                for _ in 0..8 {
                    let inputs = bots.full_turn(&*straight).unwrap().unwrap().inputs;
                    straight.step_full(&inputs);
                    guessing.step_full(&inputs);
                }
                assert_eq!(guessing.hash(), straight.hash(), "{} {rules}", game.about().name);
            }
        }
    }
}

/// The bots play on, so that the guesses meet deaths, new levels and new rounds.
#[test]
fn going_back_over_wrong_guesses_allocates_nothing_in_any_game() {
    for game in GAMES {
        let mut run = game.start(Setup::new(game.about())).unwrap();
        let (mut bots, mut guesses) = (Bots::new(&*run).unwrap(), RandomInput::new(1));
        let mut saved = Snapshot::new();
        for round in 0..1500 {
            run.save(&mut saved);
            for _ in 0..=round % 12 {
                run.step_full(&guesses.full_turn(&*run).unwrap().unwrap().inputs);
            }
            let heap = allocation_counter::measure(|| run.restore_own(&saved).unwrap());
            assert_eq!(heap.count_total, 0, "{} at {:?}", game.about().name, run.tick());
            for _ in 0..3 {
                run.step_full(&bots.full_turn(&*run).unwrap().unwrap().inputs);
            }
        }
    }
}
