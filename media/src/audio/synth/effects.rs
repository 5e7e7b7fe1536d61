//! Plays a game's one-shot cues.

use dacapo_sim::Cue;
use dacapo_sim::sound::Wave;

use super::patch::{Patch, Shape};
use super::voice::{Steering, Voice};
use crate::audio::Frame;
use crate::real;

/// One more cue than this takes the place of the oldest.
const VOICES_MAX: usize = 32;
const GAIN: f32 = 0.5;
/// A cue falls by this many times 1/e in its length, which is 40 dB.
const FADES: f32 = 4.6;

pub struct Effects(Vec<(Voice, Steering)>);

impl Effects {
    pub fn new() -> Self {
        Self(Vec::with_capacity(VOICES_MAX))
    }

    pub fn play(&mut self, cue: &Cue) {
        let [key, slide, length_s, volume, pan] =
            [cue.key, cue.slide_semitones, cue.length.0, cue.volume, cue.pan]
                .map(|n| real(n) as f32);
        let length_s = length_s.clamp(0.001, 60.0);
        let patch = patch_of(cue.wave).struck(length_s / FADES, length_s);
        let patch = Patch { slide: slide / length_s, ..patch };
        if self.0.len() == VOICES_MAX {
            self.0.remove(0);
        }
        let steering = Steering { semitones: 0.0, vibrato: 0.0, gain: volume.clamp(0.0, 1.0), pan };
        self.0.push((Voice::new(patch, key, 1.0, self.0.len() as u32), steering));
    }

    pub fn add_to(&mut self, frames: &mut [Frame], frame_s: f32) {
        self.0.retain_mut(|(voice, steering)| {
            voice.add_to(frames, steering, frame_s);
            !voice.is_over()
        });
    }
}

pub(super) fn patch_of(wave: Wave) -> Patch {
    match wave {
        Wave::Triangle => Patch::of(Shape::Triangle, GAIN),
        Wave::Saw => Patch::of(Shape::Saw, GAIN),
        Wave::Square => Patch::of(Shape::Square, GAIN),
        Wave::Noise => Patch::hiss(2.0 * GAIN).tone(4.0, 0.0, 1.0),
        _ => Patch::of(Shape::Sine, GAIN),
    }
}
