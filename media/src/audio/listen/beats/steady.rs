//! Times each beat to a part of a hop, and takes the jitter out.
//!
//! The times are those that lie nearest to the attacks with the fewest changes of tempo. They are
//! found by least squares, over and over: each round trusts an attack less if it was far from its
//! beat, and stiffens the tempo wherever it hardly changed. So a steady song ends as one straight
//! line, a jump stays sharp, and beats with no attack are evenly spaced.

use super::accents::{Accents, Mix};
use crate::task::Progress;

/// The rises in amplitude are steepest just as a sound begins. The flux is earlier if it is loud.
const ATTACK: Mix = [0.0, 0.0, 0.0, 0.1, 0.15, 0.25, 0.25, 0.25, 0.0, 0.0];
/// A drum dies away within a spectrum's window, so its rise is steepest this much too soon.
const LEAD_S: f64 = 0.003;
/// An attack is sought within this many hops of a beat.
const REACH_HOPS: usize = 2;
/// An attack is trusted from the first strength, and wholly at the second.
const FAINT: f32 = 0.3;
const CLEAR: f32 = 2.0;
/// An attack that is this far from its beat is trusted half as much.
const SCATTER_S: f64 = 0.015;
/// How much a change of tempo costs, beside an attack that is missed.
const STIFFNESS_S: f64 = 0.02;
/// A change in the length of a beat costs ever less for its size above this,
const JUMP_S: f64 = 0.01;
/// and counts as none below this.
const STILL_S: f64 = 2e-7;
/// A run of this many beats is heard if it has this part of the mean trust.
const HEARD_BEATS: usize = 8;
const HEARD_SHARE: f64 = 0.5;
const TRUST_MIN: f64 = 1e-4;
const ROUNDS: usize = 40;
/// No beat is moved by more than this part of the time to the next, so they stay in order.
const SHIFT_MAX: f64 = 0.4;

/// When a sound began near a beat, and how far that is trusted, from 0 to 1.
struct Attack {
    at_s: f64,
    trust: f64,
}

pub async fn times_s(hops: &[usize], accents: &Accents, progress: &Progress) -> Vec<f64> {
    let strengths = accents.mixed(&ATTACK);
    let attacks: Vec<_> = hops.iter().map(|&hop| attack(hop, &strengths, accents.hop_s)).collect();
    let attacks = without_guesses(&attacks);
    let mut times_s: Vec<f64> = attacks.iter().map(|attack| attack.at_s).collect();
    if times_s.len() < 3 {
        return times_s;
    }
    for round in 0..ROUNDS {
        times_s = refit(attacks, &times_s);
        progress.pause("Steadying the beat", round as u64, ROUNDS as u64).await;
    }
    for (index, pair) in attacks.windows(2).enumerate() {
        let shift_s = SHIFT_MAX * (pair[1].at_s - pair[0].at_s);
        times_s[index] = times_s[index].min(pair[0].at_s + shift_s);
        times_s[index + 1] = times_s[index + 1].max(pair[1].at_s - shift_s);
    }
    times_s
}

/// Leaves out the beats of an opening or a tail in which no beat can be heard.
fn without_guesses(attacks: &[Attack]) -> &[Attack] {
    let mean = |run: &[Attack]| run.iter().map(|it| it.trust).sum::<f64>() / run.len() as f64;
    let least = HEARD_SHARE * mean(attacks);
    let is_heard = |run: &[Attack], edge: usize| run[edge].trust > least && mean(run) > least;
    let first = attacks.windows(HEARD_BEATS).position(|run| is_heard(run, 0));
    let last = attacks.windows(HEARD_BEATS).rposition(|run| is_heard(run, HEARD_BEATS - 1));
    match (first, last) {
        (Some(first), Some(last)) if first <= last => &attacks[first..last + HEARD_BEATS],
        _ => attacks,
    }
}

fn attack(hop: usize, strengths: &[f32], hop_s: f64) -> Attack {
    let at = |hop: usize| strengths.get(hop).copied().unwrap_or(0.0);
    let near = hop.saturating_sub(REACH_HOPS)..=hop + REACH_HOPS;
    let top = near.max_by(|&a, &b| at(a).total_cmp(&at(b))).filter(|&top| at(top) > FAINT);
    let Some(top) = top else { return Attack { at_s: hop as f64 * hop_s, trust: TRUST_MIN } };
    // The top of a parabola through three hops.
    let [before, peak, after] = [top.wrapping_sub(1), top, top + 1].map(at);
    let offset = (after - before) / (2.0 * (2.0 * peak - before - after)).max(f32::EPSILON);
    Attack {
        at_s: (top as f64 + f64::from(offset.clamp(-0.5, 0.5))) * hop_s + LEAD_S,
        trust: f64::from((peak - FAINT) / (CLEAR - FAINT)).clamp(TRUST_MIN, 1.0),
    }
}

/// One round of least squares, with weights from the times of the round before.
fn refit(attacks: &[Attack], times_s: &[f64]) -> Vec<f64> {
    // The unknowns are how far each beat is from its attack, which keeps the numbers small.
    let trust = |(attack, at_s): (&Attack, &f64)| {
        let trust = attack.trust / (1.0 + ((at_s - attack.at_s) / SCATTER_S).powi(2));
        [trust, 0.0, 0.0]
    };
    let mut rows: Vec<[f64; 3]> = attacks.iter().zip(times_s).map(trust).collect();
    let mut sums = vec![0.0; rows.len()];
    const BEND: [f64; 3] = [1.0, -2.0, 1.0];
    for (first, (times_s, attacks)) in times_s.windows(3).zip(attacks.windows(3)).enumerate() {
        let change_s = (times_s[0] - 2.0 * times_s[1] + times_s[2]).abs();
        let stiffness = STIFFNESS_S / ((change_s + STILL_S) * (1.0 + change_s / JUMP_S));
        let heard_s = attacks[0].at_s - 2.0 * attacks[1].at_s + attacks[2].at_s;
        for row in 0..3 {
            sums[first + row] -= stiffness * BEND[row] * heard_s;
            for column in row..3 {
                rows[first + row][column - row] += stiffness * BEND[row] * BEND[column];
            }
        }
    }
    solve(rows, sums).iter().zip(attacks).map(|(shift_s, attack)| attack.at_s + shift_s).collect()
}

/// Solves a symmetric system of five diagonals. Each row is given from the main diagonal on.
fn solve(mut rows: Vec<[f64; 3]>, mut sums: Vec<f64>) -> Vec<f64> {
    let count = rows.len();
    for index in 0..count {
        let row = rows[index];
        for below in 1..3.min(count - index) {
            let factor = row[below] / row[0];
            for column in below..3 {
                rows[index + below][column - below] -= factor * row[column];
            }
            sums[index + below] -= factor * sums[index];
        }
    }
    for (index, row) in rows.iter().enumerate().rev() {
        let known = |ahead: usize| sums.get(index + ahead).map_or(0.0, |value| value * row[ahead]);
        sums[index] = (sums[index] - known(1) - known(2)) / row[0];
    }
    sums
}
