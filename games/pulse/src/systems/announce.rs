//! Attacks appear before they can hurt, and what is spent goes.

use dacapo_sim::Step;

use crate::chart::attack::Plan;
use crate::ship::NEVER;
use crate::state::{Pulse2, Threat};

pub fn announce(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let chart = step.content;
    let tempo = &chart.backing.tempo;
    let horizon = tempo.beat_at(game.clock.now + chart.tuning.warning);
    let coming = chart.attacks(game.difficulty).iter().skip(game.next_attack as usize);
    for attack in coming.take_while(|attack| attack.at <= horizon) {
        let Ok(entity) = game.entities.spawn() else { break };
        let threat = Threat {
            attack: game.next_attack,
            begins: tempo.seconds_at(attack.at),
            leaves: attack.leaves(tempo),
            shots: 0,
            fired_at: NEVER,
            pushed: 0,
        };
        game.threats.insert(&game.entities, entity, threat);
        if matches!(attack.plan, Plan::Boss(_)) {
            game.boss = Some(game.next_attack);
        }
        game.next_attack += 1;
    }
    let spent = game.threats.iter().filter(|(_, threat)| game.clock.now >= threat.leaves);
    spent.for_each(|(entity, _)| step.despawn(entity));
}
