//! The furniture.

use dacapo_sim::prelude::*;

use crate::arena::Prop;
use crate::art::{ART, put};
use crate::state::Tumble;

const LINK_LENGTH: i32 = 5;

pub fn draw(game: &Tumble, picture: &mut Picture) {
    for (entity, prop) in game.props.iter() {
        let body = &game.physics[entity];
        let (position, mut angle) = (body.position(), body.angle());
        let sprite = match *prop {
            Prop::Crate => &ART.wooden_crate,
            Prop::Barrel => &ART.barrel,
            Prop::Ball => &ART.ball,
            Prop::Plank => &ART.plank,
            Prop::Lift { .. } => &ART.lift,
            Prop::Seesaw => {
                put(picture, &ART.stand, position + vec2(0, 8), Angle::ZERO);
                &ART.seesaw
            }
            Prop::WreckingBall { hook, start } => {
                let along = (position - hook).angle();
                let links = (hook.distance(start) / LINK_LENGTH).round().min(100);
                for link in 0..links {
                    put(
                        picture,
                        &ART.link,
                        hook.lerp(position, Fx::ratio(link.into(), links.into())),
                        along,
                    );
                }
                angle = along - Angle::QUARTER;
                &ART.wrecking_ball
            }
        };
        put(picture, sprite, position, angle).tag(entity);
    }
}
