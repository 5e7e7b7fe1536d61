use std::collections::{BTreeMap, BTreeSet};

use dacapo_sim::state::{EditError, Tree, decode, encode, hash};
use dacapo_sim::{Entities, Fx, Rng, State, Store, Swarm, TempoMap, Vec2, vec2};
use proptest::prelude::*;

#[derive(State, Clone, Debug, PartialEq)]
struct Hero {
    name: String,
    position: Vec2,
    pet: Option<Pet>,
    #[state(since = 2)]
    shield: u16,
    bag: BTreeMap<u8, bool>,
}

#[derive(State, Clone, Debug, PartialEq)]
enum Pet {
    Cat,
    Dog(i16),
    #[state(since = 2)]
    Dragon {
        heads: u8,
    },
}

#[derive(State)]
struct Chain(Option<Box<Chain>>);

fn hero() -> Hero {
    let name = "Al".into();
    let bag = [(7, true)].into();
    Hero { name, position: vec2(1, -1), pet: Some(Pet::Dog(-2)), shield: 0x0102, bag }
}

#[test]
fn bytes_are_little_endian_and_in_the_order_declared() {
    let expected: [&[u8]; 6] = [
        &[2, 0, 0, 0, b'A', b'l'],
        &[0, 0, 0, 0, 1, 0, 0, 0],
        &[0, 0, 0, 0, 255, 255, 255, 255],
        &[1, 1, 254, 255],
        &[2, 1],
        &[1, 0, 0, 0, 7, 1],
    ];
    assert_eq!(encode(&hero(), 2), expected.concat());
    assert_eq!(decode(&expected.concat(), 2), Ok(hero()));
}

/// The published value for no bytes.
#[test]
fn the_hash_is_xxh3() {
    assert_eq!(hash(b""), 0x2d06_8005_38d3_94c2);
}

#[test]
fn older_rules_lack_a_newer_field_and_refuse_a_newer_variant() {
    let old = encode(&hero(), 1);
    assert_eq!(old.len() + 2, encode(&hero(), 2).len());
    assert_eq!(decode(&old, 1), Ok(Hero { shield: 0, ..hero() }));

    let dragon = encode(&Pet::Dragon { heads: 3 }, 2);
    assert!(decode::<Pet>(&dragon, 2).is_ok() && decode::<Pet>(&dragon, 1).is_err());
}

#[test]
fn bytes_that_no_value_has_are_refused() {
    assert!(decode::<bool>(&[2], 1).is_err());
    assert!(decode::<Pet>(&[3], 2).is_err());
    assert!(decode::<u8>(&[1, 2], 1).is_err());
    assert!(decode::<Fx>(&i64::MIN.to_le_bytes(), 1).is_err());
    assert!(decode::<BTreeSet<u8>>(&[2, 0, 0, 0, 5, 4], 1).is_err());
    assert!(decode::<String>(&[1, 0, 0, 0, 0xff], 1).is_err());
    assert!(decode::<Rng>(&[0; 16], 1).is_err());
}

#[test]
fn a_few_bytes_cannot_ask_for_much_memory_or_stack() {
    let heap = allocation_counter::measure(|| {
        assert!(decode::<Vec<u64>>(&[0xff; 4], 1).is_err());
        assert!(decode::<Vec<()>>(&[0xff; 4], 1).is_err());
        assert!(decode::<Vec<String>>(&[0xff; 4], 1).is_err());
    });
    assert!(heap.bytes_max < 1000, "{heap:?}");
    assert_eq!(decode::<Chain>(&[1; 100_000], 1).err().unwrap().found, "values nested too deep");
}

#[test]
fn a_field_is_set_by_its_path_and_then_shows_in_a_diff() {
    let mut changed = hero();
    changed.edit(&Tree::split_path("position.y"), "2.5").unwrap();
    changed.edit(&Tree::split_path("bag[7]"), "false").unwrap();
    let differences = hero().inspect().diff(&changed.inspect());
    let differences: Vec<_> = differences.iter().map(ToString::to_string).collect();
    assert_eq!(differences, ["position.y: -1 against 2.5", "bag[7]: true against false"]);

    assert_eq!(changed.edit(&["hat"], "1"), Err(EditError::NoSuchField("hat".into())));
    assert_eq!(changed.edit(&["shield"], "-1"), Err(EditError::BadValue("-1".into())));
}

type Mixture = (Hero, Entities, (Store<u8>, Swarm), TempoMap);

fn mixture() -> Mixture {
    let mut entities = Entities::new();
    let mut store = Store::new();
    for value in 0..3 {
        let entity = entities.spawn().unwrap();
        store.insert(&entities, entity, value);
    }
    (hero(), entities, (store, crate::swarm::scattered(1, 2, 300)), TempoMap::default())
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    /// Otherwise two files could differ and hold one state.
    #[test]
    fn whatever_decodes_encodes_to_the_same_bytes(changes in prop::collection::vec(any::<(u16, u8)>(), 1..3)) {
        let mut bytes = encode(&mixture(), 2);
        for (index, byte) in changes {
            let index = usize::from(index) % bytes.len();
            bytes[index] = byte;
        }
        if let Ok(value) = decode::<Mixture>(&bytes, 2) {
            prop_assert_eq!(encode(&value, 2), bytes);
        }
    }
}

#[test]
fn a_state_of_megabytes_has_the_same_bytes_and_hash_when_it_is_stored_past_the_cache() {
    let mut snapshot = dacapo_sim::Snapshot::new();
    // Only a snapshot that was large before takes that path. The text shifts all that follows it.
    for (count, shift) in [(300_000, 0), (300_001, 1), (400_000, 7), (280_000, 15), (5, 3), (9, 0)]
    {
        let value =
            ("x".repeat(shift), (0..count).map(|it: u64| it * it).collect::<Vec<_>>(), 7_u8);
        let plain = dacapo_sim::state::encode(&value, 1);
        snapshot.save(&value, 1);
        assert!(snapshot.bytes() == plain && snapshot.hash() == dacapo_sim::state::hash(&plain));
    }
}

#[test]
fn a_struct_has_the_bytes_of_its_fields_whether_or_not_it_is_written_in_one_piece() {
    #[derive(State)]
    struct Padded<const BYTES: usize> {
        first: (u8, u8),
        padding: [u8; BYTES],
        last: u16,
    }

    fn check<const BYTES: usize>() {
        let padded = Padded { first: (1, 2), padding: [3; BYTES], last: 0x0504 };
        let bytes = [&[1, 2][..], &[3; BYTES], &[4, 5]].concat();
        assert_eq!(encode(&padded, 1), bytes);
    }
    // A piece has at most 256 bytes.
    [check::<0>, check::<252>, check::<253>, check::<20_000>].iter().for_each(|check| check());
}
