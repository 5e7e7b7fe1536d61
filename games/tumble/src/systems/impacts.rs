//! The physics step, and what follows from its contacts.

use dacapo_physics::{Contact, Phase};
use dacapo_sim::prelude::*;

use super::blows;
use crate::arena::Prop;
use crate::fighter::{self, Pose};
use crate::sounds::Sound;
use crate::state::Tumble;
use crate::tuning::*;

/// Things that meet more slowly make no sound.
const AUDIBLE_SPEED: Fx = fx(70);

pub fn step_physics(game: &mut Tumble, step: &mut Step<Tumble>) {
    game.physics.step();
    for contact in
        game.physics.contacts().filter(|it| it.phase == Phase::Begin && it.speed > AUDIBLE_SPEED)
    {
        let sounds = [contact.entity, contact.other].map(|entity| sound_of(game, entity));
        if let Some(sound) = sounds[0].or(sounds[1]) {
            step.play(sound.at(contact.point).volume((contact.speed / 600).min(Fx::HALF)));
        }
    }
}

fn sound_of(game: &Tumble, entity: Entity) -> Option<Sound> {
    match game.props.get(entity) {
        Some(Prop::Crate | Prop::Seesaw | Prop::Barrel) => Some(Sound::Knock),
        Some(Prop::WreckingBall { .. }) => Some(Sound::Clang),
        Some(Prop::Ball) => Some(Sound::Boing),
        Some(Prop::Plank | Prop::Lift { .. }) => None,
        None => game
            .seat_of(entity)
            .filter(|&seat| game.fighters[seat].pose == Pose::Tumbling)
            .map(|_| Sound::Land),
    }
}

/// Knocks down each fighter whom something dangerous has hit.
pub fn bowl_over(game: &mut Tumble, step: &mut Step<Tumble>) {
    for seat in
        game.seats_in_play().filter(|&seat| game.fighters[seat].can_be_hit()).collect::<Vec<_>>()
    {
        let blow =
            game.physics.contacts_of(game.fighters[seat].entity).find(|it| is_blow(game, it));
        if let Some(contact) = blow {
            let by = game.hurled.get(contact.other).map_or(contact.other, |hurled| hurled.by);
            let carried_along = game.physics[contact.entity].velocity() / 2;
            blows::knock(game, step, seat, -contact.normal, by);
            step.push(contact.entity, carried_along);
        }
    }
}

fn is_blow(game: &Tumble, contact: &Contact) -> bool {
    let is_dangerous = match game.props.get(contact.other) {
        Some(Prop::WreckingBall { .. }) => {
            game.physics[contact.other].velocity().dot(contact.normal) < -BOWLING_SPEED / 2
        }
        _ => game.hurled.get(contact.other).is_some_and(|hurled| hurled.by != contact.entity),
    };
    is_dangerous && contact.speed > BOWLING_SPEED
}

/// Lets what was hurled become harmless, and puts tumbling fighters back on their feet.
pub fn get_up(game: &mut Tumble, _: &mut Step<Tumble>) {
    let mut harmless = Vec::new();
    for (entity, hurled) in game.hurled.iter_mut() {
        hurled.ticks_left = hurled.ticks_left.saturating_sub(1);
        harmless.extend((hurled.ticks_left == 0).then_some(entity));
    }
    for entity in harmless {
        game.hurled.remove(entity);
        game.physics.get_mut(entity).into_iter().for_each(|body| blows::set_ignored(body, None));
    }

    for seat in game.seats_in_play() {
        let fighter = &mut game.fighters[seat];
        if fighter.pose == Pose::Tumbling && fighter.timers.helpless == 0 {
            (fighter.timers.safe, fighter.has_air_jump) = (SAFE_TICKS, true);
            game.hurled.remove(fighter.entity);
            // It is taller on its feet, and must not begin inside the floor.
            let ball = &game.physics[fighter.entity];
            let body =
                fighter::walking_body(ball.position() - vec2(0, 3)).with_velocity(ball.velocity());
            blows::change_body(game, seat, Pose::Upright, body);
        }
    }
}
