//! Spectral flux: how much each band rises from one moment to the next.
//!
//! The levels of pulse's rules 1 are made from it, so its arithmetic must not change.

use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::ops::Range;

use realfft::RealFftPlanner;

use super::Read;
use super::profile::Profile;
use crate::audio::Frame;
use crate::audio::recording::Loudness;
use crate::task::Progress;

/// The time between spectra, and the least time that each one looks at.
const HOP_S: f64 = 0.01;
const WINDOW_S: f64 = 0.04;
/// A spectrum is compared with the one this many hops before it.
const LAG: usize = 2;
/// The MIDI keys of the low, middle and high bands: from 41 Hz, 196 Hz and 3.1 kHz to 16 kHz.
pub const KEYS: [Range<u8>; 3] = [28..55, 55..103, 103..131];
/// Levels are on a logarithmic scale down to this part of the recording's own level, and linear
/// below, so that noise in a quiet part is not taken for notes.
const FLOOR: f32 = 0.03;
/// A recording that is quieter than this (-80 dB) is silence.
const SILENCE: f32 = 1e-4;
/// A slice of work takes this many spectra.
const HOPS_PER_SLICE: usize = 64;

pub struct Flux {
    pub hop_s: f64,
    /// For each band, a rise for each hop.
    pub bands: [Vec<Rise>; 3],
}

#[derive(Clone, Copy, Default)]
pub struct Rise {
    /// The mean rise of the band's keys, in natural logarithms.
    pub size: f32,
    /// The key that gained the most.
    pub key: u8,
}

/// The bins of a spectrum that are nearest to one key.
struct Filter {
    key: u8,
    bins: Range<usize>,
}

impl Flux {
    /// The profile is taken from the same spectra, so that the recording is read only once.
    pub async fn of(
        rate: u32,
        frames: usize,
        loudness: Loudness,
        read: Read<'_>,
        progress: &Progress,
    ) -> (Self, Profile) {
        let rate = f64::from(rate);
        let hop = ((rate * HOP_S).round() as usize).max(1);
        let size = ((rate * WINDOW_S) as usize).clamp(16, 1 << 16).next_power_of_two();
        let filters = filters(rate, size);
        let mut spectra = Spectra::new(read, loudness, size);
        let hop_s = hop as f64 / rate;
        let mut profile = Profile::new(hop_s, rate / size as f64);

        let mut bands: [Vec<Rise>; 3] = Default::default();
        let mut before = VecDeque::from(vec![vec![0.0; filters.len()]; LAG]);
        for middle in (0..frames).step_by(hop) {
            let levels = spectra.levels(middle, &filters);
            profile.add(&spectra.bins);
            let earlier = before.pop_front().unwrap_or_default();
            for (band, keys) in bands.iter_mut().zip(&KEYS) {
                band.push(rise(keys, &filters, &earlier, &levels));
            }
            before.push_back(levels);
            if bands[0].len().is_multiple_of(HOPS_PER_SLICE) {
                progress.pause("Listening", middle as u64, frames as u64).await;
            }
        }
        (Self { hop_s, bands }, profile)
    }

    /// When the sound began that made the rise at a hop.
    pub fn time_s(&self, hop: f64) -> f64 {
        hop * self.hop_s
    }
}

/// A filter for each key that has bins of its own. Low keys are closer together than bins are.
fn filters(rate: f64, size: usize) -> Vec<Filter> {
    let first_bin = |key: u8| {
        let hz = 440.0 * ((f64::from(key) - 69.5) / 12.0).exp2();
        ((hz * size as f64 / rate).ceil() as usize).min(size / 2)
    };
    let filter = |key| Filter { key, bins: first_bin(key)..first_bin(key + 1) };
    (KEYS[0].start..KEYS[2].end).map(filter).filter(|filter| !filter.bins.is_empty()).collect()
}

/// Each key is held to the loudest of its neighbours before, so that vibrato is not a rise.
fn rise(keys: &Range<u8>, filters: &[Filter], earlier: &[f32], levels: &[f32]) -> Rise {
    let mut sum = 0.0;
    let mut count = 0.0_f32;
    let mut best = (0.0, keys.start);
    for (index, filter) in filters.iter().enumerate().filter(|(_, own)| keys.contains(&own.key)) {
        let near = &earlier[index.saturating_sub(1)..earlier.len().min(index + 2)];
        let gain = (levels[index] - near.iter().copied().fold(0.0, f32::max)).max(0.0);
        sum += gain;
        count += 1.0;
        if gain * levels[index] > best.0 {
            best = (gain * levels[index], filter.key);
        }
    }
    Rise { size: sum / count.max(1.0), key: best.1.min(127) }
}

/// The recording's short-time spectra, with its channels mixed.
struct Spectra<'a> {
    read: Read<'a>,
    fft: std::sync::Arc<dyn realfft::RealToComplex<f32>>,
    /// A Hann window, scaled so that a level of 1 is the floor.
    window: Vec<f32>,
    /// -1 if the channels would cancel, because one is inverted.
    polarity: f32,
    frames: Vec<Frame>,
    samples: Vec<f32>,
    bins: Vec<realfft::num_complex::Complex<f32>>,
}

impl<'a> Spectra<'a> {
    fn new(read: Read<'a>, loudness: Loudness, size: usize) -> Self {
        let rms = loudness.level();
        let scale = if rms < SILENCE { 0.0 } else { (size as f32 * rms * FLOOR).recip() };
        let hann = |index| (1.0 - (TAU * index as f32 / size as f32).cos()) * scale;
        let fft = RealFftPlanner::new().plan_fft_forward(size);
        let (samples, bins) = (fft.make_input_vec(), fft.make_output_vec());
        let polarity = if loudness.is_opposed() { -1.0 } else { 1.0 };
        let window = (0..size).map(hann).collect();
        let frames = vec![[0.0; 2]; size];
        Self { read, fft, polarity, window, frames, samples, bins }
    }

    /// The level of each filter round one frame.
    fn levels(&mut self, middle: usize, filters: &[Filter]) -> Vec<f32> {
        let first = middle as i64 - self.window.len() as i64 / 2;
        (self.read)(first, &mut self.frames);
        let weighted = self.frames.iter().zip(&self.window);
        for (sample, ([left, right], weight)) in self.samples.iter_mut().zip(weighted) {
            *sample = Some((left + right * self.polarity) * weight)
                .filter(|sum| sum.is_finite())
                .unwrap_or(0.0);
        }
        self.fft.process(&mut self.samples, &mut self.bins).expect("the plan made these buffers");
        let level = |filter: &Filter| {
            let power: f32 = self.bins[filter.bins.clone()].iter().map(|bin| bin.norm_sqr()).sum();
            power.min(f32::MAX).sqrt().ln_1p()
        };
        filters.iter().map(level).collect()
    }
}
