//! A character among one-way platforms, moving platforms, loose bodies and other characters.

use dacapo_physics::{Collider, Joint, Motor, RigidBody, Shape};
use dacapo_sim::{Entity, Fx, Rect, Vec2, fx, vec2};

use crate::characters::figures;
use crate::scene::*;

fn crate_of(scene: &mut Scene, x: f64, y: f64, mass: f64) -> Entity {
    scene.add(RigidBody::dynamic(xy(x, y)).with(block(16.0, 16.0)).with_mass(number(mass)))
}

#[test]
fn a_character_jumps_up_through_one_way_platforms_and_drops_through_one_at_a_time() {
    let outline = Rect::new(-40, 0, 80, 4);
    for platform in [Shape::rect(outline), Shape::closed_chain(&outline.corners()).unwrap()] {
        for figure in figures() {
            let mut scene = Scene::platformer();
            let ground = scene.ground();
            let [low, high] = [-12.0, -40.0]
                .map(|y| scene.fixed(0.0, y, Collider::new(platform.clone()).one_way()));
            let walker = scene.walker(-60.0, -8.0, figure);
            scene.walk(walker, 120.0, 30);
            assert_near(scene.x(walker), 0.0, 1e-6);

            scene.physics[walker].set_velocity(vec2(0, -300));
            for floor in [high, low, ground, ground] {
                scene.run(60);
                assert_eq!(scene.floor(walker), Some(floor));
                scene.physics[walker].character_mut().unwrap().drop_through();
            }
        }
    }
}

#[test]
fn a_moving_platform_carries_a_character_in_any_direction() {
    for figure in figures() {
        for (velocity, is_one_way) in
            [(vec2(90, 0), false), (vec2(-40, -200), true), (vec2(30, 400), false)]
        {
            let mut scene = Scene::platformer();
            let mut deck = Collider::new(block(200.0, 8.0));
            deck.is_one_way = is_one_way;
            let lift = scene.add(RigidBody::kinematic(vec2(0, 4)).with(deck));
            let walker = scene.walker(0.0, -8.0, figure.clone());
            scene.run(1);
            scene.physics[lift].set_velocity(velocity);
            scene.walk(walker, 0.0, 60);
            scene.walk(walker, 60.0, 60);
            assert_eq!(scene.floor(walker), Some(lift));
            assert_near(scene.x(walker) - scene.x(lift), 60.0, 1e-3);
            assert_near(scene.y(walker) - scene.y(lift), -12.0, 1e-3);
        }
    }
}

#[test]
fn a_rising_one_way_platform_catches_a_character_and_lets_it_drop() {
    let mut scene = Scene::platformer();
    let deck = Collider::new(block(200.0, 4.0)).one_way();
    let lift = scene.add(RigidBody::kinematic(vec2(0, 60)).with(deck).with_velocity(vec2(0, -200)));
    let walker = scene.walker(0.0, 0.0, block(12.0, 16.0));
    scene.run(30);
    assert_eq!(scene.floor(walker), Some(lift));
    scene.physics[walker].character_mut().unwrap().drop_through();
    scene.run(30);
    assert!(scene.y(walker) > scene.y(lift) + 20.0);
}

#[test]
fn a_jump_keeps_the_velocity_of_the_platform() {
    let mut scene = Scene::platformer();
    let lift = scene.add(RigidBody::kinematic(vec2(0, 4)).with(block(20.0, 8.0)));
    let walker = scene.walker(0.0, -8.0, block(12.0, 16.0));
    scene.run(1);
    scene.physics[lift].set_velocity(vec2(150, 0));
    scene.physics[walker].set_velocity(vec2(0, -300));
    scene.run(60);
    assert_eq!(scene.floor(walker), Some(lift));
    assert_near(scene.x(walker), scene.x(lift), 2.5);
    assert_near(scene.speed(walker), 0.0, 1e-3);
}

#[test]
fn a_moving_wall_pushes_a_character_and_at_last_crushes_it() {
    let mut scene = Scene::platformer();
    scene.ground();
    scene.fixed(150.0, -20.0, block(100.0, 400.0));
    let press = RigidBody::kinematic(vec2(-60, -20)).with(block(100.0, 400.0));
    scene.add(press.with_velocity(vec2(60, 0)));
    let walker = scene.walker(0.0, -8.0, block(12.0, 16.0));
    scene.walk(walker, 0.0, 90);
    assert_near(scene.x(walker), 86.0, 1e-3);
    assert!(!scene.physics[walker].character().unwrap().is_crushed());
    scene.walk(walker, 0.0, 12);
    assert!(scene.physics[walker].character().unwrap().is_crushed());
    assert_near(scene.x(walker), 94.0, 0.05);
}

#[test]
fn a_character_pushes_a_light_crate_faster_than_a_heavy_one_and_none_through_a_wall() {
    for figure in figures() {
        let [light, heavy, immense] = [0.5, 5.0, 500.0].map(|mass| {
            let mut scene = Scene::platformer();
            scene.ground();
            scene.fixed(208.0, -20.0, block(16.0, 80.0));
            let load = crate_of(&mut scene, 14.0, -8.0, mass);
            let walker = scene.walker(0.0, -8.0, figure.clone());
            scene.walk(walker, 120.0, 60);
            let after_a_second = scene.x(walker);
            scene.walk(walker, 120.0, 240);
            assert!(scene.x(load) < 192.2 && scene.x(load) - scene.x(walker) > 13.0);
            after_a_second
        });
        assert!(
            light > 110.0 && (60.0..110.0).contains(&heavy) && immense < 1.0,
            "{light} {heavy} {immense}"
        );
    }
}

#[test]
fn a_crate_on_its_head_neither_freezes_a_character_nor_sinks_it() {
    let mut scene = Scene::platformer();
    scene.ground();
    scene.fixed(0.0, 0.0, Shape::rect(Rect::new(20, -3, 200, 3)));
    let walker = scene.walker(0.0, -8.0, block(12.0, 16.0));
    let load = crate_of(&mut scene, 0.0, -24.0, 0.5);
    scene.walk(walker, 0.0, 60);
    assert_near(scene.y(walker), -8.0, 1e-4);
    assert_near(scene.y(load), -24.0, 0.2);

    scene.walk(walker, 30.0, 120);
    assert_near(scene.x(walker), 60.0, 1.5);
    assert_near(scene.x(load), scene.x(walker), 3.0);

    scene.physics[walker].set_velocity(vec2(0, -300));
    scene.run(13);
    // The crate shares the jump's momentum, which leaves four ninths of its height.
    assert_near(-11.0 - scene.y(walker), 50.0 * 4.0 / 9.0, 1.5);
}

#[test]
fn a_character_stands_on_a_crate_and_on_another_character() {
    for figure in figures() {
        let mut scene = Scene::platformer();
        scene.ground();
        let stool = crate_of(&mut scene, 100.0, -8.0, 0.2);
        let porter = scene.walker(0.0, -8.0, block(12.0, 16.0));
        let [climber, rider] = [100.0, 0.0].map(|x| scene.walker(x, -60.0, figure.clone()));
        scene.run(120);
        assert_eq!([scene.floor(climber), scene.floor(rider)], [Some(stool), Some(porter)]);
        assert_near(scene.y(climber), -24.0, 0.2);
        assert_near(scene.x(climber), 100.0, 0.5);

        scene.walk(porter, -60.0, 60);
        assert_near(scene.x(porter), -60.0, 1.0);
        assert_near(scene.x(rider), scene.x(porter), 1.0);
    }
}

#[test]
fn a_character_weighs_on_a_seesaw_and_is_thrown_by_it() {
    for figure in figures() {
        let mut scene = Scene::platformer();
        let ground = scene.ground();
        let plank = RigidBody::dynamic(vec2(0, -16)).with(block(96.0, 6.0)).with_mass(Fx::HALF);
        let plank = scene.add(plank);
        scene.join(Joint::revolute(ground, plank, vec2(0, -16)).colliding());
        let walker = scene.walker(-36.0, -28.0, figure);
        scene.run(120);
        assert!(scene.degrees(plank) < -15.0 && scene.floor(walker) == Some(plank));

        let weight = RigidBody::dynamic(vec2(36, -60)).with(ball(8.0)).with_mass(fx(20));
        scene.add(weight.with_velocity(vec2(0, 400)));
        scene.run(25);
        assert!(scene.y(walker) < -80.0, "{}", scene.y(walker));
    }
}

#[test]
fn a_character_walks_across_a_rope_bridge_that_sags_under_it() {
    for figure in figures() {
        let mut scene = Scene::platformer();
        let banks =
            [-100, 120].map(|x| scene.fixed(0.0, 0.0, Shape::rect(Rect::new(x, 0, 100, 50))));
        let mut last = banks[0];
        for x in (0..10).map(|plank| plank * 12) {
            let plank = Shape::capsule(vec2(-5, 0), vec2(5, 0), fx(2));
            let plank =
                scene.add(RigidBody::dynamic(vec2(x + 6, 2)).with(plank).with_mass(number(0.1)));
            scene.join(Joint::revolute(last, plank, vec2(x, 2)));
            last = plank;
        }
        scene.join(Joint::revolute(last, banks[1], vec2(120, 2)));
        let walker = scene.walker(-20.0, -8.0, figure);
        scene.run(60);
        let mut lowest = 0.0_f64;
        for _ in 0..160 {
            scene.walk(walker, 60.0, 1);
            lowest = lowest.max(scene.y(walker) + 8.0);
            assert!(scene.floor(walker).is_some(), "at {}", scene.x(walker));
        }
        assert_near(scene.x(walker), 140.0, 8.0);
        assert!((2.0..20.0).contains(&lowest), "{lowest}");
    }
}

#[test]
fn a_heavy_ball_knocks_a_character_away() {
    let mut scene = Scene::platformer();
    scene.ground();
    let walker = scene.walker(0.0, -8.0, block(12.0, 16.0));
    let cannonball = RigidBody::dynamic(vec2(-40, -9)).with(ball(8.0)).with_mass(fx(9));
    scene.add(cannonball.with_gravity_scale(Fx::ZERO).with_velocity(vec2(300, 0)));
    scene.run(10);
    assert_near(
        float(scene.physics[walker].velocity().distance(Vec2::new(fx(270), Fx::ZERO))),
        0.0,
        1.0,
    );
}

/// A loose raft on ice that moves at 100, and a character who rides it.
fn raft() -> (Scene, Entity, Entity) {
    let mut scene = Scene::platformer();
    scene.fixed(0.0, 18.0, slippery(block(9000.0, 20.0)));
    let raft = RigidBody::dynamic(vec2(0, 4)).with(block(200.0, 8.0)).with_mass(fx(50));
    let raft = scene.add(raft);
    let walker = scene.walker(0.0, -8.0, block(12.0, 16.0));
    scene.run(5);
    scene.physics[raft].set_velocity(vec2(100, 0));
    (scene, raft, walker)
}

#[test]
fn jumping_or_trying_to_drop_on_a_loose_raft_gains_no_speed() {
    let (mut scene, raft, walker) = raft();
    for _ in 0..3 {
        let across = scene.physics[walker].velocity().x;
        scene.physics[walker].set_velocity(Vec2::new(across, fx(-200)));
        scene.run(40);
    }
    for _ in 0..30 {
        scene.physics[walker].character_mut().unwrap().drop_through();
        scene.run(1);
        assert_eq!(scene.floor(walker), Some(raft));
    }
    assert!(scene.speed(walker) < 1.0);
}

#[test]
fn a_character_who_crouches_keeps_its_floor() {
    let (mut scene, raft, walker) = raft();
    scene.physics.set_shape(walker, 0, Shape::rect(Rect::new(-6, 0, 12, 8))).unwrap();
    assert_eq!(scene.floor(walker), Some(raft));
    scene.run(40);
    assert_near(scene.x(walker), scene.x(raft), 0.5);
    assert!(scene.physics.set_shape(walker, 1, ball(4.0)).is_err());
}

#[test]
fn a_force_or_a_winch_lifts_a_standing_character() {
    let mut scene = Scene::platformer();
    let ground = scene.ground();
    let [blown, hoisted] = [0.0, 50.0].map(|x| scene.walker(x, -8.0, block(12.0, 16.0)));
    scene.run(2);
    let rope = Joint::distance(ground, hoisted, vec2(50, -108), vec2(50, -8)).colliding();
    scene.join(rope.with_motor(Motor::new(fx(-40), fx(5000))));
    for _ in 0..60 {
        scene.physics[blown].apply_force(vec2(0, -1000));
        scene.run(1);
    }
    assert_near(scene.y(blown), -58.0, 0.1);
    assert_near(scene.y(hoisted), -48.0, 2.0);
}

#[test]
fn idle_characters_who_overlap_are_eased_apart() {
    let mut scene = Scene::platformer();
    scene.ground();
    let [left, right] = [0.0, 4.0].map(|x| scene.walker(x, -8.0, block(12.0, 16.0)));
    scene.run(120);
    assert!(scene.x(right) - scene.x(left) > 11.8);
}

#[test]
fn a_heavy_character_does_not_walk_through_a_light_crate_at_a_wall() {
    let mut scene = Scene::platformer();
    scene.ground();
    scene.fixed(58.0, -20.0, block(16.0, 80.0));
    let load = crate_of(&mut scene, 30.0, -8.0, 0.01);
    let walker = scene.walker(0.0, -8.0, block(12.0, 16.0));
    scene.walk(walker, 200.0, 120);
    let (load, walker) = (scene.x(load), scene.x(walker));
    assert!(load < 50.0 && load - walker > 8.0, "{load} {walker}");
}

#[test]
fn no_kinematic_wall_is_fast_enough_to_pass_through_a_character() {
    for speed in [540, 900, 3000] {
        let mut scene = Scene::platformer();
        scene.ground();
        let wall = RigidBody::kinematic(vec2(-77, -20)).with(block(4.0, 400.0));
        let wall = scene.add(wall.with_velocity(vec2(speed, 0)));
        let walker = scene.walker(0.0, -8.0, block(12.0, 16.0));
        scene.walk(walker, 0.0, 20);
        assert_near(scene.x(walker) - scene.x(wall), 8.0, 0.01);
    }
}
