//! A character on static ground: slopes, steps, walls and ceilings.

use dacapo_physics::{Character, Collider, Kind, Layers, RigidBody, Shape};
use dacapo_sim::{Angle, Entity, Rect, Rng, Vec2, fx, vec2};
use proptest::prelude::*;

use crate::random;
use crate::scene::*;

/// Both are 12 wide and 16 tall.
pub fn figures() -> [Shape; 2] {
    [block(12.0, 16.0), Shape::capsule(vec2(0, -2), vec2(0, 2), fx(6))]
}

/// Level ground up to zero, then a slope 100 long, and then level ground again.
fn hill(scene: &mut Scene, slope: f64) {
    let top = vec2(100, 0).rotated(degrees(-slope));
    let points = [vec2(-500, 0), Vec2::ZERO, top, top + vec2(500, 0)];
    scene.fixed(0.0, 0.0, Shape::chain(&points).unwrap());
}

#[test]
fn an_idle_character_stands_still_on_a_slope() {
    for figure in figures() {
        for slope in [10.0, 30.0, 45.0] {
            let mut scene = Scene::platformer();
            hill(&mut scene, slope);
            let walker = scene.walker(40.0, -90.0, figure.clone());
            scene.run(60);
            let rest = scene.physics[walker].position();
            scene.run(600);
            assert_eq!(scene.physics[walker].position(), rest);
            assert_near(scene.x(walker), 40.0, 1e-4);
            let floor = scene.physics[walker].character().unwrap().floor().unwrap();
            assert_near(float(floor.normal.y), -slope.to_radians().cos(), 1e-6);
        }
    }
}

#[test]
fn a_character_crosses_a_hill_both_ways_at_full_speed_and_never_leaves_it() {
    for figure in figures() {
        for speed in [30.0, 120.0, 300.0] {
            let mut scene = Scene::platformer();
            hill(&mut scene, 45.0);
            let walker = scene.walker(-30.0, -8.0, figure.clone());
            scene.physics[walker].character_mut().unwrap().snap_distance = fx(6);
            scene.run(1);
            for (sense, end) in [(1.0, 120.0), (-1.0, -30.0)] {
                for _ in 0..(150.0 * 60.0 / speed) as u32 {
                    scene.walk(walker, speed * sense, 1);
                    assert!(scene.floor(walker).is_some(), "at {} and {speed}", scene.x(walker));
                }
                assert_near(scene.x(walker), end, 0.1);
            }
        }
    }
}

#[test]
fn a_steeper_slope_cannot_be_climbed_or_stood_on() {
    for figure in figures() {
        let mut scene = Scene::platformer();
        hill(&mut scene, 55.0);
        let climber = scene.walker(-30.0, -8.0, figure.clone());
        scene.walk(climber, 120.0, 120);
        assert_near(scene.y(climber), -8.0, 1e-3);
        assert!(scene.physics[climber].character().unwrap().wall().is_some());

        scene.physics[climber].set_position(vec2(30, -70));
        scene.walk(climber, 120.0, 120);
        assert_near(scene.y(climber), -8.0, 1e-3);
    }
}

#[test]
fn a_character_walks_up_and_down_steps_that_are_no_higher_than_its_limit() {
    for figure in figures() {
        for (height, speed) in [(2, 120.0), (4, 120.0), (4, 10.0), (5, 120.0), (8, 120.0)] {
            let mut scene = Scene::platformer();
            scene.ground();
            for step in 1..=3 {
                scene.fixed(
                    0.0,
                    0.0,
                    Shape::rect(Rect::new(step * 16, -step * height, 200, height)),
                );
            }
            let walker = scene.walker(0.0, -8.0, figure.clone());
            scene.run(1);
            for (sense, steps) in [(1.0, if height <= 4 { 3 } else { 0 }), (-1.0, 0)] {
                for _ in 0..(80.0 * 60.0 / speed) as u32 {
                    scene.walk(walker, speed * sense, 1);
                    assert!(
                        scene.floor(walker).is_some(),
                        "{figure:?} {height} at {}",
                        scene.x(walker)
                    );
                }
                assert_near(scene.y(walker), f64::from(-8 - steps * height), 1e-3);
            }
        }
    }
}

#[test]
fn a_jump_has_the_height_of_its_speed_until_a_ceiling_ends_it() {
    for figure in figures() {
        let mut scene = Scene::platformer();
        let ground = scene.ground();
        let roof = scene.fixed(100.0, -48.0, block(50.0, 16.0));
        let [free, low] = [0.0, 100.0].map(|x| scene.walker(x, -8.0, figure.clone()));
        scene.run(1);
        [free, low].into_iter().for_each(|it| scene.physics[it].set_velocity(vec2(0, -300)));
        scene.run(6);
        assert_eq!(
            scene.physics[low].character().unwrap().ceiling().map(|it| it.entity),
            Some(roof)
        );
        assert_eq!(scene.speed(low), 0.0);
        scene.run(14);
        assert_near(scene.y(free), -8.0 - 50.0, 1e-3);
        scene.run(21);
        assert_eq!((scene.floor(free), scene.speed(free)), (Some(ground), 0.0));
    }
}

#[test]
fn a_character_runs_up_stairs_without_losing_speed() {
    for (figure, tread) in figures().into_iter().zip([4, 8]) {
        for speed in [120.0, 600.0] {
            let mut scene = Scene::platformer();
            scene.ground();
            for step in 1..=8 {
                scene.fixed(0.0, 0.0, Shape::rect(Rect::new(6 + step * tread, -step * 4, 900, 4)));
            }
            let walker = scene.walker(0.0, -8.0, figure.clone());
            scene.run(1);
            scene.physics[walker].set_velocity(xy(speed, 0.0));
            scene.run(60);
            assert_near(scene.x(walker), speed, 1.0);
            assert_near(scene.y(walker), -40.0, 1e-3);
        }
    }
}

#[test]
fn a_jump_leaves_a_slope_that_is_run_up_faster_than_the_jump() {
    let mut scene = Scene::platformer();
    hill(&mut scene, 45.0);
    let walker = scene.walker(10.0, -30.0, block(12.0, 16.0));
    scene.run(30);
    scene.physics[walker].set_velocity(vec2(320, -300));
    scene.run(5);
    assert_eq!(scene.floor(walker), None);
}

#[test]
fn a_cast_from_a_standing_character_meets_the_floor_only_on_its_way_down() {
    let mut scene = Scene::platformer();
    scene.ground();
    let walker = scene.walker(0.0, -20.0, block(12.0, 16.0));
    scene.run(30);
    let (query, position) =
        (scene.physics.query().ignoring(walker), scene.physics[walker].position());
    let ways = [vec2(0, -9), vec2(9, 0), vec2(0, 9)];
    assert_eq!(
        ways.map(|way| query.cast(&block(12.0, 16.0), position, Angle::ZERO, way).is_some()),
        [false, false, true]
    );
}

/// A closed room, with crooked obstacles, tiles, platforms and crates in it.
fn cluttered_room(rng: &mut Rng) -> Scene {
    let mut scene = Scene::platformer();
    let mut room = vec![vec2(128, -200), vec2(-128, -200)];
    room.extend((-8..=8).map(|x| vec2(x * 16, rng.int(-2..=0) * 8)));
    scene.fixed(0.0, 0.0, Shape::closed_chain(&room).unwrap());
    for _ in 0..8 {
        let position = vec2(rng.int(-8..=8) * 16, rng.int(-7..=0) * 16);
        let rock =
            RigidBody::fixed(position + vec2(rng.int(-60..=60), 0)).with_angle(random::angle(rng));
        scene.add(rock.with(random::shape(rng, 30.0)));
        scene.add(RigidBody::fixed(position).with(block(16.0, 16.0)));
    }
    for x in [-90.0, -40.0, 40.0, 90.0] {
        scene.dynamic(x, -160.0, random::shape(rng, 16.0));
        let platform = Collider::new(block(32.0, 4.0)).one_way().on_layers(Layers::only(1));
        scene.fixed(x, random::between(rng, -120.0, -30.0), platform);
    }
    scene
}

/// Whether `shape`, in the character's place, overlaps a solid wall.
fn is_in_wall(scene: &Scene, walker: Entity, shape: &Shape) -> bool {
    let query = scene.physics.query().meeting(Layers::only(0));
    let hits = query.overlapping(shape, scene.physics[walker].position(), Angle::ZERO);
    hits.iter().any(|hit| scene.physics[hit.entity].kind() == Kind::Static)
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn under_random_input_a_character_never_enters_a_wall_and_never_sticks(seed: u64, is_round: bool, is_side_on: bool) {
        let rng = &mut Rng::new(seed);
        let mut scene = cluttered_room(rng);
        let core = match is_round {
            true => Shape::capsule(vec2(0, -2), vec2(0, 2), number(5.95)),
            false => block(11.9, 15.9),
        };
        let character = if is_side_on { Character::side_on(fx(4)) } else { Character::top_down() };
        let body = RigidBody::walking(vec2(0, -170), character).with_gravity_scale(fx(is_side_on.into()));
        let walker = scene.add(body.with(figures()[usize::from(is_round)].clone()));
        let mut wanted = Vec2::ZERO;
        for tick in 0..900 {
            if rng.below(12) == 0 {
                wanted = vec2(rng.int(-3..=3), rng.int(-3..=3)) * [20, 120, 600][rng.below(3) as usize];
            }
            let body = &mut scene.physics[walker];
            let is_jumping = body.character().unwrap().floor().is_some() && rng.below(10) == 0;
            let rise = if !is_side_on { wanted.y } else if is_jumping { fx(-400) } else { body.velocity().y };
            body.set_velocity(Vec2::new(wanted.x, rise));
            if rng.below(30) == 0 {
                body.character_mut().unwrap().drop_through();
            }
            let (before, motion) = (body.position(), body.velocity() / 60);
            // A way is open if even a figure that is a little larger could take it.
            let is_standing = body.character().unwrap().floor().is_some();
            let (start, size) = if is_standing { (before - vec2(0, 1), 17.0) } else { (before, 18.0) };
            let query = scene.physics.query().ignoring(walker);
            let is_open = query.cast(&block(13.0, size), start, Angle::ZERO, motion).is_none();
            scene.run(1);

            let (x, y) = (scene.x(walker), scene.y(walker));
            prop_assert!(!is_in_wall(&scene, walker, &core), "in a wall at tick {tick}");
            prop_assert!(x.abs() < 128.0 && (-200.0..0.0).contains(&y), "outside at tick {tick}");
            let is_alone = scene.physics.contacts_of(walker).all(|it| scene.physics[it.other].mass() == fx(0));
            let gone = scene.physics[walker].position() - before;
            if is_open && is_alone && motion.x != fx(0) {
                prop_assert!(gone.x / motion.x > fx(0), "stuck at tick {tick}");
            }
        }
    }
}
