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
/// Where the tempo is steady, it costs this many times as much.
const STEADY_FACTOR: f32 = 3.0;
/// Near a jump, a beat at the tempo of the other side costs this.
const OTHER_COST: f32 = 0.3;
/// No one accent counts for more than this.
const STRENGTH_MAX: f32 = 6.0;
/// The accent half a beat away counts this much, so that a passage of loud off-beats gains little
/// by moving the beat on to them.
const HALF_WEIGHT: f32 = 0.65;
/// A swung note comes a third of a beat before a beat, and not a third after.
const SWING_WEIGHT: f32 = 0.6;
/// A gap between two beats lies between these parts of the period.
const GAP_MIN: f32 = 0.7;
const GAP_MAX: f32 = 1.35;
const HOPS_PER_SLICE: usize = 8192;

/// The hop of each beat.
pub async fn find(accents: &Accents, pace: &Pace, progress: &Progress) -> Vec<usize> {
    let limited = |strength: f32| STRENGTH_MAX * (strength / STRENGTH_MAX).tanh();
    let strengths: Vec<f32> = accents.mixed(&ON_BEAT).into_iter().map(limited).collect();
    let count = strengths.len();
    let mut scores: Vec<f64> = Vec::with_capacity(count);
    let mut gaps = Vec::with_capacity(count);
    for hop in 0..count {
        let periods = pace.periods(hop);
        let firmness = if pace.is_steady(hop) { STEADY_FACTOR } else { 1.0 };
        let shortest = (GAP_MIN * periods.into_iter().fold(f32::MAX, f32::min)) as usize;
        let longest = (GAP_MAX * periods.into_iter().fold(0.0, f32::max)) as usize;
        let latest = scores.last().copied().unwrap_or(0.0);
        let score_after = |gap: usize| {
            let earlier = hop.checked_sub(gap).map_or(0.0, |earlier| scores[earlier]);
            (earlier - latest) as f32 - firmness * cost(gap as f32, periods)
        };
        let (index, score) = path::best((shortest..=longest).map(score_after));
        scores.push(latest + f64::from(score + gain(&strengths, hop, periods[0])));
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

/// What is gained by a beat at a hop.
fn gain(strengths: &[f32], hop: usize, period: f32) -> f32 {
    let after = |beats: f32| {
        let other = hop.wrapping_add_signed((beats * period).round() as isize);
        strengths.get(other).copied().unwrap_or(0.0)
    };
    let halves = (after(-0.5) + after(0.5)) / 2.0;
    let swing = after(1.0 / 3.0).max(0.0) - after(-1.0 / 3.0).max(0.0);
    strengths[hop] + HALF_WEIGHT * halves - SWING_WEIGHT * swing.max(0.0)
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
