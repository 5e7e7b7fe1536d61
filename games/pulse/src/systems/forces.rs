//! Shock waves push, and wells pull.

use dacapo_sim::Step;

use crate::chart::attack::Plan;
use crate::ship::News;
use crate::stage::Stage;
use crate::state::Pulse2;

pub fn forces(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let stage = Stage::of(game, step.content);
    let clock = &game.clock;
    for (entity, ship, body) in game.ships.join(&game.bodies).filter(|it| it.1.lives > 0) {
        for threat in game.threats.values_mut().filter(|it| it.begins <= clock.now) {
            let Some(attack) = stage.attack(threat.attack) else { continue };
            if let Plan::Well(well) = attack.plan
                && clock.beat < attack.at + well.life
            {
                step.pull(entity, well.center, well.pull * clock.step());
            } else if let Plan::Shock(shock) = attack.plan
                && threat.pushed & 1 << ship.player == 0
                && let Some(push) =
                    shock.push_at(clock.since(threat.begins), body.position, ship.heading)
            {
                threat.pushed |= 1 << ship.player;
                step.push(entity, push);
                game.news.send(News::Push(body.position));
            }
        }
    }
}
