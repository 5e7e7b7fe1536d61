//! Finds the first beat of each bar, as the best way to count through the odds of a downbeat.

use super::network::Odds;
use super::path;

/// The states of the count: each beat of a bar of four, and then of a bar of three.
const COUNTS: [(usize, usize); 7] = [(0, 4), (1, 4), (2, 4), (3, 4), (0, 3), (1, 3), (2, 3)];
/// What it costs to end a bar early or late, and to change the metre.
const ODD_BAR_COST: f32 = 10.0;
const NEW_METRE_COST: f32 = 14.0;
/// A beat of which nothing is known has these odds of being a downbeat, which are one to three.
const USUAL_ODDS: f32 = -1.1;
/// Each beat in three costs this, since four is more common.
const TRIPLE_COST: f32 = 0.05;

/// Whether each beat is a downbeat, in the count that fits best for what its odd bars cost.
pub fn find(beats: impl Iterator<Item = Odds>) -> Vec<bool> {
    let mut totals = [0.0; COUNTS.len()];
    let mut origins = Vec::new();
    for odds in beats {
        let best = COUNTS.map(|to| {
            path::best(COUNTS.into_iter().zip(totals).map(|(from, total)| total - cost(from, to)))
        });
        totals = std::array::from_fn(|state| {
            let (beat, metre) = COUNTS[state];
            let gain = if beat == 0 { odds.downbeat - USUAL_ODDS } else { 0.0 };
            best[state].1 - best[0].1 + gain - if metre == 3 { TRIPLE_COST } else { 0.0 }
        });
        origins.push(best.map(|(from, _)| from as u8));
    }
    let states = path::retrace(&origins, path::best(totals).0);
    states.into_iter().map(|state| COUNTS[state].0 == 0).collect()
}

fn cost((beat, metre): (usize, usize), (next, next_metre): (usize, usize)) -> f32 {
    let is_last = beat + 1 == metre;
    if metre != next_metre {
        if is_last && next == 0 { NEW_METRE_COST } else { f32::INFINITY }
    } else if next == (beat + 1) % metre {
        0.0
    } else if (next == 0 && beat > 0) || (is_last && next == beat) {
        ODD_BAR_COST
    } else {
        f32::INFINITY
    }
}
