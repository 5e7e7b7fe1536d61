//! A game of 10,000 entities that move, of which ten are replaced on each tick.

use std::cell::Cell;

use dacapo_sim::{
    About, Body, Entities, Game, Outcome, Picture, Rng, Setup, State, Step, Store, System, Vec2,
    View, systems,
};

use crate::race::quarters;

const ENTITIES: u32 = 10_000;
const REPLACED_PER_TICK: u32 = 10;

thread_local! {
    /// How many steps this thread has taken.
    pub static STEPS: Cell<u64> = const { Cell::new(0) };
}

#[derive(State, Clone)]
pub struct Crowd {
    entities: Entities,
    bodies: Store<Body>,
    rng: Rng,
}

impl Game for Crowd {
    const ABOUT: About = About::new("crowd", 100, 100);
    type Content = ();

    fn start((): &(), setup: &Setup) -> Self {
        let entities = Entities::with_cap(ENTITIES);
        let mut crowd = Self { entities, bodies: Store::new(), rng: Rng::new(setup.seed()) };
        crowd.fill();
        crowd
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![advance, leave, arrive]
    }

    fn draw(&self, (): &(), _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}

impl Crowd {
    fn fill(&mut self) {
        while let Ok(entity) = self.entities.spawn() {
            let [position, velocity] = [1000, 3].map(|limit| {
                Vec2::new(quarters(limit, &mut self.rng), quarters(limit, &mut self.rng))
            });
            self.bodies.insert(&self.entities, entity, Body { position, velocity });
        }
    }
}

fn advance(crowd: &mut Crowd, _: &mut Step<Crowd>) {
    STEPS.set(STEPS.get() + 1);
    crowd.bodies.values_mut().for_each(|body| body.position += body.velocity);
}

fn leave(crowd: &mut Crowd, step: &mut Step<Crowd>) {
    for _ in 0..REPLACED_PER_TICK {
        let row = crowd.rng.below(ENTITIES) as usize;
        crowd.bodies.iter().nth(row).into_iter().for_each(|(entity, _)| step.despawn(entity));
    }
}

fn arrive(crowd: &mut Crowd, _: &mut Step<Crowd>) {
    crowd.fill();
}
