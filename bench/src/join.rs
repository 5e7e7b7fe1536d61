//! 100,000 entities, each with its own mix of four components: `position += velocity`.

use dacapo_sim::{Entities, Rng, Store, Vec2};

use crate::race::{Race, Side, quarters};

const ENTITIES: u32 = 100_000;
const TICKS_PER_ROUND: u32 = 50;

struct Position(Vec2);
struct Velocity(Vec2);

type Update = fn(&mut Store<Position>, &mut Store<Velocity>);

pub fn packed() -> Race {
    race(|positions, velocities| {
        positions.join_both_mut(velocities, |_, position, velocity| position.0 += velocity.0)
    })
}

/// The join that leaves both stores in their order.
pub fn by_lookup() -> Race {
    race(|positions, velocities| {
        positions.join_mut(velocities).for_each(|(_, position, velocity)| position.0 += velocity.0)
    })
}

fn race(update: Update) -> Race {
    let mut entities = Entities::with_cap(ENTITIES);
    let mut positions = Store::new();
    let mut velocities = Store::new();
    let mut world = hecs::World::new();
    let mut rng = Rng::new(1);
    let mut twins = Vec::new();
    for _ in 0..ENTITIES {
        let entity = entities.spawn().expect("there is room");
        let mut builder = hecs::EntityBuilder::new();
        let [position, velocity] =
            [1000, 3].map(|limit| Vec2::new(quarters(limit, &mut rng), quarters(limit, &mut rng)));
        if rng.below(10) < 9 {
            positions.insert(&entities, entity, Position(position));
            builder.add(Position(position));
        }
        if rng.below(10) < 7 {
            velocities.insert(&entities, entity, Velocity(velocity));
            builder.add(Velocity(velocity));
        }
        // Ours would be in stores of their own, which this join never sees.
        (rng.below(2) == 0).then(|| builder.add(0_u32));
        (rng.below(4) == 0).then(|| builder.add(0_u64));
        twins.push((entity, world.spawn(builder.build())));
    }
    let theirs = |world: &mut hecs::World| {
        let query = world.query_mut::<(&mut Position, &Velocity)>();
        query.into_iter().for_each(|(position, velocity)| position.0 += velocity.0);
    };
    for _ in 0..3 {
        update(&mut positions, &mut velocities);
        theirs(&mut world);
    }
    for (entity, twin) in twins {
        assert_eq!(
            positions.get(entity).map(|it| it.0),
            world.get::<&Position>(twin).ok().map(|it| it.0)
        );
    }
    Race {
        peer: "hecs, the same component types",
        ours: Side::new(TICKS_PER_ROUND, move || update(&mut positions, &mut velocities)),
        theirs: Side::new(TICKS_PER_ROUND, move || theirs(&mut world)),
    }
}
