//! Recorded sound effects: played once by a system, or looped for as long as they are declared.

use crate::content::Asset;
use crate::math::Fx;
use crate::time::Seconds;

/// A recorded sound effect, and how to play it. List its file in [`Game::samples`](crate::Game::samples),
/// and set it off with [`Step::play`](crate::Step::play). It is not state.
///
/// ```
/// use dacapo_sim::prelude::*;
/// use dacapo_sim::Asset;
///
/// fn land<G: Game>(thud: &Asset, step: &mut Step<G>) {
///     step.play(Sample::of(thud).volume(Fx::HALF).pitch(fx(-3)));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// The [hash](Asset::hash) of its file.
    pub file_hash: u64,
    /// From 0 to 1.
    pub volume: Fx,
    /// From -1, the left, to 1.
    pub pan: Fx,
    /// How much higher and faster than it was recorded, from -24 to 24.
    pub pitch_semitones: Fx,
}

/// A sample that repeats while it is declared, such as rain or an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SampleLoop {
    /// Which loop of the last tick this one goes on from. A new one starts at the start of its file.
    pub id: u64,
    /// What plays. Its volume, pan and pitch may change from tick to tick.
    pub sample: Sample,
    /// Where in the file it goes back to.
    pub start: Seconds,
    /// Where it goes back from. With `None`, that is the end of the file.
    pub end: Option<Seconds>,
}

impl Sample {
    /// A file as it was recorded.
    pub fn of(file: &Asset) -> Self {
        Self { file_hash: file.hash(), volume: Fx::ONE, pan: Fx::ZERO, pitch_semitones: Fx::ZERO }
    }

    /// The same, at another volume.
    pub const fn volume(self, volume: Fx) -> Self {
        Self { volume, ..self }
    }

    /// The same, from one side.
    pub const fn pan(self, pan: Fx) -> Self {
        Self { pan, ..self }
    }

    /// The same, higher or lower. Twelve semitones up is twice as fast.
    pub const fn pitch(self, pitch_semitones: Fx) -> Self {
        Self { pitch_semitones, ..self }
    }
}

impl SampleLoop {
    /// The most that sound at once.
    pub const MAX: usize = 8;

    /// One that repeats the whole of its file.
    pub const fn new(id: u64, sample: Sample) -> Self {
        Self { id, sample, start: Seconds::ZERO, end: None }
    }

    /// The same with loop points: it plays up to `end` once, and then from `start` to `end` for ever.
    pub const fn between(self, start: Seconds, end: Seconds) -> Self {
        Self { start, end: Some(end), ..self }
    }
}
