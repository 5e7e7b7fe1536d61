//! Chains, fast bodies, layers, sensors, and what the game is told.

use dacapo_physics::{Collider, Layers, Phase, RigidBody, Shape};
use dacapo_sim::{Command, Entity, Fx, Vec2, fx, vec2};

use crate::scene::*;

fn three_shapes(size: f64) -> [Shape; 3] {
    let capsule = Shape::capsule(xy(-size, 0.0), xy(size, 0.0), number(size));
    [ball(size), block(size * 2.0, size * 2.0), capsule]
}

#[test]
fn nothing_catches_on_the_joins_of_a_chain() {
    let points: Vec<Vec2> = (-100..=100).map(|step| xy(f64::from(step) / 2.0, 0.0)).collect();
    for shape in three_shapes(0.5) {
        for speed in [-20, -1, 3, 20] {
            let mut scene = Scene::earth(ORIGINS[1]);
            scene.fixed(0.0, 0.0, slippery(Shape::chain(&points).unwrap()));
            // It begins a little way in, as a heavy body would sink.
            let sled = RigidBody::dynamic(scene.at(0.0, -0.498)).with(slippery(shape.clone()));
            let sled = scene.add(sled.with_velocity(vec2(speed, 0)));
            let mut beginnings = 0;
            for _ in 0..120 {
                scene.run(1);
                beginnings +=
                    scene.physics.contacts().filter(|it| it.phase == Phase::Begin).count();
            }
            assert_near(scene.x(sled), f64::from(speed) * 2.0, 0.05);
            assert_near(scene.y(sled), -0.5, 0.005);
            assert_eq!(beginnings, 1);
        }
    }
}

#[test]
fn a_chain_stops_only_what_comes_from_its_front() {
    let mut scene = Scene::space(Vec2::ZERO);
    scene.fixed(0.0, 0.0, Shape::chain(&[vec2(-9, 0), vec2(9, 0)]).unwrap());
    let [falling, rising] = [-1, 1].map(|side| {
        scene.add(
            RigidBody::dynamic(vec2(side, side * 2))
                .with(ball(0.5))
                .with_velocity(vec2(0, -5 * side)),
        )
    });
    scene.run(60);
    assert_near(scene.y(falling), -0.5, 0.005);
    assert!(scene.y(rising) < -2.5);
}

#[test]
fn a_body_at_top_speed_crosses_no_wall_of_any_kind() {
    let chain = Shape::chain(&[vec2(0, 50), vec2(0, -50)]).unwrap();
    let walls = [
        RigidBody::fixed(Vec2::ZERO).with(chain),
        RigidBody::fixed(Vec2::ZERO).with(block(0.001, 100.0)),
        RigidBody::kinematic(Vec2::ZERO).with(block(0.02, 100.0)).with_velocity(vec2(-30, 0)),
        RigidBody::dynamic(Vec2::ZERO).with(block(0.02, 100.0)).with_mass(fx(10_000)),
    ];
    for wall in walls {
        for shape in three_shapes(0.02) {
            for start in (0..20).map(f64::from) {
                let mut scene = Scene::space(Vec2::ZERO);
                let wall = scene.add(wall.clone());
                let bullet = RigidBody::dynamic(xy(-6.0 - start * 0.21, 0.0)).with(shape.clone());
                let bullet = bullet.with_velocity(xy(250.0, start)).with_spin(number(start / 2.0));
                let bullet = scene.add(bullet);
                scene.run(8);
                assert!(scene.x(bullet) < scene.x(wall), "{shape:?} from {start}");
            }
        }
    }
}

#[test]
fn a_body_that_is_struck_within_a_tick_crosses_no_wall() {
    let mut scene = Scene::space(Vec2::ZERO);
    scene.fixed(0.0, 0.0, Shape::chain(&[vec2(0, 9), vec2(0, -9)]).unwrap());
    let pea = scene.dynamic(-0.5, 0.0, ball(0.05));
    let hammer = RigidBody::dynamic(vec2(-2, 0)).with(block(1.0, 1.0)).with_mass(fx(1000));
    scene.add(hammer.with_velocity(vec2(200, 0)));
    for _ in 0..30 {
        scene.run(1);
        assert!(scene.x(pea) < 0.0);
    }
}

#[test]
fn a_fast_near_miss_is_not_deflected() {
    let mut scene = Scene::space(Vec2::ZERO);
    scene.fixed(0.0, 0.0, block(2.0, 2.0));
    let bullet = RigidBody::dynamic(xy(-5.0, -1.55)).with(ball(0.5)).with_velocity(vec2(200, 0));
    let bullet = scene.add(bullet);
    scene.run(5);
    assert_eq!(scene.physics[bullet].velocity(), vec2(200, 0));
}

#[test]
fn colliders_meet_only_if_each_accepts_the_other() {
    let red = Layers::only(1);
    type Change = fn(Collider, Entity, Layers) -> Collider;
    let cases: [(Change, bool); 4] = [
        (|it, _, red| it.on_layers(red), true),
        (|it, _, red| it.meeting(red), false),
        (|it, _, _| it.on_layers(Layers::only(2)), false),
        (
            |mut it, ground, _| {
                it.ignores = Some(ground);
                it
            },
            false,
        ),
    ];
    for (change, is_held) in cases {
        let mut scene = Scene::earth(Vec2::ZERO);
        let ground =
            scene.fixed(0.0, 0.5, Collider::new(block(9.0, 1.0)).meeting(red | Layers::only(0)));
        let body = scene.dynamic(0.0, -1.0, change(Collider::new(ball(0.5)), ground, red));
        scene.run(60);
        assert_eq!(scene.y(body) < 0.0, is_held);
    }
}

#[test]
fn a_one_way_platform_lets_a_body_up_and_holds_it() {
    let mut scene = Scene::earth(Vec2::ZERO);
    scene.fixed(0.0, 0.1, Collider::new(block(9.0, 0.2)).one_way());
    let [high, low] = [(-2, -8), (2, -6)].map(|(x, speed)| {
        scene
            .add(RigidBody::dynamic(vec2(x, 2)).with(block(1.0, 1.0)).with_velocity(vec2(0, speed)))
    });
    scene.run(120);
    assert_near(scene.y(high), -0.5, 0.005);
    assert!(scene.y(low) > 2.0);
}

fn phases_of(scene: &mut Scene, entity: Entity, ticks: u32) -> Vec<Phase> {
    let mut phases = Vec::new();
    for _ in 0..ticks {
        scene.run(1);
        phases.extend(scene.physics.contacts_of(entity).map(|contact| contact.phase));
    }
    phases.dedup_by(|a, b| (*a, *b) == (Phase::Stay, Phase::Stay));
    phases
}

#[test]
fn a_sensor_reports_what_passes_at_any_speed_and_stops_nothing() {
    for (speed, expected) in
        [(4, &[Phase::Begin, Phase::Stay, Phase::End][..]), (250, &[Phase::Begin, Phase::End])]
    {
        let mut scene = Scene::space(Vec2::ZERO);
        let gate = scene.fixed(0.0, 0.0, Collider::new(block(0.1, 4.0)).sensor());
        let runner = RigidBody::dynamic(vec2(-2, 0)).with(ball(0.2)).with_velocity(vec2(speed, 0));
        let runner = scene.add(runner);
        assert_eq!(phases_of(&mut scene, gate, 60), expected);
        assert_eq!(scene.physics[runner].velocity(), vec2(speed, 0));
    }
}

#[test]
fn a_sensor_behind_a_wall_does_not_sense_what_the_wall_stops() {
    let mut scene = Scene::space(Vec2::ZERO);
    scene.fixed(0.0, 0.0, block(0.1, 4.0));
    let goal = scene.fixed(0.5, 0.0, Collider::new(block(0.1, 4.0)).sensor());
    scene.add(RigidBody::dynamic(vec2(-1, 0)).with(ball(0.2)).with_velocity(vec2(250, 0)));
    assert_eq!(phases_of(&mut scene, goal, 10), []);
}

#[test]
fn a_contact_tells_its_place_its_speed_and_its_impulse() {
    let mut scene = Scene::space(ORIGINS[1]);
    let puck = RigidBody::dynamic(scene.at(-2.0, 1.0)).with(ball(0.5)).with_mass(fx(3));
    let puck = scene.add(puck.with_velocity(vec2(200, 0)));
    let wall = scene.fixed(0.5, 0.0, Collider::new(block(1.0, 9.0)).with_restitution(Fx::HALF));
    scene.run(1);
    let contact = scene.physics.contacts_of(wall).next().unwrap();
    assert_eq!((contact.entity, contact.other, contact.phase), (wall, puck, Phase::Begin));
    assert_eq!(contact.normal, vec2(-1, 0));
    assert_near(float(contact.point.distance(scene.at(0.0, 1.0))), 0.0, 0.01);
    assert_near(float(contact.speed), 200.0, 0.01);
    assert_near(float(contact.impulse), 3.0 * 300.0, 0.1);
}

#[test]
fn a_resting_contact_bears_the_weight_and_ends_with_its_entity() {
    let mut scene = Scene::earth(Vec2::ZERO);
    let ground = scene.ground();
    let weight = scene.dynamic(0.0, -1.0, block(2.0, 2.0));
    assert_eq!(phases_of(&mut scene, ground, 100), [Phase::Begin, Phase::Stay]);
    let contact = scene.physics.contacts().next().unwrap();
    assert_near(float(contact.impulse), 4.0 * GRAVITY / 60.0, 1e-3);

    scene.command(Command::Despawn { entity: weight });
    assert_eq!(phases_of(&mut scene, ground, 10), [Phase::End]);
}
