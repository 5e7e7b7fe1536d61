//! Picks onsets out of the flux: peaks that stand clear of what is round them.

use dacapo_sim::Seconds;
use dacapo_sim::host::{Band, Onset};

use super::BANDS;
use super::flux::{Flux, Rise};
use crate::fixed;

/// A peak is the highest within this many hops either side,
const PEAK_HOPS: usize = 4;
/// and passes the mean within this many by a factor, and then by a margin.
const CONTEXT_HOPS: usize = 40;
const FACTOR: f32 = 2.0;
/// The low band has few keys, so its flux is rougher.
const MARGINS: [f32; 3] = [0.16, 0.04, 0.05];

pub fn find(flux: &Flux) -> Vec<Onset> {
    let bands = BANDS.into_iter().zip(&flux.bands).zip(MARGINS);
    let mut onsets: Vec<Onset> =
        bands.flat_map(|((band, rises), margin)| in_band(flux, band, rises, margin)).collect();
    onsets.sort_by_key(|onset| onset.at);
    onsets
}

fn in_band(flux: &Flux, band: Band, rises: &[Rise], margin: f32) -> Vec<Onset> {
    let around = |hop: usize, reach: usize| {
        rises[hop.saturating_sub(reach)..rises.len().min(hop + reach + 1)]
            .iter()
            .map(|rise| rise.size)
    };
    let is_peak = |&hop: &usize| {
        let size = rises[hop].size;
        let context = around(hop, CONTEXT_HOPS);
        size > margin
            && around(hop, PEAK_HOPS).all(|other| other <= size)
            && size > margin + FACTOR * context.clone().sum::<f32>() / context.len() as f32
    };
    let peaks: Vec<usize> = (0..rises.len()).filter(is_peak).collect();

    // One huge peak, such as the first after silence, must not make all the others look weak.
    let mut sizes: Vec<f32> = peaks.iter().map(|&hop| rises[hop].size).collect();
    sizes.sort_by(f32::total_cmp);
    let strong = sizes.get(sizes.len() * 9 / 10).copied().unwrap_or(1.0);
    let onset = |hop: usize| {
        let strength = fixed(f64::from((rises[hop].size / strong).min(1.0)));
        Onset::new(Seconds(fixed(flux.time_s(hop as f64))), band, rises[hop].key, strength)
    };
    peaks.into_iter().map(onset).collect()
}
