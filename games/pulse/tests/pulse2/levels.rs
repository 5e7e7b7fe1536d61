//! What holds for the level of any song.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use dacapo_pulse::{Chart2, Difficulty, Mood, Person, Pulse2};
use dacapo_replay::{Bots, Driver, Idle, RandomInput};
use dacapo_sim::sound::Track;
use dacapo_sim::{Bot, Fx, Run, Seconds, Status, View};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{built_in, hold, read, start, text_of};

const SONGS: [&str; 3] = ["afterglow", "clockwork", "overdrive"];

fn outcome(chart: &Chart2, driver: impl FnOnce(&dyn Run) -> Box<dyn Driver>) -> Status {
    let mut run = start(chart, &[]);
    let mut driver = driver(&run);
    while !run.outcome().is_over() {
        driver.turn(&run).unwrap().unwrap().apply(&mut run).unwrap();
    }
    run.outcome().status
}

fn is_cleared_by_a_person(chart: &Chart2, difficulty: Difficulty, seed: u64) -> bool {
    let mut run = start(chart, &[("difficulty", difficulty.name())]);
    let mut person = Person::new(0, seed);
    while !run.outcome().is_over() {
        let input = person.play(&run, &[]);
        run.step(&[input]);
    }
    run.outcome().status == Status::Won
}

/// A MIDI file of one track.
fn midi(ticks_per_beat: u16, events: &[u8]) -> Vec<u8> {
    let length = (events.len() as u32 + 4).to_be_bytes();
    [
        b"MThd\0\0\0\x06\0\0\0\x01",
        &ticks_per_beat.to_be_bytes()[..],
        b"MTrk",
        &length,
        events,
        b"\0\xff\x2f\0",
    ]
    .concat()
}

fn public_songs() -> Vec<(String, Chart2)> {
    let folder =
        std::path::Path::new(&std::env::var_os("DACAPO_TEST_DATA").unwrap()).join("midi/cc0");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let songs = paths.filter(|path| path.extension().is_some_and(|it| it == "mid")).map(|path| {
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        let chart = read(&name, &std::fs::read(&path).unwrap()).unwrap();
        (name, chart)
    });
    let songs: Vec<_> = songs.collect();
    assert_eq!(songs.len(), 15);
    songs
}

/// Every shot is on a note, and no five seconds of music are without an attack.
fn check_follows_the_song(name: &str, chart: &Chart2) {
    let music = start(chart, &[]).soundscape(View::default()).music.unwrap();
    let Track::Song(song) = music.track else { panic!("it is not MIDI") };
    let notes: Vec<_> = song.notes().map(|(event, _)| event.at).collect();
    for difficulty in Difficulty::ALL {
        for shot in chart.shots(difficulty).map(|beat| chart.music_time(beat)) {
            let is_near = |note: &Seconds| (*note - shot).0.abs() <= Fx::lit("0.002");
            assert!(notes.iter().any(is_near), "{name}: no note at {shot} s");
        }
        let beats = chart.shots(difficulty).chain(chart.beginnings(difficulty));
        let ends = [notes[0], notes[notes.len() - 1]];
        let mut times: Vec<_> = beats.map(|beat| chart.music_time(beat)).chain(ends).collect();
        times.sort();
        let lull = times.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
        assert!(lull < Seconds::whole(5), "{name}: {lull} s without an attack");
    }
}

fn check_is_fair(name: &str, chart: &Chart2) {
    for delay in [0, 12] {
        let bots = |run: &dyn Run| Box::new(Bots::new(run).unwrap().delayed(delay)) as _;
        assert_eq!(outcome(chart, bots), Status::Won, "{name}, {delay} ticks late");
    }
    if chart.music_time(chart.end()) > Seconds::whole(30) {
        assert_eq!(outcome(chart, |_| Box::new(Idle)), Status::Lost, "{name}");
        for seed in 0..5 {
            assert_eq!(
                outcome(chart, |_| Box::new(RandomInput::new(seed))),
                Status::Lost,
                "{name}"
            );
        }
    }
}

/// The rows of normal's attacks in a section, from 0, without their beats.
fn rows_of_section(chart: &Chart2, index: usize) -> Vec<String> {
    let sections = chart.sections();
    let beats = sections[index].at.0..sections.get(index + 1).map_or(chart.end(), |next| next.at).0;
    let text = text_of(chart);
    let rows =
        text.split("difficulty ").nth(2).unwrap().lines().filter_map(|row| row.split_once(' '));
    let own = rows.filter(|(beat, _)| beat.parse().is_ok_and(|beat| beats.contains(&beat)));
    own.map(|(_, row)| row.trim().into()).collect()
}

#[test]
fn the_sections_of_a_song_are_those_that_it_was_written_in() {
    use Mood::{Chorus, Climax, Quiet, Verse};
    let chart = built_in("afterglow");
    let found: Vec<_> = chart.sections().iter().map(|it| (it.at.0.round(), it.mood)).collect();
    assert_eq!(
        found,
        [(0, Quiet), (16, Verse), (48, Chorus), (80, Quiet), (96, Climax), (128, Verse)]
    );
    assert_eq!(chart.sections()[2].theme, chart.sections()[4].theme);
}

#[test]
fn a_chorus_returns_with_its_pattern_harder_and_at_the_climax_with_a_boss() {
    let chart = built_in("afterglow");
    let [verse, first, last] = [1, 2, 4].map(|index| rows_of_section(&chart, index));
    let number = |row: &str, key: &str| -> i32 {
        row.split(' ').find_map(|field| field.strip_prefix(key)).unwrap().parse().unwrap()
    };
    let flower = |rows: &[String]| rows.iter().find(|row| row.starts_with("flower")).cloned();
    let [first_flower, last_flower] = [&first, &last].map(|rows| flower(rows).unwrap());
    assert_eq!(flower(&verse), None);
    assert_eq!(first_flower.split("shots=").nth(1), last_flower.split("shots=").nth(1));
    assert_eq!(number(&first_flower, "curve="), number(&last_flower, "curve="));
    assert!(number(&first_flower, "speed=") < number(&last_flower, "speed="));
    assert!(last_flower.contains("from=boss") && last[0].starts_with("boss"));
}

#[test]
fn a_quiet_part_has_less_than_half_the_bullets_of_a_chorus() {
    let crowd = |section: &str| {
        let mut run = start(&built_in("afterglow"), &[("section", section)]);
        hold(&mut run, &[], 60 * 7);
        run.state().bullets().count()
    };
    assert!(crowd("4") * 2 < crowd("3"), "{} and {}", crowd("4"), crowd("3"));
}

#[test]
fn a_song_keeps_its_own_palette_under_any_name() {
    let palette = |chart: &Chart2| {
        text_of(chart).lines().find(|row| row.contains("palette")).unwrap().to_owned()
    };
    assert_eq!(SONGS.iter().map(|song| palette(&built_in(song))).collect::<BTreeSet<_>>().len(), 3);
    let renamed = read("other.mid", include_bytes!("../../songs/afterglow.mid")).unwrap();
    assert_eq!(palette(&renamed), palette(&built_in("afterglow")));
}

#[test]
fn the_bot_wins_every_built_in_level_and_idle_and_random_players_lose() {
    for song in SONGS {
        check_follows_the_song(song, &built_in(song));
        check_is_fair(song, &built_in(song));
    }
    check_is_fair("first-steps", &built_in("first-steps"));
}

#[test]
fn a_person_gets_through_the_lesson_but_not_through_hard() {
    let clears = |stem, difficulty| {
        (0..4).filter(|&seed| is_cleared_by_a_person(&built_in(stem), difficulty, seed)).count()
    };
    assert!(clears("first-steps", Difficulty::Normal) >= 3);
    assert!(clears("overdrive", Difficulty::Hard) <= 1);
}

#[test]
fn a_song_with_a_note_every_few_seconds_is_no_easier() {
    for seconds in [2, 4, 8] {
        let notes = (0..=40 / seconds).flat_map(|index| [2 * seconds, 0x90, 60 + index % 7, 80]);
        let chart = read("a.mid", &midi(1, &notes.collect::<Vec<_>>())).unwrap();
        check_follows_the_song("sparse", &chart);
        check_is_fair("sparse", &chart);
    }
}

#[test]
fn a_song_is_deterministic_and_keeps_its_invariants() {
    dacapo_replay::assert_deterministic::<Pulse2>(4000);
}

#[test]
#[ignore = "needs the folder of public test files, named by DACAPO_TEST_DATA"]
fn every_public_song_makes_a_fair_level() {
    for (name, chart) in public_songs() {
        check_follows_the_song(&name, &chart);
        check_is_fair(&name, &chart);
    }
}

#[test]
#[ignore = "needs the folder of public test files, named by DACAPO_TEST_DATA"]
fn a_person_clears_most_public_songs_on_easy_about_half_on_normal_and_few_on_hard() {
    const EXPECTED_OF_30: [RangeInclusive<usize>; 3] = [23..=30, 11..=19, 0..=6];
    let songs = public_songs();
    for (difficulty, expected) in Difficulty::ALL.into_iter().zip(EXPECTED_OF_30) {
        let tries = songs.iter().flat_map(|(_, chart)| [0, 1].map(|seed| (chart, seed)));
        let clears =
            tries.filter(|&(chart, seed)| is_cleared_by_a_person(chart, difficulty, seed)).count();
        assert!(expected.contains(&clears), "{clears} of 30 on {difficulty:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 80, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_notes_at_any_pace_make_a_level_that_follows_them(
        notes in prop::collection::vec((0..128_u8, 0..16_u8, 0..128_u8, 1..128_u8), 1..400),
        ticks_per_beat in prop::sample::select(vec![6, 48, 256, 10_240]),
    ) {
        let events: Vec<u8> = notes.iter().flat_map(|&(wait, channel, key, force)| [wait, 0x90 | channel, key, force]).collect();
        check_follows_the_song("random", &read("a.mid", &midi(ticks_per_beat, &events)).unwrap());
    }

    #[test]
    fn any_tempos_and_metres_make_a_level_that_can_be_played(
        changes in prop::collection::vec((0..128_u8, 0..24_u32, 1..40_u8, 0..7_u8), 1..60),
    ) {
        let events = changes.iter().flat_map(|&(wait, slowness, beats, unit)| {
            let [_, high, middle, low] = (1_u32 << slowness).to_be_bytes();
            [0, 0xff, 0x51, 3, high, middle, low, 0, 0xff, 0x58, 4, beats, unit, 24, 8, wait, 0x90, 60, 99]
        });
        let chart = read("a.mid", &midi(24, &events.collect::<Vec<_>>())).unwrap();
        Difficulty::ALL.iter().for_each(|it| hold(&mut start(&chart, &[("difficulty", it.name())]), &[], 400));
    }
}
