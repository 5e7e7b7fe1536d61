//! Playing alone, and from a replay.

use std::io::{self, Cursor, Write};
use std::time::Duration;

use dacapo_net::{Phase, Runner, RunnerError, ToFloat};
use dacapo_replay::{MemoryFile, Verdict, VerifyOptions, verify};
use dacapo_sim::AnyGame;
use dacapo_sim::prelude::*;

use crate::game::{GOAL, Race, Shout, frame, shouts};

fn runner() -> Runner<Race, Shout> {
    Runner::new(Simulation::default()).with_events(shouts)
}

fn verdict(file: &MemoryFile) -> Verdict {
    verify(&file.to_vec()[..], &[AnyGame::of::<Race>()], &VerifyOptions::default()).verdict()
}

/// Runs to the goal, and shouts on every tenth tick.
fn recorded_win() -> MemoryFile {
    let file = MemoryFile::new();
    let mut runner = runner().record_to(file.clone());
    for index in 0..=GOAL as u32 {
        let buttons = [Button::Right, if index % 10 == 5 { Button::A } else { Button::X }];
        let buttons: Buttons = buttons.into_iter().collect();
        runner.advance(frame(index, 60), &[buttons.into()]).unwrap();
    }
    assert_eq!((runner.phase(), verdict(&file)), (Phase::Ended, Verdict::Verified));
    file
}

#[test]
fn motion_is_even_and_ticks_come_60_a_second_at_any_frame_rate() {
    for per_second in [7, 30, 60, 144, 1000] {
        let mut runner = runner();
        for index in 0..=2 * per_second {
            let now = frame(index, per_second);
            runner.advance(Duration::from_secs(99) + now, &[Button::Right.into()]).unwrap();
            let shown =
                runner.previous().places[0].blend(runner.state().places[0], runner.fraction());
            let expected = (now.as_secs_f32() * 60.0 - 1.0).max(0.0);
            assert!((shown - expected).abs() < 0.001, "{per_second}: {shown} at {now:?}");
        }
        assert_eq!(runner.run().tick(), Tick(120));
    }
}

#[test]
fn each_tap_between_two_ticks_reaches_the_game_as_one_event_and_one_cue() {
    let mut runner = runner();
    let mut events = Vec::new();
    let mut cues = 0;
    for millis in 0..200 {
        let input = if [1, 3, 5].contains(&millis) { Button::A.into() } else { Input::IDLE };
        runner.advance(Duration::from_millis(millis), &[input]).unwrap();
        events.extend(runner.events().iter().map(|event| event.tick.0));
        cues += runner.cues().len();
    }
    assert_eq!((events, cues), (vec![1, 3, 5], 3));
}

#[test]
fn a_pause_and_a_long_gap_take_no_ticks_and_keep_no_taps() {
    let mut runner = runner();
    runner.advance(frame(0, 60), &[]).unwrap();
    runner.set_paused(true);
    runner.advance(frame(10, 60), &[Button::A.into()]).unwrap();
    runner.advance(frame(20, 60), &[]).unwrap();
    assert_eq!((runner.run().tick(), runner.fraction()), (Tick::ZERO, 1.0));
    runner.set_paused(false);
    runner.advance(frame(600, 60), &[]).unwrap();
    assert_eq!((runner.run().tick(), runner.events().len()), (Tick(1), 0));
}

#[test]
fn a_replay_gives_every_event_and_cue_again_and_records_the_same_bytes() {
    let original = recorded_win().to_vec();
    let copy = MemoryFile::new();
    let runner = Runner::<Race>::replay(Cursor::new(original.clone())).unwrap();
    let mut runner = runner.with_events(shouts).record_to(copy.clone());
    let mut events = 0;
    let mut cues = 0;
    for index in 0..1000 {
        runner.advance(frame(index, 25), &[Button::Left.into()]).unwrap();
        events += runner.events().len();
        cues += runner.cues().len();
    }
    assert_eq!((runner.phase(), events, cues), (Phase::Ended, 200, 200));
    assert!(copy.to_vec() == original && runner.view().ticks_since_end > 300);

    runner.seek(Tick(700)).unwrap();
    assert_eq!([runner.previous().places[0], runner.state().places[0]], [fx(700); 2]);
    assert_eq!(runner.phase(), Phase::Playing);
}

#[test]
fn a_crash_ends_the_run_at_its_last_sound_state_with_a_file_that_reproduces_it() {
    let file = MemoryFile::new();
    let mut runner = runner().record_to(file.clone());
    runner.advance(frame(0, 60), &[]).unwrap();
    runner.advance(frame(3, 60), &[Button::Right.into()]).unwrap();
    let fatal: Buttons = [Button::Right, Button::Y].into_iter().collect();
    let error = runner.advance(frame(4, 60), &[fatal.into()]).unwrap_err();
    assert!(matches!(error, RunnerError::Fault(_)) && error.to_string().contains("Y is forbidden"));
    assert_eq!((runner.phase(), runner.state().places[0]), (Phase::Ended, fx(3)));
    assert_eq!(verdict(&file), Verdict::Crashed);
    assert_eq!(runner.advance(frame(9, 60), &[]), Ok(()));
}

#[test]
fn a_writer_that_fails_is_told_of_once_and_the_game_goes_on() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut runner = runner().record_to(Full);
    (0..100).for_each(|index| runner.advance(frame(index, 60), &[]).unwrap());
    assert!(runner.take_recording_error().is_some() && runner.take_recording_error().is_none());
    assert_eq!(runner.run().tick(), Tick(99));
}
