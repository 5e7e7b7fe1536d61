//! `Score`: a song as the arranger sees it, whether it was MIDI or a recording. The levels of
//! both versions of the rules are made from it, so what it gives must not change.

pub mod pick;

use dacapo_sim::host::Band;
use dacapo_sim::song::{DRUM_CHANNEL, Message};
use dacapo_sim::{Angle, Beat, Fx, Seconds, TempoMap, fx};

use crate::midi::Midi;

/// Lower notes are bass, whatever plays them.
const BASS_BELOW: u8 = 48;

pub struct Score {
    /// In order of time.
    pub notes: Vec<Note>,
    pub tempo: TempoMap,
    /// From each of these beats on, the length of a bar.
    pub metres: Vec<(Beat, Beat)>,
    /// Where in the music beat 0 falls. Every other time here counts from beat 0.
    pub offset: Seconds,
    pub length: Seconds,
}

#[derive(Clone, Copy)]
pub struct Note {
    pub at: Seconds,
    pub beat: Beat,
    pub part: Part,
    pub key: u8,
    /// From 0 to 1.
    pub force: Fx,
    pub length: Seconds,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// A channel that may be carrying the tune.
    Lead(u8),
    Bass,
    Drums,
}

impl Score {
    pub fn of_midi(midi: &Midi) -> Self {
        let mut programs = [0; 16];
        let mut notes = Vec::new();
        for event in midi.song.events() {
            let program = &mut programs[usize::from(event.channel)];
            match event.message {
                Message::Program(new) => *program = new,
                Message::Note(note) => notes.push(Note {
                    at: event.at,
                    beat: rounded(midi.tempo.beat_at(event.at)),
                    part: match event.channel {
                        DRUM_CHANNEL => Part::Drums,
                        _ if (32..40).contains(program) || note.key < BASS_BELOW => Part::Bass,
                        channel => Part::Lead(channel),
                    },
                    key: note.key,
                    force: Fx::ratio(note.velocity.into(), 127),
                    length: note.length,
                }),
                _ => {}
            }
        }
        let (tempo, metres) = (midi.tempo.clone(), midi.metres.clone());
        Self { notes, tempo, metres, offset: Seconds::ZERO, length: midi.length() }
    }
}

impl From<Band> for Part {
    fn from(band: Band) -> Self {
        match band {
            Band::Low => Self::Bass,
            Band::Middle => Self::Lead(0),
            Band::High => Self::Drums,
        }
    }
}

/// Pitch picks the place on the rim: an octave goes once round, and a little further.
pub fn place(key: u8) -> Angle {
    Angle::degrees(i32::from(key) * 31 % 360)
}

/// To three decimals, so that a chart shows it exactly and briefly.
pub fn rounded(Beat(beats): Beat) -> Beat {
    let whole = beats.floor();
    Beat(fx(whole) + Fx::ratio((beats.fract() * 1000).round().into(), 1000))
}
