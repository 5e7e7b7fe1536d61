//! Finds the one steady beat that fits a recording best.

use super::flux::Flux;

const BPM_MIN: f64 = 60.0;
const BPM_MAX: f64 = 200.0;
/// Of two tempos that fit as well, people tap the one nearer to this.
const BPM_LIKELY: f64 = 125.0;
/// The fine search goes this far either side of the rough tempo, as a part of it.
const FINE_SPAN: f64 = 0.015;
/// A beat is folded into this many phases.
const PHASES: usize = 48;

/// The length of a beat, and when one falls. With nothing to go by, it is 120 beats a minute.
pub fn find(flux: &Flux) -> (f64, f64) {
    let pulse = pulse(flux);
    let hops = |bpm: f64| 60.0 / bpm / flux.hop_s;
    let likeness = autocorrelation(&pulse, (12.0 * hops(BPM_MIN)) as usize + 2);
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
    let periods = (-steps..=steps)
        .map(|step| hops(rough) * (1.0 + FINE_SPAN * f64::from(step) / f64::from(steps)));
    let sharpness = |&period: &f64| fold(&pulse, period).iter().map(|sum| sum * sum).sum();
    let period = best(periods, sharpness).unwrap_or(hops(rough));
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

fn autocorrelation(pulse: &[f64], lags: usize) -> Vec<f64> {
    let at_lag = |lag: usize| pulse.iter().zip(&pulse[lag..]).map(|(a, b)| a * b).sum();
    (0..lags.min(pulse.len())).map(at_lag).collect()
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
    let (mut sums, per_hop) = ([0.0; PHASES], PHASES as f64 / period);
    for (hop, value) in pulse.iter().enumerate() {
        sums[(hop as f64 * per_hop) as usize % PHASES] += value;
    }
    sums
}

fn best<T>(candidates: impl Iterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = candidates.map(|candidate| (score(&candidate), candidate));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}
