//! The built-in General MIDI synthesizer, and the voices that play a game's cues.

mod bus;
mod channel;
mod drones;
mod drums;
mod effects;
mod instruments;
mod patch;
mod reverb;
mod voice;

use channel::Channel;
use dacapo_sim::song::{DRUM_CHANNEL, Message, Note};
pub use drones::{Declared, Drones};
pub use effects::Effects;
use reverb::Reverb;
use voice::{Steering, Voice};

use super::sequencer::Instrument;
use super::{BLOCK, Frame, SONG_RATE};

/// One more note than this takes the place of the quietest.
const VOICES_MAX: usize = 64;
/// Leaves room for a full band.
const GAIN: f32 = 0.42;

pub struct Synth {
    channels: [Channel; 16],
    notes: Vec<Sounding>,
    reverb: Reverb,
    /// Gives each note other noise and other phases, the same on every hearing.
    strikes: u32,
}

struct Sounding {
    voice: Voice,
    channel: u8,
    key: u8,
    is_key_down: bool,
    /// From the channel's own place.
    pan: f32,
}

impl Synth {
    pub fn new() -> Self {
        let notes = Vec::with_capacity(VOICES_MAX);
        Self { channels: [Channel::NEW; 16], notes, reverb: Reverb::new(), strikes: 0 }
    }

    fn strike(&mut self, channel: u8, Note { key, velocity, .. }: Note) {
        let (patch, pitch, pan) = if channel == DRUM_CHANNEL {
            self.for_channel(channel, |note| {
                if drums::chokes(key, note.key) {
                    note.voice.choke();
                }
            });
            drums::drum(key)
        } else {
            (instruments::instrument(self.channels[usize::from(channel)].program), key.into(), 0.0)
        };
        if self.notes.len() == VOICES_MAX {
            let quietest = (0..VOICES_MAX).min_by(|&a, &b| {
                self.notes[a].voice.loudness().total_cmp(&self.notes[b].voice.loudness())
            });
            self.notes.swap_remove(quietest.unwrap_or(0));
        }
        self.strikes = self.strikes.wrapping_add(1);
        let voice = Voice::new(patch, pitch, f32::from(velocity) / 127.0, self.strikes);
        self.notes.push(Sounding { voice, channel, key, is_key_down: true, pan });
    }

    fn for_channel(&mut self, channel: u8, change: impl FnMut(&mut Sounding)) {
        self.notes.iter_mut().filter(|note| note.channel == channel).for_each(change);
    }
}

impl Instrument for Synth {
    fn reset(&mut self) {
        self.channels = [Channel::NEW; 16];
        self.notes.clear();
        self.reverb.clear();
    }

    fn send(&mut self, channel: u8, message: Message) {
        const ALL_SOUND_OFF: u8 = 120;
        const ALL_NOTES_OFF: u8 = 123;
        match message {
            Message::Note(note) => self.strike(channel, note),
            Message::Control { controller: ALL_SOUND_OFF, .. } => {
                self.for_channel(channel, |note| note.voice.choke());
            }
            Message::Control { controller: ALL_NOTES_OFF, .. } => {
                self.for_channel(channel, |note| note.is_key_down = false);
            }
            _ => self.channels[usize::from(channel)].apply(message),
        }
    }

    fn release(&mut self, channel: u8, key: u8) {
        self.for_channel(channel, |note| note.is_key_down &= note.key != key);
    }

    fn render(&mut self, frames: &mut [Frame; BLOCK]) {
        let mut sent = [0.0; BLOCK];
        frames.fill([0.0; 2]);
        self.notes.retain_mut(|note| {
            let channel = &self.channels[usize::from(note.channel)];
            if !note.is_key_down && !channel.is_sustained && note.channel != DRUM_CHANNEL {
                note.voice.release();
            }
            let steering = Steering {
                semitones: channel.semitones(),
                vibrato: channel.modulation,
                gain: channel.gain() * GAIN,
                pan: channel.pan + note.pan,
            };
            let sound = note.voice.add_to(frames, &steering, SONG_RATE.recip() as f32);
            sent.iter_mut().zip(sound).for_each(|(sent, sample)| *sent += sample * channel.reverb);
            !note.voice.is_over()
        });
        self.reverb.add_to(frames, &sent);
    }
}
