//! The memory of what has gone is kept for a rollback, and only for a while.

use allocation_counter::measure;
use dacapo_sim::swarm::Particle;
use dacapo_sim::*;
use proptest::prelude::{any, prop, prop_assert_eq, proptest};

const POST_BYTES: usize = 1000;

/// Each guest has a list and a swarm. They come and go by chance, and by the first player's buttons.
#[derive(State)]
struct Inn {
    entities: Entities,
    luggage: Store<Vec<u16>>,
    post: Vec<u8>,
    rng: Rng,
}

fn arrive(inn: &mut Inn, step: &mut Step<Inn>) {
    for _ in 0..inn.rng.below(if step.input(0).holds(Button::A) { 9 } else { 3 }) {
        let importance = Importance::ALL[inn.rng.below(4) as usize];
        let Ok(guest) = inn.entities.spawn_as(importance) else { continue };
        inn.luggage.insert(&inn.entities, guest, vec![7; inn.rng.below(30) as usize]);
        inn.entities.set_quota(guest, 5).unwrap();
        give_swarm(inn, guest);
    }
}

fn give_swarm(inn: &mut Inn, guest: Entity) {
    inn.entities.give_swarm(guest, Circle::new(Vec2::ZERO, fx(9)), Importance::Minor).unwrap();
    for tag in 0..inn.rng.below(6) {
        inn.entities.spawn_row(guest, Particle { tag, ..Particle::default() }).unwrap();
    }
}

fn leave(inn: &mut Inn, step: &mut Step<Inn>) {
    for guest in inn.entities.iter().collect::<Vec<_>>() {
        match inn.rng.below(if step.input(0).holds(Button::B) { 2 } else { 12 }) {
            0 => step.despawn(guest),
            1 => give_swarm(inn, guest),
            _ => {}
        }
    }
}

fn rebuild(inn: &mut Inn, step: &mut Step<Inn>) {
    if step.input(0).holds(Button::X) {
        let next = Inn::start(&(), step.setup);
        step.replace_state(inn, next);
    }
}

impl Game for Inn {
    const ABOUT: About = About::new("inn", 100, 100);
    type Content = ();

    fn start(_: &(), setup: &Setup) -> Self {
        Self {
            entities: Entities::with_cap(12),
            luggage: Store::new(),
            post: vec![0; POST_BYTES],
            rng: Rng::new(setup.seed()),
        }
    }

    fn systems(&self) -> &'static [System<Self>] {
        systems![arrive, leave, rebuild]
    }

    fn draw(&self, _: &(), _: &View, _: &mut Picture) {}

    fn outcome(&self) -> Outcome {
        Outcome::default()
    }
}

/// Mostly nothing or many arrivals, sometimes many departures, and seldom a new inn.
fn input_of(number: u8) -> Input {
    match number {
        0..120 => Input::IDLE,
        120..220 => Button::A.into(),
        220..250 => Button::B.into(),
        250.. => Button::X.into(),
    }
}

fn saved(run: &impl Run) -> Snapshot {
    let mut snapshot = Snapshot::new();
    run.save(&mut snapshot);
    snapshot
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    /// Each round has some guesses that are undone, and then the steps that count.
    #[test]
    fn a_rollback_over_despawns_evictions_and_a_new_state_allocates_nothing(
        rounds in prop::collection::vec([prop::collection::vec(any::<u8>(), 0..=16), prop::collection::vec(any::<u8>(), 0..4)], 40),
    ) {
        let [mut guessing, mut straight] = [(); 2].map(|()| Simulation::<Inn>::default());
        for [guesses, truths] in rounds {
            let before = saved(&guessing);
            guesses.into_iter().for_each(|number| guessing.step(&[input_of(number)]));
            let allocations = measure(|| guessing.restore_own(&before).unwrap());
            prop_assert_eq!((allocations.count_total, guessing.hash()), (0, before.hash()));
            for number in truths {
                guessing.step(&[input_of(number)]);
                straight.step(&[input_of(number)]);
            }
            prop_assert_eq!(guessing.hash(), straight.hash());
        }
    }

    /// Most of these are too far away for any memory to have been kept.
    #[test]
    fn a_run_goes_to_any_of_its_states_earlier_or_later(
        numbers in prop::collection::vec(any::<u8>(), 150),
        visits in prop::collection::vec(0..149_usize, 40),
    ) {
        let mut run = Simulation::<Inn>::default();
        let history: Vec<Snapshot> = numbers.iter().map(|&number| {
            run.step(&[input_of(number)]);
            saved(&run)
        }).collect();
        for tick in visits {
            run.restore_own(&history[tick]).unwrap();
            prop_assert_eq!(run.hash(), history[tick].hash());
            run.step(&[input_of(numbers[tick + 1])]);
            prop_assert_eq!(run.hash(), history[tick + 1].hash());
        }
    }
}

#[test]
fn memory_that_no_rollback_would_reach_is_given_back() {
    for button in [Button::A, Button::X] {
        let mut run = Simulation::<Inn>::default();
        let mut most_held =
            |steps: u32| measure(|| (0..steps).for_each(|_| run.step(&[button.into()]))).bytes_max;
        let (at_first, later) = (most_held(100), most_held(2000));
        assert!(later < at_first, "{button:?}: {later} more bytes, after {at_first}");
    }
}

#[test]
fn a_store_that_is_never_stepped_keeps_only_so_many_of_the_departed() {
    let mut world = (Entities::new(), Store::<Vec<u8>>::new());
    let heap = measure(|| {
        for _ in 0..5000 {
            let entity = world.0.spawn().unwrap();
            world.1.insert(&world.0, entity, vec![0; POST_BYTES]);
            state::apply(&mut world, &mut vec![Command::Despawn { entity }]);
        }
    });
    assert!(heap.bytes_max < 200 * POST_BYTES as u64, "{} bytes", heap.bytes_max);
}
