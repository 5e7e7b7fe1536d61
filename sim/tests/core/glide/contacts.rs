//! What a move tells of the things that it meets.

use dacapo_sim::collision::{Segment, Shape, glide};
use dacapo_sim::stock::{Kind, Phase};
use dacapo_sim::{Fx, Rect, Vec2, vec2};

use super::scene::{BALL, BOX, GRAVITY, Room, SPEED, row, tile};

const UP: Vec2 = vec2(0, -1);

/// Each impact's obstacle, time and normal.
fn impacts(shape: Shape, motion: Vec2, walls: &[Shape]) -> Vec<(usize, Fx, Vec2)> {
    let walls: Vec<_> = walls.iter().copied().enumerate().collect();
    let mut told = Vec::new();
    glide([shape].into_iter(), motion, &walls, |tag, it| told.push((tag, it.part, it.normal)));
    told
}

#[test]
fn a_floor_of_tiles_only_ever_pushes_up() {
    for shape in [BOX, BALL] {
        for (sixteenths, tenths) in (0..256).flat_map(|x| [(x, 0), (x, 1)]) {
            let start = Vec2::new(Fx::ratio(sixteenths, 16), Fx::ratio(tenths, 10));
            let told = impacts(shape.moved(start), vec2(2, 1), &row(1));
            assert!(!told.is_empty() && told.iter().all(|it| it.2 == UP), "{start:?}: {told:?}");
        }
    }
}

#[test]
fn what_is_only_brushed_makes_no_impact() {
    assert_eq!(impacts(BOX, vec2(50, 0), &[row(-1), row(1)].concat()), []);
}

#[test]
fn an_impact_tells_when_and_where_it_was() {
    let mut told = Vec::new();
    glide([BALL].into_iter(), vec2(32, 0), &[('a', tile(2, 0))], |tag, impact| {
        told.push((tag, impact.part, impact.point, impact.normal));
    });
    assert_eq!(told, [('a', Fx::HALF, vec2(24, 0), vec2(-1, 0))]);
}

#[test]
fn both_sides_of_a_wedge_are_told_of_though_only_one_is_pressed() {
    let ceiling = Shape::Segment(Segment::new(vec2(0, -16), vec2(16, 0)));
    let told = impacts(BOX, vec2(2, 0), &[ceiling, tile(0, 1)]);
    assert_eq!(told.iter().map(|it| it.0).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_body_of_several_shapes_is_stopped_by_whichever_meets_a_wall() {
    let shapes = [BOX, BALL.moved(vec2(0, -16))].into_iter();
    let walls: Vec<_> = row(1).into_iter().chain([tile(3, -1)]).map(|wall| ((), wall)).collect();
    let moved = glide(shapes, vec2(99, 9), &walls, |(), _| {}).moved;
    assert_eq!(moved, vec2(32, 0));
}

#[test]
fn a_body_that_walks_on_a_floor_stays_in_contact_with_it() {
    let mut room = Room::default();
    let hero = room.add(Kind::Solid, BOX, Vec2::ZERO, vec2(SPEED, 0) + GRAVITY);
    room.add(Kind::Static, Shape::Box(Rect::new(-8, 8, 99, 9)), Vec2::ZERO, Vec2::ZERO);
    for phase in [Phase::Begin, Phase::Stay, Phase::Stay] {
        room = room.after(1);
        let contacts = room.world.contacts.read().iter();
        let told: Vec<_> = contacts.map(|it| (it.entity, it.phase, it.normal)).collect();
        assert_eq!(told, [(hero, phase, UP)]);
    }
}
