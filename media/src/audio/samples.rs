//! Plays a game's recorded sound effects, once or in loops.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_4, SQRT_2};

use dacapo_sim::Seconds;
use dacapo_sim::sound::{Sample, SampleLoop};

use super::repeat::Repeat;
use super::resample::Resampler;
use super::{Frame, Recording};
use crate::real;

/// One more sample than this takes the place of the oldest.
const VOICES_MAX: usize = 64;
const SEMITONES_MAX: f64 = 24.0;
/// A loop takes this long to go between silence and full volume, so as not to click.
const FADE_S: f32 = 0.01;

/// The decoded files, by their hashes.
#[derive(Default)]
pub struct Bank(pub BTreeMap<u64, Recording>);

pub type DeclaredLoops = [Option<SampleLoop>; SampleLoop::MAX];

pub struct Samples {
    bank: Box<Bank>,
    resampler: Resampler,
    /// From the oldest.
    once: Vec<Voice>,
    /// Those that are declared, and those that are fading since they no longer are.
    loops: Vec<LoopingVoice>,
}

struct Voice {
    sample: Sample,
    /// How many of the recording's frames have been played.
    position: f64,
    /// For the left and the right.
    gains: [f32; 2],
}

struct LoopingVoice {
    voice: Voice,
    declared: SampleLoop,
    is_ending: bool,
}

impl Samples {
    pub fn new() -> Self {
        Self {
            bank: Box::default(),
            resampler: Resampler::new(),
            once: Vec::with_capacity(VOICES_MAX),
            loops: Vec::with_capacity(2 * SampleLoop::MAX),
        }
    }

    /// Returns the bank that it had. What is sounding goes on if its file is in the new one too.
    pub fn load(&mut self, bank: Box<Bank>) -> Box<Bank> {
        std::mem::replace(&mut self.bank, bank)
    }

    pub fn play(&mut self, sample: Sample) {
        if self.once.len() == VOICES_MAX {
            self.once.remove(0);
        }
        self.once.push(Voice { sample, position: 0.0, gains: gains_of(sample) });
    }

    pub fn follow(&mut self, declared: DeclaredLoops) {
        self.loops.iter_mut().for_each(|looping| looping.is_ending = true);
        for declared in declared.into_iter().flatten() {
            let is_its_own = |looping: &&mut LoopingVoice| {
                looping.declared.id == declared.id
                    && looping.declared.sample.file_hash == declared.sample.file_hash
            };
            if let Some(looping) = self.loops.iter_mut().find(is_its_own) {
                looping.declared = declared;
                looping.is_ending = false;
            } else if self.loops.len() < self.loops.capacity() {
                let voice = Voice { sample: declared.sample, position: 0.0, gains: [0.0; 2] };
                self.loops.push(LoopingVoice { voice, declared, is_ending: false });
            }
        }
    }

    pub fn add_to(&mut self, frames: &mut [Frame], frame_s: f64) {
        let Self { bank, resampler, once, loops } = self;
        once.retain_mut(|voice| {
            let Some(recording) = bank.0.get(&voice.sample.file_hash) else { return false };
            voice.add_to(frames, frame_s, recording, None, resampler);
            voice.position < recording.frames() as f64
        });
        loops.retain_mut(|LoopingVoice { voice, declared, is_ending }| {
            let Some(recording) = bank.0.get(&declared.sample.file_hash) else { return false };
            let silenced = declared.sample.volume(dacapo_sim::Fx::ZERO);
            voice.sample = if *is_ending { silenced } else { declared.sample };
            let repeat = repeat_of(declared, recording);
            voice.add_to(frames, frame_s, recording, Some(repeat), resampler);
            !*is_ending || voice.gains != [0.0; 2]
        });
    }
}

impl Voice {
    fn add_to(
        &mut self,
        frames: &mut [Frame],
        frame_s: f64,
        recording: &Recording,
        repeat: Option<Repeat>,
        resampler: &Resampler,
    ) {
        let semitones = real(self.sample.pitch_semitones).clamp(-SEMITONES_MAX, SEMITONES_MAX);
        let step = f64::from(recording.rate()) * frame_s * (semitones / 12.0).exp2();
        let read = |index| recording.stereo_frame(repeat.map_or(index, |it| it.frame_at(index)));
        let wanted = gains_of(self.sample);
        let fade = frame_s as f32 / FADE_S;
        for frame in frames {
            let sound = resampler.read(&Resampler::taps(self.position, step), read);
            for side in 0..2 {
                self.gains[side] += (wanted[side] - self.gains[side]).clamp(-fade, fade);
                frame[side] += sound[side] * self.gains[side];
            }
            self.position += step;
        }
    }
}

/// In the middle a sample is as it was recorded. Toward one side, the other is turned down.
fn gains_of(sample: Sample) -> [f32; 2] {
    let volume = real(sample.volume).clamp(0.0, 1.0) as f32;
    let pan = real(sample.pan).clamp(-1.0, 1.0) as f32;
    [1.0 - pan, 1.0 + pan].map(|share| volume * ((share * FRAC_PI_4).sin() * SQRT_2).min(1.0))
}

fn repeat_of(declared: &SampleLoop, recording: &Recording) -> Repeat {
    let frame =
        |time: Seconds| (real(time.0).max(0.0) * f64::from(recording.rate())).round() as i64;
    Repeat::between(frame(declared.start), declared.end.map_or(recording.frames() as i64, frame))
}
