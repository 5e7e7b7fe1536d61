//! The rule book of `fountain`.

use dacapo_fountain::{Fountain, Tuning};
use dacapo_sim::Button::{A, B, Left, Right, Up, X, Y};
use dacapo_sim::picture::{Blend, Shape, Size};
use dacapo_sim::tuning::Tuning as _;
use dacapo_sim::*;

fn start(tuning: &str, options: &[(&str, &str)]) -> Simulation<Fountain> {
    let set =
        |setup: Setup, &(name, value)| setup.with_option(&Fountain::ABOUT, name, value).unwrap();
    let tuning = Tuning::read(format!("frogs 0\n{tuning}").as_bytes()).unwrap();
    Simulation::new(tuning, options.iter().fold(Setup::new(&Fountain::ABOUT), set)).unwrap()
}

fn hold(run: &mut Simulation<Fountain>, buttons: &[Button], ticks: u32) {
    for _ in 0..ticks {
        run.step(&[buttons.iter().copied().collect::<Buttons>().into()]);
        run.check().unwrap();
    }
}

fn drops(run: &Simulation<Fountain>) -> impl Iterator<Item = swarm::Particle> {
    run.state().world.entities.swarms().flat_map(|(_, swarm)| swarm.iter())
}

/// How many drops are made in each of some ticks.
fn births(run: &mut Simulation<Fountain>, ticks: u32) -> Vec<usize> {
    let tick = |_| {
        hold(run, &[], 1);
        drops(run).filter(|drop| drop.life_ticks == 3599).count()
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_spray_of_s_makes_one_and_s_hundredths_tries_each_with_a_chance_of_s_percent() {
    for (spray, expected) in
        [("0", 0..=0), ("30", 260..=340), ("100", 2000..=2000), ("250", 3000..=3000)]
    {
        let made: usize = births(&mut start("", &[("spray", spray)]), 1000).iter().sum();
        assert!(expected.contains(&made), "{spray}: {made}");
    }
}

#[test]
fn a_small_cap_makes_it_spurt_and_the_largest_spray_fills_4096() {
    let mut run = start("", &[("cap", "32")]);
    let births = births(&mut run, 120);
    assert!(births[..6] == [5; 6] && births[7..55] == [0; 48], "{births:?}");
    assert!(
        births[55..].iter().sum::<usize>() >= 32 && run.state().world.entities.refusals() > 200
    );

    let mut run = start("drop_speed 760", &[("spray", "5000")]);
    hold(&mut run, &[], 81);
    assert!((4040..=4096).contains(&drops(&run).count()));
}

#[test]
fn drops_die_on_the_ground_on_the_walker_and_off_the_map() {
    let mut run = start("drop_speed 900\ngravity 600", &[]);
    hold(&mut run, &[Right], 40);
    for _ in 0..400 {
        hold(&mut run, &[], 1);
        let walker = run.state().world.bodies[run.state().walker].position;
        let is_in_air =
            |at: Vec2| Rect::new(0, 0, 1100, 580).contains(at) && !at.is_within(fx(22), walker);
        assert!(drops(&run).all(|drop| is_in_air(drop.position)));
    }
    assert!((100..900).contains(&drops(&run).count()));
}

#[test]
fn a_fountain_is_placed_adjusted_and_removed_with_its_drops() {
    let mut run = start("", &[("spray", "100")]);
    hold(&mut run, &[], 10);
    hold(&mut run, &[X], 1);
    hold(&mut run, &[Up], 10);
    assert_eq!(run.state().sprays.values(), [100, 130]);
    hold(&mut run, &[Y], 1);
    assert_eq!((run.state().sprays.len(), run.state().world.entities.swarms().count()), (1, 1));
}

#[test]
fn at_the_cap_flames_are_refused_and_a_new_fountain_evicts_one() {
    let mut run = start("entity_cap 64", &[("spray", "0")]);
    hold(&mut run, &[Left], 1);
    hold(&mut run, &[B], 12);
    let entities = &run.state().world.entities;
    assert!(entities.usage().total() == 64 && entities.refusals() > 0 && entities.evictions() == 0);
    hold(&mut run, &[B, X], 1);
    assert_eq!((run.state().sprays.len(), run.state().world.entities.evictions()), (2, 1));

    let mut picture = Picture::new(Size::new(1, 1));
    run.draw(View::default(), &mut picture);
    let glows = picture
        .items()
        .iter()
        .filter(|it| matches!(it.shape, Shape::Glow(_)) && it.blend == Blend::Add);
    assert!(glows.count() >= 61);
}

#[test]
fn the_walker_jumps_onto_a_ledge() {
    let mut run = start("", &[]);
    hold(&mut run, &[], 10);
    hold(&mut run, &[A], 10);
    hold(&mut run, &[Left], 35);
    hold(&mut run, &[], 60);
    assert_eq!(run.state().world.bodies[run.state().walker].position.y.round(), 470 - 22);
}

#[test]
fn fire_and_water_in_steady_state_do_not_allocate() {
    let mut run = Simulation::<Fountain>::default();
    let mut play = |ticks| (0..ticks).for_each(|_| run.step(&[B.into()]));
    play(3000);
    assert_eq!(allocation_counter::measure(|| play(500)).count_total, 0);
}

#[test]
fn it_is_deterministic_and_keeps_its_invariants() {
    dacapo_replay::assert_deterministic::<Fountain>(1200);
}

#[test]
fn a_jump_that_clears_the_fences_comes_down_in_the_garden() {
    for way in [Left, Right] {
        let mut run = start("gravity 100\njump_speed 2000", &[("spray", "0")]);
        hold(&mut run, &[], 10);
        hold(&mut run, &[A, way], 1500);
        hold(&mut run, &[], 1200);
        assert!(run.state().world.bodies[run.state().walker].position.y > fx(300));
    }
}
