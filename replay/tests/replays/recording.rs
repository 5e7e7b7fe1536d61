use std::io::{self, Write};

use dacapo_replay::*;
use dacapo_sim::picture::Size;
use dacapo_sim::{Button, Edit, Input, Picture, Tick, View};

use crate::{GAMES, check, record, record_with, start};

#[test]
fn one_run_gives_the_same_bytes_whatever_was_played_between() {
    let first = record(1, 700);
    assert_ne!(record(2, 700), first);
    assert_eq!(record(1, 700), first);
}

#[test]
fn drawing_never_or_five_times_a_tick_changes_nothing() {
    let mut run = start(1, &[]);
    let mut random = RandomInput::new(1);
    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file, &*run);
    let mut picture = Picture::new(Size::new(1, 1));
    for _ in 0..100 {
        let turn = random.turn(&*run).unwrap().unwrap();
        recorder.step(&mut *run, &turn).unwrap();
        (0..5).for_each(|_| run.draw(View::default(), &mut picture));
    }
    drop(recorder);
    assert_eq!(file, record(1, 100));
}

#[test]
fn winning_ends_the_replay() {
    let file = record_with(&mut *start(0, &[("goal", "45")]), &mut Idle, 100);
    let end = check(&file).verified.unwrap();
    assert_eq!((end.tick, end.outcome.is_over()), (Tick(45), true));
}

#[test]
fn a_crash_is_recorded_with_its_last_input_and_reproduces() {
    for (fault, cause) in
        [("panic", r"x is \u{1b}[1mforbidden"), ("invariant", "the score is modest")]
    {
        let mut log = InputLog::default();
        log.end_at(Tick(44));
        log.push(&Input::from(Button::X).into());
        let file = record_with(&mut *start(0, &[("fault", fault)]), &mut log.into_iter(), 99);

        let Report { fault: Some(found), verified: Some(last), .. } = check(&file) else {
            panic!()
        };
        assert_eq!(
            (found.verdict(), found.tick(), last.tick),
            (Verdict::Crashed, Some(Tick(45)), Tick(44))
        );
        assert!(found.to_string().ends_with(cause), "{found}");
        assert_eq!(found.system(), (fault == "panic").then_some("misbehave"));
    }
}

#[test]
fn a_refused_edit_changes_neither_the_run_nor_the_file() {
    let mut run = start(0, &[]);
    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file, &*run);
    let edits = [("score", "5"), ("hat", "1")]
        .map(|(path, value)| Edit { path: path.into(), value: value.into() });
    assert!(recorder.step(&mut *run, &Turn { edits: edits.into(), ..Turn::default() }).is_err());
    recorder.step(&mut *run, &Turn::default()).unwrap();
    drop(recorder);
    assert_eq!(file, record_with(&mut *start(0, &[]), &mut Idle, 1));
}

#[test]
fn a_full_disk_is_told_once_leaves_a_valid_prefix_and_stops_no_game() {
    let mut run = start(0, &[]);
    let mut disk = [0; 3000];
    let mut recorder = Recorder::new(&mut disk[..], &*run);
    let mut errors = 0;
    for _ in 0..1000 {
        recorder.step(&mut *run, &Turn::default()).unwrap();
        errors += recorder.take_error().iter().count();
    }
    assert!(recorder.finish().is_ok() && errors == 1 && run.tick() == Tick(1000));
    let report = check(&disk);
    assert!(report.verdict() == Verdict::Truncated && report.verified.unwrap().tick >= Tick(270));
}

#[test]
fn a_background_file_gets_every_byte_in_order() {
    let path = tempfile::NamedTempFile::new().unwrap();
    let mut file = BackgroundFile::new(path.reopen().unwrap()).unwrap();
    let bytes = record(1, 9000);
    bytes.chunks(50).try_for_each(|part| file.write_all(part)).unwrap();
    file.flush().unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
}

#[test]
fn memory_stays_flat_with_length() {
    let peaks = [6_000, 120_000].map(|ticks| {
        let file = record(1, ticks);
        let verifying = allocation_counter::measure(|| {
            assert!(verify(&file[..], GAMES, &VerifyOptions::default()).fault.is_none());
        });
        let mut run = start(1, &[]);
        let recording = allocation_counter::measure(|| {
            let mut recorder = Recorder::new(io::sink(), &*run);
            (0..ticks).for_each(|_| recorder.step(&mut *run, &Turn::default()).unwrap());
        });
        verifying.bytes_max.max(recording.bytes_max)
    });
    // The seek index alone grows, by 16 bytes for ten seconds.
    assert!(peaks[1] < peaks[0] + 10_000, "{peaks:?}");
}
