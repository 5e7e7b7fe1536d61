//! A character among separate 16-unit tiles, at 120 units a second: seams, corridors and corners.

use dacapo_physics::{Character, Physics, RigidBody, Shape};
use dacapo_sim::{Entity, Vec2, fx, vec2};

use crate::scene::*;

fn tiles(scene: &mut Scene, places: impl IntoIterator<Item = (i32, i32)>) {
    for (column, row) in places {
        scene.fixed(f64::from(column) * 16.0, f64::from(row) * 16.0, block(16.0, 16.0));
    }
}

fn from_above(shape: Shape, position: Vec2) -> (Scene, Entity) {
    let mut scene = Scene::of(Physics::new(Vec2::ZERO, fx(16)), Vec2::ZERO);
    let walker = scene.add(RigidBody::walking(position, Character::top_down()).with(shape));
    (scene, walker)
}

fn press(scene: &mut Scene, walker: Entity, velocity: Vec2, ticks: u32) {
    for _ in 0..ticks {
        scene.physics[walker].set_velocity(velocity);
        scene.run(1);
    }
}

#[test]
fn a_box_on_a_row_of_tiles_or_a_little_into_it_walks_120() {
    for depth in [0.0, 0.1] {
        for (start, speed) in [(0.0, 120.0), (0.05, 120.0), (0.0, -120.0)] {
            let mut scene = Scene::platformer();
            tiles(&mut scene, (-10..10).map(|column| (column, 1)));
            let walker = scene.walker(start, depth, block(16.0, 16.0));
            scene.physics[walker].character_mut().unwrap().step_height = fx(0);
            scene.walk(walker, speed, 60);
            assert_near(scene.x(walker) - start, speed, 1e-6);
            assert_near(scene.y(walker), 0.0, 1e-4);
        }
    }
}

#[test]
fn a_tile_sized_box_goes_120_along_a_wall_and_through_a_corridor() {
    for sides in [&[1][..], &[-1, 1]] {
        for (along, lean) in
            [(vec2(1, 0), 0), (vec2(0, -1), 0), (vec2(-1, 0), 120), (vec2(0, 1), 1)]
        {
            let (mut scene, walker) = from_above(block(16.0, 16.0), Vec2::ZERO);
            for step in 1..10 {
                let places = sides.iter().map(|&side| along * step + along.perpendicular() * side);
                tiles(&mut scene, places.map(|place| (place.x.round(), place.y.round())));
            }
            press(&mut scene, walker, along * 120, 2);
            press(&mut scene, walker, along * 120 + along.perpendicular() * lean, 58);
            assert_near(float(scene.physics[walker].position().distance(along * 120)), 0.0, 1e-4);
        }
    }
}

#[test]
fn a_box_falls_with_its_side_in_line_with_a_ledges() {
    for pressing in [0.0, 120.0] {
        let mut scene = Scene::platformer();
        tiles(&mut scene, (1..40).map(|row| (1, row)));
        let walker = scene.walker(0.0, -8.0, block(16.0, 16.0));
        scene.run(15);
        scene.walk(walker, pressing, 45);
        assert_near(scene.y(walker), -8.0 + 450.0, 1e-3);
    }
}

/// Two walls that meet at the origin, and open upward by this angle.
fn corner(scene: &mut Scene, opening: f64, is_chain: bool) {
    let [left, right] =
        [-1.0, 1.0].map(|side| xy(0.0, -400.0).rotated(degrees(side * opening / 2.0)));
    if is_chain {
        scene.fixed(0.0, 0.0, Shape::chain(&[left, Vec2::ZERO, right]).unwrap());
        return;
    }
    for end in [left, right] {
        scene.fixed(0.0, 0.0, Shape::polygon(&[end, Vec2::ZERO, end + vec2(0, 500)]).unwrap());
    }
}

#[test]
fn a_box_or_a_circle_rests_in_any_corner_with_no_speed() {
    for opening in [19.0, 60.0, 90.0, 118.0, 157.0] {
        for (shape, is_chain) in [
            (block(16.0, 16.0), false),
            (ball(8.0), false),
            (block(16.0, 16.0), true),
            (ball(8.0), true),
        ] {
            for lean in [-5.0, 0.0, 3.0] {
                let (mut scene, walker) = from_above(shape.clone(), vec2(2, -100));
                corner(&mut scene, opening, is_chain);
                let velocity = vec2(0, 120).rotated(degrees(lean));
                press(&mut scene, walker, velocity, 240);
                let rest = scene.physics[walker].position();
                for _ in 0..30 {
                    press(&mut scene, walker, velocity, 1);
                    assert_near(float(scene.physics[walker].position().distance(rest)), 0.0, 1e-6);
                    assert_eq!(scene.speed(walker), 0.0, "{opening} {lean} {shape:?}");
                }
            }
        }
    }
}

#[test]
fn one_who_falls_into_a_wedge_of_19_degrees_rests_and_can_jump_out() {
    for shape in [block(16.0, 16.0), ball(8.0)] {
        let mut scene = Scene::platformer();
        corner(&mut scene, 19.0, false);
        let walker = scene.walker(3.0, -120.0, shape);
        scene.run(120);
        assert_eq!(scene.speed(walker), 0.0);
        assert!(scene.floor(walker).is_some());
        let rest = scene.y(walker);
        scene.physics[walker].set_velocity(vec2(0, -300));
        scene.run(20);
        assert_near(rest - scene.y(walker), 50.0, 1e-3);
    }
}
