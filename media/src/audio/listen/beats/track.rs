//! Lays beats on the accents, at about the pace that has been found.
//!
//! This is dynamic programming: the best run of beats that ends at a hop is that hop's accent,
//! and the best run that ends about a beat earlier, less a cost for being out of time.
//!
//! It is done twice. A loose draft keeps up with the players, but may slip on to the off-beats. Its
//! gaps give the tempo more closely than the pace does. The final run holds firmly to that tempo,
//! so the salience of a long passage, and not of a bar or two, says where in it the beats lie.

use super::accents::{Accents, Mix, dot};
use super::pace::Pace;
use super::path;
use super::slices::each;
use crate::task::Progress;

/// What marks a beat, rather than the time between two.
const ON_BEAT: Mix = [0.0, 0.0, 0.25, 0.22, 0.24, 0.0, 0.12, 0.0, 0.06, 0.2];
/// What a beat costs for each whole beat that it is out of time, and for the square of that.
const SLIP_COST: f32 = 20.0;
const SLIP_SQUARE_COST: f32 = 60.0;
/// It may be this many hops out for nothing.
const FREE_HOPS: f32 = 0.5;
/// Where the tempo is steady, it costs the draft this many times as much.
const STEADY_FACTOR: f32 = 3.0;
/// Near a jump, a beat at the tempo of the other side costs this.
const OTHER_COST: f32 = 0.3;
/// No one accent counts for more than this.
const STRENGTH_MAX: f32 = 6.0;
/// A swung note comes a third of a beat before a beat, and not a third after.
const SWING_WEIGHT: f32 = 0.6;
/// A gap between two beats lies between these parts of the period.
const GAP_MIN: f32 = 0.7;
const GAP_MAX: f32 = 1.35;
const HOPS_PER_SLICE: usize = 4096;

/// The weights of a hop's salience, and of the accents at it, in the draft and in the final run.
const DRAFT_WEIGHTS: [f32; 2] = [0.1, 1.0];
const FINAL_WEIGHTS: [f32; 2] = [0.4, 0.2];
/// In the final run, a beat that is out of time costs this many times as much,
const FINAL_FACTOR: f32 = 6.0;
/// or this many near a jump.
const JUMP_FACTOR: f32 = 2.5;
/// The draft's tempo is that of the gaps within so many beats, and within this part of their median.
const USUAL_BEATS: usize = 4;
const USUAL_SHARE: f32 = 0.05;
const DOING: &str = "Following the beat";

/// What is asked of a beat at some hop.
struct Due {
    /// The times since the last beat that it may have, as [`Pace::periods`] gives them.
    periods: [f32; 3],
    /// How many times the usual cost it pays for being out of time.
    firmness: f32,
    gain: f32,
}

/// The hop of each beat.
pub async fn find(
    accents: &Accents,
    saliences: &[f32],
    pace: &Pace,
    progress: &Progress,
) -> Vec<usize> {
    let limited = |strength: f32| STRENGTH_MAX * (strength / STRENGTH_MAX).tanh();
    let strengths: Vec<f32> = accents.mixed(&ON_BEAT).into_iter().map(limited).collect();
    let gain = |hop: usize, weights: [f32; 2]| {
        dot(&[saliences[hop], pulse(&strengths, hop, pace.period(hop))], &weights)
    };
    let loose = |hop: usize| Due {
        periods: pace.periods(hop),
        firmness: if pace.is_steady(hop) { STEADY_FACTOR } else { 1.0 },
        gain: gain(hop, DRAFT_WEIGHTS),
    };
    let draft = best_run(strengths.len(), loose, progress).await;
    if draft.len() < 2 {
        return draft;
    }
    let gaps = each(draft.len() - 1, DOING, progress, |beat| usual_gap(&draft, beat)).await;
    let drafted_period = |hop: usize| {
        let middle = hop.saturating_sub(pace.period(hop) as usize / 2);
        gaps[draft.partition_point(|&it| it <= middle).clamp(1, gaps.len()) - 1]
    };
    let firm = |hop: usize| {
        let (periods, firmness) = if pace.is_near_jump(hop) {
            (pace.periods(hop), JUMP_FACTOR)
        } else if pace.is_steady(hop) {
            (pace.periods(hop), FINAL_FACTOR)
        } else {
            ([drafted_period(hop); 3], FINAL_FACTOR)
        };
        Due { periods, firmness, gain: gain(hop, FINAL_WEIGHTS) }
    };
    best_run(strengths.len(), firm, progress).await
}

/// The mean gap between the beats round one, leaving out those in which the run slipped.
fn usual_gap(hops: &[usize], beat: usize) -> f32 {
    let near = &hops[beat.saturating_sub(USUAL_BEATS)..hops.len().min(beat + USUAL_BEATS + 2)];
    let mut gaps: Vec<f32> = near.windows(2).map(|pair| (pair[1] - pair[0]) as f32).collect();
    gaps.sort_by(f32::total_cmp);
    let median = gaps[gaps.len() / 2];
    gaps.retain(|gap| (gap - median).abs() <= USUAL_SHARE * median);
    gaps.iter().sum::<f32>() / gaps.len() as f32
}

/// The run of beats through `count` hops that gains the most for what it costs.
async fn best_run(count: usize, due: impl Fn(usize) -> Due, progress: &Progress) -> Vec<usize> {
    let mut scores: Vec<f64> = Vec::with_capacity(count);
    let mut gaps = Vec::with_capacity(count);
    for hop in 0..count {
        let Due { periods, firmness, gain } = due(hop);
        let shortest = (GAP_MIN * periods.into_iter().fold(f32::MAX, f32::min)) as usize;
        let longest = (GAP_MAX * periods.into_iter().fold(0.0, f32::max)) as usize;
        let latest = scores.last().copied().unwrap_or(0.0);
        let score_after = |gap: usize| {
            let earlier = hop.checked_sub(gap).map_or(0.0, |earlier| scores[earlier]);
            (earlier - latest) as f32 - firmness * cost(gap as f32, periods)
        };
        let (index, score) = path::best((shortest..=longest).map(score_after));
        scores.push(latest + f64::from(score + gain));
        gaps.push((shortest + index) as u16);
        if scores.len().is_multiple_of(HOPS_PER_SLICE) {
            progress.pause(DOING, hop as u64, count as u64).await;
        }
    }
    let tail = count.saturating_sub(due(count - 1).periods[0].ceil() as usize);
    let last = (tail..count).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
    let before = |&hop: &usize| hop.checked_sub(gaps[hop].into());
    let mut hops: Vec<usize> = std::iter::successors(last, before).collect();
    hops.reverse();
    hops
}

/// How well the accents fit a beat at a hop. Those half a beat away count as much as its own, so
/// that loud off-beats do not draw the beat on to them.
fn pulse(strengths: &[f32], hop: usize, period: f32) -> f32 {
    let after = |beats: f32| {
        let other = hop.wrapping_add_signed((beats * period).round() as isize);
        strengths.get(other).copied().unwrap_or(0.0)
    };
    let halves = (after(-0.5) + after(0.5)) / 2.0;
    let swing = after(1.0 / 3.0).max(0.0) - after(-1.0 / 3.0).max(0.0);
    strengths[hop] + halves - SWING_WEIGHT * swing.max(0.0)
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
