//! The rule book of `airspace`.

use dacapo_airspace::{Airspace, Dot, LASER_SITES, Task, Tuning, camera, plan_houses};
use dacapo_replay::{Bots, Driver, Idle};
use dacapo_sim::Button::{A, Click, Left, Up};
use dacapo_sim::sound::Wave;
use dacapo_sim::space::{Vec3, vec3};
use dacapo_sim::tuning::Tuning as _;
use dacapo_sim::*;
use proptest::prelude::{any, prop_assert, proptest};
use proptest::test_runner::{Config, RngSeed};

type Play = Simulation<Airspace>;

fn tuned(text: &str) -> Tuning {
    Tuning::read(format!("missile_score 25\n{text}").as_bytes()).unwrap()
}

fn start(seed: u64, tuning: &str) -> Play {
    let setup = Setup::new(&Airspace::ABOUT).with_option(&Airspace::ABOUT, "waves", "5");
    Simulation::new(tuned(tuning), setup.unwrap().with_seed(seed)).unwrap()
}

fn hold(run: &mut Play, input: impl Into<Input> + Copy, ticks: u32) {
    (0..ticks).for_each(|_| run.step(&[input.into()]));
    run.check().unwrap();
}

fn play(run: &mut Play, driver: &mut dyn Driver, is_done: impl Fn(&Play) -> bool) {
    while !run.outcome().is_over() && !is_done(run) {
        driver.turn(run).unwrap().unwrap().apply(run).unwrap();
    }
}

fn pointer(dot: Dot) -> Pointer {
    let point = camera().project(dot.position()).unwrap().point;
    Pointer { x: point.x.round() as i16, y: point.y.round() as i16 }
}

/// The first salvo's two missiles, all but at rest at these places.
fn with_missiles(places: [Vec3; 2]) -> Play {
    let mut run = start(1, "salvo_ticks 3600");
    play(&mut run, &mut Idle, |run| !run.state().missiles.is_empty());
    run.imagine(|game| {
        for ((entity, missile), place) in game.missiles.iter_mut().zip(places) {
            game.transforms[entity].position = place;
            missile.velocity = vec3(0, -1, 0);
        }
    })
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn placement_ends_and_no_house_touches_another_a_laser_or_the_rim(seed in any::<u64>(), count in 1..=60_usize, least in 10..=150) {
        let tuning = tuned(&format!("houses {count}\nhouse_width_min {least}\nhouse_width_max 150"));
        let houses = plan_houses(&tuning, &mut Rng::new(seed));
        prop_assert!((count.min(4)..=count).contains(&houses.len()));
        for (index, house) in houses.iter().enumerate() {
            let is_apart = |it: &dacapo_sim::space::Cuboid| it.min.x > house.max.x || it.max.x < house.min.x || it.min.z > house.max.z || it.max.z < house.min.z;
            prop_assert!(houses[..index].iter().all(is_apart));
            prop_assert!(LASER_SITES.iter().all(|site| site.contact(*house).is_none()));
            let corner = Vec2::new(house.min.x.abs().max(house.max.x.abs()), house.min.z.abs().max(house.max.z.abs()));
            prop_assert!(corner.length() < fx(480) && house.min.y == Fx::ZERO);
        }
    }
}

#[test]
fn projecting_any_dot_and_picking_it_gives_that_dot_even_a_few_pixels_off() {
    assert_eq!(Dot::all().count(), 185);
    for (dot, off) in Dot::all().flat_map(|dot| [-4, 0, 4].map(|off| (dot, vec2(off, off)))) {
        assert_eq!(Dot::pick(pointer(dot).position() + off), Some(dot));
    }
}

#[test]
fn the_bot_wins_five_waves_on_eight_seeds_of_ten_and_an_idle_player_loses_them_all() {
    let ending = |seed, has_bot| {
        let mut run = start(seed, "");
        let mut bots = Bots::new(&run).unwrap();
        let mut idle = Idle;
        play(&mut run, if has_bot { &mut bots } else { &mut idle }, |_| false);
        run.outcome().status
    };
    assert!((0..10).filter(|&seed| ending(seed, true) == Status::Won).count() >= 8);
    assert!((0..10).all(|seed| ending(seed, false) == Status::Lost));
}

#[test]
fn the_nearest_idle_laser_turns_its_emitter_to_the_marker_and_fires() {
    let mut run = start(1, "reload_ticks 1200");
    let dot = Dot { x: -4, z: 1 };
    let mut sites = Vec::new();
    for _ in 0..4 {
        let busy = |run: &Play| {
            run.state()
                .lasers
                .values()
                .iter()
                .filter(|it| it.task != Task::Idle)
                .map(|it| it.site)
                .collect::<Vec<_>>()
        };
        hold(&mut run, Input { pointer: pointer(dot), ..Click.into() }, 30);
        hold(&mut run, Input::IDLE, 1);
        sites.push(busy(&run));
    }
    assert_eq!(sites, [&[0][..], &[0, 2], &[0, 1, 2], &[0, 1, 2]]);

    let game = run.state();
    for laser in game.lasers.values() {
        let Task::Reloading { goal, .. } = laser.task else { panic!("{laser:?}") };
        let pose = game.transforms.pose(laser.emitter).unwrap();
        let reached = pose.point(Vec3::UP * pose.position.distance(goal));
        assert!(
            goal.is_within(Fx::lit("0.01"), vec3(-240, 200, 60))
                && reached.is_within(Fx::lit("0.01"), goal)
        );
    }
}

#[test]
fn the_keyboard_chooses_a_dot_and_raises_the_marker_to_its_limit() {
    let mut run = start(1, "");
    hold(&mut run, Left, 17);
    hold(&mut run, Input::IDLE, 1);
    hold(&mut run, Up, 200);
    hold(&mut run, A, 200);
    let marker = run.state().marker;
    assert_eq!((marker.dot, marker.height), (Dot { x: -3, z: -7 }, Some(fx(480))));
}

#[test]
fn a_sphere_lasts_its_ticks_and_a_chain_reaches_further_and_scores_more() {
    let score_with = |second_x| {
        let mut run = with_missiles([vec3(80, 300, 0), vec3(second_x, 300, 0)]);
        hold(&mut run, A, 45);
        play(&mut run, &mut Idle, |run| !run.state().blasts.is_empty());
        let first = run.state().blasts.iter().next().unwrap().0;
        let since = run.tick();
        assert!(matches!(run.cues(), [Cue { wave: Wave::Triangle, .. }]));
        play(&mut run, &mut Idle, |run| run.state().blasts.get(first).is_none());
        assert_eq!(run.tick().since(since) + 1, 96);
        run.outcome().score()
    };
    assert_eq!([135, 160].map(score_with), [25 + 50, 25]);
}

#[test]
fn a_missile_destroys_the_house_or_the_whole_laser_that_it_hits() {
    let before = start(1, "");
    let game = before.state();
    let house = before.state().houses.iter().next().unwrap().0;
    let mut run = with_missiles([
        game.bounds(house).max + Vec3::UP * 6,
        LASER_SITES[1].center + Vec3::UP * 60,
    ]);
    hold(&mut run, Input::IDLE, 1);
    let after = run.state();
    assert!(
        after.houses.get(house).is_none() && after.houses.len() == 13 && after.lasers.len() == 2
    );
    assert!(after.transforms.get(game.lasers.values()[1].emitter).is_none());
    for cue in run.cues() {
        assert_eq!(
            (cue.wave, cue.envelope.unwrap().release, cue.delay),
            (Wave::Noise, Seconds::millis(20), Fx::ZERO)
        );
    }
    assert!(run.cues().len() == 2 && run.cues()[1].pan > Fx::lit("0.3"));
}

#[test]
fn later_waves_are_faster_and_split_and_standing_houses_score() {
    let mut run = start(2, "houses 60\nsplit_percent 100\nhouse_width_max 44");
    play(&mut run, &mut Idle, |run| run.state().wave == 2);
    assert_eq!(run.outcome().score(), 20 * u64::from(run.state().houses.len()));
    assert_eq!(run.state().lasers.len(), 3);
    play(&mut run, &mut Idle, |run| {
        run.state().missiles.values().iter().any(|it| it.split_height.is_none())
    });
    let warheads = run.state().missiles.values().iter().filter(|it| it.split_height.is_none());
    assert_eq!(warheads.map(|it| it.velocity.length().round()).collect::<Vec<_>>(), [49; 3]);
}

#[test]
fn a_step_allocates_nothing_once_the_stores_have_grown() {
    let mut run = start(1, "missile_speed 200\nhouses 60\nmissiles 20");
    hold(&mut run, Input::IDLE, 1500);
    let heap = allocation_counter::measure(|| (0..200).for_each(|_| run.step(&[])));
    assert!(heap.count_total == 0 && !run.outcome().is_over());
}

#[test]
fn the_tuning_file_reads_back_whole_and_its_mistakes_are_named() {
    let usual = Tuning::default();
    assert_eq!(Tuning::read(usual.written().text.as_bytes()), Ok(usual));
    let own =
        tuned("sky_color FF8000\nlaser_sound saw release=0.5 HZ=220 bus=2\nfar_bus delay=0.5");
    assert_eq!((own.sky_color, own.far_bus.delay), (Color::hex(0xff8000), Seconds::millis(500)));
    assert_eq!((own.laser_sound.key, own.laser_sound.bus), (fx(57), 1));

    let text = b"sky_color #ff8000\nhaze_color +f8000\nhit_sound noise relase=1\ndud_sound sine hz=9 hz=9\nfar_bus delay=2";
    let errors = Tuning::read(text).unwrap_err().in_file("a").to_string();
    let expected = [
        "a:1:10: expected a colour such as ff8800, with no `#`",
        "a:2:12:",
        "did you mean `release`?",
        "a:4:21: this row has set `hz` already",
        "from 0.001 to 1, found `2`",
    ];
    assert!(
        errors.lines().count() == 5
            && errors.lines().zip(expected).all(|(line, part)| line.contains(part)),
        "{errors}"
    );
}
