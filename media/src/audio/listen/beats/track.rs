//! Lays beats on the accents, at about the pace that has been found.
//!
//! This is dynamic programming: the best run of beats that ends at a hop is that hop's accent,
//! and the best run that ends about a beat earlier, less a cost for being out of time.

use super::accents::{Accents, Mix};
use super::pace::Pace;
use super::path;
use crate::task::Progress;

/// What marks a beat, rather than the time between two.
const ON_BEAT: Mix = [0.0, 0.0, 0.25, 0.22, 0.24, 0.0, 0.12, 0.0, 0.06, 0.2];
/// What a beat costs for each whole beat that it is out of time, and for the square of that.
const SLIP_COST: f32 = 20.0;
const SLIP_SQUARE_COST: f32 = 60.0;
/// It may be this many hops out for nothing.
const FREE_HOPS: f32 = 0.5;
const OTHER_COST: f32 = 0.3;
const STEADY_FACTOR: f32 = 2.0;
const SQUASH: f32 = 6.0;
const HOPS_PER_SLICE: usize = 8192;

/// The hop of each beat.
pub async fn find(accents: &Accents, pace: &Pace, progress: &Progress) -> Vec<usize> {
    let strengths = accents.mixed(&ON_BEAT);
    let count = strengths.len();
    let mut scores: Vec<f64> = Vec::with_capacity(count);
    let mut gaps = Vec::with_capacity(count);
    for (hop, &strength) in strengths.iter().enumerate() {
        let periods = pace.periods(hop);
        let firmness = if pace.is_steady(hop) { STEADY_FACTOR } else { 1.0 };
        let shortest = (0.7 * periods.into_iter().fold(f32::MAX, f32::min)) as usize;
        let longest = (1.35 * periods.into_iter().fold(0.0, f32::max)) as usize;
        let latest = scores.last().copied().unwrap_or(0.0);
        let score_after = |gap: usize| {
            let earlier = hop.checked_sub(gap).map_or(0.0, |earlier| scores[earlier]);
            (earlier - latest) as f32 - firmness * cost(gap as f32, periods)
        };
        let (index, score) = path::best((shortest..=longest).map(score_after));
        let gain = SQUASH * (strength / SQUASH).tanh();
        scores.push(latest + f64::from(score + gain));
        gaps.push((shortest + index) as u16);
        if scores.len().is_multiple_of(HOPS_PER_SLICE) {
            progress.pause("Following the beat", hop as u64, count as u64).await;
        }
    }
    let tail = count.saturating_sub(pace.periods(count)[0].ceil() as usize);
    let last = (tail..count).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    let before = |&hop: &usize| hop.checked_sub(gaps[hop].into());
    let mut hops: Vec<usize> = std::iter::successors(last, before).collect();
    hops.reverse();
    hops
}

/// The cost of a gap between two beats.
fn cost(gap: f32, [here, earlier, later]: [f32; 3]) -> f32 {
    let against = |period: f32| {
        let slip = ((gap - period).abs() - FREE_HOPS).max(0.0) / period;
        slip * (SLIP_COST + SLIP_SQUARE_COST * slip)
    };
    if earlier == later {
        return against(here);
    }
    against(here).min(against(earlier).min(against(later)) + OTHER_COST)
}
