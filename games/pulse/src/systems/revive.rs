//! A fallen ship comes back with one life, if a partner stays beside it.

use dacapo_sim::{Fx, Seconds, Step};

use crate::state::{News, Pulse};

pub fn revive(game: &mut Pulse, step: &mut Step<Pulse>) {
    let tuning = &step.content.tuning;
    let passed = game.clock.step();
    for (entity, body) in game.bodies.iter() {
        let near =
            game.flying().find(|it| it.2.position.is_within(tuning.revive_radius, body.position));
        let helper = near.map(|(helper, ..)| helper);
        let Some(ship) = game.ships.get_mut(entity).filter(|ship| ship.lives == 0) else {
            continue;
        };
        // It wears off slowly, so that the helper can dodge.
        let gain = if helper.is_some() { passed } else { -passed / 3 };
        ship.revival = (ship.revival + gain / tuning.revive.0).max(Fx::ZERO);
        ship.fallen = ship.fallen + Seconds(passed);
        if let Some(helper) = helper.filter(|_| ship.revival >= Fx::ONE) {
            ship.lives = 1;
            ship.revival = Fx::ZERO;
            ship.hit_at = game.clock.now;
            game.ships[helper].revives = game.ships[helper].revives.saturating_add(1);
            game.news.send(News::Revive(body.position));
        }
    }
}
