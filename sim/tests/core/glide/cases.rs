//! The cases that the superseded functions get wrong, each in every variant.

use dacapo_sim::collision::{Segment, Shape};
use dacapo_sim::stock::Kind;
use dacapo_sim::{Angle, Fx, Rect, Vec2, fx, vec2};

use super::scene::{BALL, BOX, BRUSH, GRAVITY, Room, SPEED, Scene, Variant, corner, row, tile};

const A_SECONDS_WALK: Vec2 = vec2(SPEED, 0);

/// Every variant, with a box and with a circle.
fn bodies() -> impl Iterator<Item = (Variant, Shape)> + Clone {
    Variant::all().into_iter().flat_map(|variant| [(variant, BOX), (variant, BALL)])
}

/// The same, each without gravity and with it.
fn walkers() -> impl Iterator<Item = (Variant, Shape, Vec2)> {
    bodies().flat_map(|(variant, shape)| [Vec2::ZERO, GRAVITY].map(|it| (variant, shape, it)))
}

#[test]
fn a_body_on_a_row_of_tiles_or_sunk_in_it_walks_at_full_speed() {
    for case @ (variant, shape, gravity) in walkers() {
        for (x, depth) in [("0", "0"), ("0", "0.1"), ("0.05", "0.1"), ("0.1", "0.1"), ("1", "4")] {
            let start = Vec2::new(Fx::lit(x), Fx::lit(depth));
            let mut scene = Scene::new(variant, shape, start, &row(1));
            assert_eq!(scene.walk(gravity), A_SECONDS_WALK, "{case:?} from {start:?}");
            assert_eq!(scene.body.velocity, vec2(SPEED, 0), "{case:?} from {start:?}");
        }
    }
}

#[test]
fn a_body_moves_along_a_wall_of_tiles_however_hard_it_presses() {
    for case @ (variant, shape) in bodies() {
        for pressure in [0, 1, SPEED, 100 * SPEED] {
            let mut scene = Scene::new(variant, shape, Vec2::ZERO, &[row(1), row(2)].concat());
            let moved = scene.run(60, |_| vec2(SPEED, pressure));
            assert_eq!(moved, A_SECONDS_WALK, "{case:?} at {pressure}");
        }
    }
}

#[test]
fn a_body_enters_and_passes_through_a_corridor_of_its_own_width() {
    let walls: Vec<_> = (2..10).flat_map(|column| [tile(column, -1), tile(column, 1)]).collect();
    for case @ (variant, shape) in bodies() {
        let mut scene = Scene::new(variant, shape, Vec2::ZERO, &walls);
        assert_eq!(scene.walk(Vec2::ZERO), A_SECONDS_WALK, "{case:?}");
    }
}

#[test]
fn a_body_that_has_landed_fits_under_a_ceiling_of_its_own_height() {
    let walls: Vec<_> = (3..10).map(|column| tile(column, -1)).chain(row(1)).collect();
    for case @ (variant, shape) in bodies() {
        let mut scene = Scene::new(variant, shape, vec2(0, -5), &walls);
        let moved = scene.walk(GRAVITY);
        assert!(moved.is_within(BRUSH, vec2(SPEED, 5)), "{case:?} went {moved:?}");
        assert_eq!(scene.body.position.y, Fx::ZERO, "{case:?}");
    }
}

#[test]
fn a_body_whose_side_is_in_line_with_a_ledges_falls_past_it() {
    for case @ (variant, shape, gravity) in walkers() {
        let fall = |walls: &[Shape]| {
            let mut scene = Scene::new(variant, shape, Vec2::ZERO, walls);
            scene.body.velocity = vec2(0, SPEED);
            scene.run(60, |last| last + gravity)
        };
        assert_eq!(fall(&[tile(1, 1), tile(1, 2), tile(-1, 4)]), fall(&[]), "{case:?}");
    }
}

#[test]
fn a_box_that_overhangs_a_ledge_by_a_hundredth_lands_on_it() {
    for variant in Variant::all() {
        let mut scene = Scene::new(variant, BOX, vec2(1, 0) / 100, &[tile(1, 2)]);
        assert_eq!(scene.run(60, |last| last + GRAVITY), vec2(0, 16), "{variant:?}");
    }
}

/// Presses a body into a corner for long enough, and checks that it lies still at the bottom.
fn assert_rests(variant: Variant, shape: Shape, degrees: i32, down: Angle, has_momentum: bool) {
    let case = (variant, shape, degrees, down, has_momentum);
    let way = down.direction();
    // The narrower the corner, the further from its tip the body fits.
    let tip = way * (30 + 1400 / degrees);
    let walls = corner(tip, degrees, down);
    let steer = |last| if has_momentum { last + way * 10 } else { way * SPEED };
    let mut scene = Scene::new(variant, shape, way.perpendicular() / 2, &walls);
    scene.run(if has_momentum { 400 } else { 260 }, steer);
    for _ in 0..3 {
        assert_eq!(
            (scene.run(1, steer), scene.body.velocity),
            (Vec2::ZERO, Vec2::ZERO),
            "{case:?}"
        );
    }
    let nudged = shape.moved(scene.body.position + way / 4);
    assert!(walls.iter().all(|&wall| nudged.touches(wall)), "{case:?} is at {:?}", scene.body);
}

#[test]
fn a_body_rests_with_no_speed_in_a_blunt_corner_and_in_a_wedge() {
    for (variant, shape, gravity) in walkers() {
        for degrees in [19, 118, 157] {
            assert_rests(variant, shape, degrees, Angle::degrees(90), gravity != Vec2::ZERO);
        }
    }
}

#[test]
fn a_circle_rests_in_a_corner_of_any_angle_that_points_any_way() {
    for (degrees, variant) in (3..180).zip(Variant::all().into_iter().cycle()) {
        assert_rests(variant, BALL, degrees, Angle::degrees(degrees * 37), false);
    }
}

#[test]
fn a_box_rests_in_a_corner_of_any_angle() {
    for (degrees, variant) in (3..180).zip(Variant::all().into_iter().cycle()) {
        assert_rests(variant, BOX, degrees, Angle::degrees(90), false);
    }
}

#[test]
fn a_body_that_falls_into_a_valley_comes_to_rest() {
    for (degrees, (variant, shape)) in (3..=165).zip(bodies().cycle()) {
        assert_rests(variant, shape, degrees, Angle::degrees(90), true);
    }
}

#[test]
fn a_body_rests_between_two_round_pegs() {
    let pegs = [-13, 13].map(|x| BALL.moved(vec2(x, 40)));
    for case @ (variant, shape) in bodies() {
        let mut scene = Scene::new(variant, shape, vec2(2, 0), &pegs);
        scene.run(120, |last| last + GRAVITY);
        let moved = scene.run(1, |last| last + GRAVITY);
        assert_eq!((moved, scene.body.velocity), (Vec2::ZERO, Vec2::ZERO), "{case:?}");
    }
}

#[test]
fn a_slope_of_many_segments_is_as_smooth_as_one() {
    let joint = |count| vec2(0, 20) + vec2(7, 3) * count;
    let slope = |from, to| Shape::Segment(Segment::new(joint(from), joint(to)));
    let pieces: Vec<_> = (-9..30).map(|count| slope(count, count + 1)).collect();
    for case @ (variant, shape) in bodies() {
        for velocity in [vec2(SPEED, SPEED), vec2(-SPEED / 2, SPEED / 2)] {
            let go = |walls| Scene::new(variant, shape, Vec2::ZERO, walls).run(60, |_| velocity);
            let whole = [slope(-9, 30)];
            assert!(go(&pieces).is_within(BRUSH, go(&whole)), "{case:?} at {velocity:?}");
        }
    }
}

#[test]
fn a_shape_with_no_width_walks_over_a_seam_and_does_not_fall_into_it() {
    let point = Shape::circle(Fx::ZERO);
    let pole = Segment::new(Vec2::ZERO, vec2(0, -9));
    for variant in Variant::all() {
        for shape in [point, Shape::Segment(pole), Shape::Box(Rect::new(0, -9, 0, 9))] {
            for start in [vec2(8, 8), vec2(8, 0)] {
                let mut scene = Scene::new(variant, shape, start, &row(1));
                scene.run(20, |last| last + GRAVITY);
                scene.walk(GRAVITY);
                let is_there = scene.body.position.is_within(Fx::ratio(1, 100), vec2(8 + SPEED, 8));
                assert!(is_there, "{variant:?}: {shape:?} is at {:?}", scene.body);
            }
        }
    }
}

#[test]
fn a_solid_walks_on_under_another_that_rests_on_its_head() {
    for shape in [BOX, BALL] {
        for (sunk, is_rider_first) in [("0", false), ("0", true), ("0.1", false), ("0.1", true)] {
            let mut room = Room::default();
            for wall in row(1) {
                room.add(Kind::Static, wall, Vec2::ZERO, Vec2::ZERO);
            }
            let plank = Shape::Box(Rect::new(-200, -8, 400, 16));
            let head = Vec2::new(Fx::ZERO, Fx::lit(sunk) - fx(16));
            let add_rider = |room: &mut Room| room.add(Kind::Solid, plank, head, GRAVITY);
            let early = is_rider_first.then(|| add_rider(&mut room));
            let walker = room.add(Kind::Solid, shape, Vec2::ZERO, vec2(SPEED, 0) + GRAVITY);
            let rider = early.unwrap_or_else(|| add_rider(&mut room));
            let bodies = room.after(60).world.bodies;
            assert_eq!([walker, rider].map(|it| bodies[it].position), [A_SECONDS_WALK, head]);
        }
    }
}

#[test]
fn a_body_that_is_buried_in_one_obstacle_is_stopped_by_the_next_and_can_leave() {
    for case @ (variant, shape) in bodies() {
        let walls = [Shape::Box(Rect::new(-200, -7, 400, 99)), tile(2, 0)];
        let mut scene = Scene::new(variant, shape, Vec2::ZERO, &walls);
        assert_eq!(scene.walk(GRAVITY), vec2(16, 0), "{case:?}");
        assert_eq!(scene.run(60, |_| vec2(0, -SPEED)), vec2(0, -SPEED), "{case:?}");
    }
}
