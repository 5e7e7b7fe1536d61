//! What rules 2 add to `fountain`: keys for its limits.

use dacapo_fountain::{Fountain, Limit, Tuning};
use dacapo_sim::Button::{B, L, R, Right, Start, X, Y};
use dacapo_sim::tuning::Tuning as _;
use dacapo_sim::*;

type Play = Simulation<Fountain>;

fn under(rules: u16, tuning: Tuning) -> Play {
    Play::new(tuning, Setup::new(&Fountain::ABOUT).with_rules(&Fountain::ABOUT, rules)).unwrap()
}

fn hold(run: &mut Play, input: impl Into<Input> + Copy, ticks: u32) {
    for _ in 0..ticks {
        run.step(&[input.into()]);
        run.check().unwrap();
    }
}

fn tap(run: &mut Play, button: Button, times: u32) {
    for _ in 0..times {
        hold(run, button, 1);
        hold(run, Input::IDLE, 1);
    }
}

fn limits(run: &Play) -> [u32; 3] {
    [Limit::Drops, Limit::Things, Limit::World].map(|limit| run.state().usage(limit).limit)
}

#[test]
fn seven_taps_leave_room_for_32_drops_and_the_fountain_spurts() {
    let mut run = under(2, Tuning::read(b"frogs 0").unwrap());
    hold(&mut run, Input::IDLE, 200);
    tap(&mut run, L, 7);
    assert_eq!(limits(&run), [32, 256, 12_000]);
    let is_dry = |_: &u32| {
        hold(&mut run, Input::IDLE, 1);
        let mut drops = run.state().world.entities.swarms().flat_map(|(_, swarm)| swarm.iter());
        drops.all(|drop| drop.life_ticks != 3599)
    };
    let dry_ticks = (0..300).filter(is_dry).count();
    assert!((150..290).contains(&dry_ticks), "{dry_ticks}");
}

#[test]
fn each_limit_is_chosen_in_turn_stops_at_its_ends_and_passes_its_first_value() {
    let mut run = Play::default();
    for _ in 0..3 {
        tap(&mut run, L, 20);
        tap(&mut run, Start, 1);
    }
    assert_eq!(limits(&run), [1, 16, 16]);
    for _ in 0..3 {
        tap(&mut run, R, 20);
        tap(&mut run, Start, 1);
    }
    assert_eq!(limits(&run), [4096, 4096, 65_536]);
    tap(&mut run, Start, 2);
    tap(&mut run, L, 3);
    assert_eq!(limits(&run)[2], 12_000);
}

#[test]
fn only_the_nearest_fountain_changes_and_with_none_nothing_does() {
    let mut run = Play::default();
    hold(&mut run, Input::IDLE, 10);
    tap(&mut run, X, 1);
    tap(&mut run, L, 2);
    assert_eq!(limits(&run)[0], 1024);
    tap(&mut run, Y, 1);
    assert_eq!(limits(&run)[0], 4096);
    hold(&mut run, Right, 30);
    tap(&mut run, Y, 1);
    tap(&mut run, R, 1);
    assert_eq!(limits(&run), [0, 256, 12_000]);
}

#[test]
fn lowering_a_limit_removes_the_flames_that_no_longer_fit() {
    let mut run = Play::default();
    tap(&mut run, Start, 1);
    hold(&mut run, B, 15);
    tap(&mut run, L, 4);
    let things = run.state().usage(Limit::Things);
    assert!(things.total() <= 16 && things.of(Importance::Minor) == 5);
    assert!(run.state().world.entities.evictions() > 0);
}

#[test]
fn rules_1_ignore_the_new_keys() {
    let mut run = under(1, Tuning::default());
    [L, Start, R].into_iter().for_each(|button| tap(&mut run, button, 1));
    assert_eq!((limits(&run), run.state().chosen), ([4096, 256, 12_000], None));
}

#[test]
fn without_the_new_keys_an_old_tuning_file_makes_the_same_garden_under_both_rules() {
    let [old, new] = [1, 2].map(|rules| {
        let mut run = under(rules, Tuning::read(b"entity_cap 100\nworld_budget 700").unwrap());
        let mut bot = Fountain::bot(0).unwrap();
        for _ in 0..1200 {
            let input = bot.play(&run, &[]);
            run.step(&[input]);
        }
        state::encode(run.state(), 1)
    });
    assert!(old == new);
}
