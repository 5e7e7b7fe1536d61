//! Each kind of joint, with its limits, motor and spring.

use std::f64::consts::TAU;

use dacapo_physics::{Collider, Joint, JointId, Motor, RigidBody, Spring};
use dacapo_sim::{Angle, Command, Entity, Fx, Vec2, fx, vec2};

use crate::scene::*;

/// A plank of one kilogram, from the origin to 2 meters right of it, and what holds it.
fn plank(mut scene: Scene, joint: impl Fn(Entity, Entity) -> Joint) -> (Scene, Entity, JointId) {
    let anchor = scene.anchor();
    let plank = scene.dynamic(1.0, 0.0, block(2.0, 0.5));
    let id = scene.join(joint(anchor, plank));
    (scene, plank, id)
}

fn position(scene: &Scene, id: JointId) -> f64 {
    float(scene.physics.joint_position(id).unwrap())
}

#[test]
fn a_hinge_stops_at_its_limit() {
    let hinge = |a, b| Joint::revolute(a, b, Vec2::ZERO).with_limits(number(-0.1), number(0.125));
    let (mut scene, plank, id) = plank(Scene::earth(Vec2::ZERO), hinge);
    scene.run(180);
    assert_near(scene.degrees(plank), 45.0, 0.1);
    assert_near(position(&scene, id), 0.125, 0.001);
}

#[test]
fn a_limit_can_lie_past_half_a_turn() {
    let motor = Motor::new(Fx::ONE, fx(100));
    let hinge = |a, b| {
        Joint::revolute(a, b, Vec2::ZERO).with_limits(Fx::ZERO, number(0.75)).with_motor(motor)
    };
    let (mut scene, plank, _) = plank(Scene::space(Vec2::ZERO), hinge);
    scene.run(180);
    assert_near(scene.degrees(plank), -90.0, 0.5);
}

#[test]
fn a_motor_reaches_its_speed_and_holds_only_what_its_strength_can() {
    let driven = |speed, strength| {
        let motor = Motor::new(number(speed), number(strength));
        let hinge = |a, b| Joint::revolute(a, b, Vec2::ZERO).with_motor(motor);
        let (mut scene, plank, _) = plank(Scene::earth(Vec2::ZERO), hinge);
        scene.run(60);
        (scene.degrees(plank), float(scene.physics[plank].spin()))
    };
    assert_near(driven(-0.25, 100.0).1, -0.25, 0.005);
    // The plank's weight has a torque of 10.
    assert_near(driven(0.0, 10.5).0, 0.0, 1.0);
    assert!(driven(0.0, 9.0).0 > 10.0);
}

#[test]
fn the_slowest_motor_does_not_fall_asleep() {
    let motor = Motor::new(number(0.001), fx(100));
    let hinge = |a, b| Joint::revolute(a, b, Vec2::ZERO).with_motor(motor);
    let (mut scene, plank, _) = plank(Scene::space(Vec2::ZERO), hinge);
    scene.run(600);
    assert_near(scene.degrees(plank), 3.6, 0.05);
}

#[test]
fn a_spring_swings_at_its_hertz_whatever_the_mass() {
    let spring = Spring::new(Fx::HALF, Fx::ZERO);
    for mass in [1, 1000] {
        let mut scene = Scene::space(Vec2::ZERO);
        let anchor = scene.anchor();
        let [slider, bungee, vane] = [0, 5, 10]
            .map(|y| scene.add(RigidBody::dynamic(vec2(3, y)).with(ball(0.5)).with_mass(fx(mass))));
        let joints = [
            (Joint::prismatic(anchor, slider, vec2(3, 0), Angle::ZERO), 1.0, 0.0),
            (Joint::distance(anchor, bungee, vec2(0, 5), vec2(3, 5)), 4.0, 3.0),
            (Joint::revolute(anchor, vane, vec2(3, 10)), 0.1, 0.0),
        ];
        let ids = joints
            .map(|(joint, rest, _)| scene.join(joint.with_spring(spring.toward(number(rest)))));
        for tick in 1..=120 {
            scene.run(1);
            for (id, (_, rest, start)) in ids.into_iter().zip(joints) {
                let expected = rest + (start - rest) * (TAU * 0.5 * f64::from(tick) / 60.0).cos();
                assert_near(position(&scene, id), expected, (rest - start) * 0.06);
            }
        }
    }
}

#[test]
fn a_piston_keeps_to_its_axis_and_its_limits() {
    let piston =
        |a, b| Joint::prismatic(a, b, Vec2::ZERO, degrees(45.0)).with_limits(fx(-1), fx(2));
    let (mut scene, plank, id) = plank(Scene::earth(Vec2::ZERO), piston);
    scene.run(180);
    assert_near(position(&scene, id), 2.0, 0.005);
    assert_near(scene.x(plank) - 1.0, scene.y(plank), 0.005);
    assert_near(scene.degrees(plank), 0.0, 0.2);

    scene.physics.joint_mut(id).unwrap().motor = Some(Motor::new(fx(-1), fx(50)));
    scene.run(60);
    assert_near(position(&scene, id), 1.0, 0.02);
    scene.run(180);
    assert_near(position(&scene, id), -1.0, 0.005);
}

#[test]
fn a_weld_holds_a_beam_out_and_reports_its_weight() {
    let (mut scene, plank, id) =
        plank(Scene::earth(Vec2::ZERO), |a, b| Joint::weld(a, b, Vec2::ZERO));
    scene.run(120);
    assert_near(scene.degrees(plank), 0.0, 0.2);
    assert_near(float(scene.physics.joint_force(id).unwrap()), GRAVITY, 0.05);

    assert!(scene.physics.remove_joint(id).is_some());
    scene.run(60);
    assert!(scene.y(plank) > 4.0 && scene.physics.joint(id).is_none());
}

#[test]
fn a_rope_is_slack_until_it_is_at_its_length() {
    let rope = |a, b| Joint::distance(a, b, vec2(1, -1), vec2(1, 0)).with_limits(Fx::ZERO, fx(3));
    let (mut scene, plank, id) = plank(Scene::earth(Vec2::ZERO), rope);
    scene.run(30);
    assert_near(scene.speed(plank), GRAVITY / 2.0, 1e-3);
    scene.run(90);
    assert_near(position(&scene, id), 3.0, 0.005);
}

#[test]
fn a_car_rides_on_its_springs_at_the_speed_of_its_wheels() {
    for origin in ORIGINS {
        let mut scene = Scene::earth(origin);
        scene.ground();
        let chassis = scene.dynamic(0.0, -1.0, block(3.0, 0.4));
        let axles = [-1.0, 1.0].map(|x| {
            let wheel = scene.dynamic(x, -0.4, Collider::new(ball(0.4)).with_friction(fx(2)));
            let joint = Joint::wheel(chassis, wheel, scene.at(x, -0.4), Angle::QUARTER)
                .with_spring(Spring::new(fx(4), number(0.7)))
                .with_limits(number(-0.25), number(0.25));
            scene.join(joint.with_motor(Motor::new(fx(2), fx(3))))
        });
        scene.run(300);
        assert_near(scene.speed(chassis), 2.0 * TAU * 0.4, 0.05);
        assert_near(scene.degrees(chassis), 0.0, 1.0);
        assert!(axles.iter().all(|&axle| (-0.1..-0.005).contains(&position(&scene, axle))));
    }
}

#[test]
fn a_chain_of_twenty_links_carries_ten_times_a_links_mass() {
    let mut scene = Scene::earth(ORIGINS[1]);
    let mut last = scene.anchor();
    let mut joints = Vec::new();
    for link in (0..20).map(f64::from) {
        let density = fx(if link == 19.0 { 10 } else { 1 });
        let next =
            scene.dynamic(link + 0.5, 0.0, Collider::new(block(1.0, 0.25)).with_density(density));
        joints.push(scene.join(Joint::revolute(last, next, scene.at(link, 0.0))));
        last = next;
    }
    for _ in 0..600 {
        scene.run(1);
        for &joint in &joints {
            let [first, second] = scene.physics.joint_anchors(joint).unwrap();
            assert_near(float(first.distance(second)), 0.0, 0.08);
        }
    }
}

#[test]
fn jointed_bodies_collide_only_if_asked_to() {
    for collides in [false, true] {
        let mut scene = Scene::earth(Vec2::ZERO);
        let ground = scene.ground();
        let weight = scene.dynamic(0.0, -1.0, ball(0.5));
        let mut joint = Joint::prismatic(ground, weight, vec2(0, -1), Angle::QUARTER);
        joint.collides = collides;
        scene.join(joint);
        scene.run(60);
        assert_eq!(scene.y(weight) < 0.0, collides);
    }
}

#[test]
fn a_joint_goes_with_either_body_and_spares_the_slots_next_owner() {
    let (mut scene, plank, id) =
        plank(Scene::earth(Vec2::ZERO), |a, b| Joint::weld(a, b, Vec2::ZERO));
    scene.run(120);
    let anchor = scene.physics.joint(id).unwrap().entities()[0];
    scene.command(Command::Despawn { entity: anchor });
    scene.anchor();
    assert!(scene.physics.get(anchor).is_none() && scene.physics.joint(id).is_none());
    scene.run(60);
    assert!(scene.y(plank) > 4.0);
}
