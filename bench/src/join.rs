//! 100,000 entities, each with its own mix of four components: `position += velocity`.

use dacapo_sim::{Command, Entities, Entity, Rng, State, Store, Vec2, state};

use crate::race::{Race, Side, quarters, with_avx2};

const ENTITIES: u32 = 100_000;
const TICKS_PER_ROUND: u32 = 50;

#[derive(State, Clone, Copy)]
struct Position(Vec2);
#[derive(State, Clone, Copy)]
struct Velocity(Vec2);
#[derive(State, Clone, Copy)]
struct Drift(Vec2);

#[derive(State)]
struct Ours {
    entities: Entities,
    positions: Store<Position>,
    velocities: Store<Velocity>,
    drifts: Store<Drift>,
}

/// The same entities in both engines.
struct Worlds {
    ours: Ours,
    theirs: hecs::World,
    twins: Vec<(Entity, hecs::Entity)>,
    rng: Rng,
}

pub fn packed() -> Race {
    let ours = |Ours { positions, velocities, .. }: &mut Ours| {
        positions.join_both_mut(velocities, |_, position, velocity| position.0 += velocity.0);
    };
    Worlds::new().race("hecs, the same component types", ours, two_in_hecs)
}

/// The joins that leave the stores in their order.
pub fn by_lookup() -> Vec<Race> {
    let two = |Ours { positions, velocities, .. }: &mut Ours| {
        for (_, position, velocity) in positions.join_mut(velocities) {
            position.0 += velocity.0;
        }
    };
    let three = |Ours { positions, velocities, drifts, .. }: &mut Ours| {
        for (entity, position, drift) in positions.join_mut(drifts) {
            let Some(velocity) = velocities.get(entity) else { continue };
            position.0 += velocity.0 + drift.0;
        }
    };
    vec![
        Worlds::new().race("hecs, two components", two, two_in_hecs),
        Worlds::new().churned().race("hecs, two components, after churn", two, two_in_hecs),
        Worlds::new().churned().race("hecs, three components, after churn", three, three_in_hecs),
    ]
}

fn two_in_hecs(world: &mut hecs::World) {
    let query = world.query_mut::<(&mut Position, &Velocity)>().into_iter();
    with_avx2(
        #[inline(always)]
        || query.for_each(|(position, velocity)| position.0 += velocity.0),
    );
}

fn three_in_hecs(world: &mut hecs::World) {
    let query = world.query_mut::<(&mut Position, &Velocity, &Drift)>().into_iter();
    with_avx2(
        #[inline(always)]
        || {
            query.for_each(|(position, velocity, drift)| position.0 += velocity.0 + drift.0);
        },
    );
}

impl Worlds {
    fn new() -> Self {
        let ours = Ours {
            entities: Entities::with_cap(ENTITIES),
            positions: Store::new(),
            velocities: Store::new(),
            drifts: Store::new(),
        };
        let mut this =
            Self { ours, theirs: hecs::World::new(), twins: Vec::new(), rng: Rng::new(1) };
        (0..ENTITIES).for_each(|_| this.spawn());
        this
    }

    /// The same after 500 ticks, on each of which 1% of the entities were replaced.
    fn churned(mut self) -> Self {
        let mut commands = Vec::new();
        for _ in 0..500 {
            for _ in 0..ENTITIES / 100 {
                let doomed = self.rng.below(self.twins.len() as u32);
                let (entity, twin) = self.twins.swap_remove(doomed as usize);
                commands.push(Command::Despawn { entity });
                self.theirs.despawn(twin).expect("it is alive");
            }
            state::apply(&mut self.ours, &mut commands);
            (0..ENTITIES / 100).for_each(|_| self.spawn());
        }
        self
    }

    fn spawn(&mut self) {
        let Self { ours: Ours { entities, positions, velocities, drifts }, rng, .. } = self;
        let entity = entities.spawn().expect("there is room");
        let mut builder = hecs::EntityBuilder::new();
        let [position, velocity, drift] =
            [1000, 3, 1].map(|limit| Vec2::new(quarters(limit, rng), quarters(limit, rng)));
        if rng.below(10) < 9 {
            positions.insert(entities, entity, Position(position));
            builder.add(Position(position));
        }
        if rng.below(10) < 7 {
            velocities.insert(entities, entity, Velocity(velocity));
            builder.add(Velocity(velocity));
        }
        if rng.below(2) == 0 {
            drifts.insert(entities, entity, Drift(drift));
            builder.add(Drift(drift));
        }
        // Ours would be in a store of its own, which no join here sees.
        (rng.below(4) == 0).then(|| builder.add(0_u64));
        self.twins.push((entity, self.theirs.spawn(builder.build())));
    }

    fn race(
        self,
        peer: &'static str,
        update: fn(&mut Ours),
        in_hecs: fn(&mut hecs::World),
    ) -> Race {
        let Self { mut ours, mut theirs, twins, .. } = self;
        for _ in 0..3 {
            update(&mut ours);
            in_hecs(&mut theirs);
        }
        for (entity, twin) in twins {
            assert_eq!(
                ours.positions.get(entity).map(|it| it.0),
                theirs.get::<&Position>(twin).ok().map(|it| it.0)
            );
        }
        Race {
            peer,
            ours: Side::new(TICKS_PER_ROUND, move || update(&mut ours)),
            theirs: Side::new(TICKS_PER_ROUND, move || in_hecs(&mut theirs)),
        }
    }
}
