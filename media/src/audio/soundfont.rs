//! SoundFonts: sampled instruments in place of the synthesizer, played by rustysynth.

use std::sync::Arc;

use dacapo_sim::song::Message;
use rustysynth::{Synthesizer, SynthesizerSettings};

use super::sequencer::Instrument;
use super::{BLOCK, Frame, SONG_RATE};

/// A SoundFont 2 file, in memory. A clone shares it.
#[derive(Clone)]
pub struct SoundFont(Arc<rustysynth::SoundFont>);

/// Why a file is not a SoundFont.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SoundFontError {
    /// It is some other kind of file.
    #[error("this is not a SoundFont 2 file")]
    NotASoundFont,
    /// It is cut short, or a size in it is wrong.
    #[error("byte {offset}: a chunk is longer than the room that it has")]
    Overrun {
        /// Where the chunk begins.
        offset: usize,
    },
    /// What is in its chunks makes no sense.
    #[error("the SoundFont is damaged: {0}")]
    Damaged(String),
}

impl SoundFont {
    /// Reads an `.sf2` file.
    pub fn read(mut bytes: &[u8]) -> Result<Self, SoundFontError> {
        if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"sfbk") {
            return Err(SoundFontError::NotASoundFont);
        }
        // rustysynth allocates whatever size a chunk declares, and indexes by what it reads.
        check_sizes(bytes, 12, true)?;
        let read = std::panic::catch_unwind(move || rustysynth::SoundFont::new(&mut bytes));
        let read = read.map_err(|_| SoundFontError::Damaged("its tables do not fit".into()))?;
        let font = read.map_err(|error| SoundFontError::Damaged(error.to_string()))?;
        Ok(Self(Arc::new(font)))
    }
}

/// Checks that the chunks from `offset` on end within `bytes`.
fn check_sizes(bytes: &[u8], mut offset: usize, holds_lists: bool) -> Result<(), SoundFontError> {
    while let Some(&[.., a, b, c, d]) = bytes.get(offset..offset + 8) {
        let end = (offset + 8).checked_add(u32::from_le_bytes([a, b, c, d]) as usize);
        let end =
            end.filter(|&end| end <= bytes.len()).ok_or(SoundFontError::Overrun { offset })?;
        if holds_lists {
            check_sizes(&bytes[..end], offset + 12, false)?;
        }
        offset = end;
    }
    Ok(())
}

pub(super) struct Sampler(Synthesizer);

impl Sampler {
    /// `None` only if rustysynth refuses these settings.
    pub fn new(font: &SoundFont) -> Option<Self> {
        let mut settings = SynthesizerSettings::new(SONG_RATE as i32);
        settings.block_size = BLOCK;
        settings.maximum_polyphony = 96;
        Synthesizer::new(&font.0, &settings).ok().map(Self)
    }
}

impl Instrument for Sampler {
    fn reset(&mut self) {
        self.0.reset();
    }

    fn send(&mut self, channel: u8, message: Message) {
        let (status, first, second) = match message {
            Message::Note(note) => (0x90, note.key, note.velocity),
            Message::Control { controller, value } => (0xb0, controller, value),
            Message::Program(program) => (0xc0, program, 0),
            Message::Bend(bend) => (0xe0, (bend + 8192) as u8 & 127, ((bend + 8192) >> 7) as u8),
            _ => return,
        };
        self.0.process_midi_message(channel.into(), status, first.into(), second.into());
    }

    fn release(&mut self, channel: u8, key: u8) {
        self.0.note_off(channel.into(), key.into());
    }

    fn render(&mut self, frames: &mut [Frame; BLOCK]) {
        let (mut left, mut right) = ([0.0; BLOCK], [0.0; BLOCK]);
        self.0.render(&mut left, &mut right);
        *frames = std::array::from_fn(|index| [left[index], right[index]]);
    }
}
