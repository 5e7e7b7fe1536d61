//! Reads a Standard MIDI File, of any format, into a song with its tempos and metres.

mod bytes;
mod chunks;
mod flaws;
mod track;

use std::collections::{BTreeMap, VecDeque};

pub use chunks::is_midi;
use chunks::{Chunks, Division};
use dacapo_sim::song::{Message, Note, SongEvent};
use dacapo_sim::{Beat, ContentError, Seconds, Song, Tempo, TempoMap};
use flaws::Flaws;
use midly::MidiMessage;
use track::Event;

use crate::limits::{self, SONG_MAX};

/// More would not fit in a replay.
const EVENTS_MAX: usize = 4_000_000;
/// A note that is still held this long after the last one began is not waited for.
const LAST_NOTE_MAX: Seconds = Seconds::whole(6);

pub struct Midi {
    /// It has at least one note.
    pub song: Song,
    pub tempo: TempoMap,
    /// From each of these beats on, the length of a bar.
    pub metres: Vec<(Beat, Beat)>,
}

pub fn read(bytes: &[u8], warn: &mut dyn FnMut(String)) -> Result<Midi, ContentError> {
    limits::check_size(bytes)?;
    let mut flaws = Flaws::default();
    let chunks = Chunks::read(bytes, &mut flaws)?;
    let mut events = Vec::new();
    let mut end = 0;
    for &track in &chunks.tracks {
        let start = if chunks.is_sequential { end } else { 0 };
        if chunks.is_sequential {
            events.push((start, Event::Tempo(Tempo::MODERATE)));
        }
        end = end.max(track::read(track, start, &mut events, &mut flaws)?);
    }
    flaws.warnings().for_each(warn);
    if events.len() > EVENTS_MAX {
        return Err(ContentError::Whole(format!(
            "it has more than the limit of {EVENTS_MAX} events"
        )));
    }
    events.sort_by_key(|&(tick, _)| tick);

    let midi = perform(&events, end, chunks.division)?;
    let last = midi.song.notes().next_back().map(|(event, _)| *event);
    match last {
        None => Err(ContentError::Whole("the MIDI file has no notes".into())),
        Some(last) if last.at > SONG_MAX || midi.tempo.beat_at(last.at) > Beat::whole(900_000) => {
            let cause = format!(
                "its last note is at {:.0} s; the limits are two hours and 900,000 beats",
                last.at
            );
            Err(ContentError::Whole(cause))
        }
        Some(_) => Ok(midi),
    }
}

impl Midi {
    /// When the music is over.
    pub fn length(&self) -> Seconds {
        let last = self.song.notes().next_back().map_or(Seconds::ZERO, |(event, _)| event.at);
        self.song.length().min(last + LAST_NOTE_MAX)
    }
}

/// Gives each event its time, and each note its length.
fn perform(events: &[(i64, Event)], end: i64, division: Division) -> Result<Midi, ContentError> {
    let refuse = |error: &dyn ToString| ContentError::Whole(error.to_string());
    let mut tempo = TempoMap::default();
    let mut metres = Vec::new();
    let mut notes = Pairing::default();
    for &(tick, event) in events {
        let beat = division.beat(tick);
        match event {
            Event::Channel(channel, message) => notes.add(tempo.seconds_at(beat), channel, message),
            _ if division.is_absolute => {}
            Event::Tempo(new) => tempo.change(beat, new).map_err(|error| refuse(&error))?,
            Event::Metre(bar) => metres.push((beat, bar)),
        }
    }
    let song = Song::new(notes.finish(tempo.seconds_at(division.beat(end))));
    Ok(Midi { song: song.map_err(|error| refuse(&error))?, tempo, metres })
}

/// Matches each note-off with the oldest note-on of its channel and key. The lengths reach the
/// content's hash, so this never changes: it is the mixer that ends the notes that it leaves stuck.
#[derive(Default)]
struct Pairing {
    events: Vec<SongEvent>,
    held: BTreeMap<(u8, u8), VecDeque<usize>>,
}

impl Pairing {
    fn add(&mut self, at: Seconds, channel: u8, message: MidiMessage) {
        let message = match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                self.held.entry((channel, key.as_int())).or_default().push_back(self.events.len());
                Message::Note(Note {
                    key: key.as_int(),
                    velocity: vel.as_int(),
                    length: Seconds::ZERO,
                })
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                let oldest =
                    self.held.get_mut(&(channel, key.as_int())).and_then(VecDeque::pop_front);
                return oldest.into_iter().for_each(|index| release(&mut self.events[index], at));
            }
            MidiMessage::Controller { controller, value } => {
                Message::Control { controller: controller.as_int(), value: value.as_int() }
            }
            MidiMessage::ProgramChange { program } => Message::Program(program.as_int()),
            MidiMessage::PitchBend { bend } => Message::Bend(bend.as_int()),
            MidiMessage::Aftertouch { .. } | MidiMessage::ChannelAftertouch { .. } => return,
        };
        self.events.push(SongEvent { at, channel, message });
    }

    /// Notes that were never let go last until `end`.
    fn finish(mut self, end: Seconds) -> Vec<SongEvent> {
        self.held.into_values().flatten().for_each(|index| release(&mut self.events[index], end));
        self.events
    }
}

fn release(event: &mut SongEvent, at: Seconds) {
    if let Message::Note(note) = &mut event.message {
        note.length = at - event.at;
    }
}
