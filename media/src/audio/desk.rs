//! `Desk`: the game's side of the mixer.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use dacapo_sim::sound::{Bus, Layers, Music, Sample, Track};
use dacapo_sim::{Asset, Cue, Soundscape};
use portable_atomic::AtomicI64;
use rtrb::{Consumer, Producer, PushError, RingBuffer};

use super::deck::{self, DECKS, Deck};
use super::layer::Layer;
use super::mixer::{Clock, Command, Garbage, Mixer};
use super::player::{Goal, Source};
use super::repeat::LoopPoints;
use super::samples::Bank;
use super::sequencer::{Instrument, Sequencer};
use super::soundfont::{Sampler, SoundFont};
use super::streamer::Streamer;
use super::stuck_notes::without_stuck_notes;
use super::synth::Synth;
use super::{Recording, SoundFile};
use crate::real;

/// How many commands may wait. A device that has stalled misses the ones after.
const ORDERS_MAX: usize = 1024;
/// Decoded sound leaves room for this many other commands.
const ORDERS_RESERVED: usize = 128;
/// The mixer's lead, until it has rendered.
const NO_CLOCK: i64 = i64::MIN;

/// Tells a [`Mixer`] on another thread what to play. It does all the allocating and freeing, and
/// never waits.
pub struct Desk {
    commands: Producer<Command>,
    garbage: Consumer<Garbage>,
    clock: Arc<Clock>,
    recordings: BTreeMap<u64, Arc<Recording>>,
    sound_files: BTreeMap<u64, SoundFile<'static>>,
    soundfont: Option<SoundFont>,
    decks: [Deck; DECKS],
    /// Samples for which the mixer's queue has had no room yet.
    unsent_bank: Option<Box<Bank>>,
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
    let (commands, inbox) = RingBuffer::new(ORDERS_MAX);
    let (outbox, garbage) = RingBuffer::new(ORDERS_MAX);
    let clock = Arc::new(Clock { played_us: AtomicI64::new(0), lead_us: AtomicI64::new(NO_CLOCK) });
    let mixer = Mixer::new(inbox, outbox, Arc::clone(&clock));
    let desk = Desk {
        commands,
        garbage,
        clock,
        recordings: BTreeMap::new(),
        sound_files: BTreeMap::new(),
        soundfont: None,
        decks: Default::default(),
        unsent_bank: None,
    };
    (desk, mixer)
}

impl Desk {
    /// Plays songs through `soundfont`, or with `None` through the built-in synthesizer.
    pub fn set_soundfont(&mut self, soundfont: Option<SoundFont>) {
        self.soundfont = soundfont;
        self.decks = Default::default();
    }

    /// Replaces the recordings that music can name. A layer that is neither among them nor among
    /// the [sound files](Self::set_sound_files) is silent.
    pub fn set_recordings(&mut self, recordings: impl IntoIterator<Item = (Asset, Recording)>) {
        let by_hash = |(asset, recording): (Asset, _)| (asset.hash(), Arc::new(recording));
        self.recordings = recordings.into_iter().map(by_hash).collect();
        self.decks = Default::default();
    }

    /// Replaces the sound files that music can name. Each [`declare`](Self::declare) decodes the
    /// next second of those that play, so they fall silent if it is not called for that long.
    pub fn set_sound_files(
        &mut self,
        files: impl IntoIterator<Item = (Asset, SoundFile<'static>)>,
    ) {
        let by_hash = |(asset, file): (Asset, _)| (asset.hash(), file);
        self.sound_files = files.into_iter().map(by_hash).collect();
        self.decks = Default::default();
    }

    /// Replaces the recordings that samples can name. A sample that is not among them is silent.
    pub fn set_samples(&mut self, recordings: impl IntoIterator<Item = (Asset, Recording)>) {
        let by_hash = recordings.into_iter().map(|(asset, recording)| (asset.hash(), recording));
        self.unsent_bank = Some(Box::new(Bank(by_hash.collect())));
    }

    /// Sets the volume of everything, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.send(Command::Volume(volume));
    }

    /// Sets the volume of the music and that of all other sounds, each from 0 to 1.
    pub fn set_balance(&mut self, music: f32, effects: f32) {
        self.send(Command::Balance { music, effects });
    }

    /// Plays a synthesized sound once, at once.
    pub fn cue(&mut self, cue: Cue) {
        self.send(Command::Cue(cue));
    }

    /// Plays a recorded sound once, at once.
    pub fn play(&mut self, sample: Sample) {
        self.send(Command::Sample(sample));
    }

    /// Says what is to be sounding when the mixer has played `at_s` seconds. It goes on from there
    /// until it is told otherwise, and moves only if it finds itself somewhere else.
    pub fn declare(&mut self, soundscape: &Soundscape, at_s: f64) {
        self.send(Command::Drones(std::array::from_fn(|at| soundscape.drones.get(at).copied())));
        for (index, &bus) in soundscape.buses.iter().enumerate().take(Bus::MAX) {
            self.send(Command::Bus(index, bus));
        }
        self.send(Command::Loops(std::array::from_fn(|at| soundscape.loops.get(at).copied())));
        let pieces = [soundscape.music.as_ref(), soundscape.fading_music.as_ref()];
        for (deck, music) in deck::assign(pieces, &self.decks).into_iter().enumerate() {
            let goal = music.and_then(|music| self.prepare(deck, music, at_s));
            self.decks[deck].is_playing = goal.is_some();
            self.send(Command::Follow { deck, goal });
        }
    }

    /// How many of the mixer's seconds have been heard by a time on the frontend's clock. `None`
    /// until a device has [stamped](Mixer::stamp) it. If the device stalls, this runs on regardless.
    pub fn heard_s(&self, now: Duration) -> Option<f64> {
        let lead_us =
            Some(self.clock.lead_us.load(Ordering::Relaxed)).filter(|&lead| lead != NO_CLOCK)?;
        Some(now.as_secs_f64() + lead_us as f64 / 1e6)
    }

    /// Gives a deck what it needs to play `music`, and returns its goal. There is none if the mixer's
    /// queue has no room for the track.
    fn prepare(&mut self, deck: usize, music: &Music, at_s: f64) -> Option<Goal> {
        let is_loaded =
            self.decks[deck].has(music) || (self.commands.slots() > 0 && self.load(deck, music));
        self.decks[deck].loaded = is_loaded.then(|| music.clone());
        let position_s = real(music.position.0);
        let rate = real(music.rate);
        let goal = Goal { at_s, position_s, rate, volume: real(music.volume) as f32 };
        if is_loaded && goal.is_playable() {
            self.decode_ahead(deck, &goal);
        }
        is_loaded.then_some(goal)
    }

    fn load(&mut self, deck: usize, music: &Music) -> bool {
        let points = LoopPoints::of(music);
        self.decks[deck].streamers.clear();
        let source = match &music.track {
            Track::Song(song) => {
                let sampler = self.soundfont.as_ref().and_then(Sampler::new);
                let instrument: Box<dyn Instrument> = match sampler {
                    Some(sampler) => Box::new(sampler),
                    None => Box::new(Synth::new()),
                };
                Source::Song(Sequencer::new(without_stuck_notes(song), instrument, points))
            }
            track => Source::Layers(self.layers(deck, track, points)),
        };
        self.send(Command::Load { deck, source: Box::new(source) })
    }

    /// The layers of a track that are here. Each that is a sound file gets a streamer.
    fn layers(&mut self, deck: usize, track: &Track, points: Option<LoopPoints>) -> Vec<Layer> {
        let mut layers = Vec::new();
        for hash in track.assets().iter().take(Layers::MAX).map(Asset::hash) {
            if let Some(recording) = self.recordings.get(&hash) {
                layers.push(Layer::whole(Arc::clone(recording), points));
            } else if let Some(file) = self.sound_files.get(&hash) {
                self.decks[deck].streamers.push(Streamer::new(layers.len(), file, points));
                layers.push(Layer::fed(file.rate()));
            }
        }
        layers
    }

    /// The layers take turns, so that each has its nearest sound even if there is no room for all.
    fn decode_ahead(&mut self, deck: usize, goal: &Goal) {
        let played_s = self.clock.played_us.load(Ordering::Relaxed) as f64 / 1e6;
        let mut is_wanted = true;
        while std::mem::take(&mut is_wanted) {
            for streamer in &mut self.decks[deck].streamers {
                if self.commands.slots() > ORDERS_RESERVED
                    && let Some(block) = streamer.next_block(goal, played_s)
                {
                    let supply = Command::Supply { deck, layer: streamer.layer, block };
                    is_wanted = self.commands.push(supply).is_ok();
                }
            }
        }
    }

    fn send(&mut self, command: Command) -> bool {
        while self.garbage.pop().is_ok() {}
        if let Some(bank) = self.unsent_bank.take()
            && let Err(PushError::Full(Command::Bank(bank))) =
                self.commands.push(Command::Bank(bank))
        {
            self.unsent_bank = Some(bank);
        }
        self.commands.push(command).is_ok()
    }
}
