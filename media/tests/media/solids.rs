use dacapo_media::{Canvas, Renderer};
use dacapo_sim::picture::{Size, Space};
use dacapo_sim::space::{Perspective, Pose, Sphere, Transform, Vec3, vec3};
use dacapo_sim::{Angle, Color, Picture, fx, vec2};

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);

type Draw<'a> = &'a dyn Fn(&mut Space<'_>);

/// On blue, from far along z. A unit at the origin is a pixel.
fn seen(parts: &[Draw<'_>]) -> Canvas {
    let mut picture = Picture::new(Size::new(100, 100));
    let mut canvas = Canvas::new(100, 100);
    picture.set_background(Color::hex(0x0000ff));
    let mut space =
        picture.space(Perspective::new(vec3(0, 0, 1000), Vec3::ZERO, vec2(50, 50), fx(1000)));
    parts.iter().for_each(|draw| draw(&mut space));
    Renderer::new().render(&picture, &mut canvas);
    canvas
}

fn hue(canvas: &Canvas, x: u16, y: u16) -> char {
    match canvas.pixel(x, y).unwrap().to_be_bytes() {
        [_, 1..=255, 0, 0] => 'r',
        [_, 0, 1..=255, 0] => 'g',
        [_, 0, 0, 1..=255] => 'b',
        _ => '?',
    }
}

#[test]
fn a_solid_that_goes_through_a_wall_shows_on_its_near_side_alone_whichever_is_drawn_first() {
    // The wall is nearer on the left.
    let slanted = Transform { yaw: Angle::degrees(45), ..Transform::default() }.local();
    let wall: Draw<'_> = &|it| it.cuboid(slanted, vec3(60, 40, 1), RED);
    let lying = Transform { roll: Angle::QUARTER, ..Transform::default() }.local();
    let others: [Draw<'_>; 4] = [
        &|it| it.cuboid(Pose::at(Vec3::ZERO), vec3(40, 5, 5), GREEN),
        &|it| it.cylinder(lying, fx(5), fx(40), GREEN),
        &|it| it.sphere(Sphere::new(Vec3::ZERO, fx(30)), GREEN),
        &|it| it.line(vec3(-40, 0, 0), vec3(40, 0, 0), fx(4), GREEN),
    ];
    for other in others {
        for canvas in [seen(&[wall, other]), seen(&[other, wall])] {
            assert_eq!([2, 24, 76].map(|x| hue(&canvas, x, 50)), ['b', 'r', 'g']);
        }
    }
}

#[test]
fn faces_are_lit_by_where_they_face_meet_with_no_gap_and_have_soft_edges() {
    let tilted = Transform { yaw: Angle::degrees(45), ..Transform::at(vec3(0, 0, 0)) }.local();
    let canvas = seen(&[&|it| it.cuboid(tilted, vec3(20, 20, 20), RED)]);
    assert!(
        (24..76).all(|x| hue(&canvas, x, 50) == 'r')
            && (18..24).any(|x| hue(&canvas, x, 50) == '?')
    );
    assert!(canvas.pixel(35, 50) > canvas.pixel(65, 50), "the light is on the left");

    let canvas = seen(&[&|it| it.sphere(Sphere::new(Vec3::ZERO, fx(30)), RED)]);
    assert!(canvas.pixel(50, 30) > canvas.pixel(50, 70), "and above");
}

#[test]
fn a_floor_that_reaches_behind_the_camera_is_cut_off_there() {
    let corners =
        [(-900, -9000), (900, -9000), (900, 9000), (-900, 9000)].map(|(x, z)| vec3(x, -20, z));
    let canvas = seen(&[&|it| it.patch(&corners, Vec3::UP, GREEN)]);
    assert_eq!([0, 49, 54, 99].map(|y| hue(&canvas, 3, y)), ['b', 'b', 'g', 'g']);
}
