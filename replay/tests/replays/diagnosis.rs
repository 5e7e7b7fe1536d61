use std::io::Cursor;
use std::ops::ControlFlow;

use dacapo_replay::*;
use dacapo_sim::{Button, Game, Input, Tick};

use crate::walk::Walk;
use crate::{GAMES, record, record_with, start};

fn go_on<T>(_: T) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn log(text: &str) -> LogDriver {
    InputLog::parse(text.as_bytes(), &Walk::ABOUT, None).unwrap().0.into_iter()
}

fn compared(a: &str, b: &str) -> Comparison {
    let [a, b] =
        [a, b].map(|text| Cursor::new(record_with(&mut *start(0, &[]), &mut log(text), 999)));
    compare(a, b, GAMES).unwrap()
}

#[test]
fn the_sync_test_names_the_tick_system_entity_and_field_of_hidden_state() {
    let mut run = start(0, &[("fault", "hidden")]);
    let mut test = SyncTest::new();
    let fault = log("9 1 x\n20 end").find_map(|turn| test.apply(&turn, &mut *run).err()).unwrap();
    assert_eq!((fault.tick(), fault.system()), (Some(Tick(10)), Some("misbehave")));
    let [field] = fault.fields() else { panic!("{fault:#}") };
    assert_eq!(field.to_string(), "crumbs[1v1].age: 1 against 2");
    assert_eq!(field.entity, "1v1".parse().ok());
}

#[test]
fn an_honest_game_passes_the_hunt() {
    assert_deterministic::<Walk>(3000);
    let mut options = VerifyOptions::default();
    options.sync_test = true;
    assert_eq!(verify(&record(1, 700)[..], GAMES, &options).fault, None);
}

#[test]
fn a_soak_begins_new_runs_and_counts_live_ticks() {
    let report = soak(&*start(0, &[("goal", "100")]), 1050, go_on);
    assert_eq!((report.ticks, report.runs, report.won, report.lost), (1050, 11, 10, 0));
    assert!((900..=1039).contains(&report.live_ticks), "{report}");
}

#[test]
fn a_soak_keeps_the_run_that_breaks_an_invariant() {
    let model = start(0, &[("fault", "invariant")]);
    let failure = soak(&*model, 9999, go_on).failure.unwrap();
    let mut file = Vec::new();
    failure.record(&*model, &mut file).unwrap();
    assert_eq!(crate::check(&file).fault, Some(failure.fault));
}

#[test]
fn a_crash_and_a_desync_both_shrink_to_the_one_button() {
    for fault in ["panic", "hidden"] {
        let model = start(0, &[("fault", fault)]);
        let noisy = log("0 1 up a\n40 1 left pointer=5,5\n70 1 left b x stick=9,9\n200 end");
        let shrunk = shrink(&*model, noisy, go_on).unwrap();
        assert!(shrunk.is_minimal);
        assert_eq!(Vec::from_iter(shrunk.failure.log), [Input::from(Button::X).into()]);
    }
    assert!(shrink(&*start(0, &[]), log("0 1 x\n50 end"), go_on).is_none());
}

#[test]
fn two_replays_show_where_inputs_and_then_state_first_part() {
    assert!(compared("0 1 up\n99 end", "0 1 up\n99 end").is_same());
    let found = compared("20 1 y\n40 1 y left\n99 end", "99 end");
    assert_eq!(found.inputs.unwrap().0, Tick(20));
    let state = found.state.unwrap();
    assert_eq!((state.tick, state.system.as_deref()), (Tick(41), Some("steer")));
    assert_eq!(state.fields[0].to_string(), "position.x: -1 against 0");
}

#[test]
fn a_replay_differs_from_its_own_beginning() {
    let found = compared("50 end", "99 end");
    let (tick, fields) = found.inputs.unwrap();
    assert_eq!((tick, found.state), (Tick(50), None));
    assert_eq!(fields[0].to_string(), "$ended: true against false");
}

#[test]
fn traces_survive_a_file_and_compare_system_by_system() {
    let trace = || {
        let mut run = start(0, &[("fault", "hidden")]);
        let mut file = Vec::new();
        let trace =
            Trace::record(&mut *run, &mut log("9 1 x\n20 end"), Tick(8)..=Tick(12)).unwrap();
        trace.write(&mut file).unwrap();
        assert_eq!(Trace::read(&file[..]).as_ref(), Ok(&trace));
        assert!((0..file.len()).all(|len| Trace::read(&file[..len]).is_err()));
        trace
    };
    let (first, second) = (trace(), trace());
    assert_eq!(first.compare(&first), Ok(None));
    let found = first.compare(&second).unwrap().unwrap();
    assert_eq!((found.tick, found.system.as_deref()), (Tick(10), Some("misbehave")));
}

#[test]
fn the_sync_test_finds_a_state_that_is_restored_in_place_wrongly() {
    use dacapo_sim::state::{DecodeError, Decoder, EditError, Sink, Tree};
    use dacapo_sim::*;

    /// It counts its ticks, and ignores the count that it is restored to.
    struct Stubborn(u32);

    impl State for Stubborn {
        fn encode(&self, out: &mut impl Sink) {
            self.0.encode(out);
        }

        fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
            u32::decode(from).map(Self)
        }

        fn decode_in_place(&mut self, from: &mut Decoder<'_>) -> Result<(), DecodeError> {
            u32::decode(from).map(drop)
        }

        fn inspect(&self) -> Tree {
            Tree::record("", [("count", self.0.inspect())])
        }

        fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
            Err(EditError::ReadOnly)
        }
    }

    impl Game for Stubborn {
        const ABOUT: About = About::new("stubborn", 100, 100);
        type Content = ();

        fn start(_: &(), _: &Setup) -> Self {
            Self(0)
        }

        fn systems(&self) -> &'static [System<Self>] {
            &[System { name: "count", run: |game, _| game.0 += 1 }]
        }

        fn draw(&self, _: &(), _: &View, _: &mut Picture) {}

        fn outcome(&self) -> Outcome {
            Outcome::default()
        }
    }

    let mut run = Simulation::<Stubborn>::default();
    let fault = SyncTest::new().apply(&Turn::default(), &mut run).unwrap_err();
    assert_eq!(fault.fields()[0].to_string(), "count: 0 against 1");
}
