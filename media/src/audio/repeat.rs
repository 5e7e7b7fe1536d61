//! Loop points, in seconds and in frames.

use dacapo_sim::sound::Music;

use crate::real;

/// The part of a piece of music that loops.
#[derive(Clone, Copy, PartialEq)]
pub struct LoopPoints {
    pub start_s: f64,
    pub period_s: f64,
}

/// The frames of a recording that loop.
#[derive(Clone, Copy)]
pub struct Repeat {
    start: i64,
    length: i64,
}

impl LoopPoints {
    pub fn of(music: &Music) -> Option<Self> {
        let period_s = real(music.period?.0).max(0.1);
        Some(Self { start_s: real(music.loop_start.0).max(0.0), period_s })
    }

    pub fn in_frames(self, rate: u32) -> Repeat {
        let frames = |seconds: f64| (seconds * f64::from(rate)).round() as i64;
        Repeat::between(frames(self.start_s), frames(self.start_s + self.period_s))
    }

    /// How much of the time that has been played was spent in earlier times round the loop.
    pub fn laps_s(self, played_s: f64) -> f64 {
        ((played_s - self.start_s) / self.period_s).floor().max(0.0) * self.period_s
    }
}

impl Repeat {
    pub fn between(start: i64, end: i64) -> Self {
        Self { start, length: (end - start).max(1) }
    }

    /// The frame after the last one that is played.
    pub fn end(self) -> i64 {
        self.start + self.length
    }

    /// Which frame of the recording is due after this many have been played.
    #[inline]
    pub fn frame_at(self, played: i64) -> i64 {
        if played < self.end() { played } else { self.start + (played - self.start) % self.length }
    }
}
