//! What good and bad habits come to, over whole mazes. `--nocapture` shows the figures.

use dacapo_replay::{Bots, Driver};
use dacapo_sim::*;
use dacapo_tanks::*;

use crate::arena::*;

const TICKS_MAX: u32 = 60_000;

fn first_maze(seed: u64, players: u8, density: &str) -> Battle {
    start(seed, players, "", &[("density", density), ("levels", "1")])
}

fn played(mut run: Battle, mut input: impl FnMut(&Battle) -> Input) -> Battle {
    while !run.outcome().is_over() && run.tick().0 < TICKS_MAX {
        let input = input(&run);
        run.step(&[input]);
    }
    run
}

fn flown(run: Battle, mut pilot: Pilot) -> Battle {
    played(run, |run| pilot.play(run, &[]))
}

/// The statistics of six first mazes.
fn tallies(pilot: fn() -> Pilot) -> Vec<Tally> {
    (0..6).map(|seed| tank(&flown(first_maze(seed, 1, "3"), pilot())).tally).collect()
}

#[test]
#[ignore = "slow"]
fn the_bot_wins_at_every_density_and_an_idle_player_loses() {
    for density in ["1", "2", "3", "4", "5"] {
        let runs = (0..10).map(|seed| flown(first_maze(seed, 1, density), Pilot::new(0)));
        let mut wins = runs.filter(|run| run.outcome().status == Status::Won);
        assert!(wins.nth(7).is_some(), "it wins eight in ten at density {density}");

        let idle = played(first_maze(0, 1, density), |_| Input::IDLE);
        assert_eq!((idle.outcome().status, idle.outcome().score()), (Status::Lost, 0));
    }
}

#[test]
fn a_bot_that_never_dodges_loses_lives_in_the_first_maze() {
    let wrecks: Vec<_> =
        tallies(|| Pilot::new(0).without_dodging()).iter().map(|it| it.wrecks).collect();
    println!("lives lost without dodging: {wrecks:?}");
    assert!(wrecks.iter().all(|&lives| lives >= 1), "{wrecks:?}");
}

#[test]
fn a_bot_that_ignores_fuel_runs_dry_in_the_first_maze() {
    let dry: Vec<_> =
        tallies(|| Pilot::new(0).without_refuelling()).iter().map(|it| it.times_dry).collect();
    println!("lives lost without refuelling: {dry:?}");
    // It may come upon enough cans by chance.
    assert!(dry.iter().filter(|&&lives| lives >= 1).count() >= 5, "{dry:?}");
}

#[test]
fn a_maze_is_won_by_keys_alone() {
    let mut pilot = Pilot::new(0);
    let run = played(first_maze(0, 1, "3"), |run| {
        let wish = pilot.play(run, &[]);
        let wanted = (wish.pointer.position() - vec2(360, 360)).angle();
        let degrees_off = (wanted - tank(run).aim()).signed_turns() * 360;
        let gunnery = [
            (Button::L, degrees_off < fx(-2)),
            (Button::R, degrees_off > fx(2)),
            (Button::A, degrees_off.abs() < fx(7)),
        ];
        let held = gunnery.into_iter().filter(|it| it.1).map(|it| it.0);
        held.fold(wish.buttons.without(Button::Click), Buttons::with).into()
    });
    assert_eq!(run.outcome().status, Status::Won);
}

#[test]
fn the_threat_rises_with_time_and_with_each_maze() {
    let mut run = empty("fuel_s 3600");
    hold(&mut run, &[], 2 * 45 * 60);
    let threat =
        |level| run.imagine(|game| game.level = level).state().threat(run.content()).points();
    assert_eq!([1, 2, 3, 99].map(threat), [2, 7, 12, Threat::MAX]);
}

/// In the first 40 seconds of four mazes of a level, against a bot that never dodges: the enemies at
/// the start of one, their attacks, and the plates that the bot loses.
fn pressure(level: u16) -> [u32; 3] {
    let mut enemies = 0;
    let mut attacks = 0;
    let mut plates_lost = 0;
    for seed in 0..4 {
        // A new density on the title screen lays the maze out again, for the new level.
        let mut run = start(seed, 1, "lives 9", &[]).imagine(|game| game.level = level);
        [Button::Left, Button::Start].into_iter().for_each(|it| hold(&mut run, &[it], 1));
        enemies = run.state().enemies.len();
        let mut pilot = Pilot::new(0).without_dodging();
        while run.state().maze_ticks < 40 * 60 && !run.outcome().is_over() {
            let input = pilot.play(&run, &[]);
            run.step(&[input]);
            let is_due = |it: &&Enemy| it.duty == Duty::Warning && it.duty_ticks == 1;
            attacks += run.state().enemies.values().iter().filter(is_due).count() as u32;
        }
        plates_lost += tank(&run).tally.plates_lost;
    }
    [enemies, attacks, plates_lost]
}

#[test]
fn later_mazes_hold_more_enemies_that_attack_more_and_hurt_the_same_bot_more() {
    let pressures = [1, 3, 6].map(pressure);
    println!("enemies, attacks and plates lost in mazes 1, 3 and 6: {pressures:?}");
    assert!(pressures.is_sorted_by(|a, b| a.iter().zip(b).all(|(a, b)| a < b)), "{pressures:?}");
}

#[test]
fn partners_score_apart_and_their_bots_win_together_even_with_slow_reactions() {
    for (players, delay_ticks) in [(1, 8), (2, 0), (3, 4), (4, 0)] {
        let mut run = first_maze(1, players, "3");
        let mut bots = Bots::new(&run).unwrap().delayed(delay_ticks);
        while !run.outcome().is_over() && run.tick().0 < TICKS_MAX {
            bots.turn(&run).unwrap().unwrap().apply(&mut run).unwrap();
        }
        let Outcome { status, scores, .. } = run.outcome();
        let (present, absent) = scores.split_at(players.into());
        assert!(status == Status::Won && absent.iter().all(|&it| it == 0), "{players} players");
        assert!(present.iter().all(|&it| it > 3000), "{scores:?}");
    }
}
