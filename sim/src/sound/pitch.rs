//! Pitch is tempo: a record that plays an interval higher plays faster by that interval's ratio.

use crate::math::Fx;
use crate::state::State;

/// A distance between two pitches, in equal temperament.
///
/// ```
/// use dacapo_sim::{Interval, fx};
///
/// let faster = fx(105) * Interval::from_semitones(fx(1)).ratio();
/// assert_eq!(format!("{faster:.2}"), "111.24");
/// assert_eq!(Interval::from_ratio(fx(2)), Some(Interval::from_octaves(fx(1))));
/// ```
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interval {
    semitones: Fx,
}

impl Interval {
    /// Twelve of these make an octave.
    pub const fn from_semitones(semitones: Fx) -> Self {
        Self { semitones }
    }

    /// Six of these make an octave.
    pub fn from_tones(tones: Fx) -> Self {
        Self::from_semitones(tones * 2)
    }

    /// Each doubles the tempo.
    pub fn from_octaves(octaves: Fx) -> Self {
        Self::from_semitones(octaves * 12)
    }

    /// The interval that multiplies a tempo by `ratio`, if that is above zero.
    pub fn from_ratio(ratio: Fx) -> Option<Self> {
        ratio.log2().map(Self::from_octaves)
    }

    /// Its size in semitones.
    pub const fn semitones(self) -> Fx {
        self.semitones
    }

    /// Its size in whole tones.
    pub fn tones(self) -> Fx {
        self.semitones / 2
    }

    /// Its size in octaves.
    pub fn octaves(self) -> Fx {
        self.semitones / 12
    }

    /// What it multiplies a tempo or a frequency by.
    pub fn ratio(self) -> Fx {
        self.octaves().exp2()
    }
}
