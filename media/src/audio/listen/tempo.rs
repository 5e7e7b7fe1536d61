//! Finds the one steady beat that fits a recording best.

use super::flux::Flux;
use crate::task::Progress;

const BPM_MIN: f64 = 60.0;
const BPM_MAX: f64 = 200.0;
/// Of two tempos that fit as well, people tap the one nearer to this.
const BPM_LIKELY: f64 = 125.0;
/// The fine search goes this far either side of the rough tempo, as a part of it.
const FINE_SPAN: f64 = 0.015;
/// A beat is folded into this many phases.
const PHASES: usize = 48;
/// A slice of work passes over about this many hops.
const HOPS_PER_SLICE: usize = 1 << 20;

/// The length of a beat, and when one falls. With nothing to go by, it is 120 beats a minute.
pub async fn find(flux: &Flux, progress: &Progress) -> (f64, f64) {
    let pulse = pulse(flux);
    let hops = |bpm: f64| 60.0 / bpm / flux.hop_s;
    let lags = pulse.len().min((12.0 * hops(BPM_MIN)) as usize + 2);
    let likeness = passes(lags, &pulse, progress, |lag| autocorrelation(&pulse, lag)).await;
    // Most music divides a true beat in two, and repeats after bars of two or three such beats.
    let fit = |&bpm: &f64| {
        let in_bars_of = |bar: f64| {
            let lags = [0.5, 1.0, bar, 2.0 * bar, 4.0 * bar];
            lags.iter().map(|beats| at(&likeness, beats * hops(bpm))).sum::<f64>()
        };
        in_bars_of(2.0).max(in_bars_of(3.0)) * (-(bpm / BPM_LIKELY).log2().powi(2) / 2.0).exp()
    };
    let tempos = (0..).map(|step| BPM_MIN * 1.002_f64.powi(step)).take_while(|&bpm| bpm < BPM_MAX);
    let Some(rough) = best(tempos, fit).filter(|bpm| fit(bpm) > 0.0) else { return (0.5, 0.0) };

    // Steps are fine enough that the last beat moves by one phase from each to the next.
    let beats = pulse.len() as f64 / hops(rough);
    let steps = (FINE_SPAN * beats * PHASES as f64).clamp(1.0, 1000.0) as i32;
    let period_at = |index: usize| {
        hops(rough) * (1.0 + FINE_SPAN * f64::from(index as i32 - steps) / f64::from(steps))
    };
    let sharpness_at = |index| fold(&pulse, period_at(index)).iter().map(|sum| sum * sum).sum();
    let sharpness = passes(2 * steps as usize + 1, &pulse, progress, sharpness_at).await;
    let period = best(0..sharpness.len(), |&index| sharpness[index]).map_or(hops(rough), period_at);
    let folded = fold(&pulse, period);
    let phase = best(0..PHASES, |&phase| folded[phase]).unwrap_or(0);
    (period * flux.hop_s, flux.time_s((phase as f64 + 0.5) / PHASES as f64 * period))
}

/// The bands together, less their mean. Bass marks the beat, and cymbals often fall between.
fn pulse(flux: &Flux) -> Vec<f64> {
    let [low, middle, high] = &flux.bands;
    let sum = |hop: usize| f64::from(low[hop].size + middle[hop].size + high[hop].size / 2.0);
    let mean = (0..low.len()).map(sum).sum::<f64>() / low.len().max(1) as f64;
    (0..low.len()).map(|hop| sum(hop) - mean).collect()
}

/// The results of `count` passes over the pulse, in slices.
async fn passes(
    count: usize,
    pulse: &[f64],
    progress: &Progress,
    pass: impl Fn(usize) -> f64,
) -> Vec<f64> {
    let per_slice = HOPS_PER_SLICE.div_ceil(pulse.len().max(1));
    let mut results = Vec::with_capacity(count);
    for index in 0..count {
        results.push(pass(index));
        if results.len().is_multiple_of(per_slice) {
            progress.pause("Finding the beat", index as u64, count as u64).await;
        }
    }
    results
}

fn autocorrelation(pulse: &[f64], lag: usize) -> f64 {
    pulse.iter().zip(&pulse[lag..]).map(|(a, b)| a * b).sum()
}

/// The value between two entries, or 0 past the end.
fn at(values: &[f64], index: f64) -> f64 {
    match values.get(index as usize..) {
        Some([near, far, ..]) => near + (far - near) * index.fract(),
        _ => 0.0,
    }
}

/// The sum of the pulse at each phase of a period.
fn fold(pulse: &[f64], period: f64) -> [f64; PHASES] {
    let mut sums = [0.0; PHASES];
    let per_hop = PHASES as f64 / period;
    for (hop, value) in pulse.iter().enumerate() {
        sums[(hop as f64 * per_hop) as usize % PHASES] += value;
    }
    sums
}

fn best<T>(candidates: impl Iterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = candidates.map(|candidate| (score(&candidate), candidate));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}
