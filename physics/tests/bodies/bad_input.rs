//! What is out of range is refused or saturates, and no forged state makes a step panic.

use dacapo_physics::{
    Character, Collider, Joint, Motor, PhysicsError, RigidBody, Shape, Spring, limits,
};
use dacapo_sim::{Angle, Command, Fx, Rng, State, Vec2, fx, state, vec2};
use proptest::prelude::*;

use crate::random::Heap;
use crate::scene::*;

#[test]
fn a_polygon_must_be_convex_and_have_three_to_eight_corners() {
    let ring = |count, step| {
        (0..count).map(|it| Angle::ratio(it * step, count).direction()).collect::<Vec<_>>()
    };
    assert!(Shape::polygon(&ring(8, 1)).is_ok() && Shape::polygon(&ring(8, -1)).is_ok());
    assert_eq!(Shape::polygon(&ring(9, 1)), Err(PhysicsError::CornerCount { count: 9 }));
    assert_eq!(Shape::polygon(&[Vec2::ZERO; 4]), Err(PhysicsError::CornerCount { count: 1 }));
    let dented = [vec2(0, 0), vec2(4, 0), vec2(1, 1), vec2(0, 4)];
    let flat = [vec2(0, 0), vec2(1, 0), vec2(2, 0)];
    for corners in [&ring(5, 2)[..], &dented, &flat] {
        assert_eq!(Shape::polygon(corners), Err(PhysicsError::NotConvex));
    }
    assert_eq!(Shape::chain(&[]), Err(PhysicsError::ChainLength { count: 0 }));
}

#[test]
fn a_body_out_of_range_is_refused_with_the_cause() {
    let loose = || RigidBody::dynamic(Vec2::ZERO);
    let cases = [
        (loose().with(block(16.0, 0.1)), "must be at least 0.320 units thick, and this is 0.100"),
        (loose().with(ball(-1.0)), "units thick"),
        (loose().with(ball(2000.0)), "can reach 1600 units from its center, and this reaches 2000"),
        (loose(), "a mass must be from 0.0001 to 1000000 kg, and this is 0.00000 kg"),
        (loose().with(Collider::new(ball(900.0)).with_density(Fx::MAX)), "a mass must be"),
        (loose().with(ball(8.0)).with_mass(Fx::ZERO), "a mass must be"),
        (loose().with(Shape::chain(&[vec2(0, 0), vec2(9, 0)]).unwrap()), "can have a chain"),
        (RigidBody::fixed(vec2(0, 20_000_000)), "within 10,000,000 units"),
        (RigidBody::walking(Vec2::ZERO, Character::top_down()), "exactly one collider"),
    ];
    let mut scene = Scene::platformer();
    let entity = scene.entities.spawn().unwrap();
    for (body, cause) in cases {
        let error = scene.physics.add(&scene.entities, entity, body).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let ground = scene.ground();
    let weld = |other| Joint::weld(ground, other, Vec2::ZERO);
    assert_eq!(scene.physics.add_joint(weld(entity)), Err(PhysicsError::NoBody(entity)));
    assert_eq!(scene.physics.add_joint(weld(ground)), Err(PhysicsError::SameBody));
    scene.command(Command::Despawn { entity });
    let refusal = scene.physics.add(&scene.entities, entity, RigidBody::fixed(Vec2::ZERO));
    assert_eq!(refusal, Err(PhysicsError::DeadEntity(entity)));
}

#[test]
fn speeds_saturate_and_keep_their_direction() {
    let mut scene = Scene::space(Vec2::ZERO);
    let [struck, pushed] = [0.0, 9.0].map(|y| scene.dynamic(0.0, y, ball(0.5)));
    scene.physics[struck].apply_impulse_at(vec2(-900_000_000, 0), vec2(0, 1));
    scene.physics[pushed].apply_force(Vec2::new(Fx::MAX, Fx::ZERO));
    scene.run(1);
    assert_near(float(scene.physics[struck].velocity().x), -float(limits::SPEED_MAX), 1e-3);
    assert_near(float(scene.physics[struck].spin()), float(limits::SPIN_MAX), 1e-3);
    assert_near(float(scene.physics[pushed].velocity().x), float(limits::SPEED_MAX), 1e-3);
}

#[test]
fn the_smallest_and_the_largest_bodies_come_to_rest() {
    for (size, mass) in [(0.02, 0.0001), (0.02, 1e6), (140.0, 0.0001), (140.0, 1e6)] {
        let mut scene = Scene::earth(vec2(9_000_000, 9_000_000));
        scene.ground();
        let body = RigidBody::dynamic(scene.at(0.0, -size - 1.0)).with(block(size, size));
        let body = scene.add(body.with_mass(number(mass)).with_angle(degrees(3.0)));
        scene.run(900);
        assert_near(scene.y(body), -size / 2.0, 0.005);
        assert!(scene.physics[body].is_asleep(), "{size} m and {mass} kg");
    }
}

#[test]
fn a_world_from_a_newer_solver_is_refused() {
    let mut bytes = state::encode(&Scene::platformer().physics, 1);
    bytes[0] += 1;
    let error = state::decode::<dacapo_physics::Physics>(&bytes, 1).unwrap_err();
    assert_eq!(error.found, "physics from a newer version of the engine");
}

#[test]
fn the_inspector_can_read_and_move_a_sleeping_body() {
    let mut scene = Scene::earth(Vec2::ZERO);
    scene.ground();
    let body = scene.dynamic(0.0, -0.5, ball(0.5));
    scene.run(60);
    let path = ["bodies", &body.to_string(), "motion", "position", "y"];
    scene.physics.edit(&path, "-9").unwrap();
    assert_eq!(scene.physics.inspect().get(&path.join(".")).unwrap().label, "-9");
    scene.run(120);
    assert_near(scene.y(body), -0.5, 0.005);
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn a_forged_state_is_refused_or_steps_without_a_panic(seed: u64) {
        let rng = &mut Rng::new(seed);
        let (mut scene, bodies) = Heap::USUAL.scene(rng);
        let walker = scene.walker(6.3, -3.0, ball(0.5));
        let leash = Joint::distance(walker, bodies[0], scene.at(6.3, -3.0), scene.at(0.0, -3.0));
        scene.join(leash.with_motor(Motor::new(fx(1), fx(1))).with_spring(Spring::new(fx(1), fx(1))));
        scene.run(90);
        let bytes = scene.bytes();
        for _ in 0..40 {
            let mut forged = bytes.clone();
            for _ in 0..4 {
                forged[rng.below(bytes.len() as u32) as usize] = [0x7f, 0x80, 0, 1][rng.below(4) as usize];
            }
            if let Ok(mut scene) = state::decode::<Scene>(&forged, 1) {
                scene.run(3);
                _ = scene.physics.query().ray(scene.at(0.0, -5.0), vec2(9, 9));
                prop_assert!(state::decode::<Scene>(&scene.bytes(), 1).is_ok());
            }
        }
    }
}
