//! Finds the tempo at each moment.
//!
//! Music fits half and twice its tempo almost as well as the tempo itself. So the tempo is first
//! followed round a circle of one octave, on which those are all the same. Then each stretch
//! between two jumps takes one octave as a whole.

use std::collections::VecDeque;
use std::ops::Range;

use super::accents::{Accents, Mix, dot};
use super::path;
use crate::task::Progress;

/// The tempo is found once in this many hops.
const HOPS_PER_STEP: usize = 50;
/// The accents within this many steps bear on it.
const REACH_STEPS: usize = 5;
/// Accents are compared over up to this many hops.
const LAGS: usize = 330;
/// Tempos are this many to an octave, over two octaves from the slowest.
const CLASSES: usize = 96;
const TEMPOS: usize = 2 * CLASSES;
const BPM_MIN: f64 = 54.0;

const LOW: Mix = [0.4, 0.0, 0.0, 0.6, 0.2, 0.0, 0.0, 0.0, 0.0, 0.0];
const MIDDLE: Mix = [0.0, 0.5, 0.0, 0.0, 0.1, 0.3, 0.3, 0.0, 0.0, 0.0];
const HIGH: Mix = [0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.5, 0.0, 0.0];
/// A kick drum counts for it and a snare against it, so that a backbeat repeats after two beats.
const BACKBEAT: Mix = [0.2, 0.0, -0.1, 0.5, 0.0, -0.1, -0.3, -0.3, 0.0, 0.0];

const BPM_LIKELY: f32 = 125.0;
const PRIOR: f32 = 0.35;
const OCT_BPM: f32 = 148.0;
const OCT_PRIOR: f32 = 0.42;
const OCT_QUARTER: f32 = 0.85;
const OCT_HALF: f32 = 0.5;
const OCT_BEAT: f32 = 1.15;
const OCT_TWO: f32 = 0.2;
const OCT_BACK: f32 = 0.3;
const W_HIGH: f32 = 0.7;
const W_LOW: f32 = 1.0;
const W_HALF: f32 = 0.7;
const W_QUARTER: f32 = 0.3;
const W_TWO: f32 = 1.0;
const W_FOUR: f32 = 0.7;
const W_TRIPLE: f32 = 0.9;
const W_THIRD: f32 = 0.8;
const GLIDE_COST: f32 = 0.04;
const GLIDE_CLASSES: usize = 6;
const JUMP_COST: f32 = 3.0;
const KIN_COST: f32 = 2.0;
const STEADY_STEPS: usize = 12;
const STEADY_SHARE: f32 = 0.015;
const LINK: f32 = 4.0;
const STEPS_PER_SLICE: usize = 64;

/// The length of a beat at each moment, in hops.
pub struct Pace(Vec<f32>);

/// How well one tempo fits one step.
#[derive(Clone, Copy)]
struct Fit {
    /// How well the accents repeat at its beats, their parts and their bars.
    metre: f32,
    /// How likely a person is to tap it, beside its other octave.
    tapped: f32,
}

impl Pace {
    /// Whether the tempo holds for some seconds either side of a hop.
    pub fn is_steady(&self, hop: usize) -> bool {
        let step = hop / HOPS_PER_STEP;
        let near =
            &self.0[step.saturating_sub(STEADY_STEPS)..self.0.len().min(step + STEADY_STEPS)];
        near.iter().all(|period| (period / self.0[step] - 1.0).abs() < STEADY_SHARE)
    }

    /// The lengths that a beat may have at a hop. They differ only near a jump, whose place is
    /// not known exactly.
    pub fn periods(&self, hop: usize) -> [f32; 3] {
        let step = hop / HOPS_PER_STEP;
        let at = |step: usize| self.0[step.min(self.0.len() - 1)];
        let here = at(step);
        let if_far = |other: f32| if (other / here).ln().abs() > 0.1 { other } else { here };
        [here, if_far(at(step.saturating_sub(REACH_STEPS))), if_far(at(step + REACH_STEPS))]
    }
}

pub async fn find(accents: &Accents, progress: &Progress) -> Pace {
    let fits = fits(accents, progress).await;
    let classes = follow(&fits, progress).await;
    let period = |tempo: i32| (60.0 / bpm(tempo) / accents.hop_s) as f32;
    Pace(choose_octaves(&classes, &fits).into_iter().map(period).collect())
}

fn bpm(tempo: i32) -> f64 {
    BPM_MIN * (f64::from(tempo) / CLASSES as f64).exp2()
}

/// For each step, the fit of each tempo.
async fn fits(accents: &Accents, progress: &Progress) -> Vec<[Fit; TEMPOS]> {
    let curves = [LOW, MIDDLE, HIGH, BACKBEAT].map(|mix| blurred(&accents.mixed(&mix)));
    let steps = curves[0].len().div_ceil(HOPS_PER_STEP);
    let weights = [W_LOW, 1.0, W_HIGH];
    let products_at = |step: usize| -> [[f32; LAGS]; 2] {
        let band = |band: usize, lag| weights[band] * product(&curves[band], step, lag);
        [
            std::array::from_fn(|lag| band(0, lag) + band(1, lag) + band(2, lag)),
            std::array::from_fn(|lag| product(&curves[3], step, lag)),
        ]
    };
    let mut near = VecDeque::from(vec![[[0.0; LAGS]; 2]; REACH_STEPS + 1]);
    near.extend((0..REACH_STEPS).map(products_at));
    let mut fits = Vec::with_capacity(steps);
    for step in 0..steps {
        near.pop_front();
        near.push_back(products_at(step + REACH_STEPS));
        let [all, backbeat] = [0, 1].map(|which| likeness(near.iter().map(|it| &it[which])));
        fits.push(std::array::from_fn(|tempo| {
            fit(bpm(tempo as i32) as f32, accents.hop_s as f32, &all, &backbeat)
        }));
        if fits.len().is_multiple_of(STEPS_PER_SLICE) {
            progress.pause("Following the tempo", step as u64, steps as u64).await;
        }
    }
    fits
}

fn blurred(curve: &[f32]) -> Vec<f32> {
    let at = |hop: usize| curve.get(hop).copied().unwrap_or(0.0);
    (0..curve.len())
        .map(|hop| (at(hop.wrapping_sub(1)) + 2.0 * at(hop) + at(hop + 1)) / 4.0)
        .collect()
}

/// The sum of the products of hops that are `lag` apart, and centred in a step.
fn product(curve: &[f32], step: usize, lag: usize) -> f32 {
    let start = (step * HOPS_PER_STEP).saturating_sub(lag / 2);
    let end = ((step + 1) * HOPS_PER_STEP).saturating_sub(lag / 2).min(curve.len());
    dot(curve.get(start..end).unwrap_or_default(), curve.get(start + lag..).unwrap_or_default())
}

/// The autocorrelation round the middle one of some steps, from -1 to 1. It fades in a silence.
fn likeness<'a>(steps: impl Iterator<Item = &'a [f32; LAGS]>) -> [f32; LAGS] {
    let mut sums = [0.0; LAGS];
    for (index, products) in steps.enumerate() {
        let weight = 1.0 - (index.abs_diff(REACH_STEPS) as f32 / (REACH_STEPS + 1) as f32).powi(2);
        sums.iter_mut().zip(products).for_each(|(sum, product)| *sum += weight * product);
    }
    let whole = sums.iter().copied().fold(0.0, f32::max) + HOPS_PER_STEP as f32 / 2.0;
    sums.map(|sum| sum / whole)
}

fn fit(bpm: f32, hop_s: f32, all: &[f32], backbeat: &[f32]) -> Fit {
    let period = 60.0 / bpm / hop_s;
    let after = |beats: f32| between(all, beats * period);
    let halves = W_HALF * after(0.5) + W_QUARTER * after(0.25).max(0.0);
    let thirds = W_THIRD * (after(1.0 / 3.0) + after(2.0 / 3.0)) / 2.0;
    let duple = W_TWO * after(2.0) + W_FOUR * after(4.0);
    let triple = W_TRIPLE * (W_TWO * after(3.0) + W_FOUR * after(6.0));
    let repeats = after(1.0) + halves.max(thirds) + duple.max(triple);
    let metre = repeats.max(0.0) * (-PRIOR * (bpm / BPM_LIKELY).log2().powi(2)).exp();
    let tapped = OCT_BEAT * after(1.0) + OCT_HALF * after(0.5) + OCT_TWO * after(2.0)
        - OCT_QUARTER * after(0.25).max(0.0)
        - OCT_BACK * between(backbeat, period / 2.0)
        - OCT_PRIOR * (bpm / OCT_BPM).log2().powi(2);
    Fit { metre, tapped }
}

/// The value between two entries, or 0 past the end.
fn between(values: &[f32], index: f32) -> f32 {
    match values.get(index as usize..) {
        Some([near, far, ..]) => near + (far - near) * index.fract(),
        _ => 0.0,
    }
}

/// The shortest way round the circle from one class to another.
fn turn(from: usize, to: usize) -> i32 {
    ((to + CLASSES + CLASSES / 2 - from) % CLASSES) as i32 - CLASSES as i32 / 2
}

/// What it costs to move so many classes in one step.
fn cost(classes: usize) -> f32 {
    let is_kin = (classes as f32 - CLASSES as f32 * (4.0_f32 / 3.0).log2()).abs() < 2.5;
    if classes <= GLIDE_CLASSES {
        GLIDE_COST * (classes + classes * classes) as f32
    } else if is_kin {
        JUMP_COST + KIN_COST
    } else {
        JUMP_COST
    }
}

/// The class of each step, on the path that fits best for what its changes cost (Viterbi).
async fn follow(fits: &[[Fit; TEMPOS]], progress: &Progress) -> Vec<usize> {
    let costs: [[f32; CLASSES]; CLASSES] = std::array::from_fn(|to| {
        std::array::from_fn(|from| cost(turn(from, to).unsigned_abs() as usize))
    });
    let mut scores = [0.0; CLASSES];
    let mut origins = Vec::with_capacity(fits.len());
    for fit in fits {
        let best = costs
            .each_ref()
            .map(|costs| path::best(scores.iter().zip(costs).map(|(score, cost)| score - cost)));
        let top = best[0].1;
        scores = std::array::from_fn(|class| {
            best[class].1 - top + fit[class].metre.max(fit[class + CLASSES].metre)
        });
        origins.push(best.map(|(from, _)| from as u8));
        if origins.len().is_multiple_of(4 * STEPS_PER_SLICE) {
            progress.pause("Choosing the tempo", origins.len() as u64, fits.len() as u64).await;
        }
    }
    path::retrace(&origins, path::best(scores).0)
}

/// Steps between two jumps, and the tempo of each, which may still be whole octaves out.
struct Stretch {
    steps: Range<usize>,
    tempos: Vec<i32>,
}

/// The tempo of each step.
fn choose_octaves(classes: &[usize], fits: &[[Fit; TEMPOS]]) -> Vec<i32> {
    let mut stretches: Vec<Stretch> = Vec::new();
    let glides = |&a: &usize, &b: &usize| turn(a, b).unsigned_abs() as usize <= GLIDE_CLASSES;
    for run in classes.chunk_by(glides) {
        let start = stretches.last().map_or(0, |last| last.steps.end);
        let mut tempos = vec![run[0] as i32];
        for pair in run.windows(2) {
            tempos.push(tempos[tempos.len() - 1] + turn(pair[0], pair[1]));
        }
        stretches.push(Stretch { steps: start..start + run.len(), tempos });
    }
    let shifts = [-1, 0, 1, 2].map(|octaves| octaves * CLASSES as i32);
    let merits: Vec<[f32; 4]> = stretches
        .iter()
        .map(|stretch| {
            shifts.map(|shift| {
                let merit = |(tempo, fits): (&i32, &[Fit; TEMPOS])| {
                    let inside = (tempo + shift).clamp(0, TEMPOS as i32 - 1);
                    fits[inside as usize].tapped - 0.05 * (tempo + shift - inside).abs() as f32
                };
                stretch.tempos.iter().zip(&fits[stretch.steps.clone()]).map(merit).sum()
            })
        })
        .collect();
    let middle = |stretch: &Stretch| {
        let mut tempos = stretch.tempos.clone();
        *tempos.select_nth_unstable(stretch.tempos.len() / 2).1
    };
    let middles: Vec<i32> = stretches.iter().map(middle).collect();
    // Stretches at the same tempo vote together.
    let pooled = |index: usize, shift: i32| -> f32 {
        let tempo = middles[index] + shift;
        let near = index.saturating_sub(8)..stretches.len().min(index + 9);
        let (mut sum, mut steps) = (0.0, 0);
        for other in near {
            let same = shifts.iter().position(|shift| (middles[other] + shift - tempo).abs() <= 8);
            if let Some(same) = same {
                sum += merits[other][same];
                steps += stretches[other].steps.len();
            }
        }
        sum / steps as f32 * stretches[index].steps.len() as f32
    };
    let mut scores = [0.0; 4];
    let mut origins = Vec::new();
    let mut before = 0;
    for (index, stretch) in stretches.iter().enumerate() {
        let best = shifts.map(|shift| {
            let leap = |earlier: i32| {
                (stretch.tempos[0] + shift - before - earlier) as f32 / CLASSES as f32
            };
            let link = if index == 0 { 0.0 } else { LINK };
            path::best(
                scores
                    .iter()
                    .zip(shifts)
                    .map(|(score, earlier)| score - link * leap(earlier).powi(2)),
            )
        });
        scores = std::array::from_fn(|it| best[it].1 + pooled(index, shifts[it]));
        origins.push(best.map(|(from, _)| from as u8));
        before = stretch.tempos[stretch.tempos.len() - 1];
    }
    let chosen = path::retrace(&origins, path::best(scores).0);
    let in_range = |mut tempo: i32| {
        while tempo < -4 {
            tempo += CLASSES as i32;
        }
        while tempo > TEMPOS as i32 + 4 {
            tempo -= CLASSES as i32;
        }
        tempo
    };
    stretches
        .iter()
        .zip(chosen)
        .flat_map(|(stretch, it)| {
            stretch.tempos.iter().map(move |tempo| in_range(tempo + shifts[it]))
        })
        .collect()
}
