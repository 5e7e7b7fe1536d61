//! The water takes fighters out, floats furniture for a while, and in the end rises.

use dacapo_sim::prelude::*;

use super::blows;
use crate::fighter::{JOLT_TICKS, Pose};
use crate::sounds::Sound;
use crate::state::{Phase, PuffKind, Tumble};
use crate::tuning::*;

/// How long bots fight on before the flood, once no player is left.
const BOTS_ALONE_TICKS: u32 = 4 * 60;

/// The flood makes sure that every round ends.
pub fn rise(game: &mut Tumble, _: &mut Step<Tumble>) {
    let are_bots_alone = game.seats_in_play().all(|seat| game.fighters[seat].is_bot);
    if are_bots_alone {
        game.flood_begins = game.flood_begins.min(game.ticks.saturating_add(BOTS_ALONE_TICKS));
    }
    if game.is_flooding() {
        game.water -= FLOOD_SPEED * if are_bots_alone { 2 } else { 1 } / TICKS_PER_SECOND as i32;
    }
}

pub fn soak(game: &mut Tumble, step: &mut Step<Tumble>) {
    // The lowest goes first, so that of two who fall in one tick, the higher wins.
    let mut sunk: Vec<usize> =
        game.seats_in_play().filter(|&seat| game.position(seat).y > game.water).collect();
    sunk.sort_by_key(|&seat| -game.position(seat).y);
    for seat in sunk {
        splash(game, step, game.position(seat), Fx::ONE);
        take_out(game, seat);
        if let (Phase::Fight, &[winner]) =
            (game.phase, &game.seats_in_play().collect::<Vec<_>>()[..])
        {
            super::rounds::award(game, step, winner);
        }
    }
    for entity in game.loose.iter().map(|(entity, _)| entity).collect::<Vec<_>>() {
        float(game, step, entity);
    }
}

fn take_out(game: &mut Tumble, seat: usize) {
    let entity = game.fighters[seat].entity;
    blows::let_go(game, seat);
    if let Some(carrier) = game.fighters.iter().position(|fighter| fighter.load == Some(entity)) {
        blows::let_go(game, carrier);
    }
    game.physics.remove(entity);
    let fighter = &mut game.fighters[seat];
    (fighter.pose, fighter.timers.jolt) = (Pose::Out, JOLT_TICKS);
}

fn float(game: &mut Tumble, step: &mut Step<Tumble>, entity: Entity) {
    let top = step.content.map(game.map).bounds().min.y;
    let (loose, body) = (&mut game.loose[entity], &mut game.physics[entity]);
    let (position, speed) = (body.position(), body.velocity().y);
    let wet_part = ((position.y - game.water) / 16 + Fx::HALF).min(Fx::ONE);
    if wet_part <= Fx::ZERO {
        return;
    }
    loose.wet_ticks = loose.wet_ticks.saturating_add(1);
    let buoyancy = if loose.wet_ticks < FLOAT_TICKS { fx(3) } else { Fx::HALF };
    let push = -GRAVITY * buoyancy - body.velocity() * 8;
    body.apply_force(push * wet_part * body.mass());

    let (has_just_fallen_in, home) = (loose.wet_ticks == 1, loose.home);
    if loose.wet_ticks > FLOAT_TICKS + 90 && home.y < game.water {
        loose.wet_ticks = 0;
        body.set_position(Vec2::new(home.x, top - fx(16)));
        body.set_velocity(Vec2::ZERO);
    }
    if has_just_fallen_in && speed > fx(60) {
        splash(game, step, position, Fx::HALF);
    }
}

fn splash(game: &mut Tumble, step: &mut Step<Tumble>, position: Vec2, size: Fx) {
    game.puff(PuffKind::Splash, Vec2::new(position.x, game.water - fx(11)));
    step.play(Sound::Splash.at(position).volume(size * 4 / 5));
}
