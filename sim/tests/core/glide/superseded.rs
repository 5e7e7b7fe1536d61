//! `slide` and `stock::collide` keep their faults to the bit, because replays rest on them.

use dacapo_sim::collision::Shape;
use dacapo_sim::{Angle, Fx, Vec2, vec2};

use super::scene::{BALL, BOX, Mover, SPEED, Scene, Variant, corner, row, tile};

const FALL: Vec2 = vec2(0, SPEED);

fn scenes(shape: Shape, start: Vec2, walls: &[Shape]) -> [Scene; 2] {
    [Mover::OldSlide, Mover::OldCollide]
        .map(|it| Scene::new(Variant::plain(it), shape, start, walls))
}

#[test]
fn a_box_still_catches_on_a_seam() {
    for (depth, distance) in [("0", "1.9843597412"), ("0.1", "1.9852905273")] {
        for mut scene in scenes(BOX, vec2(-2, 0) + vec2(0, 1) * Fx::lit(depth), &row(1)) {
            assert_eq!(scene.walk(Vec2::ZERO).x, Fx::lit(distance));
        }
    }
}

#[test]
fn a_box_still_stops_at_a_corridor_and_hangs_on_a_ledge() {
    let short_of_a_tile = Fx::lit("15.9843597412");
    for mut scene in scenes(BOX, Vec2::ZERO, &[tile(2, -1), tile(2, 1)]) {
        assert_eq!(scene.walk(Vec2::ZERO).x, short_of_a_tile);
    }
    for mut scene in scenes(BOX, Vec2::ZERO, &[tile(1, 2)]) {
        assert_eq!(scene.run(60, |_| FALL).y, short_of_a_tile);
    }
}

#[test]
fn a_circle_still_shakes_in_a_blunt_corner() {
    for (degrees, shake) in [(118, "0.5641739483"), (157, "0.3745576458")] {
        let walls = corner(vec2(0, 100), degrees, Angle::degrees(90));
        for mut scene in scenes(BALL, vec2(1, 0), &walls) {
            scene.run(200, |_| FALL);
            assert_eq!(scene.run(1, |_| FALL).length(), Fx::lit(shake));
        }
    }
}

#[test]
fn a_body_still_keeps_its_speed_in_a_wedge() {
    let [_, mut scene] = scenes(BALL, vec2(1, 0), &corner(vec2(0, 100), 19, Angle::degrees(90)));
    scene.run(201, |_| FALL);
    assert_eq!(scene.run(1, |_| FALL), Vec2::ZERO);
    assert_eq!(scene.body.velocity.length(), Fx::lit("105.8093556403"));
}
