//! The registry beside a plain list that follows the same rules.

use dacapo_sim::Importance::{self, Decorative, Essential, Important, Minor};
use dacapo_sim::state::{apply, decode, encode};
use dacapo_sim::swarm::{Fate, Particle, Sweep};
use dacapo_sim::{Circle, Command, Entities, Entity, SpawnError, Store, Vec2, fx};
use proptest::prelude::*;

const BOUNDS: Circle = Circle::new(Vec2::ZERO, fx(100));

#[derive(Clone, Copy, Debug)]
enum Deed {
    Spawn { owner: Option<usize>, importance: usize },
    Despawn(usize),
    Resize { owner: Option<usize>, cap: u32 },
    Budget(u32),
}

#[derive(Clone, Copy)]
struct Member {
    entity: Entity,
    owner: Option<Entity>,
    importance: Importance,
    quota: u32,
}

/// Its members are in order of age.
struct Model {
    members: Vec<Member>,
    cap: u32,
    budget: u32,
}

type Scope<'a> = &'a dyn Fn(&Member) -> bool;

impl Model {
    fn find(&self, entity: Entity) -> Member {
        *self.members.iter().find(|it| it.entity == entity).unwrap()
    }

    fn count(&self, scope: Scope<'_>) -> u32 {
        self.members.iter().filter(|it| scope(it)).count() as u32
    }

    fn remove(&mut self, entity: Entity) {
        self.members.retain(|it| it.entity != entity);
        while let Some(owned) = self.members.iter().find(|it| it.owner == Some(entity)) {
            self.remove(owned.entity);
        }
    }

    fn evict(&mut self, scope: Scope<'_>) -> bool {
        let candidates = self.members.iter().filter(|it| scope(it) && it.importance < Important);
        let victim = candidates.min_by_key(|it| it.importance).map(|it| it.entity);
        victim.map(|victim| self.remove(victim)).is_some()
    }

    fn admits(&mut self, owner: Option<Entity>, importance: Importance) -> bool {
        let owners: Vec<_> = std::iter::successors(owner, |&it| self.find(it).owner).collect();
        if self.count(&|it| it.owner == owner) >= owner.map_or(self.cap, |it| self.find(it).quota) {
            importance >= Important && self.evict(&|it| it.owner == owner)
        } else if self.count(&|_| true) >= self.budget {
            importance >= Important && self.evict(&|it| !owners.contains(&it.entity))
        } else {
            true
        }
    }

    fn shrinks(&mut self, scope: Scope<'_>, limit: u32) -> bool {
        let can = self.count(&|it| scope(it) && it.importance >= Important) <= limit;
        while can && self.count(scope) > limit {
            self.evict(scope);
        }
        can
    }
}

fn deed() -> impl Strategy<Value = Deed> {
    let owner = || prop::option::of(0..6_usize);
    prop_oneof![
        12 => (owner(), 0..5_usize).prop_map(|(owner, importance)| Deed::Spawn { owner, importance }),
        2 => (0..20_usize).prop_map(Deed::Despawn),
        4 => (owner(), 0..7_u32).prop_map(|(owner, cap)| Deed::Resize { owner, cap }),
        1 => (4..16_u32).prop_map(Deed::Budget),
    ]
}

fn perform(
    deed: Deed,
    model: &mut Model,
    (entities, ages): &mut (Entities, Store<u8>),
) -> Vec<Command> {
    let pick =
        |index: usize| model.members.get(index % model.members.len().max(1)).map(|it| it.entity);
    match deed {
        Deed::Despawn(index) => {
            let Some(entity) = pick(index) else { return Vec::new() };
            model.remove(entity);
            return vec![Command::Despawn { entity }];
        }
        Deed::Spawn { owner, importance } => {
            let owner = owner.and_then(pick);
            let importance = Importance::ALL[importance];
            let spawned = match owner {
                Some(owner) => entities.spawn_under(owner, importance),
                None => entities.spawn_as(importance),
            };
            assert_eq!(spawned.is_ok(), model.admits(owner, importance));
            if let Ok(entity) = spawned {
                model.members.push(Member { entity, owner, importance, quota: 0 });
                ages.insert(entities, entity, 0);
            }
        }
        Deed::Resize { owner, cap } => {
            let owner = owner.and_then(pick);
            let resized = match owner {
                Some(owner) => entities.set_quota(owner, cap),
                None => entities.set_cap(cap),
            };
            assert_eq!(resized.is_ok(), model.shrinks(&|it| it.owner == owner, cap));
            let own = model.members.iter_mut().find(|it| Some(it.entity) == owner);
            resized.map(|()| *own.map_or(&mut model.cap, |it| &mut it.quota) = cap).unwrap_or(());
        }
        Deed::Budget(budget) => {
            let resized = entities.set_budget(budget);
            assert_eq!(resized.is_ok(), model.shrinks(&|_| true, budget));
            resized.map(|()| model.budget = budget).unwrap_or(());
        }
    }
    Vec::new()
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn no_budget_is_ever_exceeded_and_eviction_matches_a_plain_model(deeds in prop::collection::vec(deed(), 150)) {
        let mut model = Model { members: Vec::new(), cap: 6, budget: Entities::BUDGET_DEFAULT };
        let mut world = (Entities::with_cap(6), Store::new());
        for deed in deeds {
            let mut commands = perform(deed, &mut model, &mut world);
            apply(&mut world, &mut commands);
            world = decode(&encode(&world, 1), 1).unwrap();

            let (entities, ages) = &world;
            let sorted = |all: &mut dyn Iterator<Item = Entity>| all.collect::<std::collections::BTreeSet<_>>();
            let expected = sorted(&mut model.members.iter().map(|it| it.entity));
            prop_assert_eq!(&sorted(&mut entities.iter()), &expected);
            prop_assert_eq!(&sorted(&mut ages.iter().map(|it| it.0)), &expected);
            let usages = entities.iter().map(|it| entities.usage_under(it));
            prop_assert!(usages.chain([entities.usage(), entities.world_usage()]).all(|it| it.total() <= it.limit));
        }
    }
}

fn emitter(entities: &mut Entities, quota: u32) -> Entity {
    let owner = entities.spawn_as(Important).unwrap();
    entities.set_quota(owner, quota).and(entities.give_swarm(owner, BOUNDS, Decorative)).unwrap();
    owner
}

fn row(tag: u32) -> Particle {
    Particle { life_ticks: 99, tag, ..Particle::default() }
}

#[test]
fn rows_count_against_their_owner_alone_are_evicted_oldest_first_and_go_with_it() {
    let mut entities = Entities::with_cap(1);
    let owner = emitter(&mut entities, 3);
    for tag in 0..3 {
        entities.spawn_row(owner, row(tag)).unwrap();
        entities.step_swarms(&Sweep::default(), |_, _| Fate::Keep);
    }
    assert_eq!(entities.spawn_row(owner, row(3)), Err(SpawnError::Full { cap: 3 }));
    assert!(entities.spawn_under(owner, Minor).is_err() && entities.usage().total() == 1);

    entities.spawn_under(owner, Important).unwrap();
    entities.set_quota(owner, 2).unwrap();
    assert_eq!(entities.swarm(owner).unwrap().iter().map(|it| it.tag).collect::<Vec<_>>(), [2]);
    assert_eq!((entities.refusals(), entities.evictions()), (2, 2));

    apply(&mut entities, &mut vec![Command::Despawn { entity: owner }]);
    assert_eq!(
        (entities.world_usage().total(), entities.spawn_row(owner, row(0))),
        (0, Err(SpawnError::NoOwner))
    );
}

#[test]
fn a_thousand_emitters_cannot_pass_the_worlds_budget_or_keep_the_player_out() {
    let mut entities = Entities::with_cap(1001);
    entities.set_budget(5000).unwrap();
    for _ in 0..1000 {
        let owner = emitter(&mut entities, 4096);
        (0..10).for_each(|tag| _ = entities.spawn_row(owner, row(tag)));
    }
    assert!(entities.spawn_as(Essential).is_ok());
    let usage = entities.world_usage();
    assert_eq!((usage.total(), usage.of(Important), usage.of(Decorative)), (5000, 1000, 3999));
}

#[test]
fn a_state_that_is_over_its_budget_is_refused() {
    let mut entities = Entities::new();
    let owner = emitter(&mut entities, 5);
    entities.spawn_row(owner, row(0)).unwrap();
    let mut bytes = encode(&entities, 1);
    for (budget, is_valid) in [(2_u32, true), (1, false)] {
        bytes[4..8].copy_from_slice(&budget.to_le_bytes());
        assert_eq!(decode::<Entities>(&bytes, 1).is_ok(), is_valid);
    }
}
