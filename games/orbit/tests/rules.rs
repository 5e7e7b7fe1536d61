//! The rule book of `orbit`.

use dacapo_orbit::{Orbit, Scene};
use dacapo_replay::{Bots, Driver, Idle, RandomInput};
use dacapo_sim::Button::{A, Left, Right, Start};
use dacapo_sim::*;

const PLAYER: &str = "PLAYER player.png 0 0 64 64";
const BALL: &str = "planets/moon.png 0 0 1000 1000";

fn level(text: &str) -> Simulation<Orbit> {
    let universe = Orbit::read_content(&mut Source::new("a", text.as_bytes())).unwrap();
    Simulation::new(universe, Setup::new(&Orbit::ABOUT)).unwrap()
}

/// The player 76 above a planet, with more rows.
fn over_a_moon(more: &str) -> Simulation<Orbit> {
    level(&format!("{PLAYER} 24 0 -400 1\nPLANET {BALL} 300 0 0 810 1\n{more}"))
}

fn built_in(level: u8) -> Simulation<Orbit> {
    let setup = Setup::new(&Orbit::ABOUT).with_option(&Orbit::ABOUT, "level", &level.to_string());
    Simulation::new(dacapo_orbit::Universe::default(), setup.unwrap()).unwrap()
}

fn hold(run: &mut Simulation<Orbit>, buttons: &[Button], ticks: u32) {
    for _ in 0..ticks {
        run.step(&[buttons.iter().copied().collect::<Buttons>().into()]);
        run.check().unwrap();
    }
}

fn wins(mut run: Simulation<Orbit>, driver: &mut dyn Driver, ticks: u32) -> bool {
    while !run.outcome().is_over() && run.tick().0 < ticks {
        driver.turn(&run).unwrap().unwrap().apply(&mut run).unwrap();
    }
    run.outcome().status == Status::Won
}

fn bot_wins(run: Simulation<Orbit>, ticks: u32) -> bool {
    let mut bots = Bots::new(&run).unwrap();
    wins(run, &mut bots, ticks)
}

#[test]
#[ignore = "slow"]
fn the_bot_wins_each_level_and_idle_and_random_players_win_none() {
    for level in 1..=6 {
        assert!(bot_wins(built_in(level), 3600), "{level}");
        assert!(!wins(built_in(level), &mut Idle, 3600), "{level}");
        assert!(!wins(built_in(level), &mut RandomInput::new(0), 18_000), "{level}");
    }
}

#[test]
fn a_later_level_cannot_be_won_with_only_its_first_and_last_planets() {
    for name in ["levels/4.level", "levels/5.level", "levels/6.level"] {
        let file = Orbit::ABOUT.assets.iter().find(|file| file.name == name).unwrap();
        let rows = || std::str::from_utf8(file.bytes).unwrap().lines();
        let of = |keyword| rows().filter(move |row| row.starts_with(keyword));
        let kept = [
            of("PLAYER").next(),
            of("PLANET").next(),
            of("PLANET").next_back(),
            of("PORTAL").next(),
        ];
        assert!(!bot_wins(level(&kept.map(Option::unwrap).join("\n")), 1700), "{name}");
    }
}

#[test]
fn a_mirrored_level_with_mirrored_input_gives_exactly_mirrored_motion() {
    let [mut plain, mut mirrored] = [1, -1].map(|side| {
        let [near, far, bug] = [17, 1100, 2300].map(|x| x * side);
        level(&format!(
            "{PLAYER} 24 {near} -400 1\nPLANET {BALL} 300 0 0 810 1\nPLANET {BALL} 200 {far} 90 500 1\n\
             COMET {BALL} 9 {bug} 700 4 {near} -99\nBUG {BALL} 9 {bug} 0\nBUG {BALL} 9 {bug} 50"
        ))
    });
    let mut rng = Rng::new(3);
    let mut grounds = std::collections::BTreeSet::new();
    for _ in 0..150 {
        let ways = *rng.pick(&[[Left, Right], [Right, Left]]).unwrap();
        let jumps = rng.below(2) as usize;
        let ticks = 1 + rng.below(120);
        hold(&mut plain, &[ways[0], A][..=jumps], ticks);
        hold(&mut mirrored, &[ways[1], A][..=jumps], ticks);
        let [plain, mirrored] = [&plain, &mirrored].map(|run| &run.state().attempt);
        let bodies =
            |it: &dacapo_orbit::Attempt| [it.hero.body, it.comets[0], it.bugs[0], it.bugs[1]];
        let flip = |it: Vec2| Vec2::new(-it.x, it.y);
        let flipped = bodies(plain)
            .map(|it| Body { position: flip(it.position), velocity: flip(it.velocity) });
        assert_eq!(flipped, bodies(mirrored));
        grounds.insert(plain.hero.ground);
    }
    assert_eq!(grounds.len(), 3, "it has flown, and stood on both planets");
}

#[test]
fn a_flock_draws_together_and_closes_on_the_player() {
    let bug = |at: i32| format!("BUG {BALL} 9 {} {}\n", 700 + at % 2 * 200, at / 2 * 200 - 400);
    let mut run = level(&format!("{PLAYER} 24 0 0 1\n{}", (0..10).map(bug).collect::<String>()));
    let measure = |run: &Simulation<Orbit>| {
        let places = || run.state().attempt.bugs.iter().map(|bug| bug.position);
        let middle = places().fold(Vec2::ZERO, |sum, it| sum + it) / 10;
        (places().map(|it| it.distance(middle)).sum::<Fx>() / 10, middle.length())
    };
    let (spread, distance) = measure(&run);
    hold(&mut run, &[], 150);
    let after = measure(&run);
    assert!(after.0 < spread * 2 / 3 && after.1 < distance / 2, "{spread} {distance} {after:?}");
    hold(&mut run, &[], 150);
    assert_eq!(run.state().deaths, 1);
}

#[test]
fn a_jump_that_is_pressed_just_before_landing_happens_and_an_earlier_one_does_not() {
    let mut run = over_a_moon("");
    while run.state().attempt.hero.ground.is_none() {
        hold(&mut run, &[], 1);
    }
    let flies_after_a_press = |early: u32| {
        let mut again = over_a_moon("");
        hold(&mut again, &[], run.tick().0 - early);
        hold(&mut again, &[A], early + 5);
        again.state().attempt.hero.ground.is_none()
    };
    assert_eq!([5, 12].map(flies_after_a_press), [true, false]);
}

#[test]
fn right_is_clockwise_all_round_a_planet() {
    let mut run = over_a_moon("");
    hold(&mut run, &[], 60);
    for _ in 0..20 {
        hold(&mut run, &[Right], 20);
        let Body { position, velocity } = run.state().attempt.hero.body;
        assert!(position.cross(velocity) > Fx::ZERO && position.length().round() == 324);
    }
}

#[test]
fn a_flight_is_steered_for_a_second_and_a_half() {
    let mut run = level(&format!("{PLAYER} 24 0 0 1"));
    hold(&mut run, &[Right], 200);
    assert_eq!(run.state().attempt.hero.body.velocity, vec2(90, 0));
}

#[test]
fn gas_attracts_without_blocking_and_lava_resets_the_level_with_no_loss() {
    let falling_to = |row: &str| {
        let mut run = level(&format!("{PLAYER} 24 0 -400 1\n{row}"));
        hold(&mut run, &[], 100);
        let state = run.state();
        (state.attempt.hero.body.position.y > Fx::ZERO, state.deaths, run.outcome().status)
    };
    assert_eq!(falling_to(&format!("PLANET {BALL} 300 0 0 810 0")), (true, 0, Status::Playing));
    assert_eq!(falling_to(&format!("LAVA {BALL} 300 0 0 810")), (false, 3, Status::Playing));
}

#[test]
fn a_portal_takes_enter_and_the_stars_are_the_score() {
    let mut run = over_a_moon(&format!("PORTAL {BALL} 20 0 -320\nSTAR {BALL} 9 0 -350"));
    hold(&mut run, &[Start], 60);
    hold(&mut run, &[], 1);
    assert!(!run.outcome().is_over());
    hold(&mut run, &[Start], 1);
    assert_eq!(run.outcome(), Outcome::new(Status::Won, [100]));
    assert_eq!(run.feat(), Some(Feat { level: 0, score: 100, ticks: 62 }));
}

#[test]
fn a_click_at_home_slides_to_that_level_and_its_portal_to_the_next() {
    let mut run = built_in(0);
    run.step(&[Input { pointer: Pointer { x: 298, y: 370 }, ..Button::Click.into() }]);
    let mut bots = Bots::new(&run).unwrap();
    let mut seen = Vec::new();
    while seen.len() < 4 {
        seen.push((matches!(run.state().scenes.top(), Scene::Play), run.state().attempt.level));
        seen.dedup();
        bots.turn(&run).unwrap().unwrap().apply(&mut run).unwrap();
    }
    assert_eq!(seen, [(false, 1), (true, 1), (false, 2), (true, 2)]);
}
