//! The solver against what a textbook gives, at the origin and far from it.

use std::f64::consts::{PI, TAU};

use dacapo_physics::{Collider, Joint, Physics, RigidBody, Shape};
use dacapo_sim::{Fx, Rect, Vec2, fx, vec2};

use crate::scene::*;

#[test]
fn a_body_falls_by_half_g_t_squared() {
    for origin in ORIGINS {
        let mut scene = Scene::earth(origin);
        let stone = scene.dynamic(0.0, 0.0, ball(0.5));
        scene.run(180);
        assert_near(scene.speed(stone), GRAVITY * 3.0, 1e-4);
        // Each substep gains its speed first, which adds half a substep to the time.
        assert_near(scene.y(stone), GRAVITY * 3.0 * (3.0 + 1.0 / 240.0) / 2.0, 1e-4);
    }
}

#[test]
fn new_gravity_wakes_a_sleeper_which_falls_the_new_way() {
    let mut scene = Scene::earth(Vec2::ZERO);
    scene.ground();
    let stone = scene.dynamic(0.0, -0.5, block(1.0, 1.0));
    scene.run(120);
    assert!(scene.physics[stone].is_asleep());
    scene.physics.set_gravity(xy(0.0, -GRAVITY));
    scene.run(60);
    assert_near(float(scene.physics[stone].velocity().y), -GRAVITY, 0.05);
}

#[test]
fn a_force_at_the_end_of_a_turned_rod_moves_that_end_four_times_as_fast_as_its_middle() {
    for origin in ORIGINS {
        let mut scene = Scene::space(origin);
        let rod = scene.add(RigidBody::dynamic(origin).with(block(4.0, 0.02)).with_mass(fx(2)));
        scene.physics[rod].set_angle(degrees(90.0));
        let end = scene.physics[rod].position() + vec2(2, 0).rotated(scene.physics[rod].angle());
        scene.physics[rod].apply_force_at(vec2(12, 0), end);
        scene.run(1);
        assert_near(scene.speed(rod), 0.1, 1e-4);
        assert_near(float(scene.physics[rod].velocity_at(end).x), 0.4, 1e-3);
    }
}

#[test]
fn a_pendulum_has_the_period_of_its_length() {
    for origin in ORIGINS {
        let (length, radius, swing) = (2.0, 0.25, 0.1_f64);
        for is_rigid in [true, false] {
            let mut scene = Scene::earth(origin);
            let pivot = scene.anchor();
            let bob = scene.dynamic(length * swing.sin(), length * swing.cos(), ball(radius));
            let on_bob = scene.physics[bob].position();
            scene.join(match is_rigid {
                true => Joint::revolute(pivot, bob, origin),
                false => Joint::distance(pivot, bob, origin, on_bob),
            });
            let mut crossings = Vec::new();
            for tick in 0..1800 {
                let before = scene.x(bob);
                scene.run(1);
                if before > 0.0 && scene.x(bob) <= 0.0 {
                    crossings.push((f64::from(tick) + before / (before - scene.x(bob))) / 60.0);
                }
            }
            let turning = if is_rigid { radius * radius / 2.0 / length } else { 0.0 };
            let period = TAU * ((length + turning) / GRAVITY).sqrt() * (1.0 + swing * swing / 16.0);
            assert_near((crossings[9] - crossings[0]) / 9.0, period, period * 0.001);
        }
    }
}

/// How far a box has slid after two seconds on a slope.
fn slid(origin: Vec2, friction: f64, slope: f64) -> f64 {
    let mut scene = Scene::of(Physics::new(xy(0.0, GRAVITY), Fx::ONE).without_sleep(), origin);
    let rough = |shape| Collider::new(shape).with_friction(number(friction));
    let angle = degrees(slope);
    scene.add(RigidBody::fixed(origin).with_angle(angle).with(rough(block(100.0, 1.0))));
    let start = origin + xy(0.0, -0.75).rotated(angle);
    let sled = scene.add(RigidBody::dynamic(start).with_angle(angle).with(rough(block(2.0, 0.5))));
    scene.run(120);
    float(scene.physics[sled].position().distance(start))
}

#[test]
fn a_box_slips_where_the_slopes_tangent_passes_its_friction() {
    for origin in ORIGINS {
        for friction in [0.2_f64, 0.6, 1.0] {
            let limit = friction.atan().to_degrees();
            assert!(slid(origin, friction, limit - 0.2) < 0.005);
            assert!(slid(origin, friction, limit + 0.2) > 0.05);
            let steep = (limit + 10.0).to_radians();
            let distance = GRAVITY * (steep.sin() - friction * steep.cos()) * 2.0;
            assert_near(slid(origin, friction, limit + 10.0), distance, distance * 0.01);
        }
    }
}

#[test]
fn a_bounce_rises_by_the_square_of_its_restitution() {
    for origin in ORIGINS {
        for (restitution, shape) in [(0.5, ball(0.5)), (0.8, block(1.0, 1.0)), (1.0, ball(0.5))] {
            // The heights differ so that the landing falls in each part of a tick.
            for height in (0..12).map(|step| 5.0 + f64::from(step) * 0.015) {
                let mut scene = Scene::earth(origin);
                scene.ground();
                let rubber = Collider::new(shape.clone()).with_restitution(number(restitution));
                let body = scene.dynamic(0.0, -0.5 - height, rubber);
                scene.run(65);
                let mut highest = 0.0_f64;
                for _ in 0..70 {
                    scene.run(1);
                    highest = highest.max(-0.5 - scene.y(body));
                }
                let expected = height * restitution * restitution;
                assert!(highest <= expected + 1e-3, "{highest} is above {expected}");
                assert_near(highest, expected, expected * 0.02);
            }
        }
    }
}

#[test]
fn a_collision_keeps_momentum_and_parts_at_its_restitution() {
    for origin in ORIGINS {
        for (mass, restitution) in [(1.0, 1.0), (3.0, 0.5), (100.0, 0.0), (0.01, 1.0)] {
            let mut scene = Scene::space(origin);
            let puck = Collider::new(ball(0.5)).with_restitution(number(restitution));
            let striker = RigidBody::dynamic(scene.at(-3.0, 0.0)).with_velocity(vec2(7, 0));
            let striker = scene.add(striker.with(puck.clone()).with_mass(number(mass)));
            let struck = scene.add(RigidBody::dynamic(origin).with(puck).with_mass(Fx::ONE));
            scene.run(60);
            let [first, second] = [striker, struck].map(|it| float(scene.physics[it].velocity().x));
            assert_near(mass * first + second, mass * 7.0, mass * 7.0 * 1e-4);
            assert_near(second - first, restitution * 7.0, 0.01);
        }
    }
}

#[test]
fn a_glancing_collision_keeps_momentum_and_angular_momentum() {
    for origin in ORIGINS {
        let mut scene = Scene::space(origin);
        let striker = RigidBody::dynamic(scene.at(-3.0, 0.7)).with_velocity(vec2(5, 0));
        scene.add(striker.with(block(1.0, 0.5)).with_angle(degrees(20.0)));
        let struck = scene.dynamic(0.0, 0.0, Shape::capsule(vec2(0, -1), vec2(0, 1), number(0.3)));
        let momenta = |scene: &Scene| {
            scene.physics.bodies().fold([0.0; 3], |[x, y, turning], (_, body)| {
                let (mass, velocity) = (float(body.mass()), body.velocity());
                let own = float(body.radius_of_gyration()).powi(2) * float(body.spin()) * TAU;
                let orbit = float((body.center() - origin).cross(velocity));
                [
                    x + mass * float(velocity.x),
                    y + mass * float(velocity.y),
                    turning + mass * (own + orbit),
                ]
            })
        };
        let before = momenta(&scene);
        scene.run(120);
        let after = momenta(&scene);
        assert!(float(scene.physics[struck].spin()).abs() > 0.1);
        assert_near(after[0], before[0], 1e-4);
        assert_near(after[1], before[1], 1e-4);
        assert_near(after[2], before[2], before[2].abs() * 0.02);
    }
}

#[test]
fn a_disc_rolls_down_a_slope_at_two_thirds_of_a_sleds_rate() {
    let mut scene = Scene::earth(ORIGINS[1]);
    let angle = degrees(20.0);
    scene.add(RigidBody::fixed(ORIGINS[1]).with_angle(angle).with(block(100.0, 1.0)));
    let disc = RigidBody::dynamic(ORIGINS[1] + xy(0.0, -1.0).rotated(angle)).with(ball(0.5));
    let disc = scene.add(disc);
    scene.run(120);
    assert_near(scene.speed(disc), 2.0 * GRAVITY * 20_f64.to_radians().sin() * 2.0 / 3.0, 0.01);
}

#[test]
fn shapes_have_the_mass_and_the_inertia_of_their_formulas() {
    let capsule_area = PI * 0.25 + 2.0;
    let capsule_inertia = 2.0 * (4.0 + 1.0) / 12.0 + PI * 0.25 * (0.125 + 1.0 + 4.0 / (3.0 * PI));
    let triangle = Shape::polygon(&[vec2(0, 0), vec2(0, 3), vec2(3, 0)]).unwrap();
    let cases = [
        (ball(2.0), PI * 4.0, 2.0, xy(0.0, 0.0)),
        (Shape::rect(Rect::new(1, 1, 4, 2)), 8.0, 20.0 / 12.0, vec2(3, 2)),
        (triangle, 4.5, 1.0, vec2(1, 1)),
        (
            Shape::capsule(vec2(-1, 0), vec2(1, 0), Fx::HALF),
            capsule_area,
            capsule_inertia / capsule_area,
            vec2(0, 0),
        ),
    ];
    for (shape, area, gyration_squared, center) in cases {
        let mut scene = Scene::space(vec2(0, 0));
        let entity = scene.dynamic(0.0, 0.0, Collider::new(shape).with_density(fx(3)));
        let body = &scene.physics[entity];
        assert_near(float(body.mass()), area * 3.0, 1e-5);
        assert_near(float(body.radius_of_gyration()).powi(2), gyration_squared, 1e-5);
        assert_near(float(body.center().distance(center)), 0.0, 1e-6);
    }
}

#[test]
fn a_sensor_changes_neither_mass_nor_spin_and_a_new_solid_does() {
    let mut scene = Scene::space(Vec2::ZERO);
    let top = RigidBody::dynamic(Vec2::ZERO)
        .with(block(1.0, 1.0))
        .with(Collider::new(ball(90.0)).sensor());
    let top = scene.add(top.with_spin(fx(5)));
    scene.run(10);
    assert_near(float(scene.physics[top].spin()), 5.0, 1e-4);
    assert_near(float(scene.physics[top].radius_of_gyration()).powi(2), 1.0 / 6.0, 1e-5);

    scene.physics[top].colliders_mut()[0] = block(2.0, 2.0).into();
    scene.run(1);
    assert_near(float(scene.physics[top].mass()), 4.0, 1e-5);
}

#[test]
fn several_shapes_turn_about_their_common_center() {
    let mut scene = Scene::space(ORIGINS[1]);
    let head = Collider::new(Shape::rect(Rect::new(3, -1, 2, 2))).with_density(fx(3));
    let hammer = RigidBody::dynamic(ORIGINS[1]).with(block(2.0, 2.0)).with(head);
    let hammer = scene.add(hammer.with_spin(Fx::HALF));
    scene.run(60);
    assert_near(float(scene.physics[hammer].mass()), 16.0, 1e-5);
    assert_near(float(scene.physics[hammer].center().distance(scene.at(3.0, 0.0))), 0.0, 1e-5);
    assert_near(scene.x(hammer), 6.0, 1e-4);
}

#[test]
fn forces_impulses_and_damping_follow_newton() {
    let mut scene = Scene::space(ORIGINS[0]);
    let [pushed, struck, twisted] =
        [0.0, 10.0, 20.0].map(|y| scene.dynamic(0.0, y, block(2.0, 2.0)));
    let damped = RigidBody::dynamic(vec2(0, 30)).with(ball(1.0)).with_damping(Fx::ONE, fx(2));
    let damped = scene.add(damped.with_velocity(vec2(10, 0)).with_spin(Fx::ONE));
    scene.physics[struck].apply_impulse_at(vec2(8, 0), vec2(0, 9));
    for _ in 0..60 {
        scene.physics[pushed].apply_force(vec2(12, 0));
        scene.physics[twisted].apply_torque(fx(4));
        scene.run(1);
    }
    let inertia = 4.0 * 8.0 / 12.0;
    assert_near(scene.speed(pushed), 3.0, 1e-4);
    assert_near(scene.speed(struck), 2.0, 1e-4);
    assert_near(float(scene.physics[struck].spin()) * TAU, 8.0 / inertia, 1e-4);
    assert_near(float(scene.physics[twisted].spin()) * TAU, 4.0 / inertia, 1e-4);
    assert_near(scene.speed(damped), 10.0 / 1_f64.exp(), 0.01);
    assert_near(float(scene.physics[damped].spin()), 1.0 / 2_f64.exp(), 0.002);

    scene.run(60);
    assert_near(scene.speed(pushed), 3.0, 1e-4);
}
