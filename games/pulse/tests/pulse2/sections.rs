//! Checkpoints, practice, the lesson's words, and the sounds before and after a song.

use dacapo_pulse::{Chart2, Pulse2};
use dacapo_sim::sound::Track;
use dacapo_sim::{Beat, Button, Run, Simulation, Status, View};

use crate::{BEAT_0, built_in, drawn, hold, level, setup, start, words};

const SECTIONS: &str = "0 section\n10 section\n20 section";
/// It takes three lives by beat 16.
const DEATH: &str = "11 beam angle=90 life=6";

#[test]
fn a_section_with_no_hit_gives_a_life_back_and_points() {
    let mut run = level(&format!("{SECTIONS}\n2 blast y=170"), &[]);
    hold(&mut run, &[], BEAT_0 + 60 * 19);
    assert_eq!((run.state().lives(0), run.outcome().score()), (2, 19 * 20));
    hold(&mut run, &[], 60);
    assert_eq!((run.state().lives(0), run.outcome().score()), (3, 20 * 20 + 500));
}

#[test]
fn in_casual_play_the_last_life_rewinds_to_the_section_and_costs_points() {
    let rows = format!("{SECTIONS}\n{DEATH}");
    let mut classic = level(&rows, &[]);
    hold(&mut classic, &[], BEAT_0 + 60 * 17);
    assert_eq!(classic.outcome().status, Status::Lost);
    assert!(words(&drawn(&classic, View::default())).contains("Practise section 2"));

    let mut casual = level(&rows, &[("mode", "casual")]);
    hold(&mut casual, &[], classic.tick().0 + 71);
    assert_eq!((casual.state().beat(), casual.state().lives(0)), (Beat::whole(8), 3));
    assert_eq!(casual.soundscape(View::default()).music.unwrap().position.0.round(), 8);
    assert!(words(&drawn(&casual, View::default())).contains("Section 2 again"));
    hold(&mut casual, &[Button::Left], 60 * 33);
    assert_eq!(casual.outcome().status, Status::Won);
    assert_eq!(casual.outcome().score(), 40 * 20 + 3 * 2500 + 2 * 500 - 1000);
}

#[test]
fn practice_begins_at_any_section_that_the_song_has() {
    let mut run = level(&format!("{SECTIONS}\n{DEATH}"), &[("section", "3")]);
    hold(&mut run, &[], BEAT_0);
    assert_eq!(run.state().beat(), Beat::whole(20));
    hold(&mut run, &[], 60 * 21);
    assert_eq!((run.outcome().status, run.state().lives(0)), (Status::Won, 3));

    let refused = Simulation::<Pulse2>::new(run.content().clone(), setup(&[("section", "4")]));
    assert!(refused.err().unwrap().to_string().contains("section=4 is past its last, which is 3"));
}

#[test]
fn what_stays_from_an_earlier_section_is_there_in_practice_but_spares_the_count_in() {
    let rows = format!(
        "{SECTIONS}\n2 squeeze radius=30 life=30\n3 flower count=1 life=20 speed=40\n9 wave"
    );
    let mut run = level(&rows, &[("section", "2")]);
    hold(&mut run, &[], BEAT_0 - 1);
    assert_eq!((run.state().lives(0), run.state().bullets().count()), (3, 0));
    hold(&mut run, &[], 70);
    assert_eq!((run.state().lives(0), run.state().bullets().count()), (2, 2));
}

#[test]
fn the_tail_of_a_section_earns_nothing_but_the_whole_last_one_does() {
    let mut run = level(SECTIONS, &[("from", "19")]);
    hold(&mut run, &[], BEAT_0 + 60 * 22);
    assert_eq!(run.outcome().score(), 21 * 20 + 3 * 2500 + 500);
}

#[test]
fn the_lesson_comes_first_and_names_the_players_own_button_for_the_dash() {
    assert_eq!(Chart2::default(), built_in("first-steps"));
    let mut run = start(&Chart2::default(), &[("section", "2")]);
    hold(&mut run, &[], BEAT_0 + 60);
    assert_eq!(run.state().lives(0), 6);
    let mut view = View::default();
    view.set_name_of(Button::A, "RT");
    assert!(words(&drawn(&run, view)).contains("Press RT to dash"));
}

#[test]
fn the_count_in_beeps_four_times_and_each_ending_has_its_tune() {
    let mut run = level("", &[]);
    let beeps = (1..=BEAT_0 + 90).filter(|_| {
        hold(&mut run, &[], 1);
        !run.cues().is_empty()
    });
    assert_eq!(beeps.collect::<Vec<_>>(), [1, 61, 121, 181]);

    let notes_after = |rows: &str| {
        let mut run = level(rows, &[]);
        hold(&mut run, &[], 60 * 44);
        let mut view = View::default();
        view.ticks_since_end = 60;
        let Track::Song(tune) = run.soundscape(view).music.unwrap().track else { panic!() };
        tune.notes().count()
    };
    assert_eq!([notes_after(""), notes_after(DEATH)], [21, 8]);
}

#[test]
fn the_floor_is_lit_most_on_the_downbeat_of_any_metre() {
    let mut run = level("0 section mood=chorus\n4 bar 3", &[]);
    hold(&mut run, &[], BEAT_0 - 59);
    let brightness: Vec<u8> = (0..11)
        .map(|_| {
            hold(&mut run, &[], 60);
            drawn(&run, View::default()).background().b
        })
        .collect();
    let downbeats: Vec<_> = (0..11).filter(|&beat| brightness[beat] > brightness[1]).collect();
    assert_eq!(downbeats, [0, 4, 7, 10]);
}
