//! One sounding note.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use super::patch::{Patch, Shape};
use crate::audio::{BLOCK, Frame};

/// A voice that has fallen to -66 dB is over.
const SILENT: f32 = 0.0005;
const VIBRATO_HZ: f32 = 5.5;
/// A patch's own vibrato sets in over this long, as a player's does.
const VIBRATO_DELAY_S: f32 = 0.4;

/// What may change while a voice sounds.
pub struct Steering {
    pub semitones: f32,
    /// The modulation wheel, from 0 to 1.
    pub vibrato: f32,
    pub gain: f32,
    /// From -1 to 1.
    pub pan: f32,
}

pub struct Voice {
    patch: Patch,
    key: f32,
    /// From 0 to 1.
    force: f32,
    age_s: f32,
    /// What is left of it since its key came up, or `None` while that is down.
    left: Option<f32>,
    /// As of the last block's end. The next one glides from there.
    amplitude: f32,
    /// In turns: of the two oscillators, and the modulator.
    phases: [f32; 3],
    noise: u32,
    low_pass: [f32; 2],
    high_pass: f32,
}

impl Steering {
    /// The gains of the left and the right, whose power is the same at any pan.
    pub fn sides(&self) -> Frame {
        let (right, left) = ((self.pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4).sin_cos();
        [left, right]
    }
}

impl Voice {
    pub fn new(patch: Patch, key: f32, force: f32, seed: u32) -> Self {
        let noise = seed.wrapping_mul(0x9e37_79b9) | 1;
        // Detuned oscillators that always began together would flange alike on every note.
        let is_detuned = patch.partner.1.fract() != 0.0;
        let phases = [0.0, if is_detuned { (noise >> 8) as f32 / 16_777_216.0 } else { 0.0 }, 0.0];
        Self {
            patch,
            key,
            force,
            age_s: 0.0,
            left: None,
            amplitude: Default::default(),
            phases,
            noise,
            low_pass: Default::default(),
            high_pass: Default::default(),
        }
    }

    pub fn release(&mut self) {
        self.left.get_or_insert(1.0);
    }

    /// Ends it as fast as can be done without a click.
    pub fn choke(&mut self) {
        self.patch.release_s = 0.004;
        self.release();
    }

    /// How much it would be missed.
    pub fn loudness(&self) -> f32 {
        self.force * self.body() * self.left.map_or(1.0, |left| left / 4.0)
    }

    pub fn is_over(&self) -> bool {
        self.body() * self.left.unwrap_or(1.0) < SILENT
    }

    /// Adds up to a block, and returns the same sound before it was panned.
    pub fn add_to(
        &mut self,
        frames: &mut [Frame],
        steering: &Steering,
        frame_s: f32,
    ) -> [f32; BLOCK] {
        let mut block = [0.0; BLOCK];
        let sound = &mut block[..frames.len()];
        let hz = self.frequency(steering);
        self.oscillate(sound, (hz * frame_s).min(0.49));
        self.filter(sound, hz, frame_s);

        let block_s = frames.len() as f32 * frame_s;
        self.age_s += block_s;
        self.left = self.left.map(|left| left * (-block_s / self.patch.release_s).exp());
        let envelope =
            (self.age_s / self.patch.attack_s).min(1.0) * self.body() * self.left.unwrap_or(1.0);
        let goal = envelope * self.patch.gain * self.force.powf(1.6) * steering.gain;
        let glide = (goal - self.amplitude) / frames.len() as f32;
        let [left, right] = steering.sides();
        for (frame, sample) in frames.iter_mut().zip(sound) {
            self.amplitude += glide;
            *sample *= self.amplitude;
            *frame = [frame[0] + *sample * left, frame[1] + *sample * right];
        }
        block
    }

    /// The envelope, without its attack and release.
    fn body(&self) -> f32 {
        self.patch.sustain + (1.0 - self.patch.sustain) * self.faded(self.patch.decay_s)
    }

    fn faded(&self, fade_s: f32) -> f32 {
        // Going on down to subnormal numbers would be slow, and no quieter.
        (-self.age_s / fade_s).max(-30.0).exp()
    }

    fn frequency(&self, steering: &Steering) -> f32 {
        let Patch { swoop, slide, vibrato, .. } = self.patch;
        let depth = vibrato * (self.age_s / VIBRATO_DELAY_S).min(1.0) + steering.vibrato / 2.0;
        let wobble = depth * sine((self.age_s * VIBRATO_HZ).fract());
        let drift = swoop.0 * self.faded(swoop.1) + slide * self.age_s + wobble;
        440.0 * (((self.key + steering.semitones + drift).clamp(-36.0, 150.0) - 69.0) / 12.0).exp2()
    }

    /// `step` is the turns of the first oscillator in a frame.
    fn oscillate(&mut self, sound: &mut [f32], step: f32) {
        let Patch { shape, level, partner, modulator, noise, drive, .. } = self.patch;
        let steps = [step, step * partner.1, step * modulator.0].map(|step| step.min(0.49));
        // A partner that is too high to be sampled is left out.
        let partner_level = if steps[1] < 0.49 { partner.2 } else { 0.0 };
        let depth = modulator.1 * self.force * self.faded(modulator.2);
        let hiss = noise.0 * self.faded(noise.1) / i32::MAX as f32;
        for sample in sound {
            let [own, second, bender] = self.phases;
            let bent = if depth == 0.0 { own } else { wrap(own + 2.0 + depth * sine(bender)) };
            self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let sum = level * wave(shape, bent, steps[0])
                + partner_level * wave(partner.0, second, steps[1])
                + hiss * self.noise as i32 as f32;
            *sample = sum * (1.0 + drive) / (1.0 + drive * sum.abs());
            self.phases = [wrap(own + steps[0]), wrap(second + steps[1]), wrap(bender + steps[2])];
        }
    }

    /// A two-pole state-variable low pass and a one-pole high pass, both by the trapezoidal rule,
    /// which is stable at any cut-off.
    fn filter(&mut self, sound: &mut [f32], hz: f32, frame_s: f32) {
        let Patch { tone, resonance, high_pass_hz, .. } = self.patch;
        let warp = |cutoff_hz: f32| (PI * (cutoff_hz * frame_s).min(0.45)).tan();
        // Low notes keep more of their harmonics than high ones do, as on real instruments.
        let base_hz = hz.powf(0.7) * 262.0_f32.powf(0.3);
        let g = warp(base_hz * (tone.0 + tone.1 * self.force * self.faded(tone.2)));
        let scale = (1.0 + g * (g + 1.6 - 1.4 * resonance)).recip();
        let leak = warp(high_pass_hz) / (1.0 + warp(high_pass_hz));
        for sample in sound {
            let [first, second] = self.low_pass;
            let band = scale * (first + g * (*sample - second));
            let low = second + g * band;
            self.low_pass = [2.0 * band - first, 2.0 * low - second];
            let rise = (low - self.high_pass) * leak;
            *sample = low - self.high_pass - rise;
            self.high_pass += 2.0 * rise;
        }
    }
}

/// The fraction of a number that is not negative.
#[inline]
fn wrap(turns: f32) -> f32 {
    turns - turns as i32 as f32
}

/// The sine of 0 to 1 turns, by its series on the nearest quarter turn.
#[inline]
fn sine(turns: f32) -> f32 {
    let x = TAU * (0.25 - (wrap(turns + 0.25) - 0.5).abs());
    let square = x * x;
    x * (1.0 - square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 43.4)))
}

#[inline]
fn wave(shape: Shape, phase: f32, step: f32) -> f32 {
    let pulse = |width: f32| saw(phase, step) - saw(wrap(phase + width), step);
    match shape {
        Shape::Sine => sine(phase),
        Shape::Triangle => 1.0 - 4.0 * (wrap(phase + 0.25) - 0.5).abs(),
        Shape::Saw => saw(phase, step),
        Shape::Square => pulse(0.5),
        Shape::Pulse => pulse(0.25) * 0.8,
    }
}

/// A falling ramp. Its jump is rounded off over a frame either side, which takes out most aliasing.
#[inline]
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = if phase < step {
        -(1.0 - phase / step).powi(2)
    } else if phase > 1.0 - step {
        (1.0 - (1.0 - phase) / step).powi(2)
    } else {
        0.0
    };
    1.0 - 2.0 * phase + rounding
}
