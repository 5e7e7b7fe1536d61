//! What a game sounds like. One-shot [`Cue`]s come from systems. Lasting sound is declared from the
//! state, as drawing is, so seeking and restarting need no special case.

mod cue;
mod pitch;
pub mod song;
mod tune;

use alloc::sync::Arc;
use alloc::vec::Vec;

pub use cue::{Bus, Cue, Envelope, Wave};
pub use pitch::Interval;
use song::Song;
pub use tune::{Notation, Tune};

use crate::content::Asset;
use crate::math::{Fx, Vec2};
use crate::state::{DecodeError, Decoder, EditError, Sink, State, Tree};
use crate::time::Seconds;

/// What should be sounding at one tick. The mixer converges on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Soundscape {
    /// The music, if any.
    pub music: Option<Music>,
    /// Steady sounds. The mixer plays the first [`Drone::MAX`].
    pub drones: Vec<Drone>,
    /// The settings of the first buses, up to [`Bus::MAX`]. The others stay as they were.
    pub buses: Vec<Bus>,
}

/// A sound that lasts while it is declared, such as an engine's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drone {
    /// Which drone of the last tick this one goes on from.
    pub id: u64,
    /// Its timbre.
    pub wave: Wave,
    /// Its pitch, as a MIDI key.
    pub key: Fx,
    /// From 0 to 1.
    pub volume: Fx,
    /// From -1, the left, to 1.
    pub pan: Fx,
}

impl Drone {
    /// The most that sound at once.
    pub const MAX: usize = 8;

    /// One in the middle.
    pub const fn new(id: u64, wave: Wave, key: Fx, volume: Fx) -> Self {
        Self { id, wave, key, volume, pan: Fx::ZERO }
    }
}

/// Where sounds are heard from, in a flat world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    /// The place.
    pub position: Vec2,
    /// Nothing is heard from this far away.
    pub reach: Fx,
}

impl Listener {
    /// The share of its volume, and the pan, that a sound at `source` has.
    pub fn hears(self, source: Vec2) -> (Fx, Fx) {
        let nearness = self.position.distance(source).progress(self.reach, Fx::ZERO);
        let pan = (source.x - self.position.x) / self.reach * 2;
        (nearness * nearness, pan.clamp(-Fx::ONE, Fx::ONE))
    }

    /// A cue as it is heard from `source`, unless that is out of reach.
    pub fn place(self, cue: Cue, source: Vec2) -> Option<Cue> {
        let (share, pan) = self.hears(source);
        (share > Fx::ZERO).then(|| cue.volume(cue.volume * share).pan(pan))
    }
}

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
        Self { track: track.clone(), position, rate: Fx::ONE, volume: Fx::ONE, period: None }
    }

    /// The same, beginning again each time that its position has grown by `period`, which is at least a
    /// tenth of a second. The notes of a song ring on across the join.
    pub fn looped(self, period: Seconds) -> Self {
        Self { period: Some(period.max(Seconds::millis(100))), ..self }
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
