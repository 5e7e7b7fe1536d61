//! `Desk`: the game's side of the mixer.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use dacapo_sim::sound::{Bus, Layers, Music, Track};
use dacapo_sim::{Asset, Cue, Seconds, Soundscape};
use portable_atomic::AtomicI64;
use rtrb::{Consumer, Producer, RingBuffer};

use super::Recording;
use super::mixer::{Mixer, Order};
use super::performance::{Instrument, Performance};
use super::player::{Goal, Source};
use super::soundfont::{Sampler, SoundFont};
use super::synth::Synth;
use crate::real;

/// How many orders may wait. A device that has stalled misses the ones after.
const ORDERS_MAX: usize = 1024;
/// The mixer's clock, until it has rendered.
pub(super) const NO_CLOCK: i64 = i64::MIN;

/// Tells a [`Mixer`] on another thread what to play. It does all the allocating and freeing, and
/// never waits.
pub struct Desk {
    orders: Producer<Order>,
    /// What the mixer has finished with.
    spent: Consumer<Box<Source>>,
    clock: Arc<AtomicI64>,
    recordings: BTreeMap<u64, Arc<Recording>>,
    soundfont: Option<SoundFont>,
    /// With its period, if it loops.
    loaded: Option<(Track, Option<Seconds>)>,
}

/// A mixer, for a device or a file, and the desk that controls it.
///
/// ```
/// use dacapo_sim::sound::Wave;
/// use dacapo_sim::{Cue, Seconds};
///
/// let (mut desk, mut mixer) = dacapo_media::mixer();
/// desk.cue(Cue::new(Wave::Sine, 69, Seconds::millis(100)));
///
/// let mut frames = [[0.0; 2]; 800];
/// mixer.render(&mut frames, 48_000);
/// assert!(frames.iter().any(|frame| frame[0] > 0.1));
/// ```
pub fn mixer() -> (Desk, Mixer) {
    let (orders, inbox) = RingBuffer::new(ORDERS_MAX);
    let (outbox, spent) = RingBuffer::new(ORDERS_MAX);
    let clock = Arc::new(AtomicI64::new(NO_CLOCK));
    let mixer = Mixer::new(inbox, outbox, Arc::clone(&clock));
    let recordings = BTreeMap::new();
    (Desk { orders, spent, clock, recordings, soundfont: None, loaded: None }, mixer)
}

impl Desk {
    /// Plays songs through `soundfont`, or with `None` through the built-in synthesizer.
    pub fn set_soundfont(&mut self, soundfont: Option<SoundFont>) {
        (self.soundfont, self.loaded) = (soundfont, None);
    }

    /// Replaces the recordings that music can name. A layer that is not among them is silent.
    pub fn set_recordings(&mut self, recordings: impl IntoIterator<Item = (Asset, Recording)>) {
        let by_hash = |(asset, recording): (Asset, _)| (asset.hash(), Arc::new(recording));
        (self.recordings, self.loaded) = (recordings.into_iter().map(by_hash).collect(), None);
    }

    /// Sets the volume of everything, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.send(Order::Volume(volume));
    }

    /// Plays a sound once, at once.
    pub fn cue(&mut self, cue: Cue) {
        self.send(Order::Cue(cue));
    }

    /// Says what is to be sounding when the mixer has played `at_s` seconds. It goes on from there
    /// until it is told otherwise, and moves only if it finds itself somewhere else.
    pub fn declare(&mut self, soundscape: &Soundscape, at_s: f64) {
        self.send(Order::Drones(std::array::from_fn(|at| soundscape.drones.get(at).copied())));
        for (index, &bus) in soundscape.buses.iter().enumerate().take(Bus::MAX) {
            self.send(Order::Bus(index, bus));
        }
        let Some(music) = &soundscape.music else {
            self.send(Order::Follow(None));
            return;
        };
        if !self
            .loaded
            .as_ref()
            .is_some_and(|(track, period)| is_same(track, &music.track) && *period == music.period)
        {
            let is_sent = self.orders.slots() > 0 && self.send(Order::Load(self.source(music)));
            self.loaded = is_sent.then(|| (music.track.clone(), music.period));
        }
        let (position_s, rate) = (real(music.position.0), real(music.rate));
        let goal = Goal { at_s, position_s, rate, volume: real(music.volume) as f32 };
        self.send(Order::Follow(Some(goal)));
    }

    /// How many of the mixer's seconds have been heard by a time on the frontend's clock. `None`
    /// until a device has [stamped](Mixer::stamp) it. If the device stalls, this runs on regardless.
    pub fn heard_s(&self, now: Duration) -> Option<f64> {
        let lead_us = Some(self.clock.load(Ordering::Relaxed)).filter(|&lead| lead != NO_CLOCK)?;
        Some(now.as_secs_f64() + lead_us as f64 / 1e6)
    }

    fn source(&self, Music { track, period, .. }: &Music) -> Box<Source> {
        let period_s = period.map(|it| real(it.0).max(0.1));
        Box::new(match track {
            Track::Song(song) => {
                let sampler = self.soundfont.as_ref().and_then(Sampler::new);
                let instrument: Box<dyn Instrument> = match sampler {
                    Some(sampler) => Box::new(sampler),
                    None => Box::new(Synth::new()),
                };
                Source::Song(Performance::new(song.clone(), instrument, period_s))
            }
            _ => {
                let find = |asset: &Asset| self.recordings.get(&asset.hash()).cloned();
                Source::Layers(
                    track.assets().iter().take(Layers::MAX).filter_map(find).collect(),
                    period_s,
                )
            }
        })
    }

    fn send(&mut self, order: Order) -> bool {
        while self.spent.pop().is_ok() {}
        self.orders.push(order).is_ok()
    }
}

fn is_same(a: &Track, b: &Track) -> bool {
    match (a, b) {
        (Track::Song(a), Track::Song(b)) => a.is(b),
        _ => a == b,
    }
}
