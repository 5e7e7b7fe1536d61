//! Blasts, scorch marks, smoke and floating words.

use dacapo_sim::picture::TextStyle;
use dacapo_sim::{Color, Fx, Picture, Rng, Tick, Vec2, View, fx, vec2};

use crate::art::blasts;
use crate::art::palette::{STEEL, shade};
use crate::effect::{Effect, Show};

const FIRE: Color = Color::hex(0xffb347);

pub fn on_ground(effect: &Effect, now: Tick, picture: &mut Picture) {
    if effect.show != Show::Scorch {
        return;
    }
    let strength = left(effect, now) * 3;
    picture.glow(effect.position, fx(52), Color::BLACK.alpha(150).faded(strength));
    let mut rng = Rng::new(seed(effect));
    for _ in 0..6 {
        let place = effect.position + rng.angle().direction() * rng.int(6..=30);
        let color = shade(effect.color, 68).faded(strength);
        picture.line(place, place + rng.angle().direction() * 5, fx(3), color);
    }
}

pub fn in_air(effect: &Effect, now: Tick, view: &View, picture: &mut Picture) {
    let Effect { position, color, .. } = *effect;
    let left = left(effect, now);
    let risen = position - vec2(0, 64) + vec2(0, 34) * left * left;
    let burst = |reach: i32, picture: &mut Picture| {
        // The flash is the first and brightest part of a blast.
        let left = if view.reduce_flashing { left * 2 / 3 } else { left };
        blasts::burst(position, color, fx(reach), left, seed(effect), picture);
        blasts::burst(position, FIRE, fx(reach) * 3 / 5, left * left, !seed(effect), picture);
    };
    match effect.show {
        _ if left == Fx::ZERO => {}
        Show::Scorch => {}
        Show::Sparks(way) => blasts::sparks(position, way, color, left, seed(effect), picture),
        Show::Blast => burst(92, picture),
        Show::GreatBlast => burst(250, picture),
        Show::Signal => {
            for ring in 1..=3 {
                picture.ring(position, (Fx::ONE - left) * 70 * ring, fx(3), color.faded(left));
            }
        }
        Show::Points(points) => {
            picture.text(risen, TextStyle::center(20).mono(), color.faded(left * 3), points);
        }
        Show::Taken(supply) => {
            picture.ring(
                position,
                (Fx::ONE - left * left * left) * 60,
                fx(3),
                color.faded(left * left),
            );
            picture.text(risen, TextStyle::center(22), color.faded(left * 3), supply.name());
        }
    }
}

/// It rises from a tank that is on its last plate.
pub fn smoke(place: Vec2, time: Fx, picture: &mut Picture) {
    for puff in 0..4 {
        let age = (time + Fx::ratio(puff, 4)).fract();
        picture.glow(place + vec2(14, -40) * age, fx(10) + age * 16, STEEL.faded(Fx::ONE - age));
    }
    picture.glow(place, fx(12), FIRE).additive();
}

/// From 1 when it begins to 0.
fn left(effect: &Effect, now: Tick) -> Fx {
    let age = Fx::ratio(now.since(effect.since).into(), effect.show.length_ticks().into());
    (Fx::ONE - age).max(Fx::ZERO)
}

fn seed(effect: &Effect) -> u64 {
    u64::from(effect.since.0) ^ effect.position.x.to_bits() as u64
}
