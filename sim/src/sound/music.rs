//! Music: a track, and where in it the game is.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::song::Song;
use crate::content::Asset;
use crate::math::Fx;
use crate::state::{DecodeError, Decoder, EditError, Sink, State, Tree};
use crate::time::Seconds;

/// A piece of music, and where in it the game is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Music {
    /// What plays.
    pub track: Track,
    /// Where it is at this tick. Before zero it has yet to begin.
    pub position: Seconds,
    /// How many of its seconds pass in one. Pitch follows, as on a record.
    pub rate: Fx,
    /// From 0 to 1.
    pub volume: Fx,
    /// How long one time round is, if it loops.
    pub period: Option<Seconds>,
    /// Where the part that loops begins. What comes before it is heard once.
    pub loop_start: Seconds,
}

/// A piece of music. A clone shares its memory.
#[derive(State, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Track {
    /// Notes for the synthesizer.
    Song(Song),
    /// Recorded sound.
    Recording(Layers),
}

/// Recordings that begin together, and stay locked sample for sample.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layers(Arc<Vec<Asset>>);

impl Music {
    /// `track` at `position`, at its own speed and volume.
    pub fn new(track: &Track, position: Seconds) -> Self {
        Self {
            track: track.clone(),
            position,
            rate: Fx::ONE,
            volume: Fx::ONE,
            period: None,
            loop_start: Seconds::ZERO,
        }
    }

    /// The same, beginning again each time that its position has grown by `period`, which is at least a
    /// tenth of a second. The notes of a song ring on across the join.
    pub fn looped(self, period: Seconds) -> Self {
        Self { period: Some(period.max(Seconds::millis(100))), ..self }
    }

    /// The same with loop points: it plays up to `end` once, and then from `start` to `end` for ever.
    /// Its position goes on growing.
    pub fn looped_between(self, start: Seconds, end: Seconds) -> Self {
        let loop_start = start.max(Seconds::ZERO);
        Self { loop_start, ..self.looped(end - loop_start) }
    }

    /// The same at another speed.
    pub fn rate(self, rate: Fx) -> Self {
        Self { rate, ..self }
    }

    /// The same at another volume.
    pub fn volume(self, volume: Fx) -> Self {
        Self { volume, ..self }
    }
}

impl Track {
    /// The files that it plays.
    pub fn assets(&self) -> &[Asset] {
        match self {
            Self::Song(_) => &[],
            Self::Recording(layers) => &layers.0,
        }
    }
}

impl Layers {
    /// The most that one track has.
    pub const MAX: usize = 16;

    /// `None` if there are more than [`MAX`](Self::MAX).
    pub fn new(assets: Vec<Asset>) -> Option<Self> {
        (assets.len() <= Self::MAX).then(|| Self(Arc::new(assets)))
    }
}

impl From<Asset> for Layers {
    fn from(only: Asset) -> Self {
        Self(Arc::new(alloc::vec![only]))
    }
}

impl State for Layers {
    fn encode(&self, out: &mut impl Sink) {
        self.0.encode(out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        Self::new(Vec::decode(from)?).ok_or_else(|| from.invalid("too many layers of music"))
    }

    fn inspect(&self) -> Tree {
        self.0.inspect()
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }
}
