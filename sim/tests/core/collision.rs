//! Shapes beside a reference that knows nothing of their cases: it searches, in floats.

use dacapo_sim::collision::{Grid, SKIN, Segment, Shape, slide};
use dacapo_sim::{Angle, Circle, Fx, Rect, Vec2, fx, vec2};
use proptest::prelude::*;

type Point = [f64; 2];

fn real(number: Fx) -> f64 {
    number.to_bits() as f64 / (1_u64 << 32) as f64
}

fn point(vector: Vec2) -> Point {
    [real(vector.x), real(vector.y)]
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The least value of a convex function from 0 to 1.
fn least(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..60 {
        let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        if function(a) < function(b) { high = b } else { low = a }
    }
    function(low)
}

fn along(Segment { from, to }: Segment, part: f64) -> Point {
    [0, 1].map(|axis| point(from)[axis] + (point(to)[axis] - point(from)[axis]) * part)
}

/// How far a point is outside a shape.
fn outside(shape: Shape, at: Point) -> f64 {
    match shape {
        Shape::Circle(circle) => {
            (distance(point(circle.center), at) - real(circle.radius)).max(0.0)
        }
        Shape::Box(Rect { min, max }) => {
            distance([0, 1].map(|it| at[it].clamp(point(min)[it], point(max)[it])), at)
        }
        Shape::Segment(segment) => least(|part| distance(along(segment, part), at)),
        _ => unreachable!(),
    }
}

/// How far apart two shapes are.
fn gap(a: Shape, b: Shape) -> f64 {
    match a {
        Shape::Circle(circle) => (outside(b, point(circle.center)) - real(circle.radius)).max(0.0),
        Shape::Segment(segment) => least(|part| outside(b, along(segment, part))),
        Shape::Box(rect) => {
            let sides = Segment::outline(rect.corners()).map(|side| gap(Shape::Segment(side), b));
            sides.into_iter().fold(outside(a, point(b.origin())), f64::min)
        }
        _ => unreachable!(),
    }
}

/// Half of these are on a coarse lattice, where shapes just touch, line up and coincide.
fn number(reach: i64) -> impl Strategy<Value = Fx> {
    let lattice = (-4..=4_i64).prop_map(move |it| Fx::ratio(it * reach, 4));
    prop_oneof![lattice, (-reach << 32..reach << 32).prop_map(Fx::from_bits)]
}

fn vector(reach: i64) -> impl Strategy<Value = Vec2> {
    (number(reach), number(reach)).prop_map(|(x, y)| Vec2::new(x, y))
}

fn shape_of(kind: u8, a: Vec2, b: Vec2) -> Shape {
    match kind {
        0 => Shape::Circle(Circle::new(a, b.x.abs())),
        1 => Shape::Box(Rect::around(a, Vec2::new(b.x.abs(), b.y.abs()))),
        _ => Shape::Segment(Segment::new(a, b)),
    }
}

fn shape() -> impl Strategy<Value = Shape> {
    (0..3_u8, vector(40), vector(40)).prop_map(|(kind, a, b)| shape_of(kind, a, b))
}

proptest! {
    #![proptest_config(crate::seeded(1200))]

    #[test]
    fn every_pairing_is_symmetric_and_touches_where_the_reference_does(a in shape(), b in shape(), far in vector(1 << 29)) {
        prop_assert_eq!(a.touches(b), b.touches(a));
        prop_assert!(if a.touches(b) { gap(a, b) < 1e-6 } else { gap(a, b) > 0.0 }, "{}", gap(a, b));
        prop_assert_eq!(a.moved(far).touches(b.moved(far)), a.touches(b));
        if let Some((ours, theirs)) = a.overlap(b).zip(b.overlap(a)).filter(|_| a != b) {
            prop_assert_eq!((ours.normal, ours.depth), (-theirs.normal, theirs.depth));
        }
    }

    #[test]
    fn the_contact_point_is_the_shared_one_that_is_nearest_to_the_origin(a in shape(), b in shape()) {
        let Some(overlap) = a.overlap(b) else { return Ok(()) };
        let found = point(overlap.point);
        let origin = point(a.origin());
        prop_assert!(outside(a, found) < 1e-3 && outside(b, found) < 1e-3, "{overlap:?}");

        let samples = |shape: Shape| (0..=400).map(move |index| match shape {
            Shape::Segment(segment) => along(segment, f64::from(index) / 400.0),
            _ => point(shape.bounds().min + Vec2::new(shape.bounds().size().x * (index % 20), shape.bounds().size().y * (index / 20)) / 20),
        });
        let shared = samples(a).chain(samples(b)).filter(|&at| outside(a, at) < 1e-9 && outside(b, at) < 1e-9);
        let nearest = shared.map(|at| distance(at, origin)).fold(f64::MAX, f64::min);
        prop_assert!(distance(found, origin) <= nearest + 1e-3, "{overlap:?}, {nearest}");
    }

    #[test]
    fn the_normal_is_the_shortest_way_out(a in shape(), b in shape(), other_way in any::<u32>()) {
        let Some(overlap) = a.overlap(b) else { return Ok(()) };
        let margin = Fx::lit("0.001");
        prop_assert!((overlap.normal.length() - Fx::ONE).abs() < margin);
        prop_assert!(gap(a.moved(overlap.normal * (overlap.depth + margin)), b) > 1e-4);
        let shorter = Angle::from_bits(other_way).direction() * (overlap.depth - margin).max(Fx::ZERO);
        prop_assert!(gap(a.moved(shorter), b) < 1e-6);
    }

    #[test]
    #[ignore = "slow"]
    fn a_sweep_finds_the_first_touch_or_there_is_none(a in shape(), b in shape(), start in vector(90), motion in vector(300)) {
        let a = a.moved(start);
        let gap_at = |part: f64| gap(a.moved(motion * Fx::from_bits((part * (1_u64 << 32) as f64) as i64)), b);
        match a.sweep(motion, b) {
            Some(impact) => {
                let part = real(impact.part);
                prop_assert!(gap_at(part) < 1e-5 && outside(b, point(impact.point)) < 1e-3, "{impact:?}");
                prop_assert!(part < 1e-3 || gap_at(part - 1e-3) > 0.0, "{impact:?}");
                prop_assert!(part == 0.0 || motion.dot(impact.normal) <= Fx::lit("0.01"));
            }
            None => prop_assert!((0..=12).all(|step| gap_at(f64::from(step) / 12.0) > 0.0)),
        }
    }

    #[test]
    fn shapes_at_the_ends_of_the_numbers_do_not_panic(kinds in any::<[u8; 2]>(), numbers in any::<[(i64, u8); 10]>()) {
        let numbers = numbers.map(|(bits, shift)| if shift < 60 { Fx::MAX * bits.signum() as i32 } else { Fx::from_bits(bits >> (shift % 64)) });
        let [a, b, c, d, motion] = [0, 2, 4, 6, 8].map(|at| Vec2::new(numbers[at], numbers[at + 1]));
        let (first, second) = (shape_of(kinds[0] % 3, a, b), shape_of(kinds[1] % 3, c, d));
        prop_assert_eq!(first.overlap(second).is_some(), second.overlap(first).is_some());
        prop_assert!(first.sweep(motion, second).is_none_or(|it| (Fx::ZERO..=Fx::ONE).contains(&it.part)));
        slide([first].into_iter(), motion, &[((), second)], |(), _| {});
    }
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn the_broad_phase_equals_brute_force_in_one_order(
        boxes in prop::collection::vec((vector(400), vector(16), prop::sample::select(vec![0, 1, 1, 1, 1, 1, 1, 9])), 0..300),
        giants in prop::collection::vec((vector(400), vector(16), prop::sample::select(vec![40, 900, i32::MAX])), 0..3),
        // From a heap in which nearly all touch, through worlds with a counter for each cell, to the rim of `Fx`.
        spread in prop::sample::select(vec![1, 8, 16, 64, 192, 25_600, 1 << 28]).prop_map(|it| fx(it) / 64),
        inside_out in prop::option::weighted(0.2, (vector(400), vector(16))),
    ) {
        let rect = |center, half: Vec2| Rect::around(center, Vec2::new(half.x.abs(), half.y.abs()));
        let boxes: Vec<_> = boxes.into_iter().chain(giants).map(|(center, half, scale)| rect(center * spread, half * scale))
            .chain(inside_out.map(|(center, half)| Rect::around(center * spread, half))).collect();
        let mut grid = Grid::default();
        let count = boxes.len() as u32;

        let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
        let expected: Vec<_> = all.clone().filter(|&(a, b)| boxes[a as usize].touches(boxes[b as usize])).collect();
        prop_assert_eq!(grid.boxes(&boxes, |&it| it, |_, _| true), expected);

        let circles: Vec<_> = boxes.iter().map(|it| Circle::new(it.center(), it.size().x / 2)).collect();
        let expected: Vec<_> = all.filter(|&(a, b)| circles[a as usize].touches(circles[b as usize])).collect();
        prop_assert_eq!(grid.circles(&circles), expected);
    }

    #[test]
    fn the_broad_phase_tells_circles_that_touch_from_those_that_miss_by_the_least_step(
        center in vector(400), radii in prop::array::uniform2(1_i64 << 30..1 << 36), degrees in 0..360, slack in -3_i64..=3,
    ) {
        let [a, b] = radii.map(Fx::from_bits);
        let way = dacapo_sim::Angle::degrees(degrees).direction().with_length(a + b + Fx::from_bits(slack));
        let circles = [Circle::new(center, a), Circle::new(center + way, b)];
        prop_assert_eq!(Grid::default().circles(&circles).len(), usize::from(circles[0].touches(circles[1])));
    }
}

/// A closed room of thin walls, with a sharp corner, a square one and two blunt ones.
fn room() -> [((), Shape); 5] {
    let corners =
        [vec2(-100, -100), vec2(100, -100), vec2(300, 10), vec2(100, 60), vec2(-100, 100)];
    Segment::outline(corners).map(|wall| ((), Shape::Segment(wall)))
}

fn is_in_room(at: Vec2) -> bool {
    room().iter().all(|(_, wall)| matches!(wall, Shape::Segment(it) if (it.to - it.from).cross(at - it.from) > Fx::ZERO))
}

#[test]
fn nothing_leaves_a_room_at_top_speed_from_any_angle_not_even_through_a_corner() {
    let at_corners = room().map(|(_, wall)| wall.origin() * 4096);
    let all_round = (0..360).map(|degrees| Angle::degrees(degrees).direction() * 1_000_000);
    let bodies = [0, 1, 2].map(|kind| shape_of(kind, Vec2::ZERO, vec2(5, 3)));
    for motion in all_round.chain(at_corners) {
        assert!(
            room().iter().any(|&(_, wall)| Segment::new(Vec2::ZERO, motion).cast(wall).is_some())
        );
        for body in bodies.into_iter().chain([Shape::circle(Fx::ZERO)]) {
            let mut place = Vec2::ZERO;
            for _ in 0..4 {
                place += slide([body.moved(place)].into_iter(), motion, &room(), |(), _| {});
                assert!(is_in_room(place), "{body:?} by {motion:?} is at {place:?}");
            }
        }
    }
}

#[test]
fn a_slide_keeps_the_motion_along_a_wall() {
    let moved =
        slide([Shape::circle(fx(10))].into_iter(), vec2(40, -200), &room(), |(), impact| {
            assert_eq!(impact.normal, vec2(0, 1));
        });
    assert!(moved.is_within(SKIN * 2, vec2(40, -90)), "{moved:?}");
}
