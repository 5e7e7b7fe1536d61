//! The sky, and the disc with its dots.

use dacapo_sim::space::{Vec3, vec3};
use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Rng, fx, vec2};

use super::frame::{Frame, Layer, circle, outline};
use crate::dots::{DISC_RADIUS, Dot};

pub fn draw(frame: Frame<'_>, picture: &mut Picture) {
    sky(frame, picture);
    let ground = frame.tuning.ground_color;
    // Seen from above, a disc's side is what shows of a lower one.
    for (height, color) in [(-34, ground.mix(Color::BLACK, Fx::lit("0.6"))), (0, ground)] {
        frame.space(Layer::Disc, picture).patch(
            &circle::<64>(vec3(0, height, 0), DISC_RADIUS),
            Vec3::UP,
            color,
        );
    }
    picture.set_layer(Layer::Marks as i16);
    for seen in Dot::all().filter_map(|dot| frame.camera.project(dot.position())) {
        picture.disc(seen.point, seen.scale * 5 / 2, ground.mix(Color::WHITE, Fx::lit("0.4")));
    }
    let rim = ground.mix(frame.tuning.laser_color, Fx::HALF);
    outline(
        &circle::<64>(Vec3::ZERO, DISC_RADIUS),
        fx(2),
        rim,
        &mut frame.space(Layer::Marks, picture),
    );
}

fn sky(frame: Frame<'_>, picture: &mut Picture) {
    const BAND: i32 = 8;
    picture.set_layer(Layer::Sky as i16);
    for top in (0..760).step_by(BAND as usize) {
        let part = fx(top) / 760;
        let color = frame.tuning.sky_color.mix(frame.tuning.haze_color, part * part);
        picture.rect(Rect::new(0, top, 1000, BAND + 2), color);
    }
    let mut rng = Rng::new(7);
    for _ in 0..150 {
        let place = vec2(rng.int(0..=1000), rng.int(0..=700));
        let size = rng.between(Fx::lit("0.6"), Fx::lit("1.4"));
        let twinkle = (rng.angle() + Angle::ratio(frame.now().0.into(), 300)).sin() / 5;
        picture.disc(place, size, Color::WHITE.faded(Fx::lit("0.7") - place.y / 1300 + twinkle));
    }
}
