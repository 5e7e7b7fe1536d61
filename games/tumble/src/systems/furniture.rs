//! Keeps the lifts and the wrecking balls going.

use dacapo_sim::prelude::*;

use crate::arena::Prop;
use crate::state::{Phase, Tumble};
use crate::tuning::GRAVITY;

/// There and back.
const LIFT_TICKS: i64 = 420;
/// How hard a wrecking ball is pushed along when it has slowed, in pixels a second each second.
const SWING_PUSH: Fx = fx(70);

pub fn drive(game: &mut Tumble, _: &mut Step<Tumble>) {
    for (entity, prop) in game.props.iter() {
        let body = &mut game.physics[entity];
        match *prop {
            Prop::Lift { from, to } => {
                let part = (Fx::ONE - Angle::ratio(game.ticks.into(), LIFT_TICKS).cos()) / 2;
                body.set_velocity(
                    (from.lerp(to, part) - body.position()) * TICKS_PER_SECOND as i32,
                );
            }
            Prop::WreckingBall { start, .. } => {
                // It waits for the bell.
                body.set_gravity_scale(if game.phase == Phase::Ready {
                    Fx::ZERO
                } else {
                    Fx::HALF
                });
                let full_speed = (GRAVITY.y * (body.position().y - start.y)).sqrt();
                if body.velocity().length() < full_speed {
                    body.apply_force(body.velocity().with_length(SWING_PUSH * body.mass()));
                }
            }
            _ => {}
        }
    }
}
