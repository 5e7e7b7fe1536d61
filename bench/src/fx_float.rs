//! The same plain motion code in `Fx` and in `f32`: 100,000 balls fall, are slowed by the air, and
//! bounce in a box. Neither side is tuned, and both may use AVX2.

use std::ops::{Add, Mul, Neg};

use dacapo_sim::{Fx, Rng, fx};

use crate::race::{Race, Side, quarters, real, with_avx2};

const BALLS: u32 = 100_000;
const TICKS_PER_ROUND: u32 = 10;

trait Number: Copy + PartialOrd + Add<Output = Self> + Mul<Output = Self> + Neg<Output = Self> {}
impl Number for Fx {}
impl Number for f32 {}

struct Scene<N> {
    /// The position and the velocity of each.
    balls: Vec<[N; 4]>,
    gravity: N,
    /// The part of its speed that a ball keeps over a tick.
    drag: N,
    tick_s: N,
    /// How far each wall is from the middle.
    wall: N,
}

pub fn race() -> Race {
    let (mut fixed, mut floats) = (Scene::new(|it| it), Scene::new(real));
    for _ in 0..20 {
        fixed.tick();
        floats.tick();
    }
    let is_near =
        |(a, b): &(&[Fx; 4], &[f32; 4])| (0..4).all(|it| (real(a[it]) - b[it]).abs() < 0.1);
    assert!(fixed.balls.iter().zip(&floats.balls).all(|it| is_near(&it)), "the two sides differ");
    Race {
        peer: "the same code in f32",
        ours: Side::new(TICKS_PER_ROUND, move || {
            with_avx2(
                #[inline(always)]
                || fixed.tick(),
            )
        }),
        theirs: Side::new(TICKS_PER_ROUND, move || {
            with_avx2(
                #[inline(always)]
                || floats.tick(),
            )
        }),
    }
}

impl<N: Number> Scene<N> {
    fn new(number: fn(Fx) -> N) -> Self {
        let mut rng = Rng::new(1);
        let ball = |_| [800, 800, 300, 300].map(|limit| number(quarters(limit, &mut rng)));
        Self {
            balls: (0..BALLS).map(ball).collect(),
            gravity: number(fx(10)),
            drag: number(Fx::lit("0.99")),
            tick_s: number(Fx::ratio(1, 60)),
            wall: number(fx(1000)),
        }
    }

    #[inline(always)]
    fn tick(&mut self) {
        let Self { gravity, drag, tick_s, wall, .. } = *self;
        let fly = |at: N, speed: N| {
            let next = at + speed * tick_s;
            if next > wall || next < -wall { (at, -speed) } else { (next, speed) }
        };
        for [x, y, across, down] in &mut self.balls {
            (*x, *across) = fly(*x, *across * drag);
            (*y, *down) = fly(*y, *down * drag + gravity);
        }
    }
}
