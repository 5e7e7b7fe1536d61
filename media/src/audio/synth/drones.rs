//! Plays the steady sounds that a game declares, and glides from one tick's to the next.

use dacapo_sim::sound::Drone;

use super::effects::patch_of;
use super::voice::{Steering, Voice};
use crate::audio::Frame;
use crate::real;

/// Pitch, volume and pan cover most of a change in this long.
const GLIDE_S: f32 = 0.03;
/// Those that fade out need voices too.
const VOICES_MAX: usize = 2 * Drone::MAX;

/// As many as are played, with no heap behind them.
pub type Declared = [Option<Drone>; Drone::MAX];

pub struct Drones(Vec<Sounding>);

struct Sounding {
    /// `None` once it is no longer declared.
    goal: Option<Drone>,
    voice: Voice,
    steering: Steering,
}

impl Drones {
    pub fn new() -> Self {
        Self(Vec::with_capacity(VOICES_MAX))
    }

    pub fn follow(&mut self, mut declared: Declared) {
        for sounding in &mut self.0 {
            let is_same = |new: &mut Drone| {
                sounding.goal.is_some_and(|old| (old.id, old.wave) == (new.id, new.wave))
            };
            sounding.goal = declared.iter_mut().find_map(|drone| drone.take_if(is_same));
            if sounding.goal.is_none() {
                sounding.voice.release();
            }
        }
        for drone in declared.into_iter().flatten().take(VOICES_MAX - self.0.len()) {
            // Its highest partials are left out, or an engine would be a buzzer.
            let patch = patch_of(drone.wave).tone(5.0, 0.0, 1.0).held(GLIDE_S, 1.0, GLIDE_S);
            let voice = Voice::new(patch, 0.0, 1.0, drone.id as u32);
            self.0.push(Sounding { goal: Some(drone), voice, steering: steering_of(drone) });
        }
    }

    pub fn add_to(&mut self, frames: &mut [Frame], frame_s: f32) {
        let part = (frames.len() as f32 * frame_s / GLIDE_S).min(1.0);
        self.0.retain_mut(|Sounding { goal, voice, steering }| {
            if let Some(goal) = goal.map(steering_of) {
                steering.semitones += (goal.semitones - steering.semitones) * part;
                steering.gain += (goal.gain - steering.gain) * part;
                steering.pan += (goal.pan - steering.pan) * part;
            }
            voice.add_to(frames, steering, frame_s);
            !voice.is_over()
        });
    }
}

fn steering_of(drone: Drone) -> Steering {
    let [semitones, volume, pan] = [drone.key, drone.volume, drone.pan].map(|it| real(it) as f32);
    Steering { semitones, vibrato: 0.0, gain: volume.clamp(0.0, 1.0), pan }
}
