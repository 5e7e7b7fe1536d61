//! Rays, casts and overlaps.

use dacapo_physics::{Collider, Layers, RigidBody, Shape};
use dacapo_sim::{Angle, Rng, Vec2, fx, vec2};
use proptest::prelude::*;

use crate::random;
use crate::scene::*;

#[test]
fn a_ray_finds_the_nearest_collider_that_it_is_asked_for() {
    let mut scene = Scene::space(ORIGINS[1]);
    let far = scene.fixed(9.0, 0.0, Collider::new(block(2.0, 2.0)).on_layers(Layers::only(3)));
    let near = scene.dynamic(5.0, 0.6, ball(1.0));
    let sensor = scene.fixed(2.0, 0.0, Collider::new(ball(0.5)).sensor());
    let query = scene.physics.query();
    let ray = |query: dacapo_physics::Query| query.ray(ORIGINS[1], vec2(20, 0)).unwrap();

    let hit = ray(query);
    assert_eq!(hit.entity, near);
    assert_near(float(hit.point.distance(scene.at(4.2, 0.0))), 0.0, 1e-5);
    assert_near(float(hit.normal.distance(xy(-0.8, -0.6))), 0.0, 1e-5);
    assert_near(float(hit.part), 0.21, 1e-6);
    assert_eq!(ray(query.ignoring(near)).entity, far);
    assert_eq!(ray(query.meeting(Layers::only(3))).entity, far);
    assert_eq!(ray(query.with_sensors()).entity, sensor);
    assert_eq!(query.ray(ORIGINS[1], vec2(4, 0)), None);
}

#[test]
fn no_ray_leaks_between_the_segments_of_a_room() {
    let corners: Vec<Vec2> = (0..360).map(|step| Angle::degrees(-step).direction() * 50).collect();
    let mut scene = Scene::space(Vec2::ZERO);
    scene.fixed(0.0, 0.0, Shape::closed_chain(&corners).unwrap());
    for corner in corners {
        let hit = scene.physics.query().ray(Vec2::ZERO, corner * 2).unwrap();
        assert_near(float(hit.part), 0.5, 1e-6);
        assert_eq!(scene.physics.query().ray(corner * 2, -corner * 2), None);
    }
}

#[test]
fn a_cast_box_stops_with_its_corner_on_the_floor() {
    let mut scene = Scene::space(Vec2::ZERO);
    scene.ground();
    let hit =
        scene.physics.query().cast(&block(2.0, 2.0), vec2(3, -10), degrees(45.0), vec2(0, 20));
    let hit = hit.unwrap();
    assert_near(float(hit.part) * 20.0, 10.0 - 2_f64.sqrt(), 1e-5);
    assert_near(float(hit.point.distance(vec2(3, 0))), 0.0, 1e-3);
    assert_eq!(hit.normal, vec2(0, -1));
}

#[test]
fn an_overlap_names_each_collider_once() {
    let mut scene = Scene::space(Vec2::ZERO);
    let zigzag = Shape::chain(&[vec2(-1, 0), vec2(0, 1), vec2(1, 0)]).unwrap();
    let both = scene.add(RigidBody::fixed(Vec2::ZERO).with(ball(0.5)).with(zigzag));
    // Its box touches the circle's box, and it does not touch the circle.
    scene.fixed(2.9, 2.9, block(2.0, 2.0));
    let found = scene.physics.query().overlapping(&Shape::circle(fx(2)), Vec2::ZERO, Angle::ZERO);
    assert_eq!(
        found.iter().map(|hit| (hit.entity, hit.collider)).collect::<Vec<_>>(),
        [(both, 0), (both, 1)]
    );
    assert_eq!(scene.physics.query().at(xy(0.3, 0.3)).len(), 1);
    assert_eq!(scene.physics.query().at(xy(0.4, -0.4)), []);
}

/// The distance between the cores of two shapes, by trying every corner against every side.
fn distance(first: &[Vec2], second: &[Vec2]) -> f64 {
    let to_sides = |points: &[Vec2], shape: &[Vec2]| {
        let sides = shape.iter().zip(shape.iter().cycle().skip(1));
        let each = sides.flat_map(|(&start, &end)| {
            points.iter().map(move |&point| {
                let side = end - start;
                let part = ((point - start).dot(side) / side.dot(side)).clamp(fx(0), fx(1));
                float(point.distance(start + side * part))
            })
        });
        each.fold(f64::MAX, f64::min)
    };
    to_sides(first, second).min(to_sides(second, first))
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn a_cast_ends_where_any_two_shapes_first_touch(seed: u64) {
        let rng = &mut Rng::new(seed);
        let [still, moving] = [(); 2].map(|()| random::shape(rng, 1.0));
        let (angle, start) = (random::angle(rng), random::angle(rng).direction() * 8);
        let motion = (xy(random::between(rng, -2.0, 2.0), random::between(rng, -2.0, 2.0)) - start) * 2;
        let mut scene = Scene::space(Vec2::ZERO);
        scene.fixed(0.0, 0.0, still.clone());
        let gap_at = |part: f64| {
            let moved = moving.points().map(|it| it.rotated(angle) + start + motion * number(part));
            let cores = distance(&still.points().collect::<Vec<_>>(), &moved.collect::<Vec<_>>());
            cores - float(still.radius() + moving.radius())
        };
        let hit = scene.physics.query().cast(&moving, start, angle, motion);
        let end = hit.map_or(1.0, |hit| float(hit.part));
        if hit.is_some() {
            assert_near(gap_at(end), 0.0, 1e-3);
        }
        for step in 0..50 {
            prop_assert!(gap_at(end * f64::from(step) / 50.0) > -1e-4);
        }
    }
}
