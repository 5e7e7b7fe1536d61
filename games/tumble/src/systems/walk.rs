//! Running and jumping. The physics does the rest: slopes, steps, platforms and pushing.

use dacapo_sim::prelude::*;

use crate::controls::JUMP;
use crate::fighter::HALF_HEIGHT;
use crate::sounds::Sound;
use crate::state::{PuffKind, Tumble};
use crate::tuning::*;

pub fn walk(game: &mut Tumble, step: &mut Step<Tumble>) {
    for seat in game.seats_in_play() {
        let fighter = &mut game.fighters[seat];
        let body = &mut game.physics[fighter.entity];
        let feet = body.position() + Vec2::new(Fx::ZERO, HALF_HEIGHT);
        let mut velocity = body.velocity();
        let Some(character) = body.character_mut() else { continue };
        let (input, is_standing) = (fighter.controls.input, character.floor().is_some());

        let mut raises_dust = is_standing && fighter.timers.footing == 0 && game.ticks > 1;
        if raises_dust {
            step.play(Sound::Land.at(feet).volume(Fx::lit("0.35")));
        }
        if is_standing {
            fighter.timers.footing = JUMP_GRACE_TICKS;
            fighter.has_air_jump = true;
        }

        // A diagonal on the keys runs at full speed too.
        let across = (input.direction().x * 3 / 2).clamp(-Fx::ONE, Fx::ONE);
        let top_speed = if fighter.load.is_some() { RUN_SPEED * LADEN } else { RUN_SPEED };
        let grip = if is_standing { GRIP_ON_FLOOR } else { GRIP_IN_AIR };
        velocity.x += (across * top_speed - velocity.x).clamp(-grip, grip);

        if fighter.pressed(JUMP) {
            fighter.timers.jump_wish = JUMP_GRACE_TICKS;
        }
        let is_from_floor = fighter.timers.footing > 0;
        if fighter.timers.jump_wish > 0 && is_standing && input.direction().y > Fx::lit("0.75") {
            character.drop_through();
            fighter.timers.jump_wish = 0;
        } else if fighter.timers.jump_wish > 0 && (is_from_floor || fighter.has_air_jump) {
            velocity.y = if is_from_floor { -JUMP_SPEED } else { -AIR_JUMP_SPEED };
            fighter.has_air_jump = is_from_floor;
            fighter.is_leaping = true;
            (fighter.timers.jump_wish, fighter.timers.footing) = (0, 0);
            raises_dust = true;
            step.play(Sound::Jump.at(feet).volume(Fx::lit("0.35")));
        }
        if fighter.is_leaping && (velocity.y >= Fx::ZERO || !input.holds(JUMP)) {
            fighter.is_leaping = false;
            velocity.y = velocity.y.max(velocity.y * 3 / 5);
        }

        body.set_velocity(velocity);
        if raises_dust {
            game.puff(PuffKind::Dust, feet - vec2(0, 3));
        }
    }
}
