//! Attacks appear before they can hurt, and what is spent goes.

use dacapo_sim::{Beat, Step};

use crate::chart::attack::Plan;
use crate::ship::NEVER;
use crate::state::{Pulse2, Threat};

pub fn announce(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let chart = step.content;
    let tempo = &chart.backing.tempo;
    let horizon = tempo.beat_at(game.clock.now + chart.tuning.warning);
    let coming = chart.attacks(game.difficulty).iter().skip(game.next_attack as usize);
    for attack in coming.take_while(|attack| attack.at <= horizon) {
        // Of what began before a checkpoint, only that which stays is taken up there.
        let missed = game.checkpoint.at - attack.at;
        if missed <= Beat::ZERO || missed < attack.life() {
            let Ok(entity) = game.entities.spawn() else { break };
            let threat = Threat {
                attack: game.next_attack,
                begins: tempo.seconds_at(attack.at),
                leaves: attack.leaves(tempo),
                shots: attack.plan.gun().map_or(0, |gun| gun.rhythm.count_before(missed)),
                fired_at: NEVER,
                pushed: 0,
            };
            game.threats.insert(&game.entities, entity, threat);
        }
        if matches!(attack.plan, Plan::Boss(_)) {
            game.boss = Some(game.next_attack);
        }
        game.next_attack += 1;
    }
    let spent = game.threats.iter().filter(|(_, threat)| game.clock.now >= threat.leaves);
    spent.for_each(|(entity, _)| step.despawn(entity));
}
