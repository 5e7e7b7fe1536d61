//! 100,000 entities of four components, at the cap. On each tick 1% are spawned as enemies, each of
//! which evicts the oldest spark. Then 1% of the entities are despawned, which are enemies chosen at
//! random, and sparks are spawned in their places.

use std::collections::VecDeque;

use dacapo_sim::{Command, Entities, Entity, Importance, Rng, State, Store, Vec2, state};

use crate::race::{Race, Side};

const ENTITIES: u32 = 100_000;
const TICKS_PER_ROUND: u32 = 20;

#[derive(State, Clone, Copy, Default)]
struct Position(Vec2);
#[derive(State, Clone, Copy, Default)]
struct Velocity(Vec2);
#[derive(State, Clone, Copy, Default)]
struct Health(u32);
/// How many were spawned before it.
#[derive(State, Clone, Copy)]
struct Number(u64);

#[derive(State)]
struct World {
    entities: Entities,
    positions: Store<Position>,
    velocities: Store<Velocity>,
    healths: Store<Health>,
    numbers: Store<Number>,
}

struct Ours {
    world: World,
    enemies: Vec<Entity>,
    commands: Vec<Command>,
    births: u64,
    rng: Rng,
}

/// hecs has no cap, so its user keeps the sparks in a queue.
struct Theirs {
    world: hecs::World,
    enemies: Vec<hecs::Entity>,
    sparks: VecDeque<hecs::Entity>,
    births: u64,
    rng: Rng,
}

pub fn race() -> Race {
    let (mut ours, mut theirs) = (Ours::new(), Theirs::new());
    for _ in 0..300 {
        ours.tick();
        theirs.tick();
    }
    let mut own: Vec<_> = ours.world.numbers.values().iter().map(|it| it.0).collect();
    let mut other: Vec<_> =
        theirs.world.query_mut::<&Number>().into_iter().map(|it| it.0).collect();
    own.sort_unstable();
    other.sort_unstable();
    assert!(
        own == other && own.len() == ENTITIES as usize,
        "the two sides keep different entities"
    );
    assert_eq!(ours.world.entities.evictions(), 3 * u64::from(ENTITIES));
    Race {
        peer: "hecs, with a queue of those to evict",
        ours: Side::new(TICKS_PER_ROUND, move || ours.tick()),
        theirs: Side::new(TICKS_PER_ROUND, move || theirs.tick()),
    }
}

fn components(births: &mut u64) -> (Position, Velocity, Health, Number) {
    *births += 1;
    (Position::default(), Velocity::default(), Health(3), Number(*births))
}

fn take_any<T>(list: &mut Vec<T>, rng: &mut Rng) -> T {
    list.swap_remove(rng.below(list.len() as u32) as usize)
}

impl Ours {
    fn new() -> Self {
        let world = World {
            entities: Entities::with_cap(ENTITIES),
            positions: Store::new(),
            velocities: Store::new(),
            healths: Store::new(),
            numbers: Store::new(),
        };
        let (enemies, commands) = (Vec::new(), Vec::new());
        let mut this = Self { world, enemies, commands, births: 0, rng: Rng::new(1) };
        this.spawn(ENTITIES / 2, Importance::Decorative);
        this.spawn(ENTITIES / 2, Importance::Important);
        this
    }

    fn tick(&mut self) {
        let count = ENTITIES / 100;
        self.spawn(count, Importance::Important);
        let doomed = (0..count).map(|_| take_any(&mut self.enemies, &mut self.rng));
        self.commands.extend(doomed.map(|entity| Command::Despawn { entity }));
        state::apply(&mut self.world, &mut self.commands);
        self.spawn(count, Importance::Decorative);
    }

    fn spawn(&mut self, count: u32, importance: Importance) {
        let World { entities, positions, velocities, healths, numbers } = &mut self.world;
        for _ in 0..count {
            let entity = entities.spawn_as(importance).expect("there is room, or a spark");
            let (position, velocity, health, number) = components(&mut self.births);
            positions.insert(entities, entity, position);
            velocities.insert(entities, entity, velocity);
            healths.insert(entities, entity, health);
            numbers.insert(entities, entity, number);
            if importance == Importance::Important {
                self.enemies.push(entity);
            }
        }
    }
}

impl Theirs {
    fn new() -> Self {
        let (mut world, mut births) = (hecs::World::new(), 0);
        let sparks =
            world.spawn_batch((0..ENTITIES / 2).map(|_| components(&mut births))).collect();
        let enemies =
            world.spawn_batch((0..ENTITIES / 2).map(|_| components(&mut births))).collect();
        Self { world, enemies, sparks, births, rng: Rng::new(1) }
    }

    fn tick(&mut self) {
        let Self { world, enemies, sparks, births, rng } = self;
        let count = ENTITIES as usize / 100;
        sparks.drain(..count).for_each(|spark| world.despawn(spark).expect("it is alive"));
        enemies.extend(world.spawn_batch((0..count).map(|_| components(births))));
        (0..count).for_each(|_| world.despawn(take_any(enemies, rng)).expect("it is alive"));
        sparks.extend(world.spawn_batch((0..count).map(|_| components(births))));
    }
}
