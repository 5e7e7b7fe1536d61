use dacapo_sim::state::{Order, apply, decode, encode};
use dacapo_sim::*;
use proptest::prelude::{any, prop, prop_assert, prop_assert_eq, proptest};

/// Spawns and despawns at random, and folds handles and their order into its score.
#[derive(State)]
struct Crowd {
    entities: Entities,
    bodies: Store<Body>,
    ages: Store<u32>,
    deaths: Events<Entity>,
    rng: Rng,
    score: u64,
}

fn spawn(crowd: &mut Crowd, step: &mut Step<Crowd>) {
    for _ in 0..crowd.rng.below(if step.input(0).holds(Button::A) { 9 } else { 4 }) {
        let Ok(entity) = crowd.entities.spawn() else { return };
        crowd.bodies.insert(&crowd.entities, entity, Body::default());
        if crowd.rng.chance(Fx::HALF) {
            crowd.ages.insert(&crowd.entities, entity, 0);
        }
    }
}

fn jostle(crowd: &mut Crowd, step: &mut Step<Crowd>) {
    for (entity, body) in crowd.bodies.iter_mut() {
        body.advance();
        step.push(entity, crowd.rng.angle().direction());
        if crowd.rng.below(12) == 0 {
            step.despawn(entity);
            crowd.deaths.send(entity);
        }
    }
}

fn count(crowd: &mut Crowd, _: &mut Step<Crowd>) {
    for (_, age, body) in crowd.ages.join_mut(&crowd.bodies) {
        *age += 1;
        crowd.score = crowd.score.rotate_left(*age) ^ body.position.x.to_bits() as u64;
    }
    crowd.score ^= crowd.deaths.read().len() as u64;
}

impl Game for Crowd {
    const ABOUT: About = About::new("crowd", 100, 100);
    type Content = ();

    fn start(_: &(), setup: &Setup) -> Self {
        Self {
            entities: Entities::with_cap(40),
            bodies: Store::default(),
            ages: Store::default(),
            deaths: Events::new(),
            rng: Rng::new(setup.seed()),
            score: 0,
        }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![spawn, jostle, count]
    }

    fn draw(&self, _: &(), _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::new(Status::Playing, [self.score])
    }
}

fn crowd() -> Crowd {
    Crowd::start(&(), &Setup::new(&Crowd::ABOUT))
}

fn add_body(crowd: &mut Crowd) -> Entity {
    let entity = crowd.entities.spawn().unwrap();
    assert!(crowd.bodies.insert(&crowd.entities, entity, Body::default()));
    entity
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn restoring_from_bytes_at_every_tick_leaves_the_future_unchanged(
        seed in any::<u64>(),
        presses in prop::collection::vec(any::<bool>(), 300),
    ) {
        let start = || Simulation::<Crowd>::new((), Setup::new(&Crowd::ABOUT).with_seed(seed)).unwrap();
        let mut straight = start();
        let mut restored = start();
        let mut snapshot = Snapshot::new();
        for is_pressed in presses {
            restored.save(&mut snapshot);
            restored = start();
            restored.restore(snapshot.bytes()).unwrap();
            let input = if is_pressed { Button::A.into() } else { Input::IDLE };
            straight.step(&[input]);
            restored.step(&[input]);
            prop_assert_eq!(straight.hash(), restored.hash());
        }
        prop_assert!(straight.state().entities.len() > 5);
    }
}

#[test]
fn a_steady_game_steps_saves_and_hashes_without_allocating() {
    let mut run = Simulation::<Crowd>::default();
    let mut snapshot = Snapshot::new();
    let mut play = |ticks| {
        for _ in 0..ticks {
            run.step(&[Button::A.into()]);
            run.save(&mut snapshot);
            std::hint::black_box(snapshot.hash());
        }
    };
    assert!(allocation_counter::measure(|| play(3000)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| play(3000)).count_total, 0);
}

#[test]
fn a_command_for_a_dead_handle_spares_the_slots_next_owner() {
    let mut crowd = crowd();
    let entity = add_body(&mut crowd);
    apply(&mut crowd, &mut Vec::from([Command::Despawn { entity }]));
    let heir = add_body(&mut crowd);
    assert_eq!([entity, heir].map(|it| it.to_string()), ["1v1", "1v3"]);

    let before = encode(&crowd, 1);
    let push = Command::Push { entity, velocity: vec2(1, 1) };
    apply(&mut crowd, &mut Vec::from([push, Command::Despawn { entity }]));
    assert!(!crowd.ages.insert(&crowd.entities, entity, 5));
    assert_eq!(encode(&crowd, 1), before);
}

#[test]
fn a_despawn_empties_every_store() {
    let mut crowd = crowd();
    let [entity, other] = [(); 2].map(|()| add_body(&mut crowd));
    crowd.ages.insert(&crowd.entities, entity, 1);
    apply(&mut crowd, &mut Vec::from([Command::Despawn { entity }]));
    assert!(!crowd.entities.contains(entity) && crowd.ages.is_empty());
    assert_eq!(crowd.bodies.iter().map(|(owner, _)| owner).collect::<Vec<_>>(), [other]);
}

#[test]
fn pushes_and_pulls_change_a_bodys_velocity() {
    let mut crowd = crowd();
    let entity = add_body(&mut crowd);
    let pull = Command::Pull { entity, toward: vec2(30, 40), speed: fx(10) };
    apply(&mut crowd, &mut Vec::from([pull, Command::Push { entity, velocity: vec2(1, 0) }]));
    assert_eq!(crowd.bodies[entity].velocity, vec2(7, 8));
}

/// slotmap's own serialization loses this order.
#[test]
fn a_restored_registry_hands_out_the_same_handles() {
    let mut crowd = crowd();
    let born = [(); 6].map(|()| add_body(&mut crowd));
    apply(
        &mut crowd,
        &mut Vec::from([3, 0, 5, 1].map(|index| Command::Despawn { entity: born[index] })),
    );
    let mut restored: Entities = decode(&encode(&crowd.entities, 1), 1).unwrap();
    for expected in ["2v3", "6v3", "1v3", "4v3", "7v1"] {
        assert_eq!(crowd.entities.spawn().unwrap().to_string(), expected);
        assert_eq!(restored.spawn().unwrap().to_string(), expected);
    }
}

#[test]
fn events_are_read_in_the_order_sent_and_last_one_step() {
    let mut events = Events::new();
    [3_u8, 1, 2].into_iter().for_each(|event| events.send(event));
    assert_eq!(events.read(), [3, 1, 2]);
    events.obey(Order::BeginStep);
    assert!(events.read().is_empty());
}

#[test]
fn systems_run_in_order_under_their_names() {
    let mut names = Vec::new();
    Simulation::<Crowd>::default().step_watched(&[], &mut |name, _| names.push(name));
    assert_eq!(names, ["spawn", "jostle", "count"]);
}

#[test]
fn a_spawn_at_the_cap_is_an_error() {
    let mut entities = Entities::with_cap(1);
    assert!(entities.spawn().is_ok());
    assert_eq!(entities.spawn(), Err(SpawnError::Full { cap: 1 }));
}

#[test]
fn the_quick_join_visits_what_the_plain_one_does_and_leaves_each_component_with_its_owner() {
    let mut entities = Entities::new();
    let mut rng = dacapo_sim::Rng::new(1);
    let all: Vec<_> = (0..200).map(|_| entities.spawn().unwrap()).collect();
    let mut stores = [Store::new(), Store::new()];
    for _ in 0..300 {
        for _ in 0..rng.below(40) {
            let &entity = rng.pick(&all).unwrap();
            let store = &mut stores[rng.below(2) as usize];
            match rng.below(3) {
                0 => _ = store.remove(entity),
                _ => _ = store.insert(&entities, entity, entity.id()),
            }
        }
        let [a, b] = &mut stores;
        let (mut wanted, mut seen): (Vec<_>, _) = (a.join(b).map(|it| it.0).collect(), Vec::new());
        a.join_both_mut(b, |entity, a, b| {
            assert_eq!([*a, *b], [entity.id(); 2]);
            seen.push(entity);
        });
        [&mut wanted, &mut seen].into_iter().for_each(|it| it.sort());
        assert_eq!(seen, wanted);
        assert!(
            stores.iter().all(|store| store.iter().all(|(entity, _)| store[entity] == entity.id()))
        );
    }
}

#[test]
fn a_second_registry_is_an_error_at_the_start_but_its_old_replays_open() {
    #[derive(State)]
    struct Two<const IS_MEANT: bool>(Entities, Option<Entities>);

    impl<const IS_MEANT: bool> Game for Two<IS_MEANT> {
        const ABOUT: About = match About::new("two", 9, 9) {
            about if IS_MEANT => about.several_registries(),
            about => about,
        };
        type Content = ();

        fn start(_: &(), _: &Setup) -> Self {
            Self(Entities::new(), Some(Entities::new()))
        }

        fn systems(&self) -> &'static [System<Self>] {
            &[]
        }

        fn draw(&self, _: &(), _: &View, _: &mut Picture) {}

        fn outcome(&self) -> Outcome {
            Outcome::default()
        }
    }

    let (careless, meant) = (AnyGame::of::<Two<false>>(), AnyGame::of::<Two<true>>());
    let setup = || Setup::new(meant.about());
    assert_eq!(careless.start(setup()).err(), Some(StartError::Registries(2)));
    assert!(careless.start_stored(&[], setup()).is_ok() && meant.start(setup()).is_ok());
}

#[test]
fn a_run_goes_back_to_its_own_states_without_allocating_and_has_the_same_future() {
    let mut run = Simulation::<Crowd>::default();
    let mut play = |ticks: u32| {
        (0..ticks).for_each(|_| run.step(&[Button::A.into()]));
        let mut snapshot = Snapshot::new();
        run.save(&mut snapshot);
        snapshot
    };
    let [early, middle, late] = [100, 8, 8].map(&mut play);
    for (from, to) in [(&early, &middle), (&middle, &late), (&early, &middle)] {
        let counts = allocation_counter::measure(|| run.restore_own(from).unwrap());
        (0..8).for_each(|_| run.step(&[Button::A.into()]));
        assert_eq!((counts.count_total, run.hash()), (0, to.hash()));
    }
}
