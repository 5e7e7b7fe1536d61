//! Reading saved bytes over a value gives what decoding them would, whatever the value was.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use dacapo_sim::state::{Decoder, apply, decode, encode};
use dacapo_sim::swarm::{Fate, Particle, Sweep};
use dacapo_sim::{Circle, Command, Entities, Entity, Importance, State, Store, Vec2, fx};
use proptest::prelude::*;

#[derive(State, Clone, Debug, PartialEq)]
struct Bag {
    name: String,
    tools: Vec<Tool>,
    spare: Option<Box<Tool>>,
    queue: VecDeque<[u16; 2]>,
    prices: BTreeMap<u8, Vec<u8>>,
    seen: BTreeSet<u8>,
    #[state(since = 2, default = 7)]
    charms: u8,
}

#[derive(State, Clone, Debug, PartialEq)]
enum Tool {
    Stick,
    Rope(u8),
    Kit { parts: Vec<u8> },
}

/// What is done to a registry. The numbers pick entities, importances and limits.
#[derive(Clone, Copy, Debug)]
enum Deed {
    Spawn(Option<usize>, usize),
    Despawn(usize),
    Quota(usize, u32),
    Budget(u32),
    Swarm(usize, usize),
    Row(usize, u32),
    Step,
    /// Goes back to an earlier state.
    Restore(usize),
}

type World = (Entities, Store<u64>);

fn read_over<T: State>(value: &mut T, bytes: &[u8], rules: u16) {
    let mut from = Decoder::new(bytes, rules);
    value.decode_in_place(&mut from).and(from.finish()).unwrap();
}

fn bag() -> impl Strategy<Value = Bag> {
    use prop::collection::{btree_map, btree_set, vec, vec_deque};
    let tool = || {
        let kit = vec(any::<u8>(), 0..3).prop_map(|parts| Tool::Kit { parts });
        prop_oneof![Just(Tool::Stick), any::<u8>().prop_map(Tool::Rope), kit]
    };
    let lists = (vec(tool(), 0..4), prop::option::of(tool()), vec_deque(any::<[u16; 2]>(), 0..4));
    let maps = (btree_map(0..3_u8, vec(any::<u8>(), 0..3), 0..3), btree_set(0..3_u8, 0..3));
    ("[aé]{0,3}", lists, maps, any::<u8>()).prop_map(
        |(name, (tools, spare, queue), (prices, seen), charms)| Bag {
            name,
            tools,
            spare: spare.map(Box::new),
            queue,
            prices,
            seen,
            charms,
        },
    )
}

fn deed() -> impl Strategy<Value = Deed> {
    let pick = || 0..8_usize;
    prop_oneof![
        12 => (prop::option::of(pick()), 0..5_usize).prop_map(|(owner, it)| Deed::Spawn(owner, it)),
        3 => (0..20_usize).prop_map(Deed::Despawn),
        5 => (pick(), 0..12_u32).prop_map(|(owner, quota)| Deed::Quota(owner, quota)),
        1 => (6..30_u32).prop_map(Deed::Budget),
        3 => (pick(), 0..5_usize).prop_map(|(owner, it)| Deed::Swarm(owner, it)),
        20 => (pick(), 1..5_u32).prop_map(|(owner, life)| Deed::Row(owner, life)),
        1 => Just(Deed::Step),
        1 => any::<usize>().prop_map(Deed::Restore),
    ]
}

fn perform(deed: Deed, world: &mut World) {
    let (entities, ids) = world;
    let all: Vec<Entity> = entities.iter().collect();
    let pick = |index: usize| all[index % all.len()];
    let mut commands = Vec::new();
    match deed {
        Deed::Spawn(owner, importance) => {
            let spawned = match owner.filter(|_| !all.is_empty()) {
                Some(owner) => entities.spawn_under(pick(owner), Importance::ALL[importance]),
                None => entities.spawn_as(Importance::ALL[importance]),
            };
            spawned.into_iter().for_each(|entity| _ = ids.insert(entities, entity, entity.id()));
        }
        _ if all.is_empty() => {}
        Deed::Despawn(index) => commands.push(Command::Despawn { entity: pick(index) }),
        Deed::Quota(owner, quota) => _ = entities.set_quota(pick(owner), quota),
        Deed::Budget(budget) => _ = entities.set_budget(budget),
        Deed::Swarm(owner, importance) => {
            let bounds = Circle::new(Vec2::ZERO, fx(9));
            entities.give_swarm(pick(owner), bounds, Importance::ALL[importance]).unwrap();
        }
        Deed::Row(owner, life_ticks) => {
            let tag = entities.world_usage().total();
            _ = entities
                .spawn_row(pick(owner), Particle { life_ticks, tag, ..Particle::default() });
        }
        Deed::Step => entities.step_swarms(&Sweep::default(), |_, _| Fate::Keep),
        Deed::Restore(_) => {}
    }
    apply(world, &mut commands);
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_value_becomes_any_other(mut value in bag(), other in bag(), rules in 1..=2_u16) {
        let bytes = encode(&other, rules);
        read_over(&mut value, &bytes, rules);
        prop_assert_eq!(Ok(value), decode(&bytes, rules));
    }

    /// The twin is decoded afresh before each deed, so it never has an index that is out of date.
    #[test]
    #[ignore = "slow"]
    fn a_registry_that_lives_on_agrees_with_one_made_afresh(deeds in prop::collection::vec(deed(), 250)) {
        let mut world: World = (Entities::with_cap(8), Store::new());
        let mut history = vec![encode(&world, 1)];
        for deed in deeds {
            let mut before = &history[history.len() - 1];
            if let Deed::Restore(index) = deed {
                before = &history[index % history.len()];
                read_over(&mut world, before, 1);
            }
            let mut twin: World = decode(before, 1).unwrap();
            perform(deed, &mut world);
            perform(deed, &mut twin);
            prop_assert_eq!(encode(&world, 1), encode(&twin, 1));
            prop_assert_eq!(world.inspect(), twin.inspect());
            prop_assert!(world.0.iter().all(|it| world.1.get(it) == Some(&it.id())));
            history.push(encode(&world, 1));
        }
    }
}

#[test]
fn a_large_world_goes_back_and_forth_with_no_allocation() {
    let mut world: World = (Entities::with_cap(1000), Store::new());
    let states = [7, 3, 5].map(|stride| {
        (0..1000).for_each(|_| perform(Deed::Spawn(None, 0), &mut world));
        (0..100).for_each(|index| perform(Deed::Despawn(index * stride), &mut world));
        encode(&world, 1)
    });
    for bytes in states.iter().chain(states.iter().rev()) {
        let counts = allocation_counter::measure(|| read_over(&mut world, bytes, 1));
        assert_eq!((counts.count_total, &encode(&world, 1)), (0, bytes));
        assert!(world.0.iter().all(|it| world.1[it] == it.id()));
    }
}

#[test]
fn a_key_that_is_equal_but_has_other_bytes_is_replaced() {
    /// Jobs are told apart by when they are due alone.
    #[derive(State, Debug, Eq)]
    struct Job {
        due: u8,
        name: String,
    }

    impl PartialEq for Job {
        fn eq(&self, other: &Self) -> bool {
            self.due == other.due
        }
    }

    impl PartialOrd for Job {
        fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
            Some(self.cmp(other))
        }
    }

    impl Ord for Job {
        fn cmp(&self, other: &Self) -> std::cmp::Ordering {
            self.due.cmp(&other.due)
        }
    }

    let jobs = |name: &str| {
        let job = || Job { due: 10, name: name.into() };
        (BTreeSet::from([job()]), BTreeMap::from([(job(), 1_u8)]))
    };
    let (mut value, bytes) = (jobs("dig"), encode(&jobs("sow"), 1));
    read_over(&mut value, &bytes, 1);
    assert_eq!(encode(&value, 1), bytes);
    assert_eq!(allocation_counter::measure(|| read_over(&mut value, &bytes, 1)).count_total, 0);
}
