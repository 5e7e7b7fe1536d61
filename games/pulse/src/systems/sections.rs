//! Each section is a checkpoint. One that is cleared with no hit earns points and a life, and in casual
//! play one that takes the last life is played again.

use dacapo_sim::sound::Wave;
use dacapo_sim::{Cue, Fx, Seconds, Step};

use crate::chart::content::Chart2;
use crate::ship::{NEVER, Ship};
use crate::state::{Checkpoint, Pulse2};

/// The wreck is seen for this long.
const REWIND_TICKS: u32 = 70;
/// The song goes back this far before the section.
const RUN_UP: Seconds = Seconds::whole(2);

const CLEAN: Cue = Cue::new(Wave::Sine, 84, Seconds::millis(350)).slide(12).volume(Fx::lit("0.35"));
const REWIND: Cue = Cue::new(Wave::Saw, 45, Seconds::millis(330)).slide(36).volume(Fx::lit("0.3"));

pub fn pass_checkpoints(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let chart = step.content;
    let begun = &chart.sections()[..chart.timeline.sections_begun(game.clock.beat)];
    let Some(section) = begun.last().filter(|section| section.at > game.checkpoint.at) else {
        return;
    };
    if is_clean(game, chart) {
        for ship in game.ships.values_mut().filter(|ship| ship.lives > 0) {
            ship.lives = chart.tuning.lives.min(ship.lives + 1);
        }
        game.clean_sections = game.clean_sections.saturating_add(1);
        game.clean_at = game.clock.now;
        step.cue(CLEAN);
    }
    let ships = game.ships.values().to_vec();
    game.checkpoint = Checkpoint { at: section.at, ships, bullets_fired: game.bullets_fired };
}

/// Whether the whole of this section has been played, and nobody has been hit in it.
pub fn is_clean(game: &Pulse2, chart: &Chart2) -> bool {
    let hits = |ships: &[Ship]| ships.iter().map(|ship| u64::from(ship.hits)).sum::<u64>();
    let is_whole = chart.sections().binary_search_by_key(&game.checkpoint.at, |it| it.at).is_ok();
    is_whole && hits(game.ships.values()) == hits(&game.checkpoint.ships)
}

pub fn rewind(game: &mut Pulse2, step: &mut Step<Pulse2>) {
    let chart = step.content;
    game.rewinding = game.rewinding.filter(|&ticks| ticks < REWIND_TICKS).map(|ticks| ticks + 1);
    if game.rewinding.is_some() {
        return;
    }
    game.rewinds = game.rewinds.saturating_add(1);
    game.counted_in_at = chart.backing.tempo.seconds_at(game.checkpoint.at);
    game.clock.jump(step.tick + 1, game.counted_in_at - RUN_UP, chart.backing.timing());
    game.clean_at = NEVER;
    game.threats.iter().for_each(|(entity, _)| step.despawn(entity));
    game.bullets.clear();
    game.sparks.retain(|_| false);
    game.bullets_fired = game.checkpoint.bullets_fired;
    // What was earned since the checkpoint is lost, and the hits still count.
    for (ship, then) in game.ships.values_mut().zip(&game.checkpoint.ships) {
        let Ship { grazes, revives, fallen, .. } = *then;
        let fresh = Ship::new(ship.player, &chart.tuning);
        *ship = Ship { grazes, revives, fallen, hits: ship.hits, score: ship.score, ..fresh };
    }
    game.take_places();
    step.cue(REWIND);
}
