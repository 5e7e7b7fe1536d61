//! Lays a maze out, and decides what its bases keep and where its pickups lie.

use dacapo_sim::{Entities, Entity, Fx, Rng, Setup, Store, fx};

use crate::base::Base;
use crate::enemy::Kind::{self, Hunter, Scout, Siege};
use crate::maze::{CELL, Cell, Maze, SIDE};
use crate::pickup::Supply::{self, Fuel, Heavy, Life, Repair, Shield, Spread};
use crate::routes::Routes;
use crate::state::{ENTITIES_MAX, Tanks2, add};
use crate::tuning::Tuning2;

/// A garrison is as much of this as it has room for, over and over.
const ROSTER: [Kind; 7] = [Scout, Hunter, Siege, Hunter, Scout, Hunter, Hunter];
/// So are a maze's crates.
const CRATES: [Supply; 9] = [Repair, Spread, Heavy, Shield, Life, Repair, Spread, Heavy, Repair];

/// No enemy begins, and no pickup turns up, this near to a tank.
const OUT_OF_SIGHT: Fx = fx(7 * CELL);
/// A pickup goes to the best of this many cells.
const CANDIDATES: u32 = 10;
/// Pickups keep this many cells from the rim.
const MARGIN: i32 = 3;

/// A maze depends on the seed, the level and the density alone, and so does what is in it.
pub fn lay_out(game: &mut Tanks2, tuning: &Tuning2, setup: &Setup) {
    game.rng = Rng::stream(setup.seed(), game.level.into());
    let (maze, sites) = Maze::generate(&mut game.rng, game.density);
    game.maze = maze;
    game.entities = Entities::with_cap(ENTITIES_MAX);
    game.bases = Store::new();
    game.enemies = Store::new();
    game.shots = Store::new();
    game.shells = Store::new();
    game.pickups = Store::new();
    game.scent = Routes::default();
    game.effects.clear();
    game.maze_ticks = 0;
    game.tanks.iter_mut().for_each(|tank| *tank = tank.renewed(tuning));

    for site in sites {
        add(&mut game.entities, &mut game.bases, Base::new(site, tuning));
    }
    let partners = game.tanks.len() as i32 - 1;
    let cans = if tuning.cans == 0 { 0 } else { tuning.cans + 2 * partners };
    (0..cans).for_each(|_| scatter(Fuel, game));
    CRATES.iter().cycle().take(tuning.crates as usize).for_each(|&supply| scatter(supply, game));
    game.each(
        |game| &mut game.bases,
        |home, base, game| {
            for kind in garrison(game, tuning) {
                let post = post(kind, base.cell, game);
                game.add_enemy(kind, post, home, tuning);
            }
        },
    );
}

/// The first enemy of a base's garrison that is not in the maze.
pub fn vacancy(home: Entity, base: &Base, game: &Tanks2, tuning: &Tuning2) -> Option<Kind> {
    let mut present = [0; Kind::ALL.len()];
    let own = game.enemies.values().iter().filter(|enemy| enemy.home == home);
    own.for_each(|enemy| present[enemy.kind as usize] += 1);
    // An alarmed base needs more guns, and no more eyes.
    let usual = garrison(game, tuning).filter(|&it| it != Scout || !base.is_alarmed());
    let reserves = if base.is_alarmed() && tuning.garrison > 0 { tuning.reserves } else { 0 };
    let mut wanted = usual.chain(std::iter::repeat_n(Hunter, reserves as usize));
    wanted.find(|&kind| {
        present[kind as usize] -= 1;
        present[kind as usize] < 0
    })
}

/// Puts a pickup well away from the others and from the bases, and in a nook if it can.
pub fn scatter(supply: Supply, game: &mut Tanks2) {
    let mut best = None;
    for _ in 0..CANDIDATES {
        let [x, y] = [(); 2].map(|()| game.rng.int(MARGIN..=SIDE - 1 - MARGIN));
        let Some(cell) = Cell::new(x, y).filter(|&cell| !game.is_base(cell)) else { continue };
        let is_rival = |other: Supply| (other == Fuel) == (supply == Fuel);
        let rivals = game.pickups.values().iter().filter(|it| is_rival(it.supply));
        let bases = game.bases.values().iter().map(Base::position);
        let distances =
            rivals.map(|it| it.position).chain(bases).map(|it| it.distance(cell.center()));
        let room = distances.min().unwrap_or_default().floor().min(10 * CELL);
        let is_vacant = game.pickups.values().iter().all(|it| Cell::at(it.position) != cell);
        let worth = room - CELL * game.maze.exits(cell).count() as i32;
        best = best.max(Some((is_vacant, is_out_of_sight(cell, game), worth, x, y)));
    }
    if let Some(cell) = best.and_then(|(.., x, y)| Cell::new(x, y)) {
        game.add_pickup(supply, cell.center());
    }
}

fn garrison(game: &Tanks2, tuning: &Tuning2) -> impl Iterator<Item = Kind> + use<> {
    let partners = game.tanks.len() as i32 - 1;
    let more = partners + game.threat(tuning).reinforcements();
    let size = if tuning.garrison == 0 { 0 } else { tuning.garrison + more };
    ROSTER.into_iter().cycle().take(size as usize)
}

/// Where an enemy begins: the scouts far from their base, and the siege guns near it.
fn post(kind: Kind, home: Cell, game: &mut Tanks2) -> Cell {
    let reach = [9, 6, 3][kind as usize];
    for _ in 0..CANDIDATES {
        let offset = (game.rng.int(-reach..=reach), game.rng.int(-reach..=reach));
        let is_fit = |&cell: &Cell| !game.is_base(cell) && is_out_of_sight(cell, game);
        if let Some(cell) = home.offset(offset).filter(is_fit) {
            return cell;
        }
    }
    home
}

fn is_out_of_sight(cell: Cell, game: &Tanks2) -> bool {
    game.tanks.iter().all(|tank| !tank.body.position.is_within(OUT_OF_SIGHT, cell.center()))
}
