use std::cmp::Reverse;

use dacapo_sim::state::encode;
use dacapo_sim::swarm::{Fate, Instructions, Particle, Sweep};
use dacapo_sim::{Circle, Fx, Rng, SpawnError, Swarm, Vec2, fx, vec2};
use proptest::prelude::*;

const CENTER: Vec2 = vec2(1_000_000, -77);

/// Particles of every speed, size and age, all over a swarm of this `reach`.
pub fn scattered(seed: u64, count: u32, reach: i32) -> Swarm {
    let mut rng = Rng::new(seed);
    let mut swarm = Swarm::new(Circle::new(CENTER, fx(reach)), count);
    while swarm.len() < count {
        let speed = fx(127) / (1 << rng.below(12));
        let _ = swarm.spawn(Particle {
            position: CENTER + rng.angle().direction() * rng.between(Fx::ZERO, fx(reach)),
            velocity: rng.angle().direction() * speed,
            radius: rng.between(Fx::ZERO, fx(reach.min(1024)) / 20),
            life_ticks: 1 + rng.below(30),
            tag: swarm.len(),
        });
    }
    swarm
}

/// One step, a particle at a time, in wide arithmetic. Returns the touches.
fn plain_step(
    particles: &mut Vec<Particle>,
    bounds: Circle,
    sweep: &Sweep<'_>,
) -> Vec<(u32, usize)> {
    let to_cell = |speed: Fx| Fx::from_bits(i64::from((speed * 65_536).round()) << 16);
    let mut touches = Vec::new();
    let mut lives = |particle: &mut Particle| {
        particle.velocity += sweep.acceleration;
        particle.position += Vec2::new(to_cell(particle.velocity.x), to_cell(particle.velocity.y));
        particle.life_ticks -= 1;
        let shape = Circle::new(particle.position, particle.radius);
        let is_alive =
            particle.life_ticks > 0 && shape.center.is_within(bounds.radius, bounds.center);
        let target = sweep.targets.iter().position(|target| is_alive && target.touches(shape));
        touches.extend(target.map(|target| (particle.tag, target)));
        is_alive && target.is_none()
    };
    let mut rows: Vec<_> = (0..particles.len()).collect();
    rows.sort_by_key(|row| Reverse(row / 16_384));
    rows.retain(|&row| !lives(&mut particles[row]));
    rows.sort();
    rows.into_iter().rev().for_each(|row| _ = particles.swap_remove(row));
    touches
}

proptest! {
    #![proptest_config(crate::seeded(120))]

    #[test]
    fn vector_and_scalar_steps_equal_a_plain_one_bit_for_bit(
        seed in any::<u64>(),
        count in prop_oneof![15 => 0..2200_u32, 1 => 32_000..34_000_u32],
        reach in prop::sample::select(vec![1, 300, 5000, 16_384]),
        pull in -8..8_i64,
    ) {
        let mut vector = scattered(seed, count, reach);
        let bounds = Circle::new(CENTER, fx(reach));
        let mut scalar = vector.clone();
        let mut plain = vector.iter().collect();
        let targets = [
            Circle::new(CENTER, fx(reach) / 9),
            Circle::new(CENTER + vec2(reach, 0), fx(reach) / 3),
            Circle::new(Vec2::new(Fx::MAX, Fx::MIN), fx(1)),
        ];
        let acceleration = Vec2::new(Fx::ratio(pull, 256), Fx::ratio(-pull, 1024));
        for _ in 0..12 {
            let sweep = Sweep { acceleration, targets: &targets, ..Sweep::default() };
            let expected = plain_step(&mut plain, bounds, &sweep);
            for (swarm, instructions) in [(&mut vector, Instructions::Avx2), (&mut scalar, Instructions::Baseline)] {
                let mut touches = Vec::new();
                swarm.step(&Sweep { instructions, ..sweep }, |touch| {
                    touches.push((touch.particle.tag, touch.target));
                    Fate::Remove
                });
                prop_assert_eq!(&touches, &expected);
                prop_assert_eq!(&swarm.iter().collect::<Vec<_>>(), &plain);
            }
            prop_assert_eq!(encode(&vector, 1), encode(&scalar, 1));
        }
    }
}

#[test]
#[cfg(all(target_arch = "x86_64", feature = "detect-cpu"))]
fn avx2_is_chosen_where_the_processor_has_it() {
    let step = |instructions| {
        scattered(0, 9, 300).step(&Sweep { instructions, ..Sweep::default() }, |_| Fate::Keep)
    };
    let best =
        if is_x86_feature_detected!("avx2") { Instructions::Avx2 } else { Instructions::Baseline };
    assert_eq!(step(Instructions::default()), best);
    assert_eq!(step(Instructions::Baseline), Instructions::Baseline);
}

#[test]
fn what_a_swarm_cannot_hold_is_refused() {
    let mut swarm = Swarm::new(Circle::new(Vec2::ZERO, fx(100)), 1);
    let outside = Particle { position: vec2(101, 0), ..Particle::default() };
    let too_fast = Particle { velocity: vec2(0, -128), ..Particle::default() };
    assert_eq!([swarm.spawn(outside), swarm.spawn(too_fast)], [Err(SpawnError::OutOfRange); 2]);
    assert_eq!(swarm.spawn(Particle::default()), Ok(()));
    assert_eq!(swarm.spawn(Particle::default()), Err(SpawnError::Full { cap: 1 }));
}
