//! 100,000 bullets: move, expire, cull at a circular rim, test against the player, and respawn
//! those that went, which is about 1% a tick.

use std::hint::black_box;

use dacapo_sim::swarm::{Fate, Particle, Sweep};
use dacapo_sim::{Circle, Fx, Rng, Swarm, Vec2, fx, vec2};
use hecs::{Entity, World};

use crate::race::Race;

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

#[derive(Clone, Copy)]
struct Position([f32; 2]);
#[derive(Clone, Copy)]
struct Velocity([f32; 2]);
#[derive(Clone, Copy)]
struct Radius(f32);
#[derive(Clone, Copy)]
struct Life(u32);
type Bullet = (Position, Velocity, Radius, Life);

struct Theirs {
    world: World,
    supply: Vec<Bullet>,
    doomed: Vec<Entity>,
    tally: Tally,
}

pub fn respawning() -> Race {
    race("hecs, f32, despawn and spawn", Theirs::tick_respawning)
}

pub fn reusing() -> Race {
    race("hecs, f32, rewriting rows in place", Theirs::tick_reusing)
}

fn race(peer: &'static str, tick: fn(&mut Theirs)) -> Race {
    let (mut ours, mut theirs) = (Ours::new(), Theirs::new());
    for _ in 0..300 {
        ours.tick();
        tick(&mut theirs);
    }
    assert_eq!(ours.tally, theirs.tally, "the two sides compute different things");
    assert!(
        ours.tally.hits > 0 && (350_000..450_000).contains(&ours.tally.spawned),
        "{:?}",
        ours.tally
    );
    Race {
        peer,
        ours: Box::new(move || (0..TICKS_PER_ROUND).for_each(|_| black_box(&mut ours).tick())),
        theirs: Box::new(move || (0..TICKS_PER_ROUND).for_each(|_| tick(black_box(&mut theirs)))),
    }
}

/// Bullets to spawn, round and round. Their numbers are quarters, whose sums and squares an `f32`
/// holds exactly within the rim, so the two sides agree to the last bullet.
fn supply() -> Vec<Particle> {
    let mut rng = Rng::new(1);
    let bullet = |_| {
        let mut quarters = |limit: i32| Fx::ratio(rng.int(-4 * limit..=4 * limit).into(), 4);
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

fn real(number: Fx) -> f32 {
    number.to_bits() as f32 / (1_u64 << 32) as f32
}

impl Ours {
    fn new() -> Self {
        let swarm = Swarm::new(Circle::new(Vec2::ZERO, fx(RIM)), BULLETS);
        let mut this = Self { swarm, supply: supply(), tally: Tally::default() };
        this.refill();
        this
    }

    fn tick(&mut self) {
        self.swarm.step(&Sweep { targets: &[PLAYER], ..Sweep::default() }, |_| {
            self.tally.hits += 1;
            Fate::Remove
        });
        self.refill();
    }

    fn refill(&mut self) {
        while self.swarm.len() < BULLETS {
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
        let (mut world, mut tally) = (World::new(), Tally::default());
        world.spawn_batch((0..BULLETS).map(|_| next(&supply, &mut tally))).for_each(drop);
        Self { world, supply, doomed: Vec::new(), tally }
    }

    fn tick_respawning(&mut self) {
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
    }

    fn tick_reusing(&mut self) {
        let query =
            self.world.query_mut::<(&mut Position, &mut Velocity, &mut Radius, &mut Life)>();
        for (position, velocity, radius, life) in query {
            if fly(position, velocity, radius, life, &mut self.tally) == Fate::Remove {
                (*position, *velocity, *radius, *life) = next(&self.supply, &mut self.tally);
            }
        }
    }
}

#[inline]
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
