//! The rule book of `tanks`.

use dacapo_replay::{Bots, Driver, Idle};
use dacapo_sim::Button::{A, Left, R, Right, Start, Up};
use dacapo_sim::tuning::Tuning as _;
use dacapo_sim::*;
use dacapo_tanks::{Cell, Maze, Role, Scene, Tank, Tanks, Tuning};
use proptest::prelude::{any, prop_assert, proptest};
use proptest::test_runner::{Config, RngSeed};

fn start(seed: u64, tuning: &str, options: &[(&str, &str)]) -> Simulation<Tanks> {
    let set = |setup: Setup, &(name, value)| setup.with_option(&Tanks::ABOUT, name, value).unwrap();
    let tuning = Tuning::read(format!("maze_score 1000\n{tuning}").as_bytes()).unwrap();
    Simulation::new(tuning, options.iter().fold(Setup::new(&Tanks::ABOUT).with_seed(seed), set))
        .unwrap()
}

/// At the first tick of the battle.
fn battle(tuning: &str) -> Simulation<Tanks> {
    let mut run = start(1, tuning, &[("density", "3")]);
    hold(&mut run, &[], 91);
    run
}

fn hold(run: &mut Simulation<Tanks>, buttons: &[Button], ticks: u32) {
    for _ in 0..ticks {
        run.step(&[buttons.iter().copied().collect::<Buttons>().into()]);
        run.check().unwrap();
    }
}

fn play(run: &mut Simulation<Tanks>, driver: &mut dyn Driver, is_done: impl Fn(&Tanks) -> bool) {
    while !run.outcome().is_over() && !is_done(run.state()) && run.tick().0 < 60_000 {
        driver.turn(run).unwrap().unwrap().apply(run).unwrap();
    }
}

/// Puts the tank somewhere, as it faces north.
fn put(run: &Simulation<Tanks>, place: Vec2) -> Simulation<Tanks> {
    run.imagine(|game| game.world.bodies[game.tanks[0].entity].position = place)
}

fn walls_of(run: &Simulation<Tanks>, base: Vec2) -> [u8; 4] {
    let world = &run.state().world;
    let walls = world.behaviours.iter().find_map(|(entity, role)| match role {
        Role::Base(own) if world.bodies[entity].position == base => Some(own.walls),
        _ => None,
    });
    walls.unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_maze_is_connected_with_six_reachable_bases_and_denser_ones_have_more_walls(seed in any::<u64>()) {
        let mut walls_before = 0;
        for density in 1..=5 {
            let (maze, bases) = Maze::generate(&mut Rng::new(seed), density);
            // A base blocks its own cell, so the walk goes round each.
            let mut is_reached = vec![false; 2500];
            let mut frontier = vec![Cell::MIDDLE];
            while let Some(cell) = frontier.pop() {
                if !std::mem::replace(&mut is_reached[cell.index()], true) && !bases.contains(&cell) {
                    frontier.extend(maze.exits(cell));
                }
            }
            prop_assert!(is_reached.iter().all(|&it| it));
            prop_assert!((0..6).all(|a| (0..a).all(|b| !bases[a].center().is_within(fx(500), bases[b].center()))));
            let mut walls = 0;
            maze.walls_near(Rect::new(0, 0, 4000, 4000), |_| walls += 1);
            prop_assert!(walls > std::mem::replace(&mut walls_before, walls));
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_bot_wins_at_every_density_and_an_idle_player_loses() {
    for density in ["1", "2", "3", "4", "5"] {
        let begin = |seed| start(seed, "", &[("density", density), ("levels", "1")]);
        let wins = |&seed: &u64| {
            let mut run = begin(seed);
            let mut bots = Bots::new(&run).unwrap();
            play(&mut run, &mut bots, |_| false);
            run.outcome().status == Status::Won
        };
        assert!((0..10).filter(wins).count() >= 8, "density {density}");
        let mut idle = begin(0);
        play(&mut idle, &mut Idle, |_| false);
        assert_eq!((idle.outcome().status, idle.outcome().score()), (Status::Lost, 0));
    }
}

#[test]
fn the_title_asks_for_a_density_and_six_bases_lead_to_a_new_and_harder_maze() {
    let mut run = start(1, "", &[]);
    hold(&mut run, &[], 100);
    assert!(*run.state().scenes.top() == Scene::Title && !run.is_live());
    [Right, Start].into_iter().for_each(|button| hold(&mut run, &[button], 1));
    assert_eq!((run.state().density, *run.state().scenes.top()), (4, Scene::Briefing { level: 1 }));

    let garrison = |game: &Tanks| {
        game.world.entities.iter().map(|it| game.world.entities.usage_under(it).limit).max()
    };
    let first = run.state().clone();
    let mut bots = Bots::new(&run).unwrap();
    play(&mut run, &mut bots, |game| game.bases().count() == 0);
    assert_eq!(*run.state().scenes.top(), Scene::Cleared { bonus: 4000 });
    assert!(run.state().world.behaviours.iter().all(|(_, role)| matches!(role, Role::Shot(_))));
    play(&mut run, &mut bots, |game| game.level == 2);
    let second = run.state();
    assert!(
        second.bases().count() == 6
            && second.world.terrain != first.world.terrain
            && garrison(second) > garrison(&first)
    );
}

#[test]
fn hull_and_turret_turn_separately() {
    let mut run = battle("");
    let degrees = |run: &Simulation<Tanks>| {
        [run.state().tanks[0].hull, run.state().tanks[0].aim()]
            .map(|it| (it.signed_turns() * 360).round())
    };
    hold(&mut run, &[R], 18);
    assert_eq!(degrees(&run), [-90, -30]);
    hold(&mut run, &[Left], 20);
    assert_eq!(degrees(&run), [-160, -100]);
}

#[test]
fn the_tank_noses_into_a_corner_that_its_bounding_box_would_not_fit() {
    let mut run = put(&battle("garrison 0"), vec2(42, 42));
    hold(&mut run, &[Left], 13);
    hold(&mut run, &[Up], 120);
    let game = run.state();
    let outline = Tank::outline(game.tanks[0].hull).map(|side| side.moved(game.position(0)));
    let bounds = outline.iter().fold(outline[0].bounds(), |all, side| all.union(side.bounds()));
    assert!(
        bounds.min.x.round() == 4 && bounds.min.y.round() == 4,
        "it touches both walls: {bounds:?}"
    );
    // The box round its hull, turned as it is, would reach into them.
    let corners =
        [vec2(22, 15), vec2(22, -15)].map(|it| game.position(0) + it.rotated(game.tanks[0].hull));
    assert!(corners.iter().all(|it| it.x.min(it.y) < fx(1)));
}

#[test]
fn a_bases_wall_shrinks_as_it_is_hit_and_grows_back_and_its_fall_refuels() {
    let run = battle("garrison 0");
    let base = run.state().bases().next().unwrap();
    let mut run = put(&run, base + vec2(0, 90));
    hold(&mut run, &[A], 14 * 4);
    hold(&mut run, &[], 300);
    assert_eq!(walls_of(&run, base), [6, 2, 6, 6], "it does not grow beside the tank");

    let mut away = put(&run, Cell::MIDDLE.center());
    hold(&mut away, &[], 3 * 80 + 1);
    assert_eq!(walls_of(&away, base), [6; 4]);

    let fuel = run.state().tanks[0].fuel;
    hold(&mut run, &[A], 14 * 3);
    assert!(
        run.state().bases().count() == 5
            && run.outcome().score() == 1000
            && run.state().tanks[0].fuel > fuel
    );
}

#[test]
fn running_dry_costs_a_life_and_the_fourth_ends_the_game() {
    let mut run = battle("garrison 0\nfuel_s 5");
    hold(&mut run, &[Up], 300);
    assert_eq!(
        (run.state().lives, *run.state().scenes.top()),
        (3, Scene::Wrecked { is_out_of_fuel: true })
    );
    hold(&mut run, &[Up], 3 * 381);
    assert_eq!(run.outcome().status, Status::Lost);
}

#[test]
fn no_shot_crosses_a_wall_and_no_tank_enters_one_at_the_highest_speeds() {
    let tuning = "shot_speed 60000\nenemy_shot_speed 60000\nreload_ticks 1\nspeed 2000\nlives 9\ngarrison 24\nlaunch_ticks 10";
    let mut run = battle(tuning);
    let mut random = dacapo_replay::RandomInput::new(1);
    for _ in 0..4000 {
        random.turn(&run).unwrap().unwrap().apply(&mut run).unwrap();
    }
    assert!(run.tick().0 > 1000);
}

#[test]
fn the_invariants_catch_planted_faults() {
    let mut run = battle("");
    hold(&mut run, &[A], 2);
    let broken = |plant: fn(&mut Tanks, Entity, &Role)| {
        let roles: Vec<_> = run.state().world.behaviours.iter().collect();
        let plant = |game: &mut Tanks| roles.iter().for_each(|(it, role)| plant(game, *it, role));
        run.imagine(plant).check().unwrap_err().0
    };
    let far_shot = broken(|game, entity, role| {
        game.world.bodies[entity].position.x += fx(1500) * i32::from(matches!(role, Role::Shot(_)));
    });
    assert_eq!(far_shot, "it must hold that no shot crosses a wall");
    let stuck = broken(|game, entity, _| {
        if let [Role::Roam(roam), _] = game.world.behaviours.of_mut(entity) {
            roam.cell_ticks = 601;
        }
    });
    assert_eq!(stuck, "it must hold that every enemy changes cell within ten seconds");
    let heaped = broken(|game, entity, _| {
        if let [Role::Roam(roam), _] = game.world.behaviours.of_mut(entity) {
            roam.age_ticks = 1;
            game.world.bodies[entity].position = vec2(40, 40);
        }
    });
    assert_eq!(heaped, "it must hold that no enemy spawns on top of another");
    assert_eq!(
        put(&run, vec2(10, 10)).check().unwrap_err().0,
        "it must hold that the tank is in no wall and no base"
    );
}

#[test]
fn shots_and_engines_make_sound() {
    let mut run = battle("");
    let engine = |run: &Simulation<Tanks>| run.soundscape(View::default()).drones[0].key;
    let idling = engine(&run);
    hold(&mut run, &[Up, A], 1);
    assert!(!run.cues().is_empty() && engine(&run) > idling);
}

#[test]
fn a_battle_in_steady_state_does_not_allocate() {
    let mut run = battle("lives 9\nenemy_aim_ticks 600\nhunt_percent 0");
    let mut play = |ticks| (0..ticks).for_each(|_| run.step(&[Buttons::from_iter([A, R]).into()]));
    play(5000);
    assert_eq!(allocation_counter::measure(|| play(500)).count_total, 0);
    assert!(!run.outcome().is_over());
}

#[test]
fn it_is_deterministic_and_keeps_its_invariants() {
    dacapo_replay::assert_deterministic::<Tanks>(2500);
}

fn together(players: u8, tuning: &str) -> Simulation<Tanks> {
    let solo = start(1, tuning, &[("density", "3"), ("levels", "1")]);
    Simulation::new(solo.content().clone(), solo.setup().clone().with_players(players)).unwrap()
}

#[test]
fn partners_score_apart_and_their_bots_win_together() {
    for players in [2, 4] {
        let mut run = together(players, "");
        let mut bots = Bots::new(&run).unwrap();
        play(&mut run, &mut bots, |_| false);
        let Outcome { status, scores, .. } = run.outcome();
        let (present, absent) = scores.split_at(players.into());
        assert!(status == Status::Won && absent.iter().all(|&it| it == 0));
        assert!(present.iter().all(|&it| it > 3000), "{scores:?}");
    }
    let mut run = together(2, "");
    let mut second = run.bot(1).unwrap();
    while run.state().bases().count() == 6 {
        let input = second.play(&run, &[]);
        run.step(&[Input::IDLE, input]);
    }
    assert!(matches!(run.outcome().scores, [0, (1000..), 0, 0]));
}

#[test]
fn a_wreck_is_mended_while_its_partner_fights_on_and_no_shot_hurts_a_partner() {
    let mut run = together(2, "garrison 0");
    hold(&mut run, &[], 91);
    hold(&mut run, &[R], 27);
    hold(&mut run, &[A], 60);
    assert_eq!(run.state().lives, 6);

    let mut run = run.imagine(|game| game.tanks[0].fuel = 1);
    hold(&mut run, &[], 1);
    let place = run.state().position(0);
    hold(&mut run, &[Up], 170);
    assert!(run.is_live() && run.state().lives == 5 && run.state().position(0) == place);
    hold(&mut run, &[Up], 20);
    assert!(!run.state().tanks[0].is_wrecked() && run.state().position(0) != place);
}

#[test]
fn one_screen_is_split_and_the_pointer_aims_from_the_first_view() {
    let run = together(2, "");
    let mut picture = Picture::new(Tanks::ABOUT.size);
    let mut origin_for = |player| {
        let mut view = View::default();
        view.player = player;
        run.draw(view, &mut picture);
        picture.pointer_origin()
    };
    assert_eq!([None, Some(1)].map(&mut origin_for), [vec2(255 - 360, 270 - 360), Vec2::ZERO]);
}
