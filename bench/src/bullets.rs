//! 100,000 bullets: move, expire, cull at a circular rim, test against the player, and respawn
//! those that went, which is about 1% a tick.

use std::hint::black_box;

use bevy::ecs::component::Component;
use dacapo_sim::swarm::{Fate, Particle, Sweep};
use dacapo_sim::{Circle, Rng, Swarm, Vec2, fx, vec2};
use hecs::{Entity, World};

use crate::race::{Race, Side, quarters, real, with_avx2};

const BULLETS: u32 = 100_000;
const RIM: i32 = 1000;
const PLAYER: Circle = Circle::new(vec2(100, 50), fx(15));
const TICKS_PER_ROUND: u32 = 20;

/// What both sides must agree on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Tally {
    spawned: usize,
    hits: u32,
}

struct Ours {
    swarm: Swarm,
    supply: Vec<Particle>,
    tally: Tally,
}

#[derive(Clone, Copy, Component)]
struct Position([f32; 2]);
#[derive(Clone, Copy, Component)]
struct Velocity([f32; 2]);
#[derive(Clone, Copy, Component)]
struct Radius(f32);
#[derive(Clone, Copy, Component)]
struct Life(u32);
type Bullet = (Position, Velocity, Radius, Life);

struct Theirs {
    world: World,
    supply: Vec<Bullet>,
    doomed: Vec<Entity>,
    tally: Tally,
}

pub fn respawning() -> Race {
    let mut theirs = Theirs::new();
    race("hecs, f32, despawn and spawn", move || {
        with_avx2(
            #[inline(always)]
            || theirs.tick_respawning(),
        )
    })
}

pub fn reusing() -> Race {
    let mut theirs = Theirs::new();
    race("hecs, f32, rewriting rows in place", move || {
        with_avx2(
            #[inline(always)]
            || theirs.tick_reusing(),
        )
    })
}

pub fn bevy() -> Race {
    let mut world = bevy::ecs::world::World::new();
    let supply = Theirs::new().supply;
    let mut tally = Tally::default();
    world.spawn_batch((0..BULLETS).map(|_| next(&supply, &mut tally))).for_each(drop);
    let mut query =
        world.query::<(bevy::ecs::entity::Entity, &mut Position, &Velocity, &Radius, &mut Life)>();
    let mut doomed = Vec::new();
    race("bevy_ecs, f32, despawn and spawn", move || {
        with_avx2(
            #[inline(always)]
            || {
                query.iter_mut(&mut world).for_each(
                    |(entity, position, velocity, radius, life)| {
                        let (position, life) = (position.into_inner(), life.into_inner());
                        if fly(position, velocity, radius, life, &mut tally) == Fate::Remove {
                            doomed.push(entity);
                        }
                    },
                );
            },
        );
        let count = doomed.len();
        doomed.drain(..).for_each(|entity| _ = world.despawn(entity));
        world.spawn_batch((0..count).map(|_| next(&supply, &mut tally))).for_each(drop);
        tally
    })
}

pub fn floor() -> Race {
    let (mut positions, velocities) =
        (vec![[0.0_f32; 2]; BULLETS as usize], vec![[0.25; 2]; BULLETS as usize]);
    let theirs = rounds(move || {
        let positions = black_box(&mut positions).as_flattened_mut().iter_mut();
        let pairs = positions.zip(black_box(&velocities).as_flattened());
        with_avx2(
            #[inline(always)]
            || pairs.for_each(|(position, velocity)| *position += velocity),
        );
    });
    Race { peer: "position += velocity alone, f32", ours: ours(1), theirs }
}

/// With this many times the bullets.
pub fn ours(scale: u32) -> Side {
    let mut ours = Ours::new(scale * BULLETS);
    rounds(move || ours.tick())
}

fn race(peer: &'static str, mut tick: impl FnMut() -> Tally + 'static) -> Race {
    let mut ours = Ours::new(BULLETS);
    for _ in 0..300 {
        assert_eq!(ours.tick(), tick(), "the two sides compute different things");
    }
    assert!(
        ours.tally.hits > 0 && (350_000..450_000).contains(&ours.tally.spawned),
        "{:?}",
        ours.tally
    );
    Race { peer, ours: rounds(move || ours.tick()), theirs: rounds(tick) }
}

fn rounds<T>(tick: impl FnMut() -> T + 'static) -> Side {
    Side::new(TICKS_PER_ROUND, tick)
}

/// Bullets to spawn, round and round. Their numbers are quarters, whose sums and squares an `f32`
/// holds exactly within the rim, so the two sides agree to the last bullet.
fn supply() -> Vec<Particle> {
    let mut rng = Rng::new(1);
    let bullet = |_| {
        let mut quarters = |limit| quarters(limit, &mut rng);
        Particle {
            position: Vec2::new(quarters(700), quarters(700)),
            velocity: Vec2::new(quarters(3), quarters(3)),
            radius: fx(4) + quarters(2),
            life_ticks: 1 + rng.below(175),
            tag: 0,
        }
    };
    (0..4096).map(bullet).collect()
}

fn next<T: Copy>(supply: &[T], tally: &mut Tally) -> T {
    tally.spawned += 1;
    supply[tally.spawned % 4096]
}

impl Ours {
    fn new(bullets: u32) -> Self {
        let swarm = Swarm::new(Circle::new(Vec2::ZERO, fx(RIM)), bullets);
        let mut this = Self { swarm, supply: supply(), tally: Tally::default() };
        this.refill();
        this
    }

    fn tick(&mut self) -> Tally {
        self.swarm.step(&Sweep { targets: &[PLAYER], ..Sweep::default() }, |_| {
            self.tally.hits += 1;
            Fate::Remove
        });
        self.refill();
        self.tally
    }

    fn refill(&mut self) {
        while self.swarm.len() < self.swarm.cap() {
            self.swarm.spawn(next(&self.supply, &mut self.tally)).expect("it is within the rim");
        }
    }
}

impl Theirs {
    fn new() -> Self {
        let pair = |vector: Vec2| [real(vector.x), real(vector.y)];
        let convert = |it: Particle| {
            (
                Position(pair(it.position)),
                Velocity(pair(it.velocity)),
                Radius(real(it.radius)),
                Life(it.life_ticks),
            )
        };
        let supply: Vec<_> = supply().into_iter().map(convert).collect();
        let mut world = World::new();
        let mut tally = Tally::default();
        world.spawn_batch((0..BULLETS).map(|_| next(&supply, &mut tally))).for_each(drop);
        Self { world, supply, doomed: Vec::new(), tally }
    }

    #[inline(always)]
    fn tick_respawning(&mut self) -> Tally {
        let query =
            self.world.query_mut::<(Entity, &mut Position, &Velocity, &Radius, &mut Life)>();
        for (entity, position, velocity, radius, life) in query {
            if fly(position, velocity, radius, life, &mut self.tally) == Fate::Remove {
                self.doomed.push(entity);
            }
        }
        let count = self.doomed.len();
        self.doomed.drain(..).for_each(|entity| self.world.despawn(entity).expect("it is alive"));
        let fresh = (0..count).map(|_| next(&self.supply, &mut self.tally));
        self.world.spawn_batch(fresh).for_each(drop);
        self.tally
    }

    #[inline(always)]
    fn tick_reusing(&mut self) -> Tally {
        let query =
            self.world.query_mut::<(&mut Position, &mut Velocity, &mut Radius, &mut Life)>();
        for (position, velocity, radius, life) in query {
            if fly(position, velocity, radius, life, &mut self.tally) == Fate::Remove {
                (*position, *velocity, *radius, *life) = next(&self.supply, &mut self.tally);
            }
        }
        self.tally
    }
}

#[inline(always)]
fn fly(
    Position([x, y]): &mut Position,
    Velocity([vx, vy]): &Velocity,
    Radius(radius): &Radius,
    Life(life): &mut Life,
    tally: &mut Tally,
) -> Fate {
    (*x, *y, *life) = (*x + vx, *y + vy, *life - 1);
    if *life == 0 || *x * *x + *y * *y > (RIM * RIM) as f32 {
        return Fate::Remove;
    }
    let (dx, dy) = (*x - real(PLAYER.center.x), *y - real(PLAYER.center.y));
    let is_hit = dx * dx + dy * dy <= (radius + real(PLAYER.radius)).powi(2);
    tally.hits += u32::from(is_hit);
    if is_hit { Fate::Remove } else { Fate::Keep }
}
