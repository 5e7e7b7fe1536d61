//! Music as notes, for the synthesizer. Keys, programs and controllers are those of General MIDI.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::state::{DecodeError, Decoder, EditError, Room, Sink, State, Tree, inspect_whole};
use crate::time::Seconds;

/// The channel on which keys are drums.
pub const DRUM_CHANNEL: u8 = 9;

/// Timed events on 16 channels. It never changes, so a clone shares its memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Song(Arc<Vec<SongEvent>>);

/// Something that happens in a [`Song`].
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SongEvent {
    /// When.
    pub at: Seconds,
    /// From 0 to 15.
    pub channel: u8,
    /// What.
    pub message: Message,
}

/// What a channel is told. Every `u8` is below 128.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// Play a note.
    Note(Note),
    /// Change instrument.
    Program(u8),
    /// Set a controller, such as 7 for volume, 10 for pan or 64 for sustain.
    Control {
        /// Which.
        controller: u8,
        /// To what.
        value: u8,
    },
    /// Bend the pitch, from -8192 to 8191.
    Bend(i16),
}

/// A key that is struck and held.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// 60 is middle C.
    pub key: u8,
    /// How hard, from 1 to 127.
    pub velocity: u8,
    /// How long it is held.
    pub length: Seconds,
}

/// An event has a value that General MIDI does not, or is before the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a song's event is out of range")]
pub struct SongError;

impl Song {
    /// A song of these events. Those at one moment keep their order.
    pub fn new(mut events: Vec<SongEvent>) -> Result<Self, SongError> {
        events.sort_by_key(|event| event.at);
        if events.iter().all(SongEvent::is_valid) {
            Ok(Self(Arc::new(events)))
        } else {
            Err(SongError)
        }
    }

    /// The events, in order of time.
    pub fn events(&self) -> &[SongEvent] {
        &self.0
    }

    /// The notes, in order of time, each with its event.
    pub fn notes(&self) -> impl DoubleEndedIterator<Item = (&SongEvent, Note)> {
        self.0.iter().filter_map(|event| match event.message {
            Message::Note(note) => Some((event, note)),
            _ => None,
        })
    }

    /// When the last note is let go.
    pub fn length(&self) -> Seconds {
        self.notes().map(|(event, note)| event.at + note.length).max().unwrap_or_default()
    }

    /// Whether one is a clone of the other. Unlike `==`, this takes no time.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl SongEvent {
    fn is_valid(&self) -> bool {
        let is_in_range = match self.message {
            Message::Note(Note { key, velocity, length }) => {
                key < 128 && (1..128).contains(&velocity) && length >= Seconds::ZERO
            }
            Message::Program(program) => program < 128,
            Message::Control { controller, value } => controller < 128 && value < 128,
            Message::Bend(bend) => (-8192..8192).contains(&bend),
        };
        is_in_range && self.channel < 16 && self.at >= Seconds::ZERO
    }
}

impl State for Song {
    fn encode(&self, out: &mut impl Sink) {
        self.0.encode(out);
    }

    fn decode(from: &mut Decoder<'_>) -> Result<Self, DecodeError> {
        let events = Vec::<SongEvent>::decode(from)?;
        if !events.is_sorted_by_key(|event| event.at) {
            return Err(from.invalid("a song whose events are out of order"));
        }
        Self::new(events).map_err(|_| from.invalid("a song with an event out of range"))
    }

    inspect_whole!();

    fn inspect_within(&self, room: &mut Room) -> Tree {
        self.0.inspect_within(room)
    }

    fn edit(&mut self, _: &[&str], _: &str) -> Result<(), EditError> {
        Err(EditError::ReadOnly)
    }
}
