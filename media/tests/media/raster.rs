use std::f64::consts::PI;

use dacapo_media::{Canvas, Letterbox, Renderer};
use dacapo_sim::picture::{Crop, Filter, Size, Sprite, TextStyle, Viewport};
use dacapo_sim::{Angle, Asset, Circle, Color, Fx, Picture, Pointer, Rect, Tick, Vec2, fx, vec2};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

type Draw<'a> = &'a dyn Fn(&mut Picture);

const WHITE: Color = Color::WHITE;
const SIZE: Size = Size::new(100, 100);

fn painted<T>((width, height): (u16, u16), draw: impl FnOnce(&mut Picture) -> T) -> Canvas {
    let mut picture = Picture::new(SIZE);
    let mut canvas = Canvas::new(width, height);
    draw(&mut picture);
    Renderer::new().render(&picture, &mut canvas);
    canvas
}

/// How many pixels' worth of white there is.
fn ink(canvas: &Canvas) -> f64 {
    canvas.pixels().iter().map(|pixel| f64::from(pixel & 255) / 255.0).sum()
}

#[test]
fn each_shape_covers_its_true_area_with_soft_edges() {
    let at = Vec2::new(Fx::lit("50.3"), Fx::lit("49.6"));
    let (circle, near) = (Circle::new(at, fx(30)), |x, y| at + vec2(x, y));
    let shapes: [(f64, Draw<'_>); 7] = [
        (PI * 64.0, &|it| _ = it.disc(at, fx(8), WHITE)),
        (PI * 1600.0, &|it| _ = it.disc(at, fx(40), WHITE)),
        (PI * 180.0, &|it| _ = it.ring(at, fx(30), fx(3), WHITE)),
        (PI * 135.0, &|it| _ = it.arc(circle, fx(3), Angle::degrees(10), Fx::lit("0.75"), WHITE)),
        (200.0 + PI * 4.0, &|it| _ = it.line(at, near(30, -40), fx(4), WHITE)),
        (400.0 + PI * 25.0 - 100.0, &|it| {
            _ = it.rounded_rect(Rect::around(at, vec2(10, 10)), fx(5), WHITE);
        }),
        (450.0, &|it| _ = it.polygon(&[at, near(30, 0), near(7, 30)], WHITE)),
    ];
    for (index, (area, draw)) in shapes.into_iter().enumerate() {
        let canvas = painted((100, 100), draw);
        assert!((ink(&canvas) / area - 1.0).abs() < 0.01, "{index}: {} of {area}", ink(&canvas));
        assert!(canvas.pixels().iter().any(|pixel| (40..215).contains(&(pixel & 255))), "{index}");
    }
}

#[test]
fn a_disc_smaller_than_a_pixel_keeps_its_weight_wherever_it_is() {
    for offset in ["0", "0.25", "0.5"].map(Fx::lit) {
        let center = vec2(50, 50) + Vec2::new(offset, offset);
        let canvas = painted((100, 100), |it| _ = it.disc(center, Fx::lit("0.3"), WHITE));
        assert!((0.25..0.4).contains(&ink(&canvas)), "{offset}: {}", ink(&canvas));
    }
}

#[test]
fn asking_for_any_number_of_threads_is_no_fault() {
    let mut renderer = Renderer::new();
    let mut picture = Picture::new(SIZE);
    let mut canvas = Canvas::new(1000, 1000);
    picture.set_background(WHITE);
    renderer.set_threads(std::num::NonZeroUsize::MAX);
    renderer.render(&picture, &mut canvas);
    assert_eq!(ink(&canvas), 1e6);
}

#[test]
fn text_is_soft_and_keeps_to_its_side_of_its_place() {
    let canvas =
        painted((100, 100), |it| _ = it.text(vec2(50, 50), TextStyle::right(24), WHITE, "Hi"));
    let inked = |x| (0..100).any(|y| canvas.pixel(x, y) != Some(0));
    assert!((30..50).any(inked) && !(51..100).any(inked));
    assert!(canvas.pixels().iter().any(|pixel| (40..215).contains(&(pixel & 255))));
}

#[test]
fn higher_layers_cover_lower_ones_and_light_adds_up() {
    let canvas = painted((100, 100), |picture| {
        picture.set_layer(1);
        picture.rect(SIZE.rect(), Color::hex(0xf00010));
        picture.rect(SIZE.rect(), Color::hex(0x200020)).additive();
        picture.set_layer(0);
        picture.rect(SIZE.rect(), Color::hex(0x00ff00));
    });
    assert_eq!(canvas.pixel(5, 5), Some(0xff0030));
}

#[test]
fn nothing_is_drawn_outside_a_viewport_or_into_the_bars() {
    let in_view = painted((100, 100), |picture| {
        picture.enter_viewport(Viewport::looking_at(Rect::new(10, 10, 20, 30), Vec2::ZERO, fx(2)));
        picture.disc(Vec2::ZERO, fx(500), WHITE);
    });
    assert_eq!(ink(&in_view), 600.0);
    let wide = painted((333, 50), |picture| _ = picture.disc(Vec2::ZERO, fx(500), WHITE));
    assert_eq!((ink(&wide), wide.pixel(166, 25)), (2500.0, Some(0xffffff)));
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_corners_are_where_they_are_seen_in_a_window_of_any_shape(width in 100..700_u16, height in 100..700_u16) {
        let canvas = painted((width, height), |picture| picture.set_background(WHITE));
        let lit = |pixel: &u32| *pixel != 0;
        let ends = [canvas.pixels().iter().position(lit), canvas.pixels().iter().rposition(lit)];
        let pointers = ends.map(|index| {
            let index = index.unwrap() as i32;
            let width = i32::from(width);
            Letterbox::fit(SIZE, canvas.size()).pointer(index % width, index / width)
        });
        prop_assert_eq!(pointers, [Pointer { x: 0, y: 0 }, Pointer { x: 99, y: 99 }]);
    }

    #[test]
    fn a_triangle_covers_its_true_area(corners in any::<[(u16, u16); 3]>()) {
        let corners = corners.map(|(x, y)| vec2(x.into(), y.into()) * 100 / 65_536);
        let [a, b, c] = corners;
        let area = ((b - a).cross(c - a).abs() / 2).to_bits() as f64 / 2_f64.powi(32);
        let canvas = painted((100, 100), |picture| _ = picture.polygon(&corners, WHITE));
        prop_assert!((ink(&canvas) - area).abs() < 1.0, "{} of {area}", ink(&canvas));
    }

    #[test]
    fn an_arc_of_any_width_covers_its_share_of_a_ring(from in 0..360, sixteenths in 1..=16_i64, width in 1..30) {
        let circle = Circle::new(vec2(50, 50), fx(32));
        let turns = Fx::ratio(sixteenths, 16);
        let canvas = painted((100, 100), |it| _ = it.arc(circle, fx(width), Angle::degrees(from), turns, WHITE));
        let area = 2.0 * PI * 32.0 * f64::from(width) * sixteenths as f64 / 16.0;
        prop_assert!((ink(&canvas) / area - 1.0).abs() < 0.03, "{} of {area}", ink(&canvas));
    }

    #[test]
    fn shapes_of_any_size_anywhere_stay_out_of_the_bars(numbers in any::<[(i64, u8); 7]>()) {
        let [x, y, u, v, radius, width, zoom] = numbers.map(|(bits, shift)| Fx::from_bits(bits >> (shift % 40)));
        let a = Vec2::new(x, y);
        let b = Vec2::new(u, v);
        let missing = Sprite { sheet: Asset::new("a.png", &[]), crop: Crop { x: 0, y: 0, width: 1, height: 1 } };
        let mut style = TextStyle::center(1);
        style.size = radius;
        let canvas = painted((60, 40), |picture| {
            for zoom in [Fx::ONE, zoom] {
                picture.enter_viewport(Viewport::looking_at(SIZE.rect(), Vec2::ZERO, zoom));
                picture.disc(a, radius, WHITE);
                picture.glow(a, radius, WHITE);
                picture.ring(a, radius, width, WHITE);
                picture.arc(Circle::new(a, radius), width, Angle::QUARTER, u, WHITE);
                picture.effect(Circle::new(a, radius), |it| Some((it.under)(i32::MAX, it.y)), Tick::ZERO);
                for (filter, angle) in [(Filter::Smooth, 0), (Filter::Smooth, 30), (Filter::Nearest, 0), (Filter::Nearest, 30)] {
                    picture.set_filter(filter);
                    picture.sprite(&missing, a, b, Angle::degrees(angle));
                }
                picture.line(a, b, width, WHITE);
                picture.rounded_rect(Rect { min: a, max: b }, radius, WHITE);
                picture.polygon(&[a, b, Vec2::new(radius, width)], WHITE);
                picture.text(a, style, WHITE, "Aß\u{0}😀");
            }
        });
        prop_assert!((0..40).all(|y| canvas.pixel(9, y) == Some(0) && canvas.pixel(50, y) == Some(0)));
    }
}

#[test]
fn bars_are_black_again_when_a_narrower_picture_follows_a_wider_one() {
    let mut renderer = Renderer::new();
    let mut canvas = Canvas::new(200, 100);
    let mut show = |size, canvas: &mut Canvas| {
        let mut picture = Picture::new(size);
        picture.set_background(WHITE);
        renderer.render(&picture, canvas);
        ink(canvas)
    };
    assert_eq!(show(Size::new(200, 100), &mut canvas), 20_000.0);
    assert_eq!(show(SIZE, &mut canvas), 10_000.0);
    assert_eq!(show(Size::new(200, 20), &mut canvas), 4_000.0);
    canvas.resize(100, 200);
    assert_eq!(show(SIZE, &mut canvas), 10_000.0);
}

#[test]
fn an_opaque_rectangle_hides_only_what_is_under_it() {
    let red = Color::hex(0xff0000);
    let canvas = painted((100, 100), |picture| {
        picture.disc(vec2(50, 50), fx(500), WHITE);
        picture.rect(Rect::new(0, 0, 100, 40), red);
        picture.rect(Rect::new(1, 40, 99, 60), red);
    });
    assert_eq!(ink(&canvas), 60.0);
}

#[test]
fn letters_whose_masks_outgrow_their_memory_are_all_painted_in_order() {
    let text = |picture: &mut Picture, size: i32| {
        picture.text(vec2(50, 50), TextStyle::center(size), Color::hex(size as u32), "I");
    };
    let canvas = painted((100, 100), |picture| (1500..1800).for_each(|size| text(picture, size)));
    assert_eq!(canvas.pixel(50, 50), Some(1799));
}
