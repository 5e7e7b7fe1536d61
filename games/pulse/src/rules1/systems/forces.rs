//! Shock waves push, and wells pull.

use dacapo_sim::{Fx, Step};

use crate::rules1::attack::Plan;
use crate::rules1::state::Pulse;
use crate::ship::News;

pub fn forces(game: &mut Pulse, step: &mut Step<Pulse>) {
    let chart = step.content;
    for threat in game.threats.values_mut() {
        let age = game.clock.since(threat.begins);
        let Some(attack) = threat.plan(chart, game.difficulty).filter(|_| age >= Fx::ZERO) else {
            continue;
        };
        for (entity, ship, body) in game.ships.join(&game.bodies).filter(|it| it.1.lives > 0) {
            match attack.plan {
                Plan::Shock(shock) if threat.pushed & 1 << ship.player == 0 => {
                    let Some(push) = shock.push_at(age, body.position, ship.heading) else {
                        continue;
                    };
                    threat.pushed |= 1 << ship.player;
                    step.push(entity, push);
                    game.news.send(News::Push(body.position));
                }
                Plan::Well(well) if game.clock.beat < attack.at + well.life => {
                    step.pull(entity, well.center, well.pull * game.clock.step());
                }
                _ => {}
            }
        }
    }
}
