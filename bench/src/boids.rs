//! 10,000 boids, with about eight neighbours each.

use dacapo_sim::{Body, Flock, Instincts, Rng, Vec2, fx};

use crate::race::{Side, quarters};

const BOIDS: u32 = 10_000;
const INSTINCTS: Instincts = Instincts {
    sight: fx(32),
    spacing: fx(16),
    separation: fx(400),
    alignment: fx(1),
    cohesion: fx(1),
};

/// With this many times the boids, as densely.
pub fn ours(scale: u32) -> Side {
    let half_width = (1_000_000 * scale).isqrt() as i32;
    let mut rng = Rng::new(1);
    let mut vector = |limit| Vec2::new(quarters(limit, &mut rng), quarters(limit, &mut rng));
    let mut boids: Vec<_> = (0..scale * BOIDS)
        .map(|_| Body { position: vector(half_width), velocity: vector(60) })
        .collect();
    let mut flock = Flock::default();
    Side::new(2, move || {
        flock.steer(&mut boids, &INSTINCTS);
        boids.iter_mut().for_each(Body::advance);
    })
}
