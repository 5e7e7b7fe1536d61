//! The sky, and the disc with its dots.

use dacapo_sim::space::{Vec3, vec3};
use dacapo_sim::{Angle, Color, Fx, Picture, Rect, Rng, Vec2, fx, vec2};

use super::stage::{Layer, Stage, circle, outline};
use crate::dots::{DISC_RADIUS, Dot};

pub fn disc(stage: Stage<'_>, picture: &mut Picture) {
    let ground = stage.tuning.ground_color;
    // Seen from above, a disc's side is what shows of a lower one.
    for (height, color) in [(-34, ground.mix(Color::BLACK, Fx::lit("0.6"))), (0, ground)] {
        stage.space(Layer::Disc, picture).patch(
            &circle::<64>(vec3(0, height, 0), DISC_RADIUS),
            Vec3::UP,
            color,
        );
    }
    picture.set_layer(Layer::Marks as i16);
    for seen in Dot::all().filter_map(|dot| stage.camera.project(dot.position())) {
        picture.disc(seen.point, seen.scale * 5 / 2, ground.mix(Color::WHITE, Fx::lit("0.4")));
    }
    let rim = ground.mix(stage.tuning.laser_color, Fx::HALF);
    outline(
        &circle::<64>(Vec3::ZERO, DISC_RADIUS),
        fx(2),
        rim,
        &mut stage.space(Layer::Marks, picture),
    );
}

/// It is all haze at the `horizon`, and is not painted below it. The stars are
/// moved to the right by `drift`, and come round again.
pub fn sky(stage: Stage<'_>, haze: Color, horizon: i32, drift: Fx, picture: &mut Picture) {
    const BAND: i32 = 8;
    picture.set_layer(Layer::Sky as i16);
    for top in (0..horizon).step_by(BAND as usize) {
        let part = fx(top) / horizon;
        let color = stage.tuning.sky_color.mix(haze, part * part);
        picture.rect(Rect::new(0, top, 1000, BAND + 2), color);
    }
    let mut rng = Rng::new(7);
    for _ in 0..150 {
        let place = vec2(rng.int(0..=1000), rng.int(0..=700));
        let place = Vec2::new(((place.x + drift) / 1001).fract() * 1001, place.y);
        let size = rng.between(Fx::lit("0.6"), Fx::lit("1.4"));
        let twinkle = (rng.angle() + Angle::ratio(stage.now().0.into(), 300)).sin() / 5;
        picture.disc(place, size, Color::WHITE.faded(Fx::lit("0.7") - place.y / 1300 + twinkle));
    }
}
