//! What holds for the level of any song.

use dacapo_pulse::{Chart, Difficulty, Plan, Pulse};
use dacapo_replay::{Bots, Driver, Idle, RandomInput};
use dacapo_sim::sound::Track;
use dacapo_sim::{Fx, Game, Run, Seconds, Status, fx};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{midi, read, start};

fn outcome(chart: &Chart, driver: impl FnOnce(&dyn Run) -> Box<dyn Driver>) -> Status {
    let mut run = start(chart.clone(), &[]);
    let mut driver = driver(&run);
    while !run.outcome().is_over() {
        driver.turn(&run).unwrap().unwrap().apply(&mut run).unwrap();
    }
    run.outcome().status
}

fn note_times(chart: &Chart) -> Vec<Seconds> {
    let Track::Song(song) = &chart.music else { panic!("it is not MIDI") };
    song.notes().map(|(event, _)| event.at).collect()
}

/// Every shot is on a note, and no five seconds of music are without an attack.
fn check_follows_the_song(chart: &Chart) {
    let notes = note_times(chart);
    for difficulty in Difficulty::ALL {
        let attacks = chart.attacks(difficulty);
        let shots =
            attacks.iter().flat_map(|attack| attack.shots()).map(|beat| chart.music_time(beat));
        for shot in shots {
            let is_near = |note: &Seconds| (*note - shot).0.abs() <= Fx::lit("0.002");
            assert!(notes.iter().any(is_near), "{}: no note at {shot} s", chart.title);
        }
        let beats = attacks.iter().flat_map(|attack| attack.shots().chain([attack.at]));
        let ends = [notes[0], notes[notes.len() - 1]];
        let mut times: Vec<_> = beats.map(|beat| chart.music_time(beat)).chain(ends).collect();
        times.sort();
        let lull = times.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
        assert!(lull < Seconds::whole(5), "{}: {lull} s without an attack", chart.title);
    }
}

fn check_is_fair(chart: &Chart) {
    for delay in [0, 12] {
        let bots = |run: &dyn Run| Box::new(Bots::new(run).unwrap().delayed(delay)) as _;
        assert_eq!(outcome(chart, bots), Status::Won, "{}, {delay} ticks late", chart.title);
    }
    if chart.music_time(chart.end) > Seconds::whole(30) {
        assert_eq!(outcome(chart, |_| Box::new(Idle)), Status::Lost, "{}", chart.title);
        for seed in 0..5 {
            assert_eq!(
                outcome(chart, |_| Box::new(RandomInput::new(seed))),
                Status::Lost,
                "{}",
                chart.title
            );
        }
    }
}

/// Bullets a second, on each difficulty. Waves are left out.
fn pressure(chart: &Chart) -> [i32; 3] {
    let notes = note_times(chart);
    Difficulty::ALL.map(|difficulty| {
        let bullets = chart.attacks(difficulty).iter().map(|attack| match &attack.plan {
            Plan::Turret(turret) => i32::from(turret.count) * attack.shots().count() as i32,
            _ => 0,
        });
        (fx(bullets.sum()) / (notes[notes.len() - 1] - notes[0]).0).round()
    })
}

fn check_is_steady(chart: &Chart) {
    let [easy, normal, hard] = pressure(chart);
    assert!(
        easy < normal && normal < hard && (6..=15).contains(&normal),
        "{}: {:?}",
        chart.title,
        [easy, normal, hard]
    );
}

#[test]
fn the_built_in_songs_last_one_to_two_minutes_and_make_good_levels() {
    let songs: Vec<_> =
        Pulse::ABOUT.files.iter().filter(|file| file.name.ends_with(".mid")).collect();
    assert_eq!(songs.len(), 3);
    for song in songs {
        let chart = read(song.name, song.bytes).unwrap();
        assert!((60..120).contains(&chart.music_time(chart.end).0.floor()));
        check_follows_the_song(&chart);
        check_is_steady(&chart);
    }
}

#[test]
fn the_bot_wins_every_built_in_level_and_idle_and_random_players_lose() {
    Pulse::ABOUT.files.iter().for_each(|file| check_is_fair(&read(file.name, file.bytes).unwrap()));
}

#[test]
fn a_song_with_a_note_every_few_seconds_is_no_easier() {
    for seconds in [2, 4, 8] {
        let notes = (0..=40 / seconds).flat_map(|index| [2 * seconds, 0x90, 60 + index % 7, 80]);
        let chart =
            read("a.mid", &midi::file(0, [0, 1], &[&[&notes.collect::<Vec<_>>()]])).unwrap();
        check_follows_the_song(&chart);
        check_is_fair(&chart);
    }
}

#[test]
fn a_song_is_deterministic_and_keeps_its_invariants() {
    dacapo_replay::assert_deterministic::<Pulse>(4000);
}

#[test]
#[ignore = "needs the folder of public test files, named by DACAPO_TEST_DATA"]
fn every_public_song_makes_a_fair_and_steady_level() {
    let files =
        std::fs::read_dir(crate::public_files().join("cc0")).unwrap().map(|it| it.unwrap().path());
    let songs: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "mid")).collect();
    assert_eq!(songs.len(), 15);
    for path in songs {
        let chart =
            read(&path.file_name().unwrap().to_string_lossy(), &std::fs::read(&path).unwrap())
                .unwrap();
        check_follows_the_song(&chart);
        check_is_fair(&chart);
        if chart.music_time(chart.end) > Seconds::whole(30) {
            check_is_steady(&chart);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_notes_at_any_pace_make_a_level_that_follows_them(
        notes in prop::collection::vec((0..128_u8, 0..16_u8, 0..128_u8, 1..128_u8), 1..400),
        ticks_per_beat in prop::sample::select(vec![[0, 6], [0, 48], [1, 0], [40, 0]]),
    ) {
        let events: Vec<u8> = notes.iter().flat_map(|&(wait, channel, key, force)| [wait, 0x90 | channel, key, force]).collect();
        let chart = read("a.mid", &midi::file(0, ticks_per_beat, &[&[&events]])).unwrap();
        check_follows_the_song(&chart);
        start(chart, &[]);
    }
}
