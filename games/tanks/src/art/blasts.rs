//! Shots, and explosions, which are worked out from their age alone.

use dacapo_sim::{Angle, Color, Fx, Picture, Rng, Vec2, fx};

/// A flash, a ring and flying embers out to `reach`. `left` falls from 1 to 0 as it burns out.
pub fn burst(place: Vec2, color: Color, reach: Fx, left: Fx, seed: u64, picture: &mut Picture) {
    picture.glow(place, reach * left, color.mix(Color::WHITE, left * left).faded(left)).additive();
    let radius = spread(reach, left) * Fx::lit("0.7");
    picture.ring(place, radius, reach / 24 * left, color.faded(left * left));
    let mut rng = Rng::new(seed);
    for _ in 0..(reach / 4).floor() {
        ember(place, rng.angle().direction() * reach, color, left, &mut rng, picture);
    }
}

/// Embers that fly back from a surface, so that none is seen behind it.
pub fn sparks(
    place: Vec2,
    normal: Angle,
    color: Color,
    left: Fx,
    seed: u64,
    picture: &mut Picture,
) {
    let mut rng = Rng::new(seed);
    for _ in 0..7 {
        let way = (normal + Angle::degrees(rng.int(-70..=70))).direction();
        ember(place, way * 30, color, left, &mut rng, picture);
    }
    picture.glow(place + normal.direction() * 6, left * 13, color.faded(left)).additive();
}

/// A shot, with a tail toward where it came from.
pub fn tracer(origin: Vec2, place: Vec2, radius: Fx, color: Color, picture: &mut Picture) {
    let tail = place + (origin - place).limited(fx(26));
    picture.glow(place, radius * 4, color.alpha(170)).additive();
    picture.line(tail, place, radius - Fx::ONE, color.alpha(110));
    picture.disc(place, radius, color);
    picture.disc(place, radius / 2, Color::WHITE);
}

fn ember(place: Vec2, flight: Vec2, color: Color, left: Fx, rng: &mut Rng, picture: &mut Picture) {
    let flight = flight * rng.between(Fx::lit("0.3"), Fx::ONE);
    let head = spread(Fx::ONE, left);
    let tail = (head - left / 5).max(Fx::ZERO);
    let color = color.mix(Color::WHITE, rng.unit() / 2).faded(left * 2);
    picture
        .line(place + flight * tail, place + flight * head, Fx::ONE + left * 2, color)
        .additive();
}

/// It is quick at first, and then slows.
fn spread(reach: Fx, left: Fx) -> Fx {
    reach * (Fx::ONE - left * left * left)
}
