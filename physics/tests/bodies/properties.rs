//! What holds for any scene.

use dacapo_physics::RigidBody;
use dacapo_sim::{Command, Entity, Rng, state, vec2};
use proptest::prelude::*;

use crate::random::{self, Heap};
use crate::scene::*;

/// What a game might do at a tick: strike a body, despawn one, spawn one, and steer a character.
fn meddle(scene: &mut Scene, walker: Entity, tick: u32) {
    let rng = &mut Rng::new(tick.into());
    let count = scene.physics.bodies().count() as u32;
    let (entity, body) = scene.physics.bodies().nth(rng.below(count) as usize).unwrap();
    let is_loose = body.kind() == dacapo_physics::Kind::Dynamic;
    match tick % 150 {
        40 => scene.physics[entity].apply_impulse(vec2(1, -2)),
        50 if is_loose => scene.command(Command::Despawn { entity }),
        60 => _ = scene.add(RigidBody::dynamic(scene.at(0.0, -4.0)).with(random::shape(rng, 1.0))),
        70 => scene.physics[walker].set_velocity(vec2(rng.int(-2..=2), -4)),
        _ => {}
    }
}

/// The most by which the energy has ever been above the lowest that it had been before, over what
/// it was at first.
fn worst_gain(heap: Heap, seed: u64) -> f64 {
    let (mut scene, bodies) = heap.scene(&mut Rng::new(seed));
    let first = scene.energy();
    let (mut lowest, mut worst) = (first, 0.0_f64);
    for _ in 0..400 {
        scene.run(1);
        lowest = lowest.min(scene.energy());
        worst = worst.max((scene.energy() - lowest) / first);
    }
    for body in bodies {
        assert!(
            scene.x(body).abs() < 7.0 && (-14.0..0.0).contains(&scene.y(body)),
            "it left the room"
        );
    }
    worst
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    /// What is allowed is the height that a body regains as it is pushed out of an overlap.
    #[test]
    fn energy_never_grows_and_nothing_leaves_a_closed_room(seed: u64) {
        for heap in [Heap::USUAL, Heap { decades: 2.0, ..Heap::USUAL }, Heap { speed: 250.0, ..Heap::USUAL }] {
            prop_assert!(worst_gain(heap, seed) < 0.001, "{heap:?}");
        }
    }

    #[test]
    fn nor_does_it_where_masses_differ_far_more_than_the_solver_can_bear(seed: u64) {
        for speed in [10.0, 250.0] {
            let heap = Heap { decades: 5.0, speed, ..Heap::USUAL };
            prop_assert!(worst_gain(heap, seed) < 0.01, "{heap:?}");
        }
    }

    #[test]
    #[ignore = "slow"]
    fn restoring_at_every_tick_leaves_the_future_unchanged(seed: u64) {
        let heap = Heap { restitution: 0.3, speed: 3.0, ..Heap::USUAL };
        let (mut straight, _) = heap.scene(&mut Rng::new(seed));
        let walker = straight.walker(6.3, -3.0, block(0.6, 1.2));
        straight.physics[walker].character_mut().unwrap().step_height = number(0.2);
        let mut restored = straight.bytes();
        let mut has_slept = false;
        for tick in 0..900 {
            let mut copy: Scene = state::decode(&restored, 1).unwrap();
            for scene in [&mut straight, &mut copy] {
                meddle(scene, walker, tick);
                scene.run(1);
            }
            restored = copy.bytes();
            prop_assert!(restored == straight.bytes(), "they differ at tick {tick}");
            has_slept |= straight.physics.bodies().any(|(_, it)| it.is_asleep() && float(it.mass()) > 0.0);
        }
        prop_assume!(has_slept);
    }
}
