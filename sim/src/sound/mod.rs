//! What a game sounds like. Systems set off synthesized [`Cue`]s and recorded [`Sample`]s. Lasting sound
//! is declared from the state, as drawing is, so seeking and restarting need no special case.

mod cue;
mod music;
mod pitch;
mod sample;
pub mod song;
mod tune;

use alloc::vec::Vec;

pub use cue::{Bus, Cue, Envelope, Wave};
pub use music::{Layers, Music, Track};
pub use pitch::Interval;
pub use sample::{Sample, SampleLoop};
pub use tune::{Notation, Tune};

use crate::math::{Fx, Vec2};

/// What should be sounding at one tick. The mixer converges on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Soundscape {
    /// The music, if any.
    pub music: Option<Music>,
    /// A second piece, which sounds beside the first during a [cross-fade](Self::cross_fade).
    pub fading_music: Option<Music>,
    /// Recordings that repeat. The mixer plays the first [`SampleLoop::MAX`].
    pub loops: Vec<SampleLoop>,
    /// Steady sounds. The mixer plays the first [`Drone::MAX`].
    pub drones: Vec<Drone>,
    /// The settings of the first buses, up to [`Bus::MAX`]. The others stay as they were.
    pub buses: Vec<Bus>,
}

impl Soundscape {
    /// Sets the music to be `part` of the way `from` one piece `to` another, where `part` runs from 0
    /// to 1. The two together stay as loud as one.
    pub fn cross_fade(&mut self, from: Music, to: Music, part: Fx) {
        let part = part.clamp(Fx::ZERO, Fx::ONE);
        let with_share = |music: Music, share: Fx| {
            (share > Fx::ZERO).then(|| Music { volume: music.volume * share.sqrt(), ..music })
        };
        self.fading_music = with_share(from, Fx::ONE - part);
        self.music = with_share(to, part);
    }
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

    /// A sample as it is heard from `source`, unless that is out of reach.
    ///
    /// ```
    /// use dacapo_sim::sound::{Listener, Sample};
    /// use dacapo_sim::{Asset, Fx, Vec2, fx, vec2};
    ///
    /// let step = Sample::of(&Asset::new("step.wav", b""));
    /// let listener = Listener { position: Vec2::ZERO, reach: fx(100) };
    /// let heard = listener.place_sample(step, vec2(-25, 0)).unwrap();
    /// assert_eq!((heard.volume, heard.pan), (Fx::ratio(9, 16), -Fx::HALF));
    /// assert!(listener.place_sample(step, vec2(0, 100)).is_none());
    /// ```
    pub fn place_sample(self, sample: Sample, source: Vec2) -> Option<Sample> {
        let (share, pan) = self.hears(source);
        (share > Fx::ZERO).then(|| sample.volume(sample.volume * share).pan(pan))
    }
}
