//! Attacks appear before they can hurt, turrets orbit, and what is spent goes.

use dacapo_sim::{Angle, Step};

use crate::rules1::attack::Plan;
use crate::rules1::state::{Pulse, Threat};
use crate::ship::NEVER;

pub fn announce(game: &mut Pulse, step: &mut Step<Pulse>) {
    let chart = step.content;
    let horizon = chart.tempo.beat_at(game.clock.now + chart.tuning.warning);
    while let Some(attack) = chart.attacks(game.difficulty).get(game.next_attack as usize)
        && attack.at <= horizon
        && let Ok(entity) = game.entities.spawn()
    {
        let threat = Threat {
            attack: game.next_attack,
            begins: chart.tempo.seconds_at(attack.at),
            leaves: attack.leaves(&chart.tempo),
            angle: Angle::ZERO,
            shots: 0,
            fired_at: NEVER,
            pushed: 0,
        };
        game.threats.insert(&game.entities, entity, threat);
        game.next_attack += 1;
    }

    for (entity, threat) in game.threats.iter_mut() {
        if let Some(attack) = threat.plan(chart, game.difficulty)
            && let Plan::Turret(turret) = &attack.plan
        {
            threat.angle = turret.angle_at(game.clock.beat - attack.at);
        }
        if game.clock.now >= threat.leaves {
            step.despawn(entity);
        }
    }
}
