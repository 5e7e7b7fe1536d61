//! Save and hash 10,000 entities of 32 bytes, into a ring of 8, as rollback does each tick.

use std::any::TypeId;
use std::hint::black_box;

use dacapo_sim::{Body, Entities, Rng, Snapshot, State, Store, Vec2, state};
use hecs::serialize::column::{SerializeContext, serialize, try_serialize, try_serialize_id};
use hecs::{Archetype, World};
use serde::Serialize;
use serde::ser::SerializeTuple;

use crate::race::{Race, Side, quarters};

const ENTITIES: u32 = 10_000;
const RING: usize = 8;
const SAVES_PER_ROUND: u32 = 8 * RING as u32;

#[derive(State)]
struct Ours {
    entities: Entities,
    bodies: Store<Body>,
}

/// A `Body`'s bits.
#[derive(Serialize)]
struct Numbers([i64; 4]);

struct Columns;

/// A world, as hecs's column format has it.
struct Theirs(World);

pub fn race() -> Race {
    let state = build(1);
    let mut world = World::new();
    let numbers = |Body { position, velocity }: &Body| {
        Numbers([position.x, position.y, velocity.x, velocity.y].map(|it| it.to_bits()))
    };
    world.spawn_batch(state.bodies.values().iter().map(|body| (numbers(body),))).for_each(drop);
    let world = Theirs(world);
    let mut ring = [const { Vec::new() }; RING];
    let mut turn = 0;
    let save = move |bytes: &mut Vec<u8>| {
        bytes.clear();
        bincode::serde::encode_into_std_write(&world, bytes, bincode::config::legacy())
            .expect("it has no limit");
    };
    // Both hold every component, in the same bytes.
    let components = &state::encode(&state.bodies.values().to_vec(), 1)[4..];
    save(&mut ring[0]);
    assert!(ring[0].ends_with(components) && state::encode(&state, 1).ends_with(components));

    let theirs = Side::new(SAVES_PER_ROUND, move || {
        turn = (turn + 1) % RING;
        save(&mut ring[turn]);
        twox_hash::XxHash3_64::oneshot(&ring[turn])
    });
    Race { peer: "hecs columns, bincode, XXH3", ours: ours(1), theirs }
}

pub fn floor() -> Race {
    let bytes = vec![1_u8; 32 * ENTITIES as usize];
    let mut turn = 0;
    let mut ring = [(); RING].map(|()| bytes.clone());
    let theirs = Side::new(SAVES_PER_ROUND, move || {
        turn = (turn + 1) % RING;
        black_box(&mut ring[turn]).copy_from_slice(&bytes);
    });
    Race { peer: "a plain copy of the components, with no hash", ours: ours(1), theirs }
}

/// With this many times the entities.
pub fn ours(scale: u32) -> Side {
    let state = build(scale);
    let mut ring = <[Snapshot; RING]>::default();
    let mut turn = 0;
    Side::new(SAVES_PER_ROUND, move || {
        turn = (turn + 1) % RING;
        ring[turn].save(&state, 1);
        ring[turn].hash()
    })
}

fn build(scale: u32) -> Ours {
    let mut entities = Entities::with_cap(scale * ENTITIES);
    let mut bodies = Store::new();
    let mut rng = Rng::new(1);
    while let Ok(entity) = entities.spawn() {
        let [position, velocity] =
            [1000, 3].map(|limit| Vec2::new(quarters(limit, &mut rng), quarters(limit, &mut rng)));
        bodies.insert(&entities, entity, Body { position, velocity });
    }
    Ours { entities, bodies }
}

impl Serialize for Theirs {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        serialize(&self.0, &mut Columns, out)
    }
}

impl SerializeContext for Columns {
    fn component_count(&self, archetype: &Archetype) -> usize {
        archetype.component_types().filter(|&id| id == TypeId::of::<Numbers>()).count()
    }

    fn serialize_component_ids<S: SerializeTuple>(
        &mut self,
        archetype: &Archetype,
        mut out: S,
    ) -> Result<S::Ok, S::Error> {
        try_serialize_id::<Numbers, _, _>(archetype, &0_u8, &mut out)?;
        out.end()
    }

    fn serialize_components<S: SerializeTuple>(
        &mut self,
        archetype: &Archetype,
        mut out: S,
    ) -> Result<S::Ok, S::Error> {
        try_serialize::<Numbers, _>(archetype, &mut out)?;
        out.end()
    }
}
