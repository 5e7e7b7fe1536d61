//! A room: eight delay lines that feed each other through a Householder reflection.

use crate::audio::{Frame, SONG_RATE};

/// In frames. They are primes, so that the echoes never line up.
const LENGTHS: [usize; 8] = [1123, 1367, 1597, 1831, 2113, 2411, 2741, 3089];
/// The time to fall by 60 dB, unless another is set.
const DECAY_S: f32 = 1.7;
/// How much of the highs each pass keeps.
const BRIGHTNESS: f32 = 0.55;
const GAIN: f32 = 0.3;

pub struct Reverb {
    lines: [Line; 8],
    decay_frames: f32,
}

struct Line {
    frames: Vec<f32>,
    cursor: usize,
    kept: f32,
    damped: f32,
}

impl Reverb {
    pub fn new() -> Self {
        let line = |length| Line { frames: vec![0.0; length], cursor: 0, kept: 0.0, damped: 0.0 };
        let mut reverb = Self { lines: LENGTHS.map(line), decay_frames: 0.0 };
        reverb.set_decay(DECAY_S * SONG_RATE as f32);
        reverb
    }

    /// Makes it fall by 60 dB in this many frames.
    pub fn set_decay(&mut self, frames: f32) {
        if std::mem::replace(&mut self.decay_frames, frames) != frames {
            for line in &mut self.lines {
                line.kept = 0.001_f32.powf(line.frames.len() as f32 / frames);
            }
        }
    }

    pub fn clear(&mut self) {
        for line in &mut self.lines {
            line.frames.fill(0.0);
            line.damped = 0.0;
        }
    }

    /// Returns about how loud it is.
    pub fn add_to(&mut self, frames: &mut [Frame], sent: &[f32]) -> f32 {
        for (frame, sent) in frames.iter_mut().zip(sent) {
            let echoes = self.lines.each_mut().map(Line::read);
            let reflected = echoes.iter().sum::<f32>() / 4.0;
            for (index, (line, echo)) in self.lines.iter_mut().zip(echoes).enumerate() {
                let sign = if index & 2 == 0 { 1.0 } else { -1.0 };
                line.write(echo - reflected + sent * sign);
                frame[index % 2] += echo * GAIN;
            }
        }
        self.lines.iter().map(|line| line.damped.abs()).sum()
    }
}

impl Line {
    fn read(&mut self) -> f32 {
        self.damped += (self.frames[self.cursor] * self.kept - self.damped) * BRIGHTNESS;
        self.damped
    }

    fn write(&mut self, sample: f32) {
        // The offset is far below hearing, and keeps a dying tail out of slow subnormal numbers.
        self.frames[self.cursor] = sample + 1e-18;
        self.cursor = if self.cursor + 1 == self.frames.len() { 0 } else { self.cursor + 1 };
    }
}
