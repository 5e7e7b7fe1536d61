//! Turns loud passages down, so that no sample ever clips.

use super::Frame;

/// No sample is larger.
const CEILING: f32 = 0.95;
/// After a peak, the gain comes back over about this long.
const RELEASE_S: f32 = 0.25;

#[derive(Default)]
pub struct Limiter {
    /// At least the size of the present sample.
    peak: f32,
}

impl Limiter {
    pub fn apply(&mut self, frames: &mut [Frame], volume: f32, frame_s: f32) {
        let kept = (1.0 - frame_s / RELEASE_S).max(0.0);
        for frame in frames {
            let finite = frame.map(|sample| if sample.is_finite() { sample } else { 0.0 });
            self.peak = (self.peak * kept).max(CEILING).max(finite[0].abs()).max(finite[1].abs());
            *frame = finite.map(|sample| sample / self.peak * CEILING * volume);
        }
    }
}
