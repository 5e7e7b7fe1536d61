//! Where a bot wants to be, and when it shoves, grabs and throws.

use dacapo_sim::prelude::*;

use super::sight::Sight;
use crate::controls::{Controls, GRAB, SHOVE};
use crate::fighter::HALF_HEIGHT;
use crate::tuning::{GRAVITY, MITT_RADIUS, REACH, THROW_SPEED};

/// Where it wants its feet.
pub fn choose_goal(sight: &Sight) -> Vec2 {
    let (game, feet) = (sight.game, sight.feet);
    let under = |middle: Vec2| middle + Vec2::new(Fx::ZERO, HALF_HEIGHT);
    let is_wet = |point: Vec2| game.is_flooding() && point.y > game.water - fx(36);
    if is_wet(feet) || is_wet(under(sight.foe)) {
        let effort = |ledge: &Vec2| ledge.y * 3 + (ledge.x - feet.x).abs();
        return sight.ledges(feet.x).min_by_key(effort).unwrap_or(feet);
    }
    if let Some(prop) = wanted_prop(sight) {
        return under(prop);
    }
    if carries_a_fighter(sight) {
        return feet + vec2(outward(sight) * 40, 0);
    }
    // It does not follow a foe out over the water.
    let foe = under(sight.foe);
    let foe = if sight.is_safe(foe) {
        foe
    } else {
        sight.ledges(foe.x).min_by_key(|it| it.distance(foe)).unwrap_or(feet)
    };
    // Now and then it hangs back.
    let distance = if sight.mood == 9 || sight.me.load.is_some() { 60 } else { 12 };
    foe - vec2(if foe.x > feet.x { distance } else { -distance }, 0)
}

pub fn strike(sight: &mut Sight, controls: &mut Controls) {
    let position = sight.body.position();
    let to_foe = sight.foe - position;
    let is_in_reach = |offset: Vec2| offset.is_within(REACH + MITT_RADIUS + fx(5), Vec2::ZERO);
    let (aim, button) = if carries_a_fighter(sight) {
        (vec2(outward(sight), 0), Some(GRAB))
    } else if sight.me.load.is_some() {
        // It aims above the foe by as much as the load will fall on the way.
        let seconds = to_foe.length() / THROW_SPEED;
        let aim = to_foe + vec2(0, 17) - GRAVITY * (seconds * seconds / 2);
        (aim, to_foe.is_within(fx(130), Vec2::ZERO).then_some(GRAB))
    } else if is_in_reach(to_foe) {
        (to_foe, Some(if sight.mood.is_multiple_of(4) { GRAB } else { SHOVE }))
    } else if let Some(to_prop) = wanted_prop(sight).map(|prop| prop - position) {
        (to_prop, is_in_reach(to_prop).then_some(GRAB))
    } else {
        return;
    };
    controls.aim = ActionValue::toward(aim.normalized());
    if let Some(button) = button.filter(|_| sight.reacts()) {
        controls.hold(button);
    }
}

/// Where a prop is that the bot has a mind to pick up.
fn wanted_prop(sight: &Sight) -> Option<Vec2> {
    let (game, position) = (sight.game, sight.body.position());
    if sight.me.load.is_some() || sight.mood > 5 {
        return None;
    }
    let is_free = |entity| game.fighters.iter().all(|fighter| fighter.load != Some(entity));
    let props =
        game.loose.iter().filter(|&(entity, loose)| loose.wet_ticks == 0 && is_free(entity));
    let nearest = props
        .map(|(entity, _)| game.physics[entity].position())
        .min_by_key(|it| it.distance(position));
    nearest.filter(|&prop| {
        prop.distance(position) < sight.foe.distance(position) && sight.is_safe(prop + vec2(0, 22))
    })
}

fn carries_a_fighter(sight: &Sight) -> bool {
    sight.me.load.is_some_and(|load| sight.game.seat_of(load).is_some())
}

/// Toward the nearer side of the arena: -1 or 1.
fn outward(sight: &Sight) -> i32 {
    if sight.feet.x < sight.map.bounds().center().x { -1 } else { 1 }
}
