//! Reads sound between its samples, at any speed, through a windowed sinc.
//!
//! It keeps no state, so music can be read from anywhere, and layers that are read at one position
//! cannot come apart.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use super::Frame;

/// The kernel's zero crossings on each side.
const LOBES: usize = 8;
/// The table's entries for each lobe.
const STEPS: usize = 512;
/// Reading faster widens the kernel, to filter out what would alias: up to this many times.
const WIDTH_MAX: f64 = 8.0;
/// Positions are held to this many frames, which is centuries.
pub const POSITION_MAX: f64 = 1e15;

pub struct Resampler {
    kernel: Vec<f32>,
}

/// The frames that make up the sound at one position.
pub struct Taps {
    position: f64,
    width: f64,
}

impl Resampler {
    pub fn new() -> Self {
        let weight = |index: usize| {
            let x = PI * index as f64 / STEPS as f64;
            let turn = x / LOBES as f64;
            let blackman = 0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos();
            if index == 0 { 1.0 } else { (x.sin() / x * blackman) as f32 }
        };
        Self { kernel: (0..=LOBES * STEPS + 1).map(weight).collect() }
    }

    /// For a reader at `position` that moves on by `step` frames each time.
    #[inline]
    pub fn taps(position: f64, step: f64) -> Taps {
        Taps {
            position: position.clamp(-POSITION_MAX, POSITION_MAX),
            width: step.clamp(1.0, WIDTH_MAX),
        }
    }

    #[inline]
    pub fn read(&self, taps: &Taps, frame: impl Fn(i64) -> Frame) -> Frame {
        let frames = taps.frames();
        let per_frame = STEPS as f64 / taps.width;
        let mut offset = ((*frames.start() as f64 - taps.position) * per_frame) as f32;
        let mut sum = [0.0; 2];
        for index in *frames.start()..*frames.end() + 1 {
            let entry = offset.abs() as usize;
            let part = offset.abs();
            if let Some(&[near, far]) = self.kernel.get(entry..entry + 2) {
                let weight = near + (far - near) * (part - entry as f32);
                let [left, right] = frame(index);
                sum = [sum[0] + left * weight, sum[1] + right * weight];
            }
            offset += per_frame as f32;
        }
        sum.map(|side| side / taps.width as f32)
    }
}

impl Taps {
    #[inline]
    pub fn frames(&self) -> RangeInclusive<i64> {
        let reach = LOBES as f64 * self.width;
        (self.position - reach).ceil() as i64..=(self.position + reach).floor() as i64
    }
}
