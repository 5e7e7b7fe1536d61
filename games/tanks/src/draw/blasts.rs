//! Explosions, which are worked out from their age alone.

use dacapo_sim::stock::Pose;
use dacapo_sim::{Color, Fx, Picture, Rng, fx};

use crate::state::BLAST_TICKS;

/// A flash, a ring and flying embers out to `reach`. It is over `haste` times sooner than it may be.
pub fn draw(pose: &Pose, reach: Fx, haste: i32, picture: &mut Picture) {
    let left = (fx(pose.frame.into()) * haste).progress(fx(BLAST_TICKS.into()), Fx::ZERO);
    let place = pose.position;
    let spread = reach * (Fx::ONE - left * left * left);
    picture
        .glow(place, reach * left, pose.color.mix(Color::WHITE, left * left).faded(left))
        .additive();
    picture.ring(place, spread * Fx::lit("0.7"), reach / 24 * left, pose.color.faded(left * left));
    let mut rng = Rng::new(pose.entity.id());
    for _ in 0..(reach / 4).floor() {
        let way = rng.angle().direction() * rng.between(Fx::lit("0.3"), Fx::ONE);
        let head = place + way * spread;
        let color = pose.color.mix(Color::WHITE, rng.unit() / 2);
        picture
            .line(head - way * reach * left / 5, head, Fx::ONE + left * 2, color.faded(left * 2))
            .additive();
    }
}
