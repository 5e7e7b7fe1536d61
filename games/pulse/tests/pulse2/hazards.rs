//! What each kind of attack does to a ship that stays at its start, which is (0, 170).

use dacapo_sim::Button::{A, Up};
use dacapo_sim::{Run, Vec2};

use crate::{BEAT_0, hold, level};

/// In tenths of a second from beat 0.
fn first_hit(rows: &str) -> Option<u32> {
    let mut run = level(rows, &[]);
    hold(&mut run, &[], BEAT_0 - 6);
    (0..120).find(|_| {
        hold(&mut run, &[], 6);
        run.state().lives(0) < 3
    })
}

fn bullets_after(rows: &str, ticks: u32) -> Vec<Vec2> {
    let mut run = level(rows, &[]);
    hold(&mut run, &[], BEAT_0 + ticks);
    run.state().bullets().collect()
}

#[test]
fn a_beam_hurts_from_its_beat_for_its_life_and_where_it_has_swept_to() {
    assert_eq!(first_hit("1 beam angle=90"), Some(10));
    assert_eq!(first_hit("1 beam angle=270 arms=1"), None);
    assert_eq!(first_hit("0 beam arms=1 spin=30 life=4"), Some(28));
    assert_eq!(first_hit("0 beam arms=1 spin=30 life=2.5"), None);
}

#[test]
fn a_ring_and_a_wave_hurt_except_in_their_gaps() {
    assert_eq!(first_hit("0 ring speed=100 angle=0"), Some(16));
    assert_eq!(first_hit("0 ring speed=100 angle=90"), None);
    assert_eq!(first_hit("0 wave angle=90 gap=100 speed=100"), Some(13));
    assert_eq!(first_hit("0 wave angle=90 gap=0 speed=100"), None);
}

#[test]
fn a_blast_hurts_on_its_beat_within_its_size() {
    assert_eq!(first_hit("2 blast y=100 size=150"), Some(20));
    assert_eq!(first_hit("2 blast y=100 size=120"), None);
}

#[test]
fn a_shape_drifts_across_and_the_arena_closes_in() {
    assert_eq!(first_hit("0 shape angle=90 size=100 speed=100 spin=0"), Some(13));
    assert_eq!(first_hit("0 shape angle=0 offset=-100 size=100 speed=100"), None);
    assert_eq!(first_hit("0 squeeze radius=100"), Some(10));
    assert_eq!(first_hit("0 squeeze radius=180"), None);
}

#[test]
fn a_dash_passes_through_a_wall_with_no_gap() {
    let lives_after = |buttons: &[_]| {
        let mut run = level("0 wave angle=270 width=0 speed=100", &[]);
        hold(&mut run, &[], BEAT_0 + 250);
        hold(&mut run, buttons, 20);
        run.state().lives(0)
    };
    assert_eq!([lives_after(&[Up]), lives_after(&[Up, A])], [2, 3]);
}

#[test]
fn a_flowers_bullets_are_fastest_at_the_tips_of_its_petals() {
    let bullets = bullets_after("0 flower count=8 petals=4 depth=0.5 speed=100 life=1", 60);
    let reaches: Vec<_> = bullets.iter().map(|it| it.length().round()).collect();
    assert_eq!(reaches, [100, 50, 100, 50, 100, 50, 100, 50]);
}

#[test]
fn a_bullet_curves_for_a_while_and_a_shell_splits_when_its_fuse_has_burnt() {
    let [curved] = bullets_after("0 flower count=1 curve=90 speed=100 life=1", 60)[..] else {
        panic!()
    };
    // A quarter of a circle whose radius is 100 / (π/2).
    assert!(curved.distance(dacapo_sim::vec2(64, 64)).round() <= 1, "{curved:?}");
    assert!(bullets_after("0 flower count=1 curve=120 speed=100 life=1", 60 * 8).is_empty());
    let shell = "0 turret pattern=fan life=1 split=9 fuse=1";
    assert_eq!([59, 61].map(|ticks| bullets_after(shell, ticks).len()), [1, 9]);
}

#[test]
fn the_boss_lands_on_its_stride_carries_its_guns_and_hurts_to_touch() {
    let boss = "0 boss stride=2 reach=100 dance=circle";
    let muzzle_at = |beat: u32| {
        let rows = format!("{boss}\n{beat} flower from=boss count=1 life=1");
        let muzzle = bullets_after(&rows, 60 * beat)[0];
        (muzzle.x.round(), muzzle.y.round())
    };
    assert_eq!([1, 2, 3, 4].map(muzzle_at), [(0, 0), (0, -100), (0, -100), (87, -50)]);
    assert_eq!(first_hit(boss), None);
    assert!(first_hit("0 boss stride=2 reach=170 dance=circle").is_some());
}

#[test]
fn a_storm_of_shells_keeps_to_the_limit_on_bullets() {
    let mut run = level(
        "0 flower count=64 rate=16 life=9 split=32 fuse=0.25 speed=40",
        &[("mode", "casual")],
    );
    let most = (0..BEAT_0 + 90).map(|_| {
        hold(&mut run, &[], 1);
        run.check().unwrap();
        run.state().bullets().count()
    });
    assert!((4000..=4096).contains(&most.max().unwrap()));
}
