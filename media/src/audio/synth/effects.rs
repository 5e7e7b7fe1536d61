//! Plays a game's one-shot cues.

use dacapo_sim::Cue;
use dacapo_sim::sound::{self, Envelope, Wave};

use super::bus::Bus;
use super::patch::{Patch, Shape};
use super::voice::{Steering, Voice};
use crate::audio::{BLOCK, Frame};
use crate::real;

/// One more cue than this takes the place of the oldest.
const VOICES_MAX: usize = 32;
const GAIN: f32 = 0.5;
/// A cue with no envelope falls by this many times 1/e in its length, which is 40 dB.
const FADES: f32 = 4.6;
const LENGTH_MAX_S: f32 = 60.0;

pub struct Effects {
    sounding: Vec<Sounding>,
    buses: [Bus; sound::Bus::MAX],
    /// Gives each cue other noise.
    played: u32,
}

struct Sounding {
    cue: Cue,
    voice: Voice,
    age_s: f32,
}

impl Effects {
    pub fn new() -> Self {
        Self {
            sounding: Vec::with_capacity(VOICES_MAX),
            buses: std::array::from_fn(|_| Bus::new()),
            played: 0,
        }
    }

    pub fn set_bus(&mut self, index: usize, settings: sound::Bus) {
        self.buses[index].set(settings);
    }

    pub fn play(&mut self, cue: Cue) {
        let length_s = (real(cue.length.0) as f32).clamp(0.001, LENGTH_MAX_S);
        let patch = match cue.envelope {
            Some(_) => Patch { attack_s: f32::MIN_POSITIVE, ..patch_of(cue.wave) },
            None => patch_of(cue.wave).struck(length_s / FADES, length_s),
        };
        let patch = Patch { slide: real(cue.slide_semitones) as f32 / length_s, ..patch };
        if self.sounding.len() == VOICES_MAX {
            self.sounding.remove(0);
        }
        self.played = self.played.wrapping_add(1);
        let voice = Voice::new(patch, real(cue.key) as f32, 1.0, self.played);
        self.sounding.push(Sounding { cue, voice, age_s: 0.0 });
    }

    pub fn add_to(&mut self, frames: &mut [Frame], frame_s: f32) {
        let mut sent = [([0.0; BLOCK], [[0.0; 2]; BLOCK]); sound::Bus::MAX];
        self.sounding.retain_mut(|Sounding { cue, voice, age_s }| {
            *age_s += frames.len() as f32 * frame_s;
            let level =
                cue.envelope.map_or(Some(1.0), |it| level(it, real(cue.length.0) as f32, *age_s));
            let [volume, reverb, delay] =
                [cue.volume, cue.reverb, cue.delay].map(|it| (real(it) as f32).clamp(0.0, 1.0));
            let gain = volume * level.unwrap_or(0.0);
            let steering =
                Steering { semitones: 0.0, vibrato: 0.0, gain, pan: real(cue.pan) as f32 };
            let sound = voice.add_to(frames, &steering, frame_s);

            let bus = usize::from(cue.bus);
            if let Some((to_reverb, to_delay)) = sent.get_mut(bus).filter(|_| reverb + delay > 0.0)
            {
                self.buses[bus].wake();
                let sides = steering.sides().map(|side| side * delay);
                for ((room, echo), sample) in to_reverb.iter_mut().zip(to_delay).zip(sound) {
                    *room += sample * reverb;
                    *echo = [echo[0] + sample * sides[0], echo[1] + sample * sides[1]];
                }
            }
            level.is_some() && !voice.is_over()
        });
        for (bus, (to_reverb, to_delay)) in self.buses.iter_mut().zip(&sent) {
            bus.add_to(frames, to_reverb, to_delay, frame_s);
        }
    }
}

/// `None` once the release is over.
fn level(
    Envelope { attack, decay, sustain, release }: Envelope,
    length_s: f32,
    age_s: f32,
) -> Option<f32> {
    let [attack_s, decay_s, release_s] =
        [attack, decay, release].map(|it| (real(it.0) as f32).clamp(1e-6, LENGTH_MAX_S));
    let held_s = age_s.min(length_s.clamp(0.0, LENGTH_MAX_S));
    let fallen = ((held_s - attack_s) / decay_s).clamp(0.0, 1.0)
        * (1.0 - (real(sustain) as f32).clamp(0.0, 1.0));
    let left = 1.0 - (age_s - held_s) / release_s;
    (left > 0.0).then(|| ((held_s / attack_s).min(1.0) - fallen) * left)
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
