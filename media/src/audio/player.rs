//! Plays music where the game says that it should be.

use super::layer::{Block, Layer};
use super::resample::Resampler;
use super::sequencer::Sequencer;
use super::{Frame, SONG_RATE};

/// Music that is further off than this jumps; it is less than a tick.
const DRIFT_MAX_S: f64 = 0.012;
/// Nearer, it changes speed by up to this much, which is five cents: too little to hear.
const NUDGE_MAX: f64 = 0.003;
/// It fades over this long round a jump, a stop and a start, so as not to click.
const FADE_S: f32 = 0.004;
/// Faster music is not played: synthesizing it would hold up the device.
const RATE_MAX: f64 = 8.0;

/// Where the music is to be at one moment of the mixer's time, and how it goes on.
#[derive(Clone, Copy)]
pub struct Goal {
    pub at_s: f64,
    pub position_s: f64,
    pub rate: f64,
    pub volume: f32,
}

impl Goal {
    pub fn is_playable(&self) -> bool {
        self.rate > 0.0 && self.rate <= RATE_MAX
    }

    /// Where the music is to be at another moment.
    pub fn position_at(&self, now_s: f64) -> f64 {
        self.position_s + self.rate * (now_s - self.at_s)
    }
}

pub enum Source {
    Song(Sequencer),
    Layers(Vec<Layer>),
}

pub struct Player {
    source: Option<Box<Source>>,
    goal: Option<Goal>,
    resampler: Resampler,
    position_s: f64,
    rate: f64,
    gain: f32,
}

impl Player {
    pub fn new() -> Self {
        Self {
            source: None,
            goal: None,
            resampler: Resampler::new(),
            position_s: 0.0,
            rate: 1.0,
            gain: 0.0,
        }
    }

    /// Returns the source that it had.
    pub fn load(&mut self, source: Box<Source>) -> Option<Box<Source>> {
        self.gain = 0.0;
        self.source.replace(source)
    }

    /// Gives a layer some of its sound. Returns a block that is no longer needed.
    pub fn supply(&mut self, layer: usize, block: Box<Block>) -> Option<Box<Block>> {
        match self.source.as_deref_mut() {
            Some(Source::Layers(layers)) if layer < layers.len() => layers[layer].supply(block),
            _ => Some(block),
        }
    }

    pub fn follow(&mut self, goal: Option<Goal>) {
        self.goal = goal.filter(Goal::is_playable);
    }

    pub fn position_s(&self) -> Option<f64> {
        (self.source.is_some() && self.goal.is_some()).then_some(self.position_s)
    }

    /// Adds a block that begins at `now_s` of the mixer's time, at the `level` that the listener has set.
    pub fn add_to(&mut self, frames: &mut [Frame], level: f32, now_s: f64, frame_s: f64) {
        let volume = self.steer(now_s);
        let Some(source) = self.source.as_deref_mut() else { return };
        if self.gain == 0.0 && self.goal.is_none() {
            return;
        }
        let step_s = self.rate * frame_s;
        let fade = frame_s as f32 / FADE_S;
        for frame in frames {
            self.gain += (volume - self.gain).clamp(-fade, fade);
            let [left, right] = source.frame_at(&self.resampler, self.position_s, step_s);
            let gain = self.gain * level;
            *frame = [frame[0] + left * gain, frame[1] + right * gain];
            self.position_s += step_s;
        }
    }

    /// Heads for the goal, and returns the volume to fade to.
    fn steer(&mut self, now_s: f64) -> f32 {
        let Some(goal) = self.goal else { return 0.0 };
        let wanted_s = goal.position_at(now_s);
        if self.gain == 0.0 {
            self.position_s = wanted_s;
        }
        let behind_s = wanted_s - self.position_s;
        self.rate = goal.rate * (1.0 + behind_s.clamp(-NUDGE_MAX, NUDGE_MAX));
        if behind_s.abs() > DRIFT_MAX_S * goal.rate { 0.0 } else { goal.volume.clamp(0.0, 1.0) }
    }
}

impl Source {
    #[inline]
    fn frame_at(&mut self, resampler: &Resampler, position_s: f64, step_s: f64) -> Frame {
        match self {
            Self::Song(sequencer) => {
                let taps = Resampler::taps(position_s * SONG_RATE, step_s * SONG_RATE);
                sequencer.prepare(taps.frames());
                resampler.read(&taps, |index| sequencer.frame(index))
            }
            Self::Layers(layers) => layers.iter().fold([0.0; 2], |sum, layer| {
                let taps = Resampler::taps(position_s * layer.rate(), step_s * layer.rate());
                let [left, right] = resampler.read(&taps, |index| layer.frame(index));
                [sum[0] + left, sum[1] + right]
            }),
        }
    }
}
