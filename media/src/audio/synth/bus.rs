//! An effect bus: a reverb, and a delay with feedback. All of its memory is made at start-up.

use dacapo_sim::sound;

use super::reverb::Reverb;
use crate::audio::Frame;
use crate::real;

/// The longest delay, at the highest rate that is in common use.
const DELAY_FRAMES_MAX: usize = 192_000;
/// A bus that has been quieter than this for longer than its delay is left alone.
const SILENT: f32 = 1e-5;
const REST_S: f32 = 1.5;

pub struct Bus {
    settings: sound::Bus,
    reverb: Reverb,
    echoes: Vec<Frame>,
    cursor: usize,
    quiet_s: f32,
}

impl Bus {
    pub fn new() -> Self {
        let echoes = vec![[0.0; 2]; DELAY_FRAMES_MAX];
        Self {
            settings: sound::Bus::default(),
            reverb: Reverb::new(),
            echoes,
            cursor: 0,
            quiet_s: REST_S,
        }
    }

    pub fn set(&mut self, settings: sound::Bus) {
        self.settings = settings;
    }

    /// Something has been sent to it.
    pub fn wake(&mut self) {
        self.quiet_s = 0.0;
    }

    pub fn add_to(
        &mut self,
        frames: &mut [Frame],
        to_reverb: &[f32],
        to_delay: &[Frame],
        frame_s: f32,
    ) {
        if self.quiet_s >= REST_S {
            return;
        }
        let sound::Bus { reverb, delay, feedback } = self.settings;
        let [reverb_s, delay_s, feedback] = [reverb.0, delay.0, feedback].map(|it| real(it) as f32);
        self.reverb.set_decay(reverb_s.clamp(0.1, 20.0) / frame_s);
        let mut loudest = self.reverb.add_to(frames, to_reverb);

        let lag = ((delay_s / frame_s).round() as usize).clamp(1, DELAY_FRAMES_MAX);
        for (frame, sent) in frames.iter_mut().zip(to_delay) {
            let echo = self.echoes[(self.cursor + DELAY_FRAMES_MAX - lag) % DELAY_FRAMES_MAX];
            // The offset keeps a dying echo out of slow subnormal numbers.
            self.echoes[self.cursor] =
                [0, 1].map(|side| sent[side] + echo[side] * feedback.clamp(0.0, 0.95) + 1e-18);
            self.cursor = (self.cursor + 1) % DELAY_FRAMES_MAX;
            *frame = [frame[0] + echo[0], frame[1] + echo[1]];
            loudest = loudest.max(echo[0].abs()).max(echo[1].abs());
        }
        self.quiet_s =
            if loudest < SILENT { self.quiet_s + frames.len() as f32 * frame_s } else { 0.0 };
    }
}
