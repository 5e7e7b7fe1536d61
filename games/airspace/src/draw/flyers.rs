//! Missiles, dodgers, bombers and crates, each with its shadow.

use dacapo_sim::space::{Sphere, Transform, Vec3, vec3};
use dacapo_sim::{Angle, Color, Fx, Picture, fx, vec2};

use super::frame::{Frame, INK};
use crate::flyer::{Flyer, Kind};
use crate::scenery::stage::{Layer, circle, outline};

/// Trails are short, so that a full sky is no tangle.
const TRAIL_LENGTH: Fx = fx(80);

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    for (entity, flyer) in frame.game.flyers.iter() {
        let color = frame.color_of(entity, flyer);
        let is_harmless = frame.is_harmless(entity, flyer);
        if !is_harmless {
            shadow(frame, flyer, color, picture);
        }
        picture.tagged(entity, |picture| match flyer.kind {
            Kind::Bomber { bombs, .. } => bomber(frame, flyer, bombs, color, picture),
            Kind::Crate => supplies(frame, flyer, color, picture),
            _ => missile(frame, flyer, color, is_harmless, picture),
        });
    }
}

/// Its ring shows through any house in the way.
fn shadow(frame: Frame<'_>, flyer: &Flyer, color: Color, picture: &mut Picture) {
    let radius = flyer.body().radius + fx(4);
    let ring = circle::<14>(flyer.position.at_height(Fx::ZERO), radius);
    frame.stage.space(Layer::Marks, picture).patch(&ring, Vec3::UP, Color::BLACK.alpha(150));
    outline(&ring, fx(3) / 2, color, &mut frame.stage.space(Layer::Over, picture));
}

/// It is drawn flat and over the spheres, so that no blast hides one that has got through.
fn missile(
    frame: Frame<'_>,
    flyer: &Flyer,
    color: Color,
    is_harmless: bool,
    picture: &mut Picture,
) {
    let back = flyer.origin - flyer.position;
    let end = flyer.position + back.with_length(back.length().min(TRAIL_LENGTH));
    let Some((head, tail)) = frame.point(flyer.position).zip(frame.point(end)) else { return };
    let size = if is_harmless { fx(4) } else { fx(7) };
    picture.set_layer(Layer::Over as i16);
    let side = (tail - head).perpendicular().with_length(size * 2 / 3);
    picture.polygon(&[head + side, tail, head - side], color.alpha(90));
    picture.polygon(&[head + side, head.lerp(tail, Fx::HALF), head - side], color.alpha(150));
    if is_harmless {
        picture.disc(head, size, color);
        return;
    }
    picture.glow(head, fx(28), color.alpha(150)).additive();
    let spin = Angle::ratio(frame.stage.now().0.into(), 90);
    match flyer.kind {
        Kind::Dodger { dodges, .. } => {
            let diamond = [vec2(0, -13), vec2(10, 0), vec2(0, 13), vec2(-10, 0)];
            picture.polygon(&diamond.map(|corner| head + corner * 5 / 4), INK);
            picture.polygon(&diamond.map(|corner| head + corner), color);
            // A spark circles it for each dodge that it has left.
            for spark in 0..dodges {
                let way = (spin + Angle::ratio(spark.into(), dodges.into())).direction();
                picture.disc(head + way * 18, fx(3), color);
            }
        }
        Kind::Splitter { .. } => {
            let count = frame.tuning.base.warheads.into();
            for warhead in 0..count {
                let at = head + (spin + Angle::ratio(warhead, count)).direction() * 6;
                picture.disc(at, fx(6), INK);
                picture.disc(at, fx(5), color);
            }
        }
        _ => {
            picture.disc(head, size + Fx::ONE, INK);
            picture.disc(head, size, color);
            picture.disc(head, size / 2, color.mix(Color::WHITE, Fx::lit("0.7")));
        }
    }
}

fn bomber(frame: Frame<'_>, flyer: &Flyer, bombs: u8, color: Color, picture: &mut Picture) {
    let hull = Color::hex(0xb4aec4);
    let yaw = Angle::atan2(flyer.velocity.x, flyer.velocity.z);
    let pose = Transform { yaw, ..Transform::at(flyer.position) }.local();
    let part = |own: Vec3, sweep: i32| {
        let place = Transform::at(pose.point(own));
        Transform { yaw: yaw + Angle::degrees(sweep), ..place }.local()
    };
    let mut space = frame.stage.space(Layer::Solids, picture);
    let lengthwise = Transform { yaw, pitch: Angle::QUARTER, ..Transform::at(flyer.position) };
    space.cylinder(lengthwise.local(), fx(8), fx(36), hull);
    space.sphere(Sphere::new(pose.point(vec3(0, 0, 36)), fx(8)), color);
    space.cuboid(part(vec3(0, 14, -32), 0), vec3(1, 10, 6), color);
    for side in [-1, 1] {
        space.cuboid(part(vec3(36 * side, 2, -2), 22 * side), vec3(40, 2, 12), hull);
        space.cuboid(part(vec3(12 * side, 3, -33), 22 * side), vec3(12, 1, 5), hull);
        space.cuboid(part(vec3(28 * side, -2, 5), 0), vec3(4, 4, 13), color);
    }
    for bomb in 0..i32::from(bombs.min(5)) {
        let place = pose.point(vec3(0, -13, 20 - 13 * bomb));
        space.sphere(Sphere::new(place, fx(5)), frame.tuning.base.missile_color);
    }
    for side in [-1, 1] {
        frame.stage.glow(pose.point(vec3(28 * side, -2, -12)), fx(13), color, picture);
    }
}

fn supplies(frame: Frame<'_>, flyer: &Flyer, color: Color, picture: &mut Picture) {
    let sway = Angle::ratio(frame.stage.now().0.into(), 150).sin() * 7;
    let top = flyer.position + Vec3::new(sway, fx(54), Fx::ZERO);
    let hem = circle::<10>(top - Vec3::UP * 16, fx(30));
    let shoulder = circle::<10>(top - Vec3::UP * 3, fx(19));
    let mut space = frame.stage.space(Layer::Solids, picture);
    let turned = Transform { yaw: Angle::degrees(30), ..Transform::at(flyer.position) };
    space.cuboid(turned.local(), vec3(12, 11, 12), color);
    space.cuboid(turned.local(), vec3(13, 3, 13), Color::WHITE);
    for gore in 0..hem.len() {
        let next = (gore + 1) % hem.len();
        let cloth = if gore % 2 == 0 { color } else { Color::WHITE };
        let corners = [hem[gore], hem[next], shoulder[next], shoulder[gore]];
        let out = (hem[next] - hem[gore]).cross(hem[gore] - shoulder[gore]).normalized();
        space.patch(&corners, out, cloth);
        space.patch(&[shoulder[gore], shoulder[next], top], Vec3::UP, cloth);
        if gore % 2 == 0 {
            space.line(hem[gore], flyer.position, Fx::ONE, Color::WHITE.alpha(150));
        }
    }
}
