//! All overlaps among 10,000 moving circles.

use dacapo_sim::collision::Grid;
use dacapo_sim::{Circle, Fx, Rng, Vec2, fx};
use rapier2d::prelude::*;

use crate::plain_grid::PlainGrid;
use crate::race::{Race, Side, quarters, real, with_avx2};

const CIRCLES: u32 = 10_000;
/// Every circle turns back after this many ticks, so that the density stays as it is.
const LEG_TICKS: u32 = 40;

struct Ours {
    circles: Vec<Circle>,
    /// In units a tick.
    velocities: Vec<Vec2>,
    grid: Grid,
    ticks: u32,
}

/// Its collision pipeline alone, with no solver and no rigid bodies.
#[derive(Default)]
struct Theirs {
    pipeline: CollisionPipeline,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    movers: Vec<(ColliderHandle, Vector)>,
    ticks: u32,
}

/// Radius 4 to 8, in 2000 by 2000.
pub fn even() -> Race {
    race(spread(1))
}

/// Radius 2 to 200, as likely in each doubling, in 40 clusters of a world that is 60,000 wide.
pub fn uneven() -> Race {
    let mut rng = Rng::new(2);
    let clusters: Vec<_> = (0..40).map(|_| vector(28_000, &mut rng)).collect();
    race(Ours::new(CIRCLES, |rng| {
        let cluster = clusters[rng.below(40) as usize];
        let radius =
            fx((rng.between(fx(1), fx(200).log2().unwrap_or_default()).exp2() * 4).round()) / 4;
        Circle::new(cluster + vector(1000, rng) + vector(1000, rng), radius)
    }))
}

/// The same circles as [`even`], beside a grid that is made for just those.
pub fn against_grid() -> Race {
    let mut ours = spread(1);
    let circle = |it: &Circle| [it.center.x, it.center.y, it.radius].map(real);
    let mut circles: Vec<_> = ours.circles.iter().map(circle).collect();
    let mut velocities: Vec<_> = ours.velocities.iter().map(|it| [it.x, it.y].map(real)).collect();
    let mut ticks = 0;
    let mut tick = move |grid: &mut PlainGrid| {
        with_avx2(
            #[inline(always)]
            || {
                if turns_back(&mut ticks) {
                    velocities.as_flattened_mut().iter_mut().for_each(|speed| *speed = -*speed);
                }
                for ([x, y, _], [across, down]) in circles.iter_mut().zip(&velocities) {
                    (*x, *y) = (*x + across, *y + down);
                }
                grid.pairs(&circles).len()
            },
        )
    };
    let mut grid = PlainGrid::new(1100.0, 16.0);
    for _ in 0..2 * LEG_TICKS {
        tick(&mut grid);
        assert!(grid.sorted_pairs() == ours.tick(), "the two sides find different pairs");
    }
    Race {
        peer: "a plain f32 uniform grid, whose pairs are in no order",
        ours: Side::new(8, move || ours.tick().len()),
        theirs: Side::new(8, move || tick(&mut grid)),
    }
}

/// With this many times the circles, as densely.
pub fn ours(scale: u32) -> Side {
    let mut ours = spread(scale);
    Side::new(8, move || ours.tick().len())
}

fn spread(scale: u32) -> Ours {
    let half_width = (1_000_000 * scale).isqrt() as i32;
    Ours::new(scale * CIRCLES, |rng| Circle::new(vector(half_width, rng), fx(6) + quarters(2, rng)))
}

fn race(mut ours: Ours) -> Race {
    let mut theirs = Theirs::new(&ours);
    for _ in 0..2 * LEG_TICKS {
        let mut found: Vec<_> = theirs.tick().map(|(a, b)| (a.min(b), a.max(b))).collect();
        found.sort_unstable();
        assert!(found.len() > 1000 && found == ours.tick(), "the two sides find different pairs");
    }
    Race {
        peer: "rapier2d, enhanced determinism, sensors",
        ours: Side::new(8, move || ours.tick().len()),
        theirs: Side::new(8, move || theirs.tick().count()),
    }
}

fn vector(limit: i32, rng: &mut Rng) -> Vec2 {
    Vec2::new(quarters(limit, rng), quarters(limit, rng))
}

/// Counts a tick, and returns whether the circles turn back on it.
fn turns_back(ticks: &mut u32) -> bool {
    *ticks += 1;
    ticks.is_multiple_of(LEG_TICKS)
}

impl Ours {
    fn new(count: u32, mut circle: impl FnMut(&mut Rng) -> Circle) -> Self {
        let mut rng = Rng::new(1);
        let (circles, velocities) =
            (0..count).map(|_| (circle(&mut rng), vector(2, &mut rng))).unzip();
        Self { circles, velocities, grid: Grid::default(), ticks: 0 }
    }

    fn tick(&mut self) -> &[(u32, u32)] {
        if turns_back(&mut self.ticks) {
            self.velocities.iter_mut().for_each(|velocity| *velocity = -*velocity);
        }
        self.circles
            .iter_mut()
            .zip(&self.velocities)
            .for_each(|(it, &velocity)| it.center += velocity);
        self.grid.circles(&self.circles)
    }
}

impl Theirs {
    fn new(ours: &Ours) -> Self {
        let (mut theirs, float) = (Self::default(), |x: Fx, y: Fx| Vector::new(real(x), real(y)));
        for (Circle { center, radius }, velocity) in ours.circles.iter().zip(&ours.velocities) {
            let ball = ColliderBuilder::ball(real(*radius)).translation(float(center.x, center.y));
            let sensor = ball.sensor(true).active_collision_types(ActiveCollisionTypes::all());
            theirs.movers.push((theirs.colliders.insert(sensor), float(velocity.x, velocity.y)));
        }
        theirs
    }

    fn tick(&mut self) -> impl Iterator<Item = (u32, u32)> {
        if turns_back(&mut self.ticks) {
            self.movers.iter_mut().for_each(|mover| mover.1 = -mover.1);
        }
        for &(handle, velocity) in &self.movers {
            let collider = &mut self.colliders[handle];
            collider.set_translation(collider.translation() + velocity);
        }
        let Self { pipeline, islands, broad_phase, narrow_phase, bodies, colliders, .. } = self;
        let prediction = IntegrationParameters::default().prediction_distance();
        pipeline.step(prediction, islands, broad_phase, narrow_phase, bodies, colliders, &(), &());
        let touching = narrow_phase.intersection_pairs().filter(|pair| pair.2);
        touching.map(|(a, b, _)| (a.into_raw_parts().0, b.into_raw_parts().0))
    }
}
