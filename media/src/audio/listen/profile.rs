//! What is kept of the spectra: the amplitude of a few registers, and the pitches that sound.

use std::ops::Range;

use realfft::num_complex::Complex;

use super::flux::KEYS;

/// Where the registers begin and end. They hold a kick drum, the body of a snare, chords, the
/// crack of a snare, and cymbals.
const EDGES_HZ: [f64; REGISTERS + 1] = [35.0, 125.0, 196.0, 800.0, 3100.0, 16_000.0];
pub const REGISTERS: usize = 5;
/// The registers that make up the low, middle and high bands.
const BANDS: [Range<usize>; 3] = [0..2, 2..4, 4..5];
/// Pitches are those of the low and middle bands.
pub const PITCHES: Range<u8> = KEYS[0].start..KEYS[1].end;
const PITCH_COUNT: usize = (PITCHES.end - PITCHES.start) as usize;
/// Pitches are noted once in this many hops.
pub const HOPS_PER_CHORD: usize = 4;
/// A pitch's amplitude is kept in a byte, as this many times its square root.
const ROOT_SCALE: f32 = 16.0;

/// An amplitude of 1 is the flux's floor.
pub struct Profile {
    hop_s: f64,
    bin_hz: f64,
    /// For each hop, the amplitude of each register.
    pub registers: Vec<[f32; REGISTERS]>,
    pub chords: Vec<Chord>,
}

/// The peaks of one spectrum, each at its nearest key.
pub struct Chord([u8; PITCH_COUNT]);

impl Profile {
    pub fn new(hop_s: f64, bin_hz: f64) -> Self {
        Self { hop_s, bin_hz, registers: Vec::new(), chords: Vec::new() }
    }

    /// Takes the spectrum of the next hop.
    pub fn add(&mut self, bins: &[Complex<f32>]) {
        if self.registers.len().is_multiple_of(HOPS_PER_CHORD) {
            self.chords.push(Chord::of(bins, self.bin_hz));
        }
        let edges = EDGES_HZ.map(|hz| ((hz / self.bin_hz).ceil() as usize).min(bins.len()));
        self.registers.push(std::array::from_fn(|register| {
            let bins = &bins[edges[register]..edges[register + 1]];
            let power: f32 = bins.iter().map(Complex::norm_sqr).sum();
            if power.is_finite() { power.sqrt() } else { 0.0 }
        }));
    }

    /// The time between chords.
    pub fn chord_s(&self) -> f64 {
        self.hop_s * HOPS_PER_CHORD as f64
    }

    /// How many keys a bin of the spectrum spans at a key.
    pub fn keys_per_bin(&self, key: u8) -> f64 {
        12.0 * (1.0 + self.bin_hz / hertz(key)).log2()
    }

    /// The root of the mean square of each band, over a span of seconds.
    pub fn loudness(&self, span_s: Range<f64>) -> [f32; 3] {
        let hops = within(&self.registers, self.hop_s, span_s);
        BANDS.map(|band| {
            let amplitudes = hops.iter().flat_map(|registers| &registers[band.clone()]);
            let power: f64 = amplitudes.map(|&amplitude| f64::from(amplitude).powi(2)).sum();
            (power / hops.len().max(1) as f64).sqrt() as f32
        })
    }

    /// The mean amplitude of each pitch class from C, among some keys and over a span of seconds.
    pub fn harmony(&self, keys: Range<u8>, span_s: Range<f64>) -> [f32; 12] {
        let chords = within(&self.chords, self.chord_s(), span_s);
        let mut classes = [0.0; 12];
        for key in keys {
            let sum: f32 = chords.iter().map(|chord| chord.amplitude(key)).sum();
            classes[usize::from(key % 12)] += sum / chords.len().max(1) as f32;
        }
        classes
    }
}

impl Chord {
    /// Low keys are closer together than bins are, so a peak is placed between its bins.
    fn of(bins: &[Complex<f32>], bin_hz: f64) -> Self {
        let mut roots = [0; PITCH_COUNT];
        let count = (hertz(PITCHES.end) / bin_hz) as usize;
        for (before, near) in bins.windows(3).take(count).enumerate() {
            let powers = [near[0], near[1], near[2]].map(|bin| bin.norm_sqr());
            if !(powers[1] > powers[0] && powers[1] >= powers[2]) {
                continue;
            }
            // This is exact for a steady tone under a Hann window.
            let [below, peak, above] = powers.map(f32::sqrt);
            let offset = 2.0 * (above - below) / (below + 2.0 * peak + above);
            let hz = (before as f32 + 1.0 + offset) * bin_hz as f32;
            let key = (69.5 + 12.0 * (hz / 440.0).log2()) as u8;
            if PITCHES.contains(&key) {
                let root = &mut roots[usize::from(key - PITCHES.start)];
                *root = (*root).max((ROOT_SCALE * peak.sqrt()) as u8);
            }
        }
        Self(roots)
    }

    /// How far some keys stay above the most that they had before, summed in roots of amplitude.
    pub fn gain(before: &[Self], after: &[Self], keys: Range<u8>) -> f32 {
        let gain = |key: u8| {
            let root = |chord: &Self| chord.0[usize::from(key - PITCHES.start)];
            let most = before.iter().map(root).max().unwrap_or(0);
            u32::from(after.iter().map(root).min().unwrap_or(0).saturating_sub(most))
        };
        keys.map(gain).sum::<u32>() as f32 / ROOT_SCALE
    }

    /// The roots of the amplitudes of some keys, summed for each pitch class from C.
    pub fn classes(&self, keys: Range<u8>) -> [f32; 12] {
        let mut classes = [0.0; 12];
        for key in keys {
            let root = self.0[usize::from(key - PITCHES.start)];
            classes[usize::from(key % 12)] += f32::from(root) / ROOT_SCALE;
        }
        classes
    }

    /// It is 0 for a key that is not among the [`PITCHES`].
    pub fn amplitude(&self, key: u8) -> f32 {
        let root = self.0.get(usize::from(key.wrapping_sub(PITCHES.start)));
        root.map_or(0.0, |&root| (f32::from(root) / ROOT_SCALE).powi(2))
    }
}

fn hertz(key: u8) -> f64 {
    440.0 * ((f64::from(key) - 69.0) / 12.0).exp2()
}

/// Those of some evenly spaced items that fall in a span.
fn within<T>(items: &[T], step_s: f64, span_s: Range<f64>) -> &[T] {
    let index = |at_s: f64| ((at_s / step_s).ceil() as usize).min(items.len());
    items.get(index(span_s.start)..index(span_s.end)).unwrap_or_default()
}
