//! Sets a scene, and plays it.

use dacapo_sim::tuning::Tuning as _;
use dacapo_sim::*;
use dacapo_tanks::*;

pub type Battle = Simulation<Tanks2>;

pub fn start(seed: u64, players: u8, tuning: &str, options: &[(&str, &str)]) -> Battle {
    let about = &Tanks2::ABOUT;
    let set = |setup: Setup, &(name, value)| setup.with_option(about, name, value).unwrap();
    let setup = options.iter().fold(Setup::new(about).with_seed(seed).with_players(players), set);
    let tuning = Tuning2::read(format!("rules 2\n{tuning}").as_bytes()).unwrap();
    Simulation::new(tuning, setup).unwrap()
}

/// At the first tick of the battle. The first tank faces north, in a room of three cells by three.
pub fn battle(players: u8, tuning: &str) -> Battle {
    let mut run = start(1, players, tuning, &[("density", "3")]);
    until(&mut run, &[], Tanks2::is_live);
    run
}

/// The same for one player, with no enemies and no pickups.
pub fn empty(tuning: &str) -> Battle {
    battle(1, &format!("garrison 0\ncans 0\ncrates 0\n{tuning}"))
}

pub fn hold(run: &mut Battle, buttons: &[Button], ticks: u32) {
    for _ in 0..ticks {
        run.step(&[buttons.iter().copied().collect::<Buttons>().into()]);
        run.check().unwrap();
    }
}

/// How many ticks it takes, which must be under 2,000.
pub fn until(run: &mut Battle, buttons: &[Button], is_done: impl Fn(&Tanks2) -> bool) -> u32 {
    let done_after = |_: &u32| {
        hold(run, buttons, 1);
        is_done(run.state())
    };
    (1..2000).find(done_after).expect("it happens")
}

pub fn put(run: &Battle, place: Vec2) -> Battle {
    run.imagine(|game| game.tanks[0].body.position = place)
}

/// Just south of the first base.
pub fn before_a_base(run: &Battle) -> Battle {
    put(run, base(run).position() + vec2(0, 90))
}

pub fn beside_start((x, y): (i32, i32)) -> Cell {
    Cell::at(Cell::MIDDLE.center() + vec2(x, y) * 80)
}

/// With one more enemy, so many cells from the start.
pub fn with_enemy(run: &Battle, kind: Kind, offset: (i32, i32)) -> Battle {
    let (home, _) = run.state().bases.iter().next().unwrap();
    run.imagine(|game| game.add_enemy(kind, beside_start(offset), home, run.content()))
}

/// A tick later, when the first tank has taken a pickup.
pub fn taking(run: &Battle, supply: Supply) -> Battle {
    let mut run = run.imagine(|game| game.add_pickup(supply, game.tanks[0].body.position));
    hold(&mut run, &[], 1);
    run
}

pub fn tank(run: &Battle) -> Tank2 {
    run.state().tanks[0]
}

pub fn base(run: &Battle) -> Base {
    run.state().bases.values()[0]
}

pub fn enemy(game: &Tanks2) -> Enemy {
    game.enemies.values()[0]
}

/// From the first tank to the first enemy.
pub fn gap(game: &Tanks2) -> Fx {
    enemy(game).body.position.distance(game.tanks[0].body.position)
}
