//! How well each tempo fits each moment, by how alike the accents are a beat or a bar apart.

use std::collections::VecDeque;

use super::accents::{Accents, Mix, dot};
use crate::task::Progress;

/// Tempos are judged once in a step of this many hops,
pub const HOPS_PER_STEP: usize = 50;
/// by the accents within this many steps.
pub const REACH_STEPS: usize = 5;
/// Tempos are numbered from the slowest, this many to an octave, over two octaves.
pub const OCTAVE: usize = 96;
pub const TEMPOS: usize = 2 * OCTAVE;
const BPM_MIN: f32 = 54.0;
/// Accents are compared over up to this many hops.
const LAGS: usize = 330;
const STEPS_PER_SLICE: usize = 64;

/// The low, middle and high accents are each compared with their own kind, and have these weights.
const VOICES: [(Mix, f32); 3] = [
    ([0.4, 0.0, 0.0, 0.6, 0.2, 0.0, 0.0, 0.0, 0.0, 0.0], 1.0),
    ([0.0, 0.5, 0.0, 0.0, 0.1, 0.3, 0.3, 0.0, 0.0, 0.0], 1.0),
    ([0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.5, 0.0, 0.0], 0.7),
];
/// A kick drum counts for it, and a snare against it.
const KICK_OR_SNARE: Mix = [0.2, 0.0, -0.1, 0.5, 0.0, -0.1, -0.3, -0.3, 0.0, 0.0];

/// So many beats, and the weight of the likeness of accents that are so far apart.
type Lags = [(f32, f32); 2];
/// A beat is divided in two or in three, and a bar has two or three beats, or twice as many.
const DIVISIONS: [Lags; 2] = [[(0.5, 0.7), (0.25, 0.3)], [(1.0 / 3.0, 0.3), (2.0 / 3.0, 0.3)]];
const BARS: [Lags; 2] = [[(2.0, 1.0), (4.0, 0.7)], [(3.0, 0.9), (6.0, 0.6)]];
/// A metre fits less well by this much for the square of its octaves from a likely tempo.
const METRE_BPM: f32 = 125.0;
const METRE_FALL: f32 = 0.35;

/// People tap where beats and half beats are alike, and quarter beats are not.
const TAPPED: [(f32, f32); 4] = [(0.25, -0.85), (0.5, 0.5), (1.0, 1.15), (2.0, 0.2)];
/// They tap faster if one drum is struck again after half a beat.
const SAME_DRUM_COST: f32 = 0.3;
/// Where kick and snare take turns more clearly than this, people tap each of them.
const BACKBEAT_MIN: f32 = 0.55;
const BACKBEAT_WEIGHT: f32 = 1.6;
const TAPPED_BPM: f32 = 140.0;
const TAPPED_FALL: f32 = 0.42;

/// How well one tempo fits one step.
#[derive(Clone, Copy)]
pub struct Fit {
    /// How well the accents repeat at its beats, their parts and their bars.
    pub metre: f32,
    /// How likely a person is to tap it, rather than half or twice as fast.
    pub tapped: f32,
}

/// For each lag, a sum of products of the hops that are so far apart.
#[derive(Clone)]
struct Products {
    voices: [f32; LAGS],
    drums: [f32; LAGS],
}

pub fn bpm(tempo: i32) -> f32 {
    BPM_MIN * (tempo as f32 / OCTAVE as f32).exp2()
}

/// For each step, the fit of each tempo.
pub async fn fits(accents: &Accents, progress: &Progress) -> Vec<[Fit; TEMPOS]> {
    let voices = VOICES.map(|(mix, weight)| (blurred(&accents.mixed(&mix)), weight));
    let drums = blurred(&accents.mixed(&KICK_OR_SNARE));
    let products_at = |step: usize| Products {
        voices: std::array::from_fn(|lag| {
            voices.iter().map(|(voice, weight)| weight * product(voice, step, lag)).sum()
        }),
        drums: std::array::from_fn(|lag| product(&drums, step, lag)),
    };
    let silence = Products { voices: [0.0; LAGS], drums: [0.0; LAGS] };
    let mut near = VecDeque::from(vec![silence; REACH_STEPS + 1]);
    near.extend((0..REACH_STEPS).map(products_at));

    let bpms: [f32; TEMPOS] = std::array::from_fn(|tempo| bpm(tempo as i32));
    let steps = drums.len().div_ceil(HOPS_PER_STEP);
    let mut fits = Vec::with_capacity(steps);
    for step in 0..steps {
        near.pop_front();
        near.push_back(products_at(step + REACH_STEPS));
        let voices = likeness(near.iter().map(|products| &products.voices));
        let drums = likeness(near.iter().map(|products| &products.drums));
        fits.push(bpms.map(|bpm| fit(bpm, accents.hop_s as f32, &voices, &drums)));
        if fits.len().is_multiple_of(STEPS_PER_SLICE) {
            progress.pause("Following the tempo", step as u64, steps as u64).await;
        }
    }
    fits
}

fn blurred(curve: &[f32]) -> Vec<f32> {
    let at = |hop: usize| curve.get(hop).copied().unwrap_or(0.0);
    let blur = |hop: usize| (at(hop.wrapping_sub(1)) + 2.0 * at(hop) + at(hop + 1)) / 4.0;
    (0..curve.len()).map(blur).collect()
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

fn fit(bpm: f32, hop_s: f32, voices: &[f32], drums: &[f32]) -> Fit {
    let period = 60.0 / bpm / hop_s;
    // Where nothing falls on the quarter beats, it does not matter how unlike they are.
    let after =
        |beats: f32| between(voices, beats * period).max(if beats < 0.3 { 0.0 } else { -1.0 });
    let sum = |lags: &[(f32, f32)]| -> f32 {
        lags.iter().map(|&(beats, weight)| weight * after(beats)).sum()
    };
    let either = |[duple, triple]: [Lags; 2]| sum(&duple).max(sum(&triple));
    let far_from = |likely: f32| (bpm / likely).log2().powi(2);
    let repeats = after(1.0) + either(DIVISIONS) + either(BARS);
    let [same_drum, next, next_but_one] = [0.5, 1.0, 2.0].map(|it| between(drums, it * period));
    let backbeat = (next_but_one - next - BACKBEAT_MIN).max(0.0);
    let drumming = BACKBEAT_WEIGHT * backbeat - SAME_DRUM_COST * same_drum;
    Fit {
        metre: repeats.max(0.0) * (-METRE_FALL * far_from(METRE_BPM)).exp(),
        tapped: sum(&TAPPED) + drumming - TAPPED_FALL * far_from(TAPPED_BPM),
    }
}

/// The value between two entries, or 0 past the end.
fn between(values: &[f32], index: f32) -> f32 {
    match values.get(index as usize..) {
        Some([near, far, ..]) => near + (far - near) * (index - index as usize as f32),
        _ => 0.0,
    }
}
