//! The fighters, their mitts, and the marks that say who is who.

use dacapo_physics::RigidBody;
use dacapo_sim::prelude::*;

use crate::art::{ART, COLORS, frame, put, write};
use crate::fighter::{Fighter, Pose};
use crate::state::{Phase, Tumble};
use crate::tuning::{REACH, SHOVE_HIT_TICKS, SHOVE_TICKS};

pub fn draw(game: &Tumble, now: Tick, picture: &mut Picture) {
    let is_won = matches!(game.phase, Phase::Cheer { .. } | Phase::Over { .. });
    for seat in game.seats_in_play() {
        let (fighter, frames) = (&game.fighters[seat], &ART.fighters[seat]);
        let body = &game.physics[fighter.entity];
        let is_cheering = is_won && fighter.pose == Pose::Upright;
        let hop =
            if is_cheering { Angle::ratio(now.0.into(), 48).sin().abs() * 6 } else { Fx::ZERO };
        let center = body.position() - Vec2::new(Fx::ZERO, hop);
        let sprite = &frames[if is_cheering { frame::CHEER } else { frame_of(fighter, body, now) }];
        let half_size = vec2(if fighter.faces_left { -12 } else { 12 }, 12);
        let is_ghostly = fighter.pose == Pose::Upright && fighter.timers.safe > 0;
        let item = picture.sprite(sprite, center, half_size, body.angle()).tag(fighter.entity);
        item.color = Color::WHITE.alpha(if is_ghostly { 170 } else { 255 });

        if fighter.pose == Pose::Upright && !is_cheering {
            let mitt = match fighter.load {
                Some(_) => vec2(0, -10) + fighter.aim * 6,
                None => fighter.aim * (REACH * 3 / 4 + thrust(fighter) * 9) + vec2(0, 1),
            };
            put(picture, &frames[frame::MITT], center + mitt, fighter.aim.angle());
        }
    }
}

/// How far a shove has the mitt out, from 0 to 1.
fn thrust(fighter: &Fighter) -> Fx {
    let ticks = fx(fighter.timers.shove.into());
    ticks.progress(fx((SHOVE_TICKS / 2).into()), fx((SHOVE_TICKS - SHOVE_HIT_TICKS).into()))
}

fn frame_of(fighter: &Fighter, body: &RigidBody, now: Tick) -> usize {
    let is_standing = body.character().is_some_and(|character| character.floor().is_some());
    match fighter.pose {
        Pose::Tumbling | Pose::Held | Pose::Out => frame::TUMBLE,
        Pose::Upright if thrust(fighter) > Fx::ZERO => frame::SHOVE,
        Pose::Upright if !is_standing && body.velocity().y < Fx::ZERO => frame::JUMP,
        Pose::Upright if !is_standing => frame::FALL,
        Pose::Upright if body.velocity().x.abs() > fx(15) => frame::RUN + now.0 as usize / 4 % 6,
        Pose::Upright => frame::IDLE + now.0 as usize / 10 % 4,
    }
}

/// Puts an arrow over each player, and at the edge for anyone who is out of sight.
pub fn label(game: &Tumble, view: &View, visible: Rect, picture: &mut Picture) {
    for seat in game.seats_in_play() {
        let (fighter, position) = (&game.fighters[seat], game.position(seat));
        let is_own =
            !fighter.is_bot && view.player.is_none_or(|player| usize::from(player) == seat);
        let (place, angle) = if !visible.contains(position) {
            let edge = visible.grown(fx(-6)).nearest(position);
            (edge, (position - edge).angle() - Angle::QUARTER)
        } else if is_own {
            (position - vec2(0, if fighter.load.is_some() { 32 } else { 18 }), Angle::ZERO)
        } else {
            continue;
        };
        put(picture, &ART.arrow, place, angle).color = COLORS[seat];
        if game.phase == Phase::Ready {
            write(
                picture,
                place - vec2(0, 10),
                TextStyle::center(10),
                COLORS[seat],
                format_args!("P{}", seat + 1),
            );
        }
    }
}
