//! How much happens at each hop, in several respects, beside what happens in the seconds round it.

use std::ops::Range;

use crate::audio::listen::BANDS;
use crate::audio::listen::flux::{Flux, KEYS};
use crate::audio::listen::profile::{Chord, HOPS_PER_CHORD, Profile, REGISTERS};
use crate::task::Progress;

/// The curves are, in order:
///
/// - the flux of the low, middle and high bands, which hears any new sound;
/// - the rise in amplitude of each register, which hears the loud ones;
/// - the new pitches of the low and middle bands, which hear notes and chords but not drums.
pub const CURVES: usize = BANDS.len() + REGISTERS + 2;
/// A pitch is new by as much as this many chords hold it above all of as many before.
const NEW_PITCH_CHORDS: usize = 4;
const CHORDS_PER_SLICE: usize = 8192;
/// A curve is measured from its mean within this many hops,
const MEAN_HOPS: usize = 50;
/// and in its spread within this many.
const SPREAD_HOPS: usize = 300;
/// A spread counts as no less than this part of the whole recording's,
const SPREAD_SHARE_MIN: f32 = 0.3;
/// and no less than these, so that an empty band stays empty.
const FLUX_SPREAD_MIN: f32 = 0.01;
const RISE_SPREAD_MIN: f32 = 0.3;

/// A weight for each curve.
pub type Mix = [f32; CURVES];

pub struct Accents {
    pub hop_s: f64,
    /// For each hop, the value of each curve. Each has a mean near 0 and a spread near 1.
    hops: Vec<[f32; CURVES]>,
}

impl Accents {
    pub async fn of(flux: &Flux, profile: &Profile, progress: &Progress) -> Self {
        let mut hops = vec![[0.0; CURVES]; profile.registers.len()];
        for curve in 0..CURVES {
            let values = if let Some(band) = flux.bands.get(curve) {
                standard(band.iter().map(|rise| rise.size).collect(), FLUX_SPREAD_MIN)
            } else if curve < BANDS.len() + REGISTERS {
                standard(rises(profile, curve - BANDS.len()), RISE_SPREAD_MIN)
            } else {
                let band = curve - BANDS.len() - REGISTERS;
                standard(new_pitches(profile, band, progress).await, RISE_SPREAD_MIN)
            };
            hops.iter_mut().zip(values).for_each(|(hop, value)| hop[curve] = value);
            progress.pause("Finding the accents", curve as u64, CURVES as u64).await;
        }
        Self { hop_s: flux.hop_s, hops }
    }

    /// A weighted sum of the curves, for each hop.
    pub fn mixed(&self, mix: &Mix) -> Vec<f32> {
        let sum = |curves: &[f32; CURVES]| curves.iter().zip(mix).map(|(a, b)| a * b).sum();
        self.hops.iter().map(sum).collect()
    }

    /// The most of each curve over some hops.
    pub fn most(&self, hops: Range<usize>) -> [f32; CURVES] {
        let hops = self.hops.iter().take(hops.end).skip(hops.start);
        hops.fold([f32::MIN; CURVES], |most, hop| std::array::from_fn(|it| most[it].max(hop[it])))
    }
}

/// How much a register gains from the hop before each to the hop after.
fn rises(profile: &Profile, register: usize) -> Vec<f32> {
    let amplitude = |hop: usize| profile.registers.get(hop).map_or(0.0, |all| all[register]);
    let rise = |hop: usize| (amplitude(hop + 1) - amplitude(hop.wrapping_sub(1))).max(0.0);
    (0..profile.registers.len()).map(rise).collect()
}

/// How much a band gains at each hop in pitches that then go on sounding.
async fn new_pitches(profile: &Profile, band: usize, progress: &Progress) -> Vec<f32> {
    let chords = &profile.chords;
    let mut gains = Vec::with_capacity(chords.len());
    for index in 0..chords.len() {
        let before = &chords[index.saturating_sub(NEW_PITCH_CHORDS)..index];
        let after = &chords[index..chords.len().min(index + NEW_PITCH_CHORDS + 1)];
        gains.push(Chord::gain(before, &after[1..], KEYS[band].clone()));
        if gains.len().is_multiple_of(CHORDS_PER_SLICE) {
            progress.pause("Finding the new notes", index as u64, chords.len() as u64).await;
        }
    }
    let gain = |chord: usize| gains.get(chord).copied().unwrap_or(0.0);
    let at = |hop: usize| {
        let chord = hop / HOPS_PER_CHORD;
        let share = (hop % HOPS_PER_CHORD) as f32 / HOPS_PER_CHORD as f32;
        gain(chord) + (gain(chord + 1) - gain(chord)) * share
    };
    (0..profile.registers.len()).map(at).collect()
}

fn standard(mut values: Vec<f32>, spread_min: f32) -> Vec<f32> {
    let means = local_means(&values, MEAN_HOPS);
    values.iter_mut().zip(means).for_each(|(value, mean)| *value -= mean);
    let squares: Vec<f32> = values.iter().map(|value| value * value).collect();
    let overall = squares.iter().sum::<f32>() / squares.len().max(1) as f32;
    let least = (overall * SPREAD_SHARE_MIN.powi(2)).max(spread_min.powi(2));
    let variances = local_means(&squares, SPREAD_HOPS);
    values
        .iter()
        .zip(variances)
        .map(|(value, variance)| value / variance.max(least).sqrt())
        .collect()
}

fn local_means(values: &[f32], reach: usize) -> Vec<f32> {
    let value = |index: usize| values.get(index).copied().map_or(0.0, f64::from);
    let mut sum: f64 = (0..reach).map(value).sum();
    let mean = |index: usize| {
        sum += value(index + reach) - value(index.wrapping_sub(reach + 1));
        let count = values.len().min(index + reach + 1) - index.saturating_sub(reach);
        (sum / count as f64) as f32
    };
    (0..values.len()).map(mean).collect()
}
