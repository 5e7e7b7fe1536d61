//! Heaps that must stand, and sleep.

use dacapo_physics::{Collider, Physics, RigidBody};
use dacapo_sim::{Command, Entity, Fx, fx, vec2};

use crate::scene::*;

/// Boxes of one meter, with this many in the lowest row. The last is the top.
fn pyramid(scene: &mut Scene, base: i32) -> Vec<Entity> {
    scene.ground();
    let places = (0..base).flat_map(|row| (0..base - row).map(move |column| (row, column)));
    let add = |(row, column)| {
        let x = f64::from(column) + f64::from(row - base) / 2.0;
        scene.dynamic(x, -0.5 - f64::from(row), block(1.0, 1.0))
    };
    places.map(add).collect()
}

/// The furthest that any box has moved across, and the furthest that any has sunk.
fn pyramid_after(base: i32, ticks: u32, origin: dacapo_sim::Vec2) -> [f64; 2] {
    let mut scene = Scene::of(Physics::new(xy(0.0, GRAVITY), Fx::ONE).without_sleep(), origin);
    let boxes = pyramid(&mut scene, base);
    let start = scene.clone();
    scene.run(ticks);
    assert!(boxes.iter().all(|&it| scene.speed(it) < 0.05 && !scene.physics[it].is_asleep()));
    [Scene::x, Scene::y].map(|along| {
        boxes.iter().map(|&it| (along(&scene, it) - along(&start, it)).abs()).fold(0.0, f64::max)
    })
}

#[test]
fn a_pyramid_of_210_boxes_stands_just_the_same_far_from_the_origin() {
    let [near, far] = ORIGINS.map(|origin| pyramid_after(20, 600, origin));
    assert!(near[0] < 0.02 && near[1] < 0.04, "{near:?}");
    assert_eq!(near, far);
}

#[test]
#[ignore = "takes a minute"]
fn a_pyramid_of_5050_boxes_stands_awake_for_a_minute() {
    let [across, down] = pyramid_after(100, 3600, ORIGINS[1]);
    println!("the boxes moved up to {across:.3} m across, and {down:.3} m down");
    assert!(across < 0.5 && down < 1.0);
}

#[test]
fn a_box_holds_one_that_is_a_hundred_times_as_heavy() {
    for (origin, substeps, sinking) in
        [(ORIGINS[0], 4, 0.12), (ORIGINS[1], 4, 0.12), (ORIGINS[1], 8, 0.03)]
    {
        let mut scene =
            Scene::of(Physics::new(xy(0.0, GRAVITY), Fx::ONE).with_substeps(substeps), origin);
        scene.ground();
        let light = [0.5, 1.5].map(|height| scene.dynamic(0.0, -height, block(1.0, 1.0)));
        let heavy = scene.dynamic(0.0, -2.5, Collider::new(block(1.0, 1.0)).with_density(fx(100)));
        scene.run(1200);
        assert_near(scene.y(heavy), -2.5, sinking);
        for body in [light[0], light[1], heavy] {
            assert_near(scene.x(body), 0.0, 0.05);
            assert!(scene.physics[body].is_asleep());
        }
    }
}

#[test]
fn a_tower_of_twelve_boxes_stands() {
    let mut scene = Scene::earth(ORIGINS[1]);
    scene.ground();
    let floors =
        (0..12).map(|floor| (f64::from(floor % 2) * 0.02, -0.51 - 1.01 * f64::from(floor)));
    let top = floors.map(|(x, y)| scene.dynamic(x, y, block(1.0, 1.0))).last().unwrap();
    scene.run(1800);
    assert_near(scene.x(top), 0.02, 0.05);
    assert!(scene.physics[top].is_asleep());
}

fn two_sleeping_towers() -> (Scene, Entity, [[Entity; 3]; 2]) {
    let mut scene = Scene::earth(ORIGINS[0]);
    let ground = scene.ground();
    let towers = [0.0, 5.0].map(|x| [0.5, 1.5, 2.5].map(|y| scene.dynamic(x, -y, block(1.0, 1.0))));
    scene.run(120);
    assert!(towers.as_flattened().iter().all(|&it| scene.physics[it].is_asleep()));
    (scene, ground, towers)
}

#[test]
fn a_sleeping_world_does_not_change_by_a_bit() {
    let (mut scene, ..) = two_sleeping_towers();
    let before = scene.bytes();
    scene.run(10);
    assert_eq!(scene.bytes(), before);
    assert_eq!(scene.physics.contacts().count(), 6);
}

#[test]
fn whatever_disturbs_an_island_wakes_all_of_it_and_no_other() {
    let disturbances: [fn(&mut Scene, Entity); 6] = [
        |scene, base| scene.physics[base].apply_impulse(xy(0.1, 0.0)),
        |scene, base| scene.command(Command::Push { entity: base, velocity: vec2(1, 0) }),
        |scene, base| scene.command(Command::Despawn { entity: base }),
        |scene, base| scene.physics[base].set_position(vec2(-9, -1)),
        |scene, _| {
            let bullet = RigidBody::dynamic(vec2(-2, -1)).with(ball(0.2));
            scene.add(bullet.with_velocity(vec2(100, 0)));
        },
        |scene, _| {
            let finger = RigidBody::kinematic(xy(-0.71, -0.5)).with(ball(0.2));
            scene.add(finger.with_velocity(xy(0.01, 0.0)));
        },
    ];
    for disturb in disturbances {
        let (mut scene, _, [near, far]) = two_sleeping_towers();
        disturb(&mut scene, near[0]);
        scene.run(1);
        assert!(!scene.physics[near[2]].is_asleep());
        assert!(scene.physics[far[0]].is_asleep());
    }
}

#[test]
fn sleepers_fall_when_their_ground_is_moved_or_taken_away() {
    let removals: [fn(&mut Scene, Entity); 3] = [
        |scene, ground| scene.physics[ground].set_position(vec2(0, 100)),
        |scene, ground| _ = scene.physics.remove(ground),
        |scene, ground| scene.physics[ground].colliders_mut()[0].is_sensor = true,
    ];
    for remove in removals {
        let (mut scene, ground, [near, _]) = two_sleeping_towers();
        remove(&mut scene, ground);
        scene.run(60);
        assert!(scene.y(near[2]) > 2.0);
    }
}

#[test]
fn a_hard_landing_does_not_slow_a_bystander_on_the_same_plank() {
    let mut scene = Scene::earth(ORIGINS[0]);
    scene.ground();
    scene.dynamic(0.0, -0.25, block(100.0, 0.5));
    scene.dynamic(40.0, -1.0, block(1.0, 1.0));
    scene.dynamic(40.0, -5.0, Collider::new(block(1.0, 1.0)).with_density(fx(10)));
    let puck = RigidBody::dynamic(vec2(-40, -1)).with(slippery(block(1.0, 1.0)));
    let puck = scene.add(puck.with_velocity(vec2(5, 0)));
    scene.run(180);
    assert_near(scene.speed(puck), 5.0, 0.1);
}
