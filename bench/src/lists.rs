//! Work that could be quadratic: many evictions, many owners removed, and many contacts that despawn.

use dacapo_sim::collision::Shape;
use dacapo_sim::stock::{
    Behaviour, Collider, Contact, Kind, Layers, Stock, World, move_and_collide,
};
use dacapo_sim::swarm::Particle;
use dacapo_sim::{
    About, Body, Circle, Command, Entities, Entity, Game, Importance, Outcome, Picture, Run, Setup,
    Simulation, State, Step, System, Vec2, View, fx, state, systems, vec2,
};

use crate::race::Side;

const SIZE: u32 = 2000;

/// A field of shots, which overlap in threes.
#[derive(State, Clone)]
struct Range(World<Burst>);

/// It goes at its first contact.
#[derive(State, Clone)]
struct Burst;

/// A registry is full of sparks, and every one is evicted by a spawn.
pub fn evictions(scale: u32) -> Side {
    let mut full = Entities::with_cap(scale * SIZE);
    while full.spawn_as(Importance::Decorative).is_ok() {}
    Side::on_copies(full, |entities| while entities.spawn_as(Importance::Important).is_ok() {})
}

/// The world's budget is spent on the rows of swarms, one large and many small, and every row is
/// evicted by a spawn.
pub fn row_evictions(scale: u32) -> Side {
    let mut full = Entities::with_cap(Entities::CAP_MAX);
    for rows in [scale * SIZE].into_iter().chain((0..scale * SIZE / 10).map(|_| 10)) {
        let owner = owner(&mut full, rows);
        let bounds = Circle::new(Vec2::ZERO, fx(100));
        full.give_swarm(owner, bounds, Importance::Decorative).expect("it is alive");
        for row in 0..rows {
            let particle = Particle { life_ticks: 1 + row * 37 % 100, ..Particle::default() };
            full.spawn_row(owner, particle).expect("it is within the quota");
        }
    }
    full.set_budget(full.world_usage().total()).expect("all fit");
    Side::on_copies(full, |entities| while entities.spawn_as(Importance::Important).is_ok() {})
}

/// Each owner has four entities, and all the owners are despawned.
pub fn owners(scale: u32) -> Side {
    let mut entities = Entities::with_cap(scale * SIZE);
    entities.set_budget(Entities::CAP_MAX).expect("it is empty");
    let owners: Vec<_> = (0..scale * SIZE).map(|_| owner(&mut entities, 4)).collect();
    for &owner in owners.iter().cycle().take(4 * owners.len()) {
        entities.spawn_under(owner, Importance::Minor).expect("it is within the quota");
    }
    let commands: Vec<_> = owners.into_iter().map(|entity| Command::Despawn { entity }).collect();
    Side::on_copies((entities, commands), |(entities, commands)| {
        state::apply(entities, commands);
        assert!(entities.is_empty());
    })
}

/// In each three shots, the first contact despawns two, so the other two contacts are not told.
pub fn contacts(scale: u32) -> Side {
    let mut world = World::new(());
    world.entities.set_cap(3 * scale * SIZE).expect("it is empty");
    for shot in 0..3 * (scale * SIZE) as i32 {
        let body = Body::at(vec2(shot / 3 % 100 * 20 + shot % 3, shot / 300 * 20));
        let shape = Shape::Circle(Circle::new(Vec2::ZERO, fx(4)));
        let collider = Collider::new(Kind::Sensor, Layers::only(1), [shape]);
        let spawned = world.spawn(Importance::Minor).expect("there is room");
        spawned.body(body).collider(collider).behaviour(Burst);
    }
    let run = Simulation::<Range>::new(Range(world), Setup::new(&Range::ABOUT));
    Side::on_copies(run.expect("it is valid"), move |run| {
        run.step(&[]);
        assert_eq!(run.state().0.entities.len(), scale * SIZE);
    })
}

fn owner(entities: &mut Entities, quota: u32) -> Entity {
    let owner = entities.spawn_as(Importance::Important).expect("there is room");
    entities.set_quota(owner, quota).expect("it is alive");
    owner
}

impl Behaviour<Range> for Burst {
    fn contact(&mut self, contact: &Contact, _: &mut Range, step: &mut Step<Range>) {
        step.despawn(contact.entity);
    }
}

impl Default for Range {
    fn default() -> Self {
        Self(World::new(()))
    }
}

impl Stock for Range {
    type Behaviour = Burst;
    type Terrain = ();

    fn world(&mut self) -> &mut World<Burst> {
        &mut self.0
    }
}

impl Game for Range {
    const ABOUT: About = About::new("range", 100, 100);
    type Content = Self;

    fn start(first: &Self, _: &Setup) -> Self {
        first.clone()
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![move_and_collide]
    }

    fn draw(&self, _: &Self, _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}
