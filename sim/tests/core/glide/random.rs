//! Rules that hold under any input, in seeded rooms of tiles, pegs and slanted walls.

use dacapo_sim::collision::{Segment, Shape, glide};
use dacapo_sim::{Angle, Body, Circle, Fx, Rect, Rng, Vec2, fx, vec2};

use super::scene::{BALL, BOX, BRUSH, GRAVITY, SPEED, Scene, Variant, tile};

const ROOMS: u64 = 192;
const TICKS: u32 = 150;
/// The rooms reach this many tiles either way from the middle, where the body begins.
const REACH: i32 = 4;

/// One tick of a body under random input.
#[derive(Debug)]
struct Move<'a> {
    shape: Shape,
    walls: &'a [Shape],
    before: Body,
    after: Body,
}

impl Move<'_> {
    fn moved(&self) -> Vec2 {
        self.after.position - self.before.position
    }

    /// How deep in a wall the body would be at `position`.
    fn depth_at(&self, position: Vec2) -> Option<Fx> {
        let shape = self.shape.moved(position);
        self.walls.iter().filter_map(|&wall| Some(shape.overlap(wall)?.depth)).max()
    }
}

fn room(rng: &mut Rng) -> Vec<Shape> {
    let is_all_tiles = rng.chance(Fx::HALF);
    let mut walls = Vec::new();
    for (column, row) in (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| (x, y))) {
        let center = tile(column, row).origin();
        if column.abs().max(row.abs()) == REACH {
            walls.push(tile(column, row));
        } else if rng.chance(Fx::ratio(1, 4)) {
            let arm = rng.angle().direction() * rng.between(fx(2), fx(24));
            walls.push(match if is_all_tiles { 0 } else { rng.below(3) } {
                0 => tile(column, row),
                1 => Shape::Circle(Circle::new(center, rng.between(Fx::ZERO, fx(12)))),
                _ => Shape::Segment(Segment::new(center - arm, center + arm)),
            });
        }
    }
    walls.retain(|&wall| !wall.touches(Shape::Box(Rect::new(-9, -9, 18, 18))));
    walls
}

/// Whole steps along the axes keep a body in line with the tiles, where the seams are.
fn velocity(rng: &mut Rng) -> Vec2 {
    match rng.below(8) {
        0 => rng.angle().direction() * 20_000,
        1 => rng.angle().direction() * rng.unit(),
        2 | 3 => rng.angle().direction() * rng.int(1..=400),
        _ => vec2(rng.int(-1..=1), rng.int(-1..=1)) * SPEED,
    }
}

fn for_random_moves(mut check: impl FnMut(&Move)) {
    let shapes = [
        BOX,
        BALL,
        Shape::Box(Rect::new(-3, -7, 6, 14)),
        Shape::circle(fx(3)),
        Shape::circle(Fx::ZERO),
        Shape::Segment(Segment::new(vec2(-5, -3), vec2(5, 3))),
    ];
    for (seed, variant) in (0..ROOMS).zip(Variant::all().into_iter().cycle()) {
        let mut rng = Rng::new(seed);
        let walls = room(&mut rng);
        let shape = *rng.pick(&shapes).unwrap();
        let mut scene = Scene::new(variant, shape, Vec2::ZERO, &walls);
        // With nothing held, the body falls.
        let mut held = None;
        for _ in 0..TICKS {
            if rng.chance(Fx::ratio(1, 10)) {
                held = rng.chance(Fx::ratio(3, 4)).then(|| velocity(&mut rng));
            }
            let velocity = held.unwrap_or(scene.body.velocity + GRAVITY);
            let before = Body { velocity, ..scene.body };
            scene.run(1, |_| velocity);
            check(&Move { shape, walls: &walls, before, after: scene.body });
        }
    }
}

#[test]
fn a_body_never_enters_a_wall_or_leaves_its_room() {
    let inside = tile(0, 0).bounds().grown(fx(16 * (REACH - 1)));
    for_random_moves(|it| {
        assert!(it.depth_at(it.after.position) <= Some(BRUSH), "{it:?}");
        assert!(inside.contains(it.after.position), "{it:?}");
    });
}

#[test]
fn a_body_never_gains_speed_or_moves_against_its_velocity() {
    for_random_moves(|it| {
        let speed = it.before.velocity.length() + Fx::ratio(1, 100_000);
        assert!(it.after.velocity.length() <= speed, "{it:?}");
        assert!(it.moved().length() <= speed / 60 + Fx::ratio(1, 1_000_000), "{it:?}");
        assert!(it.moved().dot(it.before.velocity.normalized()) >= -BRUSH, "{it:?}");
    });
}

#[test]
fn a_body_never_sticks_where_a_small_step_would_take_it_on() {
    for_random_moves(|it| {
        if it.moved() != Vec2::ZERO {
            return;
        }
        // A thin shape is held by its padding, which a bare overlap does not see.
        let is_thick = matches!(it.shape, Shape::Box(_) | Shape::Circle(_))
            && it.shape.bounds().size().x > Fx::ZERO;
        let ways = (0..24).map(|count| Angle::degrees(15 * count).direction());
        let wanted = it.before.velocity.normalized();
        for way in ways.filter(|way| is_thick && way.dot(wanted) > Fx::ratio(1, 10)) {
            let depth = it.depth_at(it.before.position + way / 20);
            assert!(depth > Some(Fx::ratio(1, 1_000_000)), "it could go {way:?}: {it:?}");
        }
    });
}

#[test]
fn the_moves_never_change_by_a_bit() {
    let mut hash = 0_i64;
    for_random_moves(|it| {
        let Body { position, velocity } = it.after;
        for number in [position.x, position.y, velocity.x, velocity.y] {
            hash = hash.wrapping_mul(1_000_003).wrapping_add(number.to_bits());
        }
    });
    assert_eq!(hash, 217_147_114_402_596_130);
}

#[test]
fn a_glide_at_the_ends_of_the_numbers_tells_only_of_times_within_the_move() {
    let mut rng = Rng::new(1);
    let mut number = || match rng.below(5) {
        0 => Fx::MAX * rng.int(-1..=1),
        _ => Fx::from_bits(i64::from(rng.next_u32() as i32) << 32 >> rng.below(64)),
    };
    for kinds in (0..9).cycle().take(9000) {
        let [a, b, c, d, motion] = [(); 5].map(|()| Vec2::new(number(), number()));
        let shape = |kind, from: Vec2, to: Vec2| match kind {
            0 => Shape::Circle(Circle::new(from, to.x)),
            1 => Shape::Box(Rect { min: from, max: to }),
            _ => Shape::Segment(Segment::new(from, to)),
        };
        let walls = [((), shape(kinds / 3, c, d))];
        glide([shape(kinds % 3, a, b)].into_iter(), motion, &walls, |(), impact| {
            assert!((Fx::ZERO..=Fx::ONE).contains(&impact.part), "{impact:?}");
        });
    }
}
