//! Lays the run of beats that fits the network's odds best, for what its changes of tempo cost.
//!
//! This is dynamic programming. A run is known by the hop of its last beat and by its gap, which is
//! the time since the beat before. The best such run is the best one that ends a gap earlier, less
//! the cost of any change in the gap, plus what the odds say for a beat at the hop.

use std::collections::VecDeque;

use super::cues::HOPS_PER_FRAME;
use super::network::Odds;
use super::path;
use crate::task::Progress;

/// Gaps are numbered from the shortest, which has this many hops. They span 214 to 55 BPM.
const GAP_MIN_HOPS: usize = 28;
const GAPS: usize = 82;
/// A change of tempo costs this much for the logarithm of its ratio, but never more than a jump.
const GLIDE_COST: f32 = 100.0;
const JUMP_COST: f32 = 25.0;
/// A beat gains by as much as its odds are better than these,
const USUAL_ODDS: f32 = -1.5;
/// and loses no more than this, since a beat may be silent.
const LOSS_MAX: f32 = 3.0;
/// The gain counts by the square root of the gap over this one. Otherwise twice the tempo, with twice
/// as many beats, would win too often.
const USUAL_GAP_HOPS: f32 = 50.0;
/// Where the odds were better half a gap before a beat, it gains this share of the difference. So a
/// passage that sounds like its own off-beats is less likely to pull the run across to them.
const OFF_BEAT_SHARE: f32 = 0.7;
const HOPS_PER_SLICE: usize = 4096;

/// For each gap, the score of the best run.
type Scores = [f32; GAPS];

/// The hop of each beat.
pub async fn find(odds: &[Odds], progress: &Progress) -> Vec<usize> {
    let count = odds.len() * HOPS_PER_FRAME;
    let gains: Vec<_> = (0..count).map(|hop| gain_at(hop, odds)).collect();
    let lengths: [f32; GAPS] = std::array::from_fn(|gap| hops_in(gap) as f32);
    let weights = lengths.map(|hops| (hops / USUAL_GAP_HOPS).sqrt());
    let glides = lengths.map(|hops| GLIDE_COST * (1.0 + hops.recip()).ln());

    // For each of the last hops, from the latest back, the best run that a gap could follow there.
    let mut recent = VecDeque::from(vec![[0.0; GAPS]; hops_in(GAPS)]);
    let mut origins: Vec<[u8; GAPS]> = Vec::with_capacity(count);
    for hop in 0..count {
        let gain = |gap: usize| {
            let off_beat = gains[hop.saturating_sub(hops_in(gap) / 2)];
            gains[hop] + OFF_BEAT_SHARE * (off_beat - gains[hop]).max(0.0)
        };
        let score = |gap: usize| recent[hops_in(gap) - 1][gap] + weights[gap] * gain(gap);
        let scores = std::array::from_fn(score);
        let best = best_to_follow(&scores, &glides);
        recent.pop_back();
        recent.push_front(best.map(|(_, score)| score));
        origins.push(best.map(|(gap, _)| gap as u8));
        if origins.len().is_multiple_of(HOPS_PER_SLICE) {
            progress.pause("Following the beat", hop as u64, count as u64).await;
        }
    }
    retrace(&origins, &recent)
}

fn hops_in(gap: usize) -> usize {
    GAP_MIN_HOPS + gap
}

fn gain_at(hop: usize, odds: &[Odds]) -> f32 {
    let at = |hop: usize| odds[(hop / HOPS_PER_FRAME).min(odds.len() - 1)].beat;
    let blurred = (at(hop.saturating_sub(1)) + 2.0 * at(hop) + at(hop + 1)) / 4.0;
    (blurred - USUAL_ODDS).max(-LOSS_MAX)
}

/// For each next gap, the last gap of the run that it had best follow, and the score of doing so.
/// `glides` has the cost of the change between each gap and the one above.
fn best_to_follow(scores: &Scores, glides: &[f32; GAPS]) -> [(usize, f32); GAPS] {
    let better = |own: (usize, f32), (gap, score): (usize, f32), cost: f32| {
        if score - cost > own.1 { (gap, score - cost) } else { own }
    };
    let best_of_all = path::best(*scores);
    let mut best = std::array::from_fn(|gap| better((gap, scores[gap]), best_of_all, JUMP_COST));
    for gap in 1..GAPS {
        best[gap] = better(best[gap], best[gap - 1], glides[gap - 1]);
    }
    for gap in (0..GAPS - 1).rev() {
        best[gap] = better(best[gap], best[gap + 1], glides[gap]);
    }
    best
}

/// The beats of the best run whose next beat would fall after the end.
fn retrace(origins: &[[u8; GAPS]], recent: &VecDeque<Scores>) -> Vec<usize> {
    let endings = (0..GAPS).flat_map(|gap| (0..hops_in(gap)).map(move |ago| (ago, gap)));
    let score = |&(ago, gap): &(usize, usize)| recent[ago][gap];
    let best = endings.max_by(|a, b| score(a).total_cmp(&score(b)));
    let last = best.and_then(|(ago, next)| Some((origins.len().checked_sub(ago + 1)?, next)));
    let before = |&(hop, next): &(usize, usize)| {
        let gap = usize::from(origins[hop][next]);
        Some((hop.checked_sub(hops_in(gap))?, gap))
    };
    let mut hops: Vec<_> = std::iter::successors(last, before).map(|(hop, _)| hop).collect();
    hops.reverse();
    hops
}

#[test]
fn a_short_passage_that_sounds_like_its_off_beats_keeps_the_beat() {
    const BEAT_FRAMES: usize = 24;
    let misleading = 40 * BEAT_FRAMES..56 * BEAT_FRAMES;
    let odds_at = |frame: usize| {
        let heard_at = if misleading.contains(&frame) { BEAT_FRAMES / 2 } else { 0 };
        Odds { beat: if frame % BEAT_FRAMES == heard_at { 4.0 } else { -6.0 }, downbeat: 0.0 }
    };
    let odds: Vec<_> = (0..96 * BEAT_FRAMES).map(odds_at).collect();
    let hops = crate::task::finish(async |progress| find(&odds, progress).await);
    let frames: Vec<_> = hops.iter().map(|hop| hop / HOPS_PER_FRAME).collect();
    assert_eq!(frames, (0..96).map(|beat| beat * BEAT_FRAMES).collect::<Vec<_>>());
}
